// A family of models: how its checkpoints are described, and how it is built from that description.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "models/config/describer.h"
#include "models/config/settings.h"
#include "models/model.h"

namespace hf2q {

// Records a model's forward pass, and returns its logits, or if it pools a row for each input.
using Forward = std::function<Value(GraphBuilder&)>;

// Records a drafter after its model: what it stores in each step of the model, and then its passes.
using DrafterForward = std::function<DraftFacts(GraphBuilder&)>;

struct Family {
  std::string_view architecture;  // in a GGUF
  std::vector<std::string_view>
      model_types;  // in config.json; none if another family chooses this one
  void (*describe)(Describer&);
  Forward (*build)(const Settings&, const Binder&, const ModelOptions&);
  bool has_cache_rounding = false;
  DrafterForward (*build_mtp_head)(const Settings&, const Binder&) = nullptr;
  bool is_encoder = false;
  bool centers_shortened_vectors = false;
  Pooling pooling_of_a_ranker = Pooling::kFirst;  // of an encoder whose file does not say

  // For the facts that only the family knows.
  void (*complete_facts)(const Settings&, const ModelOptions&, ModelFacts&) = nullptr;

  // What `describe` renames in the checkpoints of this architecture. An adapter has such names.
  Renames (*renames)(bool has_experts) = nullptr;

  // For a checkpoint that also holds a drafter, which gets a file of its own. Nothing if it has
  // none.
  std::optional<Description> (*describe_bundled_drafter)(
      const Json& config, const std::vector<std::string>& tensor_names) = nullptr;
};

// Most drafters' checkpoints have the `model_type` of the family whose layers they borrow.
struct DrafterFamily {
  std::string_view architecture;
  bool (*recognizes)(const HfConfig&);
  void (*describe)(Describer&);
  DrafterForward (*build)(const Settings&, const Binder&, const ModelOptions&);
};

inline std::vector<Family> with_renames(std::vector<Family> families, Renames (*renames)(bool)) {
  for (Family& family : families) family.renames = renames;
  return families;
}

// Each gives the families of one file or folder.
std::vector<Family> llama_families();
std::vector<Family> mistral3_families();
std::vector<Family> smollm3_families();
std::vector<Family> granite_families();
std::vector<Family> phi3_families();
std::vector<Family> qwen_families();
std::vector<Family> qwen35_families();
std::vector<Family> qwen4_exp_families();
std::vector<Family> inkling2_families();
std::vector<Family> minimax_m2_families();
std::vector<Family> gpt_oss_families();
std::vector<Family> glm4_moe_families();
std::vector<Family> glm5_next_families();
std::vector<Family> gemma3_families();
std::vector<Family> gemma4_families();
std::vector<Family> muse_glimmer_families();
std::vector<Family> deepseek2_families();
std::vector<Family> deepseek4_families();
std::vector<Family> nemotron_h_families();
std::vector<Family> lfm2_families();
std::vector<Family> bert_families();
std::vector<Family> modern_bert_families();

DrafterFamily dflash_family();
DrafterFamily eagle3_family();
DrafterFamily gemma4_assistant_family();

}  // namespace hf2q
