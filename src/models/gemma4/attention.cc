#include "models/gemma4/attention.h"

#include "base/error.h"

namespace hf2q::gemma4 {
namespace {

// Fills a cache. Values are normalized with no weight, and a global layer may have no projection
// for them: they are then the keys before their norm and RoPE.
class KeysAndValues {
 public:
  KeysAndValues(const Binder& binder, const AttentionShape& shape, const NormStyle& norm,
                const Rotary& rotary)
      : head_dim_(shape.head_dim),
        epsilon_(norm.epsilon),
        rotary_(rotary),
        key_(binder, {"attn_k", "k_proj", {shape.kv_width(), shape.width}, Role::kKey}),
        key_norm_(binder, "attn_k_norm", "k_norm", shape.head_dim, norm) {
    if (shape.window != kUnbounded || binder.has({"attn_v.weight", "v_proj.weight"})) {
      value_.emplace(
          binder, Declaration{"attn_v", "v_proj", {shape.kv_width(), shape.width}, Role::kValue});
    }
  }

  // Files may still hold these weights for a layer that has no use for them.
  static void ignore(const Binder& binder) {
    binder.ignore({"attn_k.weight", "k_proj.weight"});
    binder.ignore({"attn_v.weight", "v_proj.weight"});
    binder.ignore({"attn_k_norm.weight", "k_norm.weight"});
  }

  void append(Value x, const KvCache& cache) const {
    const Value keys = key_(x);
    const Value values =
        rms_norm({.x = value_ ? (*value_)(x) : keys, .width = head_dim_, .epsilon = epsilon_});
    cache.append(rotary_(key_norm_(keys), head_dim_), values);
  }

 private:
  int head_dim_;
  float epsilon_;
  Rotary rotary_;
  Dense key_;
  Norm key_norm_;
  std::optional<Dense> value_;
};

struct SelfAttention {
  int head_dim;
  Rotary rotary;
  Dense query;
  Norm query_norm;
  std::optional<KeysAndValues> keys_and_values;  // absent if the cache is another layer's
  KvCache cache;
  Dense output;

  Value operator()(Value x) const {
    const Value queries = rotary(query_norm(query(x)), head_dim);
    if (keys_and_values) keys_and_values->append(x, cache);
    return output(cache.attend(queries, /*scale=*/1));
  }
};

}  // namespace

AttentionMaker::Kind AttentionMaker::sliding_kind(const Settings& settings) {
  const int head_dim = settings.integer("attention.key_length_swa", kCount);
  return {Rotary({.channels = settings.integer("rope.dimension_count_swa", kCount, head_dim),
                  .base = settings.positive("rope.freq_base_swa")}),
          head_dim, settings.integer("attention.sliding_window", kSize)};
}

AttentionMaker::Kind AttentionMaker::global_kind(const Settings& settings, const Binder& binder) {
  RotaryConfig rotary = settings.rotary();
  rotary.divisors = binder.vector({.gguf = "rope_freqs.weight", .shape = {rotary.channels / 2}});
  return {Rotary(rotary), settings.attention().head_dim, kUnbounded};
}

AttentionMaker::AttentionMaker(const Settings& settings, const Binder& binder)
    : settings_(settings),
      sliding_(sliding_kind(settings)),
      global_(global_kind(settings, binder)),
      first_sharing_layer_(settings.transformer().layers -
                           settings.integer("attention.shared_kv_layers", kCountOrZero, 0)) {}

Layer AttentionMaker::operator()(const Binder& binder, int layer) {
  const bool slides =
      settings_.integer_of_layer("attention.sliding_window_pattern", {0, 1}, layer) == 1;
  Kind& kind = slides ? sliding_ : global_;
  const NormStyle norm = settings_.transformer().norm;
  AttentionShape shape = settings_.attention();
  shape.kv_heads = settings_.integer_of_layer("attention.head_count_kv", kCount, layer);
  shape.head_dim = kind.head_dim;
  shape.window = kind.window;
  shape.bidirectional = slides && settings_.images() && settings_.images()->bidirectional;

  std::optional<KeysAndValues> keys_and_values;
  if (layer < first_sharing_layer_) {
    keys_and_values.emplace(binder, shape, norm, kind.rotary);
    kind.latest_cache.emplace(binder, shape);
  } else if (kind.latest_cache) {
    KeysAndValues::ignore(binder);
  } else {
    settings_.refuse("attention.shared_kv_layers",
                     fmt::format("leaves layer {} with no earlier layer of its kind", layer));
  }
  return SelfAttention{
      shape.head_dim,
      kind.rotary,
      Dense(binder, {"attn_q", "q_proj", {shape.query_width(), shape.width}, Role::kQuery}),
      Norm(binder, "attn_q_norm", "q_norm", shape.head_dim, norm),
      std::move(keys_and_values),
      *kind.latest_cache,
      Dense(binder,
            {"attn_output", "o_proj", {shape.width, shape.query_width()}, Role::kAttentionOutput}),
  };
}

}  // namespace hf2q::gemma4
