// Inkling 2. Every sublayer reads attention residuals, and writes through a short convolution. In
// Inkling-2-Mini the middle layers run several times, with the same weights and new state.
#include "base/error.h"
#include "models/inkling2/attention.h"
#include "models/inkling2/describe.h"
#include "models/inkling2/loop.h"

namespace hf2q {
namespace inkling2 {
namespace {

Layer bind_moe(const Settings& settings, const Binder& layer) {
  const Binder binder = layer.within("mlp.");
  MoeConfig config = settings.moe({.scoring = Scoring::kSigmoid});
  const int count = config.count;
  const int width = config.expert.width;
  const int hidden = config.expert.hidden;
  const Declaration bias = {"exp_probs_b.bias", "gate.e_score_correction_bias", {count}};
  if (binder.has(bias)) config.routing.bias = binder.vector(bias);
  const Router router(binder, config);

  // A checkpoint's gate and up rows alternate.
  Transform separated;
  for (int row = 0; row < 2 * hidden; ++row)
    separated.row_order.push_back(row % hidden * 2 + row / hidden);
  const Matrix gate_up = binder.matrix({"ffn_gate_up_exps.weight",
                                        "experts.w13_weight",
                                        {count, int64_t{2} * hidden, width},
                                        Role::kExpertGateUp,
                                        separated});
  const ExpertBank bank(Experts{
      .gate = gate_up.slice(0, hidden),
      .up = gate_up.slice(hidden, hidden),
      .down = binder.matrix(
          {"ffn_down_exps.weight", "experts.w2_weight", {count, width, hidden}, Role::kExpertDown}),
      .gating = {.gate_cap = settings.positive("activation.situ_beta"),
                 .up_cap = settings.positive("activation.situ_linear_beta")}});
  return [=](Value x) { return bank(x, router(x)); };
}

class Block {
 public:
  // What one pass through the layer keeps of a sequence.
  struct State {
    RelativeAttention::State attention;
    PagedState after_attention;
    PagedState after_mlp;
  };

  Block(const Settings& settings, const Binder& root, int index)
      : Block(settings, settings.transformer(), root, root.layer(index), index) {}

  State new_state(const Binder& binder) const {
    return {attention_.new_state(binder), after_attention_.new_history(binder),
            after_mlp_.new_history(binder)};
  }

  // `last_pass` is empty, except in the loop's later passes.
  void run(BlockResidual& residual, const State& state, const BlockResidual& last_pass) const {
    const std::vector<Value> messages =
        last_pass.current ? messages_->read(last_pass) : std::vector<Value>();
    const auto with_message = [&](Addressee addressee, Value x) {
      return messages.empty() ? x : messages_->deliver(addressee, x, messages[addressee]);
    };

    const std::vector<Value> mixes =
        attention_queries_ ? residual.read(attention_queries_) : std::vector{residual.current};
    const auto input = [&](Addressee addressee) {
      const Norm& norm = input_norms_[addressee % input_norms_.size()];
      return norm(with_message(addressee, mixes[addressee % mixes.size()]));
    };
    const Value query = input(kToQuery);
    const bool shares_input = input_norms_.size() == 1 && messages.empty();
    const Value attended = after_attention_(attention_({query, shares_input ? query : input(kToKey),
                                                        shares_input ? query : input(kToValue)},
                                                       state.attention),
                                            state.after_attention);
    starts_block_ ? residual.start_block(attended) : residual.add(attended);

    const Value x = mlp_norm_(with_message(kToMlp, residual.read(mlp_query_)[0]));
    residual.add(after_mlp_(moe_(x), state.after_mlp));
  }

