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

struct Family {
  std::string_view architecture;              // in a GGUF
  std::vector<std::string_view> model_types;  // in config.json
  void (*describe)(Describer&);
  Forward (*build)(const Settings&, const Binder&, const ModelOptions&);
  bool has_cache_rounding = false;
  // Gives an empty function for a file that has no such head.
  Forward (*build_mtp_head)(const Settings&, const Binder&) = nullptr;
  bool is_encoder = false;
  bool centers_shortened_vectors = false;
};

Family llama_family();
Family qwen2_family();
Family qwen3_family();
Family qwen3_moe_family();
Family qwen3_vl_family();
Family qwen3_vl_moe_family();
Family qwen35_family();
Family qwen35_moe_family();
Family minimax_m2_family();
Family gemma4_family();
Family deepseek4_family();
Family bert_family();
Family nomic_bert_family();

}  // namespace hf2q
