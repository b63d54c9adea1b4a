#include "models/deepseek4/attention.h"

#include <cmath>

namespace hf2q::deepseek4 {
namespace {

constexpr int kIndexedRatio = 4;

// The last channels of a head turn, in adjacent pairs, and YaRN leaves their magnitude alone.
LatentConfig::Turning turning(RotaryConfig config) {
  config.pairing = Pairing::kAdjacent;
  config.turns_last_channels = true;
  config.magnitude = 1;
  const Rotary rotary(config);
  return {rotary, rotary.reversed()};
}

RotaryConfig compressed_rotary(const Settings& settings) {
  RotaryConfig config = settings.rotary();
  config.base = settings.positive("attention.compress_rope_freq_base");
  return config;
}

// The model was trained with the channels that do not turn cached in FP8.
Layer cache_rounding(const LatentConfig& config) {
  if (!config.rounds_cache) return std::identity();
  const int still = config.shape.head_dim - config.window_turning.forward.channels();
  return [=](Value x) {
    return round(
        {.x = x, .format = SmallFloat::kE4M3, .block = 64, .period = x.width, .width = still});
  };
}

// It was also trained with the indexer's heads in FP4. The Hadamard transform, which spreads their
// outliers first, changes no score by itself.
Layer indexer_rounding(const LatentConfig& config) {
  if (!config.rounds_cache) return std::identity();
  return [width = config.index_dim](Value x) {
    return round({.x = hadamard(x, width),
                  .format = SmallFloat::kE2M1,
                  .block = 32,
                  .period = width,
                  .width = width});
  };
}

Compressor make_compressor(const Binder& binder, const LatentConfig& config, std::string gguf,
                           int row_width, int ratio, Layer rounding) {
  return {binder.within("compressor."),
          {.gguf = std::move(gguf),
           .width = config.shape.width,
           .row_width = row_width,
           .ratio = ratio,
           .overlaps = ratio == kIndexedRatio,
           .norm = config.norm,
           .rotary = config.compressed_turning.forward,
           .rounding = std::move(rounding)}};
}

Dense projection(const Binder& binder, std::string gguf, std::string hf, int rows, int columns) {
  return {binder, {std::move(gguf), std::move(hf), {rows, columns}, Role::kAttentionOther}};
}

}  // namespace

LatentConfig::LatentConfig(const Settings& settings, bool rounds_cache)
    : shape(settings.attention()),
      norm(settings.transformer().norm),
      query_rank(settings.integer("attention.q_lora_rank", kSize)),
      output_groups(settings.integer("attention.output_group_count", {1, shape.heads})),
      output_rank(settings.integer("attention.output_lora_rank", kCount)),
      index_heads(settings.integer("attention.indexer.head_count", kCount)),
      index_dim(settings.integer("attention.indexer.key_length", kCount)),
      index_top_k(settings.integer("attention.indexer.top_k", kCount)),
      window_turning(turning({settings.rotary().channels, settings.rotary().base})),
      compressed_turning(turning(compressed_rotary(settings))),
      rounds_cache(rounds_cache) {
  shape.window = settings.integer("attention.sliding_window", kSize);
}

Indexer::Indexer(const Binder& binder, const LatentConfig& config, int ratio)
    : head_dim_(config.index_dim),
      top_k_(config.index_top_k),
      rotary_(config.compressed_turning.forward),
      rounding_(indexer_rounding(config)),
      query_(projection(binder, "indexer.attn_q_b", "wq_b", config.index_heads * head_dim_,
                        config.query_rank)),
      head_weights_(projection(binder, "indexer.proj", "weights_proj", config.index_heads,
                               config.shape.width)),
      keys_(make_compressor(binder, config, "indexer_compressor", head_dim_, ratio, rounding_)) {}

// The paper scales the head weights by a positive constant, which cannot change the order.
Value Indexer::operator()(Value x, Value query_latent) const {
  return select_rows({.queries = rounding_(rotary_(query_(query_latent), head_dim_)),
                      .head_weights = head_weights_(x),
                      .keys = keys_(x),
                      .top_k = top_k_});
}

LatentAttention::LatentAttention(const Binder& binder, const LatentConfig& config, int ratio)
    : config_(config),
      turning_(ratio == 0 ? config.window_turning : config.compressed_turning),
      rounding_(cache_rounding(config)),
      query_down_(projection(binder, "attn_q_a", "wq_a", config.query_rank, config.shape.width)),
      query_norm_(binder, "attn_q_a_norm", "q_norm", config.query_rank, config.norm),
      query_up_(
          projection(binder, "attn_q_b", "wq_b", config.shape.query_width(), config.query_rank)),
      key_value_(projection(binder, "attn_kv", "wkv", config.shape.head_dim, config.shape.width)),
      key_value_norm_(binder, "attn_kv_a_norm", "kv_norm", config.shape.head_dim, config.norm),
      sinks_(binder.vector({"attn_sinks.weight", "attn_sink", {config.shape.heads}})),
      output_down_(projection(binder, "attn_output_a", "wo_a",
                              config.output_groups * config.output_rank,
                              config.shape.query_width() / config.output_groups)),
      output_up_(projection(binder, "attn_output_b", "wo_b", config.shape.width,
                            config.output_groups * config.output_rank)),
      window_(binder.rows(
          {.width = config.shape.head_dim, .retention = {.window = config.shape.window}})) {
  if (ratio != 0) {
    compressor_ =
        make_compressor(binder, config, "attn_compressor", config.shape.head_dim, ratio, rounding_);
  }
  if (ratio == kIndexedRatio) indexer_.emplace(binder.within("indexer."), config, ratio);
}

void LatentAttention::remember(Value x) const {
  const Value latent = key_value_norm_(key_value_(x));
  store(rounding_(turning_.forward(latent, config_.shape.head_dim)), window_);
}

Value LatentAttention::operator()(Value x) const {
  const int head_dim = config_.shape.head_dim;
  const Value query_latent = query_norm_(query_down_(x));
  const Value queries =
      rms_norm({.x = query_up_(query_latent), .width = head_dim, .epsilon = config_.norm.epsilon});

  remember(x);
  std::vector<AttentionSource> sources = {{window_, window_}};
  if (compressor_) {
    const PagedState rows = (*compressor_)(x);
    sources.push_back({rows, rows, indexer_ ? (*indexer_)(x, query_latent) : Value()});
  }

  const Value heads = attend({.queries = turning_.forward(queries, head_dim),
                              .head_dim = head_dim,
                              .scale = 1 / std::sqrt(static_cast<float>(head_dim)),
                              .sources = sources,
                              .sinks = sinks_,
                              .bidirectional = config_.shape.bidirectional});
  // The values carry their keys' rotation, so the result is turned back.
  return output_up_(output_down_(turning_.back(heads, head_dim), config_.output_groups));
}

}  // namespace hf2q::deepseek4
