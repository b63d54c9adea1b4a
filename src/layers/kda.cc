#include "layers/kda.h"

namespace hf2q {
namespace {

// `letter` is q, k or v.
Layer bind_convolved(const Binder& binder, const KdaConfig& config, const std::string& letter,
                     Role role) {
  const Dense project(binder,
                      {"attn_" + letter, letter + "_proj", {config.inner(), config.width}, role});
  return followed_by(
      project,
      Convolution(binder, "ssm_conv1d_" + letter, letter + "_conv1d",
                  {.width = config.inner(), .taps = config.taps, .keeps_input_axis = true}));
}

// `letter` is f for the forget gate, or g for the output's. Such small gates are never quantized.
Layer bind_low_rank(const Binder& binder, const KdaConfig& config, const std::string& letter) {
  const Dense down(
      binder,
      {"ssm_" + letter + "_a", letter + "_a_proj", {config.head_dim, config.width}, Role::kRouter});
  return followed_by(down, Dense(binder, {"ssm_" + letter + "_b",
                                          letter + "_b_proj",
                                          {config.inner(), config.head_dim},
                                          Role::kRouter}));
}

// Gives lowest_decay * sigmoid(exp(A_log) * (forget gate + bias)).
Layer bind_channel_decay(const Binder& binder, const KdaConfig& config) {
  const Layer forget_gate = bind_low_rank(binder, config, "f");
  const Vector negated_rates = binder.vector({.gguf = "ssm_a",
                                              .hf = "A_log",
                                              .shape = {config.heads},
                                              .transform = {.map = ValueMap::kNegativeExp}});
  const Vector negated_bias =
      scaled(binder.vector({"ssm_dt.bias", "dt_bias", {config.inner()}}), -1);
  std::vector<float> rates;
  for (const float rate : negated_rates.values()) rates.insert(rates.end(), config.head_dim, -rate);
  return [=, rates = make_vector("decay rates", rates), lowest = config.lowest_decay](Value x) {
    return activate(standardize(forget_gate(x), negated_bias, rates), Activation::kSigmoid) *
           lowest;
  };
}

}  // namespace

Kda::Kda(const Binder& binder, const KdaConfig& config)
    : config_(config),
      query_(bind_convolved(binder, config, "q", Role::kQuery)),
      key_(bind_convolved(binder, config, "k", Role::kKey)),
      value_(bind_convolved(binder, config, "v", Role::kValue)),
      decay_(bind_channel_decay(binder, config)),
      strength_(binder, {"ssm_beta", "b_proj", {config.heads, config.width}, Role::kRouter}),
      gate_(bind_low_rank(binder, config, "g")),
      norm_(binder, "ssm_norm", "o_norm", config.head_dim, {config.epsilon}),
      output_(binder,
              {"attn_output", "o_proj", {config.width, config.inner()}, Role::kAttentionOutput}),
      state_(binder.recurrent(int64_t{config.inner()} * config.head_dim)) {}

Value Kda::operator()(Value x) const {
  const Value gate = gate_(x);
  const Value recalled = gated_delta({.queries = query_(x),
                                      .keys = key_(x),
                                      .values = value_(x),
                                      .decay = decay_(x),
                                      .strength = strength_(x),
                                      .key_heads = config_.heads,
                                      .state = state_});
  return output_(gated_activate(gate, norm_(recalled), {Activation::kSigmoid}));
}

}  // namespace hf2q
