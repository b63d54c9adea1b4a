#include "layers/mlp.h"

namespace hf2q {
namespace {

Dense bind_part(const Binder& binder, MlpUse use, Declaration weight, Role shared_role) {
  if (use == MlpUse::kSharedExpert) {
    weight.gguf += "_shexp";
    weight.role = shared_role;
  }
  return {binder, std::move(weight), Bias::kOptional};
}

std::optional<Dense> bind_gate(const Binder& binder, const MlpConfig& config, MlpUse use) {
  if (config.form != MlpForm::kGated) return std::nullopt;
  Declaration gate = {"ffn_gate", "gate_proj", {config.hidden, config.width}, Role::kGate};
  gate.hf_layouts = {{.name = "gate_up_proj", .part = 0, .parts = 2}};
  return bind_part(binder, use, gate, Role::kSharedGate);
}

Dense bind_up(const Binder& binder, const MlpConfig& config, MlpUse use) {
  Declaration up = {"ffn_up", "up_proj", {config.hidden, config.width}, Role::kUp};
  if (config.form == MlpForm::kGated)
    up.hf_layouts = {{.name = "gate_up_proj", .part = 1, .parts = 2}};
  if (config.form == MlpForm::kFused) {
    up.hf = "gate_up_proj";
    up.shape[0] *= 2;
  }
  return bind_part(binder, use, up, Role::kSharedUp);
}

}  // namespace

Mlp::Mlp(const Binder& binder, const MlpConfig& config, MlpUse use)
    : config_(config),
      gate_(bind_gate(binder, config, use)),
      up_(bind_up(binder, config, use)),
      down_(bind_part(binder, use,
                      {"ffn_down", "down_proj", {config.width, config.hidden}, Role::kDown},
                      Role::kSharedDown)) {}

Value Mlp::operator()(Value x) const {
  if (gate_) {
    const Value gate = (*gate_)(x);
    return down_(gated_activate(gate, up_(x), config_.gating));
  }
  x = up_(x);
  if (config_.form == MlpForm::kUngated) return down_(activate(x, config_.gating.activation));
  const Value gate = x.slice(0, config_.hidden);
  const Value up = x.slice(config_.hidden, config_.hidden);
  if (config_.gating.activation != Activation::kGeluErf)
    return down_(gated_activate(gate, up, config_.gating));
  // No GPU has the exact GELU as a gating.
  return down_(gated_activate(activate(gate, Activation::kGeluErf), up, {Activation::kIdentity}));
}

}  // namespace hf2q
