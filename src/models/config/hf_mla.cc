#include "models/config/hf_mla.h"

#include <cmath>

namespace hf2q {
namespace {

constexpr std::string_view kQueryDimKey = "attention.key_length_mla";

}  // namespace

// To a GGUF, the cache has one KV head, whose values are the start of its keys.
void describe_mla(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.require_false("attention_bias");
  const int64_t rank = config.integer("kv_lora_rank");
  const int64_t rope_dim = config.integer("qk_rope_head_dim");
  describer.set_integer("attention.head_count_kv", 1);
  describer.set_integer("attention.key_length", rank + rope_dim);
  describer.set_integer("attention.value_length", rank);
  describer.set_integer("attention.kv_lora_rank", rank);
  describer.set_integer("attention.q_lora_rank", config.integer("q_lora_rank", 0));
  describer.set_integer(kQueryDimKey, config.integer("qk_nope_head_dim") + rope_dim);
  describer.copy_integer("attention.value_length_mla", "v_head_dim");
  describer.set_integer("rope.dimension_count", rope_dim);
}

MlaConfig read_mla(const Settings& settings, const std::optional<Rotary>& rotary) {
  if (!settings.has(kQueryDimKey)) {
    settings.refuse(
        kQueryDimKey,
        "is absent, as in files that cannot cache the latent; convert the checkpoint again");
  }
  const int rope_dim = rotary ? rotary->channels() : 0;
  const int query_dim = settings.integer(kQueryDimKey, {rope_dim + 1, kCount.maximum});
  return {.width = settings.transformer().width,
          .heads = settings.heads(),
          .query_rank = settings.integer("attention.q_lora_rank", kCountOrZero, 0),
          .kv_rank = settings.integer("attention.kv_lora_rank", kCount),
          .nope_dim = query_dim - rope_dim,
          .value_dim = settings.integer("attention.value_length_mla", kCount),
          .rotary = rotary,
          .scale = 1 / std::sqrt(static_cast<float>(query_dim)),
          .norm = settings.transformer().norm};
}

}  // namespace hf2q
