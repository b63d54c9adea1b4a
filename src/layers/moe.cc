#include "layers/moe.h"

namespace hf2q {

Router::Router(const Binder& binder, const MoeConfig& config, const std::string& hf)
    : logits_(binder,
              {.gguf = "ffn_gate_inp",
               .hf = hf,
               .shape = {config.count, config.expert.width},
               .role = Role::kRouter},
              Bias::kOptional),
      routing_(config.routing) {}

ChosenExperts Router::operator()(Value x) const {
  Route op = routing_;
  op.logits = logits_(x);
  return route(op);
}

ExpertBank::ExpertBank(const Binder& binder, const MoeConfig& config)
    : experts_{.gating = config.expert.gating} {
  const int count = config.count;
  const int width = config.expert.width;
  const int hidden = config.expert.hidden;
  const Declaration gate_up = {.gguf = "ffn_gate_up_exps.weight",
                               .hf = "experts.gate_up_proj",
                               .shape = {count, 2 * hidden, width},
                               .role = Role::kExpertGateUp};
  if (config.expert.form == MlpForm::kUngated) {
    experts_.gate = binder.matrix({.gguf = "ffn_up_exps.weight",
                                   .hf = "experts.{e}.up_proj.weight",
                                   .shape = {count, hidden, width},
                                   .role = Role::kExpertUp,
                                   .hf_layouts = {{"experts.up_proj"}}});
  } else if (binder.has(gate_up)) {
    const Matrix both = binder.matrix(gate_up);
    experts_.gate = both.slice(0, hidden);
    experts_.up = both.slice(hidden, hidden);
  } else {
    experts_.gate = binder.matrix({.gguf = "ffn_gate_exps.weight",
                                   .hf = "experts.{e}.gate_proj.weight",
                                   .shape = {count, hidden, width},
                                   .role = Role::kExpertGate,
                                   .hf_layouts = {{.name = gate_up.hf, .part = 0, .parts = 2}}});
    experts_.up = binder.matrix({.gguf = "ffn_up_exps.weight",
                                 .hf = "experts.{e}.up_proj.weight",
                                 .shape = {count, hidden, width},
                                 .role = Role::kExpertUp,
                                 .hf_layouts = {{.name = gate_up.hf, .part = 1, .parts = 2}}});
  }
  experts_.down = binder.matrix({.gguf = "ffn_down_exps.weight",
                                 .hf = "experts.{e}.down_proj.weight",
                                 .shape = {count, width, hidden},
                                 .role = Role::kExpertDown,
                                 .hf_layouts = {{"experts.down_proj"}}});
}

Value ExpertBank::operator()(Value x, const ChosenExperts& chosen) const {
  Experts op = experts_;
  op.x = x;
  op.ids = chosen.ids;
  op.weights = chosen.weights;
  return experts(op);
}

Layer with_shared_expert(Layer routed, const Binder& binder, const MlpConfig& shared) {
  if (shared.hidden == 0) return routed;
  return [routed = std::move(routed),
          mlp = Mlp(binder.within("shared_experts."), shared, MlpUse::kSharedExpert)](Value x) {
    const Value common = mlp(x);
    return routed(x) + common;
  };
}

}  // namespace hf2q
