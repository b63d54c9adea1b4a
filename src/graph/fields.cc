#include "graph/fields.h"

namespace hf2q {
namespace {

Fields of(Embed& op) { return {"embed", {}, {&op.out}, {op.table}}; }
Fields of(TokenNumber& op) { return {"token_number", {}, {&op.out}}; }
Fields of(NgramEmbed& op) { return {"ngram_embed", {&op.tokens}, {&op.out}, {op.table}}; }
Fields of(GatherOutputs& op) { return {"gather_outputs", {&op.x}, {&op.out}}; }
Fields of(Supplied& op) { return {"supplied", {&op.fallback}, {&op.out}}; }
Fields of(Emit& op) { return {"emit", {&op.x}}; }
Fields of(AverageRows& op) { return {"average_rows", {&op.x}, {&op.out}}; }
Fields of(JoinRows& op) { return {"join_rows", {&op.x}, {&op.out}}; }
Fields of(Linear& op) { return {"linear", {&op.x}, {&op.out}, {op.weight}, {op.bias}}; }
Fields of(RmsNorm& op) { return {"rms_norm", {&op.x}, {&op.out}, {}, {op.weight}}; }
Fields of(L2Clip& op) { return {"l2_clip", {&op.x}, {&op.out}, {}, {op.weight}}; }
Fields of(Rope& op) { return {"rope", {&op.x}, {&op.out}, {}, {op.frequencies, op.axes}}; }
Fields of(Pick& op) { return {"pick", {&op.x}, {&op.out}}; }
Fields of(Repeat& op) { return {"repeat", {&op.x}, {&op.out}}; }
Fields of(Concatenate& op) { return {"concatenate", {&op.left, &op.right}, {&op.out}}; }
Fields of(Add& op) { return {"add", {&op.x, &op.addend}, {&op.out}}; }
Fields of(Scale& op) { return {"scale", {&op.x}, {&op.out}}; }
Fields of(SoftCap& op) { return {"soft_cap", {&op.x}, {&op.out}}; }
Fields of(Clamp& op) { return {"clamp", {&op.x}, {&op.out}}; }
Fields of(KeepLargest& op) { return {"keep_largest", {&op.x}, {&op.out}}; }
Fields of(PlaceChannels& op) { return {"place_channels", {&op.x}, {&op.out}, {}, {op.sources}}; }
Fields of(BlockConv& op) { return {"block_conv", {&op.x, &op.gains}, {&op.out}, {}, {op.filter}}; }
Fields of(Activate& op) { return {"activate", {&op.x}, {&op.out}}; }
Fields of(GatedActivate& op) { return {"gated_activate", {&op.gate, &op.up}, {&op.out}}; }
Fields of(Blend& op) { return {"blend", {&op.x, &op.message, &op.forget, &op.gain}, {&op.out}}; }
Fields of(Hadamard& op) { return {"hadamard", {&op.x}, {&op.out}}; }
Fields of(Round& op) { return {"round", {&op.x}, {&op.out}}; }
Fields of(Store& op) { return {.name = "store", .inputs = {&op.x}, .rows_written = {&op.rows}}; }

Fields of(LayerNorm& op) { return {"layer_norm", {&op.x}, {&op.out}, {}, {op.weight, op.bias}}; }
Fields of(Standardize& op) { return {"standardize", {&op.x}, {&op.out}, {}, {op.mean, op.scale}}; }

Fields of(Route& op) {
  return {"route", {&op.logits}, {&op.ids, &op.weights}, {op.table}, {op.bias, op.expert_scales}};
}

Fields of(Experts& op) {
  return {"experts",
          {&op.x, &op.ids, &op.weights},
          {&op.out},
          {op.gate, op.up, op.down},
          {op.gate_bias, op.up_bias, op.down_bias}};
}

Fields of(Attend& op) {
  Fields all = {"attend",
                {&op.queries, &op.dynamic_bias.states, &op.dynamic_bias.sinks},
                {&op.out},
                {},
                {op.sinks, op.relative_bias, op.dynamic_bias.profiles}};
  for (AttentionSource& source : op.sources) {
    all.inputs.push_back(&source.selected);
    all.rows_read.push_back(&source.keys);
    all.rows_read.push_back(&source.values);
  }
  return all;
}

Fields of(SelectRows& op) {
  return {"select_rows", {&op.queries, &op.head_weights}, {&op.out}, {}, {}, {&op.keys}};
}

Fields of(CausalConv& op) {
  return {"causal_conv", {&op.x, &op.dynamic_taps}, {&op.out}, {}, {op.filter, op.bias},
          {&op.history}};
}

Fields of(GatedDelta& op) {
  return {.name = "gated_delta",
          .inputs = {&op.queries, &op.keys, &op.values, &op.decay, &op.strength},
          .outputs = {&op.out},
          .vectors = {op.decay_rate, op.decay_bias, op.skip},
          .recurrent = &op.state};
}

Fields of(Compress& op) {
  return {.name = "compress",
          .inputs = {&op.values, &op.scores},
          .outputs = {&op.out},
          .vectors = {op.position_bias},
          .rows_read = {&op.value_history, &op.score_history}};
}

Fields of(HyperSplit& op) {
  return {"hyper_split", {&op.streams, &op.logits}, {&op.out, &op.mixing}, {}, {op.base, op.scale}};
}

Fields of(HyperMerge& op) { return {"hyper_merge", {&op.streams, &op.x, &op.mixing}, {&op.out}}; }
Fields of(GatedRead& op) { return {"gated_read", {&op.streams, &op.gates}, {&op.out}}; }
Fields of(GatedWrite& op) { return {"gated_write", {&op.x, &op.gates, &op.streams}, {&op.out}}; }
Fields of(StreamScore& op) { return {"stream_score", {&op.keys, &op.queries}, {&op.out}}; }

Fields of(DepthAttend& op) {
  return {"depth_attend", {&op.blocks, &op.current}, {&op.out}, {}, {op.queries}};
}

}  // namespace

Fields fields(Op& op) {
  return std::visit([](auto& each) { return of(each); }, op);
}

}  // namespace hf2q
