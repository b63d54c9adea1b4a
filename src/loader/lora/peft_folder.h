// A LoRA adapter as PEFT saves it, for merging and for serving alike. Modules have the names that
// they have in the model that was trained, such as "model.layers.0.self_attn.q_proj".
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/stored_array.h"

namespace hf2q {

constexpr const char* kPeftConfigName = "adapter_config.json";

// Adds scale * up * down to a module's weight.
struct PeftUpdate {
  std::string module;
  StoredArray up;    // [rows, rank]
  StoredArray down;  // [rank, columns]
  int64_t rank = 0;
  float scale = 1;
  bool is_embedding = false;

  // Throws an InputError unless the factors are matrices, for a weight of this shape. Those of a
  // tower that is left out may be a convolution's.
  void check_fits(const Shape& weight) const;
};

struct PeftAdapter {
  std::vector<PeftUpdate> updates;
  std::vector<StoredArray> saved;     // whole tensors, named as in the model
  bool trains_whole_modules = false;  // by `modules_to_save`
  std::vector<std::filesystem::path> files;
};

// Reads no values. An option or a tensor that is not implemented is an InputError that names it.
PeftAdapter read_peft_adapter(const std::filesystem::path& folder);

// The model that an adapter says it was trained on. Either may be empty.
struct PeftBase {
  std::string name;  // a repository, or a path on the machine that trained it
  std::string revision;
};

PeftBase read_peft_base(const std::filesystem::path& folder);

}  // namespace hf2q
