// The LoRA adapters that run beside a model, unmerged. To its callers, each is a model of its own.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/loaded_model.h"
#include "loader/model_file.h"
#include "runtime/options.h"

namespace hf2q {

struct AttachedAdapter {
  std::string name;
  AdapterChoice choice;
  std::optional<std::string> chat_template;    // if it has its own
  std::shared_ptr<const Tokenizer> tokenizer;  // the model's, unless its own differs
};

// Reads the options' adapters, and adds them to the model's graph, which must be in its last form.
// One that cannot be applied exactly is an InputError.
std::vector<AttachedAdapter> attach_adapters(ModelFile& model, const RuntimeOptions& options);

// The model as the requests for each adapter see it.
std::vector<LoadedModel> as_adapted(const LoadedModel& model,
                                    const std::vector<AttachedAdapter>& adapters);

// The size of their files, which is about the memory that they take.
uint64_t adapter_bytes(const RuntimeOptions& options);

}  // namespace hf2q
