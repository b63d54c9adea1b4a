#include "layers/delta_net.h"

#include <numeric>

#include "base/error.h"

namespace hf2q {
namespace {

// A checkpoint keeps the value heads of one key head together. Unless they stay grouped, a GGUF
// deals them out in turn, so that value head h uses key head h % key_heads. This is that order, for
// heads of `head_size` entries that follow `untouched` other entries.
std::vector<int> dealt_order(const DeltaNetConfig& config, int head_size, int untouched = 0) {
  if (config.value_heads % config.key_heads != 0) {
    throw InputError("DeltaNet's {} value heads cannot be shared among {} key heads",
                     config.value_heads, config.key_heads);
  }
  if (config.grouped) return {};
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
Declaration per_value_head(const DeltaNetConfig& config, const std::string& gguf,
                           const std::string& hf, int head_size) {
  return {.gguf = gguf,
          .hf = hf,
          .shape = {config.value_heads * head_size, config.width},
          .role = Role::kAttentionOther,
          .transform = {dealt_order(config, head_size)}};
}

// Some of the four parts of a grouped checkpoint's projection: queries, keys, values and gates.
Dense parts_of_fused(const Binder& binder, const DeltaNetConfig& config, const std::string& gguf,
                     int first_part, int end_part, Role role) {
  const int values = config.value_width() / config.key_heads;
  const int starts[] = {0, config.key_dim, 2 * config.key_dim, 2 * config.key_dim + values,
                        2 * config.key_dim + 2 * values};
  std::vector<int> rows;
  for (int part = first_part; part < end_part; ++part) {
    for (int head = 0; head < config.key_heads; ++head) {
      for (int i = starts[part]; i < starts[part + 1]; ++i) rows.push_back(head * starts[4] + i);
    }
  }
  const Source fused = {.name = "in_proj_qkvz",
                        .stored = {config.key_heads * starts[4], config.width}};
  return {binder,
          {.gguf = gguf,
           .shape = {std::ssize(rows), config.width},
           .role = role,
           .transform = {rows},
           .hf_layouts = {fused}}};
}

std::pair<Dense, Dense> bind_inputs_and_gate(const Binder& binder, const DeltaNetConfig& config) {
  if (config.grouped) {
    return {parts_of_fused(binder, config, "attn_qkv", 0, 3, Role::kQueryKeyValue),
            parts_of_fused(binder, config, "attn_gate", 3, 4, Role::kAttentionOther)};
  }
  return Dense::pair(binder, "attn_qkv_gate",
                     {.gguf = "attn_qkv",
                      .hf = "in_proj_qkv",
                      .shape = {config.mixed_width(), config.width},
                      .role = Role::kQueryKeyValue,
                      .transform = mixed_rows(config)},
                     per_value_head(config, "attn_gate", "in_proj_z", config.value_dim));
}

std::function<std::pair<Value, Value>(Value)> bind_decay_and_strength(
    const Binder& binder, const DeltaNetConfig& config) {
  if (!config.grouped) {
    const auto [strength, decay] =
        Dense::pair(binder, "ssm_beta_alpha", per_value_head(config, "ssm_beta", "in_proj_b", 1),
                    per_value_head(config, "ssm_alpha", "in_proj_a", 1));
    return [decay = decay, strength = strength](Value x) {
      return std::pair{decay(x), strength(x)};
    };
  }
  // For each key head, the strengths of its value heads and then their decays.
  const Dense both(binder, per_value_head(config, "ssm_ba", "in_proj_ba", 2));
  return [both, heads = config.value_heads / config.key_heads](Value x) {
    x = both(x);
    return std::pair{pick({.x = x, .period = 2 * heads, .offset = heads, .width = heads}),
                     pick({.x = x, .period = 2 * heads, .width = heads})};
  };
}

}  // namespace

DeltaNet::DeltaNet(const Binder& binder, const DeltaNetConfig& config)
    : config_(config),
      inputs_and_gate_(bind_inputs_and_gate(binder, config)),
      decay_and_strength_(bind_decay_and_strength(binder, config)),
      convolution_(binder, "ssm_conv1d", "conv1d",
                   {.width = config.mixed_width(),
                    .taps = config.taps,
                    .channel_order = mixed_rows(config)}),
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
      state_(binder.recurrent(int64_t{config.value_width()} * config.key_dim)) {}

Value DeltaNet::operator()(Value x) const {
  const int key_width = config_.key_width();
  const auto& [query_key_value, output_gate] = inputs_and_gate_;
  const Value mixed = convolution_(query_key_value(x));
  const auto [decay, strength] = decay_and_strength_(x);
  const Value recalled = gated_delta({.queries = mixed.slice(0, key_width),
                                      .keys = mixed.slice(key_width, key_width),
                                      .values = mixed.slice(2 * key_width, config_.value_width()),
                                      .decay = decay,
                                      .strength = strength,
                                      .decay_rate = decay_rate_,
                                      .decay_bias = decay_bias_,
                                      .key_heads = config_.key_heads,
                                      .state = state_,
                                      .grouped = config_.grouped});
  const Value gate = output_gate(x);
  return output_(gated_activate(gate, norm_(recalled), {config_.gate}));
}

}  // namespace hf2q
