#include "layers/mamba.h"

namespace hf2q {
namespace {

// A checkpoint's vector, which a GGUF holds as a matrix.
Vector in_rows(const Binder& binder, const char* gguf, const char* hf, int rows, int columns,
               ValueMap map = ValueMap::kIdentity) {
  return binder.vector({.gguf = gguf,
                        .shape = {rows, columns},
                        .transform = {.map = map},
                        .hf_layouts = {{.name = hf, .stored = {rows * columns}}}});
}

}  // namespace

Mamba2::Mamba2(const Binder& binder, const MambaConfig& config)
    : config_(config),
      input_(binder, {.gguf = "ssm_in",
                      .hf = "in_proj",
                      .shape = {config.inner + config.mixed_width() + config.heads, config.width},
                      .role = Role::kAttentionOther}),
      convolution_(binder, "ssm_conv1d", "conv1d", {config.mixed_width(), config.taps}),
      step_bias_(binder.vector({"ssm_dt.bias", "dt_bias", {config.heads}})),
      decay_rate_(in_rows(binder, "ssm_a", "A_log", config.heads, 1, ValueMap::kNegativeExp)),
      skip_(in_rows(binder, "ssm_d", "D", config.heads, 1)),
      norm_weight_(in_rows(binder, "ssm_norm.weight", "norm.weight", config.groups,
                           config.inner / config.groups)),
      output_(binder, {"ssm_out", "out_proj", {config.width, config.inner}, Role::kAttentionOther}),
      state_(binder.recurrent(int64_t{config.inner} * config.state_size)) {}

Value Mamba2::operator()(Value x) const {
  const int inner = config_.inner;
  const int group_width = config_.group_width();
  const Value projected = input_(x);
  const Value mixed = convolution_(projected.slice(inner, config_.mixed_width()));
  const Value scanned = gated_delta({.queries = mixed.slice(inner + group_width, group_width),
                                     .keys = mixed.slice(inner, group_width),
                                     .values = mixed.slice(0, inner),
                                     .decay = projected.slice(inner + mixed.width, config_.heads),
                                     .decay_rate = decay_rate_,
                                     .decay_bias = step_bias_,
                                     .key_heads = config_.groups,
                                     .state = state_,
                                     .skip = skip_,
                                     .grouped = true});
  const Value gated = gated_activate(projected.slice(0, inner), scanned, {Activation::kSilu});
  return output_(rms_norm({gated, norm_weight_, inner / config_.groups, config_.epsilon}));
}

}  // namespace hf2q
