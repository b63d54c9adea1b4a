#include "layers/delta_net.h"

#include <numeric>

#include "base/error.h"

namespace hf2q {
namespace {

// A checkpoint keeps the value heads of one key head together, while a GGUF deals them out in turn,
// so that value head h uses key head h % key_heads. This is that order, for heads of `head_size`
// entries that follow `untouched` other entries.
std::vector<int> dealt_order(const DeltaNetConfig& config, int head_size, int untouched = 0) {
  if (config.value_heads % config.key_heads != 0) {
    throw InputError("DeltaNet's {} value heads cannot be shared among {} key heads",
                     config.value_heads, config.key_heads);
  }
  const int per_key_head = config.value_heads / config.key_heads;
  std::vector<int> order(untouched);
  std::iota(order.begin(), order.end(), 0);
  for (int head = 0; head < config.value_heads; ++head) {
    const int source = head % config.key_heads * per_key_head + head / config.key_heads;
    for (int i = 0; i < head_size; ++i) order.push_back(untouched + source * head_size + i);
  }
  return order;
}

Transform mixed_rows(const DeltaNetConfig& config) {
  return {dealt_order(config, config.value_dim, 2 * config.key_width())};
}

// A projection with `head_size` rows for each value head.
Dense per_value_head(const Binder& binder, const DeltaNetConfig& config, const std::string& gguf,
                     const std::string& hf, int head_size) {
  return {binder,
          {.gguf = gguf,
           .hf = hf,
           .shape = {config.value_heads * head_size, config.width},
           .role = Role::kAttentionOther,
           .transform = {dealt_order(config, head_size)}}};
}

}  // namespace

DeltaNet::DeltaNet(const Binder& binder, const DeltaNetConfig& config)
    : config_(config),
      query_key_value_(binder, {.gguf = "attn_qkv",
                                .hf = "in_proj_qkv",
                                .shape = {config.mixed_width(), config.width},
                                .role = Role::kQueryKeyValue,
                                .transform = mixed_rows(config)}),
      gate_(per_value_head(binder, config, "attn_gate", "in_proj_z", config.value_dim)),
      decay_(per_value_head(binder, config, "ssm_alpha", "in_proj_a", 1)),
      strength_(per_value_head(binder, config, "ssm_beta", "in_proj_b", 1)),
      filter_(binder.vector({.gguf = "ssm_conv1d.weight",
                             .hf = "conv1d.weight",
                             .shape = {config.mixed_width(), config.taps},
                             .transform = mixed_rows(config)})),
      decay_rate_(binder.vector(
          {.gguf = "ssm_a",
           .hf = "A_log",
           .shape = {config.value_heads},
           .transform = {.row_order = dealt_order(config, 1), .map = ValueMap::kNegativeExp}})),
      decay_bias_(binder.vector({.gguf = "ssm_dt.bias",
                                 .hf = "dt_bias",
                                 .shape = {config.value_heads},
                                 .transform = {dealt_order(config, 1)}})),
      norm_(binder, "ssm_norm", "norm", config.value_dim, {config.epsilon}),
      output_(binder, {.gguf = "ssm_out",
                       .hf = "out_proj",
                       .shape = {config.width, config.value_width()},
                       .role = Role::kAttentionOther,
                       .transform = {.column_order = dealt_order(config, config.value_dim)}}),
      history_(binder.rows({.width = config.mixed_width(),
                            .type = DType::kF32,
                            .retention = {.window = config.taps, .history_only = true}})),
      state_(binder.recurrent(int64_t{config.value_width()} * config.key_dim)) {}

Value DeltaNet::operator()(Value x) const {
  const int key_width = config_.key_width();
  const Value mixed =
      causal_conv({.x = query_key_value_(x), .history = history_, .filter = filter_});
  const Value recalled = gated_delta({.queries = mixed.slice(0, key_width),
                                      .keys = mixed.slice(key_width, key_width),
                                      .values = mixed.slice(2 * key_width, config_.value_width()),
                                      .decay = decay_(x),
                                      .strength = strength_(x),
                                      .decay_rate = decay_rate_,
                                      .decay_bias = decay_bias_,
                                      .key_heads = config_.key_heads,
                                      .state = state_});
  const Value gate = gate_(x);
  return output_(gated_activate(gate, norm_(recalled), {Activation::kSilu}));
}

}  // namespace hf2q
