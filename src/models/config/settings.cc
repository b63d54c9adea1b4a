#include "models/config/settings.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace hf2q {

Settings::Settings(const Metadata& metadata, std::optional<ImageUse> images)
    : metadata_(&metadata),
      architecture_(metadata.string("general.architecture")),
      images_(images) {}

void Settings::refuse(std::string_view key, std::string_view fault) const {
  throw InputError("the setting {} {}", full(key), fault);
}

int Settings::within(Bounds bounds, std::string_view key, int64_t value) const {
  if (value < bounds.minimum || value > bounds.maximum) {
    refuse(key,
           fmt::format("is {}, but must be from {} to {}", value, bounds.minimum, bounds.maximum));
  }
  return static_cast<int>(value);
}

int Settings::integer(std::string_view key, Bounds bounds, std::optional<int> fallback) const {
  return within(bounds, key, fallback && !has(key) ? *fallback : metadata_->integer(full(key)));
}

float Settings::positive(std::string_view key, std::optional<float> fallback) const {
  if (fallback && !has(key)) return *fallback;
  const auto value = static_cast<float>(metadata_->real(full(key)));
  if (!std::isfinite(value) || value <= 0) {
    refuse(key, fmt::format("is {}, but must be a positive number", value));
  }
  return value;
}

bool Settings::boolean(std::string_view key, bool fallback) const {
  return has(key) ? metadata_->boolean(full(key)) : fallback;
}

std::string Settings::string(std::string_view key, const std::string& fallback) const {
  return has(key) ? metadata_->string(full(key)) : fallback;
}

size_t Settings::entry_of_layer(std::string_view key, size_t size, int layer) const {
  if (!metadata_->find(full(key))->is_array) return 0;
  if (static_cast<size_t>(layer) >= size)
    refuse(key, fmt::format("has no entry for layer {}", layer));
  return layer;
}

const std::vector<int64_t>& Settings::integers(std::string_view key, int count,
                                               int64_t maximum) const {
  const std::vector<int64_t>& all = metadata_->integers(full(key));
  const auto is_within = [&](int64_t value) { return value >= 0 && value <= maximum; };
  if (std::ssize(all) != count || !std::ranges::all_of(all, is_within)) {
    refuse(key, fmt::format("must list {} numbers from 0 to {}", count, maximum));
  }
  return all;
}

std::vector<int> Settings::list(std::string_view key, Bounds bounds) const {
  std::vector<int> all;
  if (!has(key)) return all;
  for (const int64_t value : metadata_->integers(full(key)))
    all.push_back(within(bounds, key, value));
  return all;
}

int Settings::integer_of_layer(std::string_view key, Bounds bounds, int layer) const {
  const std::vector<int64_t>& values = metadata_->integers(full(key));
  return within(bounds, key, values[entry_of_layer(key, values.size(), layer)]);
}

float Settings::real_of_layer(std::string_view key, int layer) const {
  const std::vector<double>& values = metadata_->reals(full(key));
  const auto value = static_cast<float>(values[entry_of_layer(key, values.size(), layer)]);
  if (std::isnan(value)) refuse(key, "holds a NaN");
  return value;
}

int Settings::vocabulary() const {
  if (has("vocab_size")) return integer("vocab_size", kSize);
  return within(kSize, "vocab_size", std::ssize(metadata_->strings("tokenizer.ggml.tokens")));
}

Token Settings::mask_token() const {
  const int64_t token = metadata_->integer(kMaskTokenKey);
  if (token < 0 || token >= vocabulary())
    throw InputError("the mask token {} is not among the {} tokens", token, vocabulary());
  return static_cast<Token>(token);
}

TransformerConfig Settings::transformer() const {
  return {.vocabulary = vocabulary(),
          .width = integer("embedding_length", kSize),
          .layers = integer("block_count", kCount),
          .norm = {positive("attention.layer_norm_rms_epsilon")},
          .has_head = !pools(),
          .takes_images = images_.has_value(),
          .deepstack_layers = images_ ? images_->deepstack_layers : 0};
}

int Settings::mtp_layers() const {
  return integer("nextn_predict_layers", {0, std::min(1, integer("block_count", kCount) - 1)}, 0);
}

int Settings::kv_heads(int layer) const {
  constexpr std::string_view kKey = "attention.head_count_kv";
  return has(kKey) ? integer_of_layer(kKey, kCountOrZero, layer) : heads();
}

int Settings::kv_heads() const {
  for (int layer = 0; layer < integer("block_count", kCount); ++layer) {
    if (const int count = kv_heads(layer)) return count;
  }
  refuse("attention.head_count_kv", "is 0 in every layer");
}

int Settings::head_dim() const {
  return integer("attention.key_length", kCount, integer("embedding_length", kSize) / heads());
}

AttentionShape Settings::attention() const {
  if (integer("attention.value_length", kCount, head_dim()) != head_dim()) {
    refuse("attention.value_length", "differs from the key length");
  }
  return {.width = integer("embedding_length", kSize),
          .heads = heads(),
          .kv_heads = kv_heads(),
          .head_dim = head_dim()};
}

int Settings::window(int layer, WindowPattern usual) const {
  constexpr std::string_view kPattern = "attention.sliding_window_pattern";
  const int size = integer("attention.sliding_window", {0, kSize.maximum}, 0);
  if (size == 0) return kUnbounded;
  if (has(kPattern) && metadata_->find(full(kPattern))->is_array) {
    return integer_of_layer(kPattern, {0, 1}, layer) == 1 ? size : kUnbounded;
  }
  const int period = integer(kPattern, kCountOrZero, usual.period);
  return period > 0 && (layer + (usual.global_first ? 0 : 1)) % period == 0 ? kUnbounded : size;
}