 private:
  Block(const Settings& settings, const TransformerConfig& trunk, const Binder& root,
        const Binder& layer, int index)
      : starts_block_(index % settings.integer("attn_res.block_size", kCount) == 0),
        attention_(settings, layer, index),
        after_attention_(layer, "attn_post_conv", "post_attention_convolution",
                         {trunk.width, settings.integer("shortconv.l_cache", kTaps)}),
        mlp_query_(root.vector({fmt::format("blk.{}.ffn_res_query.weight", index),
                                fmt::format("attn_res.mlp_queries.{}", index),
                                {trunk.width}})),
        mlp_norm_(layer, "ffn_norm", "post_attention_layernorm", trunk.width, trunk.norm),
        moe_(bind_moe(settings, layer)),
        after_mlp_(layer, "ffn_post_conv", "post_mlp_convolution",
                   {trunk.width, settings.integer("shortconv.l_cache", kTaps)}) {
    if (attention_.is_global()) {
      for (const char* part : {"q", "k", "v"}) {
        input_norms_.emplace_back(layer, fmt::format("attn_{}_inp_norm", part),
                                  fmt::format("{}_input_layernorm", part), trunk.width, trunk.norm);
      }
    } else {
      input_norms_.emplace_back(layer, "attn_norm", "input_layernorm", trunk.width, trunk.norm);
    }
    if (index > 0) {
      attention_queries_ = root.vector({fmt::format("blk.{}.attn_res_query.weight", index),
                                        fmt::format("attn_res.attn_queries.{}", index - 1),
                                        {std::ssize(input_norms_), trunk.width}});
    }
    if (loop_of(settings).contains(index)) messages_.emplace(settings, root, index);
  }

  bool starts_block_;
  // A global layer has a query and a norm for each of attention's inputs, and a sliding layer one
  // for all three. The first layer reads the embedding itself.
  Vector attention_queries_;
  std::vector<Norm> input_norms_;
  RelativeAttention attention_;
  ShortConvolution after_attention_;
  Vector mlp_query_;
  Norm mlp_norm_;
  Layer moe_;
  ShortConvolution after_mlp_;
  std::optional<Messages> messages_;
};

int unpadded_vocabulary(const Settings& settings) {
  return settings.integer("vocab_size_unpadded", {1, settings.vocabulary()});
}

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& /*options*/) {
  TransformerConfig trunk = settings.transformer();
  trunk.padding_rows = trunk.vocabulary - unpadded_vocabulary(settings);
  trunk.logit_cap = settings.positive("final_logit_softcapping", 0);
  const Loop loop = loop_of(settings);

  const TokenEnds ends(binder, trunk);
  const Norm embedding_norm(binder, "token_embd_norm", "embed_tokens.embed_norm", trunk.width,
                            trunk.norm);
  const Vector last_query =
      binder.vector({"output_res_query.weight", "attn_res.output_query", {trunk.width}});
  std::vector<Block> blocks;
  std::vector<std::vector<Block::State>> states(trunk.layers);  // of each layer's passes
  for (int index = 0; index < trunk.layers; ++index) {
    const Block& block = blocks.emplace_back(settings, binder, index);
    for (int pass = 0; pass < (loop.contains(index) ? loop.passes : 1); ++pass)
      states[index].push_back(block.new_state(binder));
  }

  return [=](GraphBuilder& graph) {
    const auto run = [&](BlockResidual residual, int first, int end, int pass = 0,
                         const BlockResidual& last_pass = {}) {
      for (int index = first; index < end; ++index) {
        graph.enter_layer(index);
        blocks[index].run(residual, states[index][pass], last_pass);
      }
      return residual;
    };
    const BlockResidual before = run({.current = embedding_norm(ends.embed(graph))}, 0, loop.start);
    BlockResidual core = run(before, loop.start, loop.end);
    for (int pass = 1; pass < loop.passes; ++pass)
      core = run(before, loop.start, loop.end, pass, core.after(before.finished_count() + 1));
    const BlockResidual last = run(core, loop.end, trunk.layers);
    graph.enter_layer(-1);
    return ends.logits(last.read(last_query)[0]);
  };
}

void complete_facts(const Settings& settings, const ModelOptions& /*options*/, ModelFacts& facts) {
  facts.vocabulary = unpadded_vocabulary(settings);
}

Family family(std::string_view architecture, std::vector<std::string_view> model_types,
              void (*describe)(Describer&)) {
  return {.architecture = architecture,
          .model_types = std::move(model_types),
          .describe = describe,
          .build = build,
          .complete_facts = complete_facts,
          .renames = renames};
}

}  // namespace
}  // namespace inkling2

std::vector<Family> inkling2_families() {
  using namespace inkling2;
  return {family("inkling2", {"inkling2", "inkling2_text"}, describe_unlooped),
          family(kLoopArchitecture, {"inkling2_loop", "inkling2_loop_text"}, describe_looped)};
}

}  // namespace hf2q
