#include "models/inkling2/loop.h"

#include "base/error.h"
#include "models/inkling2/describe.h"

namespace hf2q::inkling2 {
namespace {

// A checkpoint has one table for the queries and the MLPs of all layers, and one for the keys and
// the values. `describe` joins them.
Vector bind_queries(const Binder& root, const Loop& loop, int layer, int width) {
  const int half = 2 * (loop.end - loop.start);
  const int first = 2 * (layer - loop.start);
  return root.vector(
      {.gguf = fmt::format("blk.{}.loop_msg_query.weight", layer),
       .shape = {kAddressees, width},
       .transform = {.row_order = {first, half + first, half + first + 1, first + 1}},
       .hf_layouts = {{.name = kMessageQueries, .stored = {int64_t{2} * half, width}}}});
}

}  // namespace

Loop loop_of(const Settings& settings) {
  if (settings.architecture() != kLoopArchitecture) return {};
  const int layers = settings.integer("block_count", kCount);
  Loop loop = {.start = settings.integer("loop.start", {1, layers - 1})};
  loop.end = settings.integer("loop.end", {loop.start + 1, layers});
  loop.passes = settings.integer("loop.count", {1, 64});
  const int block = settings.integer("attn_res.block_size", kCount);
  if (loop.start % block != 0 || loop.end % block != 0)
    settings.refuse("attn_res.block_size", "must divide the loop's start and its end");
  return loop;
}

Messages::Messages(const Settings& settings, const Binder& root, int layer)
    : epsilon_(settings.transformer().norm.epsilon) {
  const int64_t width = settings.transformer().width;
  const int rank = settings.integer("loop.gate_rank", kCount);
  queries_ = bind_queries(root, loop_of(settings), layer, static_cast<int>(width));
  for (const auto& [hf, gguf] : {std::pair("q", "q"), {"k", "k"}, {"v", "v"}, {"mlp", "ffn"}}) {
    const Binder gate = root.layer(layer).within(fmt::format("{}_message_gate.", hf),
                                                 fmt::format("loop_{}_ctrl_", gguf));
    gates_.push_back({Dense(gate, {"down", "down_proj", {rank, 2 * width}, Role::kRouter}),
                      Dense(gate, {"gain", "message_gate_proj", {width, rank}, Role::kRouter}),
                      Dense(gate, {"forget", "forget_gate_proj", {width, rank}, Role::kRouter})});
  }
}

Value Messages::deliver(Addressee addressee, Value x, Value message) const {
  const Gate& gate = gates_[addressee];
  const Value low =
      gate.down(rms_norm({.x = concatenate(x, message), .width = x.width, .epsilon = epsilon_}));
  return blend({.x = x, .message = message, .forget = gate.forget(low), .gain = gate.gain(low)});
}

}  // namespace hf2q::inkling2