// Pairs take the three axes in turn. Once an axis has had its section, its turns go to axis 0.
std::vector<int> Settings::rotary_axes(int pairs) const {
  std::vector<int> axes;
  for (int pair = 0; pair < pairs; ++pair) {
    const int section = integer_of_layer("rope.dimension_sections", kCountOrZero, pair % 3);
    axes.push_back(pair / 3 < section ? pair % 3 : 0);
  }
  return axes;
}

RotaryConfig Settings::rotary() const {
  RotaryConfig config = {.channels = integer("rope.dimension_count", kCount, head_dim()),
                         .base = positive("rope.freq_base", 10000)};
  if (images_ && images_->grid_positions) config.axes = rotary_axes(config.channels / 2);
  // Early files give a factor and no type, and the earliest under another key.
  const std::string type = string("rope.scaling.type", "linear");
  if (type == "none") return config;
  config.stretch = positive("rope.scaling.factor", positive("rope.scale_linear", 1));
  config.magnitude = positive("rope.scaling.attn_factor", 1);
  if (type == "linear") return config;
  if (type != "yarn") refuse("rope.scaling.type", "is " + type + ", not none, linear or yarn");
  config.yarn = {.original_context = integer("rope.scaling.original_context_length", kLength,
                                             integer("context_length", kLength)),
                 .beta_fast = positive("rope.scaling.yarn_beta_fast", 32),
                 .beta_slow = positive("rope.scaling.yarn_beta_slow", 1),
                 .truncate = boolean(kYarnTruncateKey, true)};
  config.magnitude *= yarn_magnitude(config.stretch);
  return config;
}

RotaryConfig Settings::sliding_rotary() const {
  return {.channels = rotary().channels, .base = positive("rope.freq_base_swa", 10000)};
}

MambaConfig Settings::mamba() const {
  return {.width = integer("embedding_length", kSize),
          .inner = integer("ssm.inner_size", kSize),
          .heads = integer("ssm.time_step_rank", kCount),
          .groups = integer("ssm.group_count", kCount),
          .state_size = integer("ssm.state_size", kCount),
          .taps = integer("ssm.conv_kernel", {1, 64}),
          .epsilon = transformer().norm.epsilon};
}

HyperConnectionConfig Settings::hyper_connection() const {
  return {.width = integer("embedding_length", kSize),
          .streams = integer("hyper_connection.count", {1, 8}),
          .sinkhorn_iterations = integer("hyper_connection.sinkhorn_iterations", kCount),
          .epsilon = positive("hyper_connection.epsilon"),
          .norm_epsilon = transformer().norm.epsilon};
}

// A limit of 0 means none.
Gating Settings::clamped_swiglu(std::string_view key, int layer) const {
  const float limit = has(key) ? real_of_layer(key, layer) : 0;
  return limit > 0 ? Gating{.limit = limit} : Gating{};
}

Gating Settings::expert_gating(int layer) const {
  return clamped_swiglu("swiglu_clamp_exp", layer);
}

// Early files give only the routed experts' limit.
Gating Settings::mlp_gating(int layer) const {
  return has("swiglu_clamp_shexp") ? clamped_swiglu("swiglu_clamp_shexp", layer)
                                   : expert_gating(layer);
}

MlpConfig Settings::mlp() const {
  return {integer("embedding_length", kSize), integer("feed_forward_length", kSize)};
}

Pooling Settings::pooling(Pooling of_a_ranker) const {
  if (reranks())
    return static_cast<Pooling>(
        integer("classifier.pooling_type", {1, 3}, static_cast<int>(of_a_ranker)));
  return pools() ? static_cast<Pooling>(pooling_type()) : Pooling::kMean;
}

int Settings::segments() const {
  const int64_t count = metadata_->integer(kSegmentCountKey);
  if (count < kCount.minimum || count > kCount.maximum) {
    throw InputError("{} is {}, but must be from 1 to {}", kSegmentCountKey, count, kCount.maximum);
  }
  return static_cast<int>(count);
}

MoeConfig Settings::moe(const Route& usual) const {
  const std::string_view hidden =
      has("expert_feed_forward_length") ? "expert_feed_forward_length" : "feed_forward_length";
  const int count = integer("expert_count", kCount);
  MoeConfig config = {.expert = {integer("embedding_length", kSize), integer(hidden, kSize)},
                      .count = count,
                      .routing = {.top_k = integer("expert_used_count", {1, count}),
                                  .normalize = boolean("expert_weights_norm", usual.normalize),
                                  .scale = positive("expert_weights_scale", 1)}};
  const int groups = integer("expert_group_count", kCountOrZero, 1);
  if (const int used = integer("expert_group_used_count", {0, std::max(groups, 1)}, 0);
      used > 0 && used < groups) {
    config.routing.groups = groups;
    config.routing.top_groups = used;
  }
  switch (integer("expert_gating_func", kCountOrZero, 0)) {
    case 0: config.routing.scoring = usual.scoring; break;
    case 1: config.routing.scoring = Scoring::kSoftmax; break;
    case 2: config.routing.scoring = Scoring::kSigmoid; break;
    case 4: config.routing.scoring = Scoring::kSqrtSoftplus; break;
    default: refuse("expert_gating_func", "is not 1 (softmax), 2 (sigmoid) or 4 (root softplus)");
  }
  return config;
}

}  // namespace hf2q
