// gpt-oss. Sliding and global layers alternate, and each head has an attention sink. The experts
// have biases, and a clamped SwiGLU of their own.
#include "models/config/hf_rope.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

constexpr Gating kClampedSwiglu = {.limit = 7, .up_offset = 1, .beta = 1.702F};

// A checkpoint interleaves the rows of gate and up. In MXFP4 its matrices are otherwise as a
// GGUF's, and in any other type they are transposed.
class InterleavedExperts {
 public:
  InterleavedExperts(const Binder& binder, int count) : binder_(binder), count_(count) {}

  // Takes one row in every `parts`, from `first` on.
  std::pair<Matrix, Vector> bind(const std::string& gguf, const std::string& hf, Role role,
                                 int64_t rows, int64_t columns, int first, int parts) const {
    const int64_t all_rows = parts * rows;
    const Source blocks = {.name = hf + "_blocks", .parts = parts};
    const Source transposed = {.name = hf,
                               .parts = parts,
                               .stored = {count_, columns, all_rows},
                               .strides = {columns * all_rows, 1, all_rows}};
    const Source biases = {.name = hf + "_bias",
                           .stored = {count_, all_rows},
                           .strides = {all_rows, parts},
                           .offset = first};
    Transform own_rows;
    for (int row = first; row < all_rows; row += parts) own_rows.row_order.push_back(row);
    return {
        binder_.matrix(
            {gguf + ".weight", "", {count_, rows, columns}, role, own_rows, {transposed, blocks}}),
        binder_.vector({.gguf = gguf + ".bias", .shape = {count_, rows}, .hf_layouts = {biases}})};
  }

 private:
  Binder binder_;
  int64_t count_;
};

Layer bind_biased_experts(const Binder& binder, const MoeConfig& config) {
  const Router router(binder, config, "router");
  const InterleavedExperts stored(binder.within("experts."), config.count);
  const int width = config.expert.width;
  const int hidden = config.expert.hidden;
  Experts op = {.gating = kClampedSwiglu};
  std::tie(op.gate, op.gate_bias) =
      stored.bind("ffn_gate_exps", "gate_up_proj", Role::kExpertGate, hidden, width, 0, 2);
  std::tie(op.up, op.up_bias) =
      stored.bind("ffn_up_exps", "gate_up_proj", Role::kExpertUp, hidden, width, 1, 2);
  std::tie(op.down, op.down_bias) =
      stored.bind("ffn_down_exps", "down_proj", Role::kExpertDown, width, hidden, 0, 1);
  return [router, bank = ExpertBank(op)](Value x) { return bank(x, router(x)); };
}

Forward build_gpt_oss(const Settings& settings, const Binder& binder,
                      const ModelOptions& /*options*/) {
  RotaryConfig rotary = settings.rotary();
  // Early files do not say, and no published model truncates.
  if (rotary.yarn) rotary.yarn->truncate = settings.boolean(kYarnTruncateKey, false);
  AttentionConfig config = {
      .shape = settings.attention(), .rotary = Rotary(rotary), .has_sinks = true};
  const auto attention = [&](const Binder& layer, int index) {
    config.shape.window = settings.window(index, {.period = 2});
    return Attention(layer, config);
  };
  const auto experts = [&](const Binder& module, int /*index*/) {
    return bind_biased_experts(module, settings.moe());
  };
  return build_decoder(settings.transformer(), binder, {attention, experts, "post_attention_norm"});
}

void describe_gpt_oss(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.assume(R"({"attention_bias": true, "head_dim": 64})");
  describe_plain_decoder(describer);
  describer.description().end_markers = {"<|return|>", "<|call|>", "<|endoftext|>"};
  describer.describe_sliding_layers(config.integer("sliding_window"),
                                    [](int layer) { return layer % 2 == 0; });

  const HfRope rope(config, 150000);
  if (rope.parameters.keys().empty())
    config.refuse("rope_scaling", "gpt-oss needs its YaRN settings");
  require_whole_heads(rope, config);
  describe_rope(describer, rope);
  describer.set_boolean(kYarnTruncateKey, rope.parameters.boolean("truncate", true));

  describer.copy_integer("expert_count", "num_local_experts");
  describer.copy_integer("expert_used_count", "num_experts_per_tok");
  describer.copy_integer("expert_feed_forward_length", "intermediate_size");
  describer.call_for("ffn_gate_inp.bias");
  if (config.real("swiglu_limit", kClampedSwiglu.limit) != kClampedSwiglu.limit)
    config.refuse("swiglu_limit", "a GGUF implies 7");
}

}  // namespace

std::vector<Family> gpt_oss_families() {
  return {{"gpt-oss", {"gpt_oss"}, describe_gpt_oss, build_gpt_oss}};
}

}  // namespace hf2q
