// MiniMax-M2: queries and keys normalized across all heads, and experts chosen by biased sigmoids.
#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& /*options*/) {
  const AttentionConfig attention = {.shape = settings.attention(),
                                     .rotary = Rotary(settings.rotary()),
                                     .query_key_norm = QueryKeyNorm::kWholeRow,
                                     .norm = settings.transformer().norm};
  return build_plain_decoder(settings, binder, attention, [&](const Binder& mlp) {
    MoeConfig config = settings.moe();
    config.routing.bias =
        mlp.vector({"exp_probs_b.bias", "e_score_correction_bias", {config.count}});
    return Moe(mlp, config);
  });
}

Renames minimax_renames(bool /*has_experts*/) {
  return {{".block_sparse_moe.", ".mlp."},
          {".w1.", ".gate_proj."},
          {".w3.", ".up_proj."},
          {".w2.", ".down_proj."}};
}

void describe(Describer& describer) {
  const HfConfig& config = describer.config();
  describe_plain_decoder(describer);
  describe_rope(describer, HfRope(config, 5e6));
  if (config.has("rotary_dim")) describer.copy_integer("rope.dimension_count", "rotary_dim");
  describer.copy_integer("expert_count", "num_local_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_feed_forward_length", "intermediate_size");
  describer.require("scoring_func", "sigmoid");
  describer.set_integer("expert_gating_func", 2);
  describer.name_sources({"mtp."}, minimax_renames(true));
}

}  // namespace

std::vector<Family> minimax_m2_families() {
  return with_renames({{"minimax-m2", {"minimax_m2"}, describe, build}}, minimax_renames);
}

}  // namespace hf2q
