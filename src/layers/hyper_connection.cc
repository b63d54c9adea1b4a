#include "layers/hyper_connection.h"

namespace hf2q {

HyperConnection::HyperConnection(const Binder& binder, const std::string& gguf,
                                 const std::string& hf, const HyperConnectionConfig& config,
                                 Use use)
    : config_(config) {
  const bool mixes = use == Use::kAroundSublayer;
  const int logit_count = mixes ? (2 + config.streams) * config.streams : config.streams;
  logits_ = binder.matrix({.gguf = gguf + "_fn.weight",
                           .hf = hf + "_fn",
                           .shape = {logit_count, config.streams * config.width},
                           .role = Role::kMixing});
  base_ = binder.vector({gguf + "_base.weight", hf + "_base", {logit_count}});
  scale_ = binder.vector({gguf + "_scale.weight", hf + "_scale", {mixes ? 3 : 1}});
}

SplitStreams HyperConnection::read(Value streams) const {
  const Value normed =
      rms_norm({.x = streams, .width = streams.width, .epsilon = config_.norm_epsilon});
  return hyper_split({.streams = streams,
                      .logits = linear({.x = normed, .weight = logits_}),
                      .base = base_,
                      .scale = scale_,
                      .count = config_.streams,
                      .iterations = config_.sinkhorn_iterations,
                      .epsilon = config_.epsilon});
}

Value HyperConnection::operator()(Value streams, const Layer& sublayer) const {
  const auto [x, mixing] = read(streams);
  return hyper_merge(streams, sublayer(x), mixing);
}

}  // namespace hf2q
