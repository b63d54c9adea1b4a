#include "layers/gated_residual.h"

namespace hf2q {

GatedResidual::GatedResidual(const Binder& binder, const GatedResidualConfig& config, Use use)
    : count_(config.streams),
      norm_(binder, "norm", "hc_norm", config.width, config.norm, config.streams),
      up_(binder,
          {"up", "input_mix_weight_up", {count_ * config.width, config.rank}, Role::kMixing}) {
  const int width = count_ * config.width;
  const Declaration down = {"down", "input_mix_weight_down", {config.rank, width}, Role::kMixing};
  if (use == Use::kLastRead) {
    down_.emplace(binder, down);
  } else {
    std::tie(down_, write_gates_) =
        Dense::pair(binder, "down_inject", down,
                    {"inject", "block_inject_weight", {count_, width}, Role::kMixing});
  }
}

Value GatedResidual::shares(Value streams) const {
  return norm_(streams) * (1 / static_cast<float>(count_));
}

Value GatedResidual::read_shares(Value shares) const {
  return gated_read(shares, up_(activate((*down_)(shares), Activation::kSilu)), count_);
}

Value GatedResidual::operator()(Value streams, const Layer& sublayer) const {
  const Value all = shares(streams);
  const Value gates = (*write_gates_)(all);
  return gated_write(
      {.x = sublayer(read_shares(all)), .gates = gates, .gain = 2, .streams = streams});
}

}  // namespace hf2q
