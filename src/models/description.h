// From a Hugging Face checkpoint's config.json to what its GGUF must say. The converter builds the
// model from this metadata, as the loader will, so the two cannot disagree.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/metadata.h"

namespace hf2q {

// The name of the output head. A model without one is tied: it uses the embedding.
constexpr std::string_view kOutputWeight = "output.weight";
constexpr std::string_view kEmbeddingWeight = "token_embd.weight";

// The name that Source uses for a checkpoint's tensor, since layouts differ in prefixes and
// spelling. Nothing for a tensor that the family ignores: a vision tower, a rotary buffer.
using SourceNamer = std::function<std::optional<std::string>(std::string_view)>;

// For tensors whose axes a GGUF orders otherwise. One whose name has this ending and that has the
// `stored` shape is read as `view`, from its value number `offset` on, with its axes then taken in
// this order. Axis 0 stays first.
struct Rearrangement {
  std::string name_ending;
  std::vector<int64_t> stored;
  std::vector<int64_t> view;
  std::vector<int> axes;
  int64_t offset = 0;
};

struct Description {
  Metadata metadata;  // general.architecture, and the keys under that name

  // The optional weights, by GGUF name, that the config calls for. Any other is absent.
  std::set<std::string, std::less<>> optional_weights;

  // F32 weights that are computed from the config, by GGUF name. Their specs have no sources.
  std::map<std::string, std::vector<float>, std::less<>> computed_weights;

  SourceNamer source_name;

  std::vector<Rearrangement> rearrangements;

  // Tables that a checkpoint holds in parts: for each one's source name, those of its runs of rows.
  std::map<std::string, std::vector<std::string>> joined_tensors;

  // Tensors of 64-bit integers that a GGUF holds as metadata: the key for each one's source name.
  std::map<std::string, std::string, std::less<>> keys_in_tensors;

  // Markers that end a turn in this family, though its configs may not list them.
  std::vector<std::string> end_markers;

  // The checkpoint has no chat template; `encoding/encoding_dsv4.py` defines its format.
  bool has_encoding_script = false;
};

// `tensor_names` are the checkpoint's own; they settle what configs get wrong, such as whether the
// MTP block is there. They may be empty, to check a config before downloading weights. Throws an
// InputError for an unknown architecture and for a setting that would be computed wrongly.
Description describe_checkpoint(const Json& config, const std::vector<std::string>& tensor_names);

// The drafter that such a checkpoint holds beside its model, if it does.
std::optional<Description> describe_bundled_drafter(const Json& config,
                                                    const std::vector<std::string>& tensor_names);

// The same names for a decoder of which there is only a GGUF. No tower is ignored.
SourceNamer source_names_of(const Metadata& metadata);

}  // namespace hf2q
