#include "layers/mlp.h"

namespace hf2q {
namespace {

Dense part(const Binder& binder, MlpUse use, const std::string& name, Shape shape, Role dense_role,
           Role shared_role) {
  const bool shared = use == MlpUse::kSharedExpert;
  return {binder,
          {.gguf = "ffn_" + name + (shared ? "_shexp" : ""),
           .hf = name + "_proj",
           .shape = std::move(shape),
           .role = shared ? shared_role : dense_role},
          Bias::kOptional};
}

}  // namespace

Mlp::Mlp(const Binder& binder, const MlpConfig& config, MlpUse use)
    : gating_(config.gating),
      gate_(
          part(binder, use, "gate", {config.hidden, config.width}, Role::kGate, Role::kSharedGate)),
      up_(part(binder, use, "up", {config.hidden, config.width}, Role::kUp, Role::kSharedUp)),
      down_(part(binder, use, "down", {config.width, config.hidden}, Role::kDown,
                 Role::kSharedDown)) {}

Value Mlp::operator()(Value x) const {
  const Value gate = gate_(x);
  return down_(gated_activate(gate, up_(x), gating_));
}

}  // namespace hf2q
