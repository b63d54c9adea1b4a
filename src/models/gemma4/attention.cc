#include "models/gemma4/attention.h"

#include <algorithm>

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

// The last attention of that kind. A drafter's own is over the same cache.
Attend latest_attention(const GraphBuilder& graph, bool slides, int head_dim) {
  const std::vector<Node>& nodes = graph.nodes();
  const auto found = std::find_if(nodes.rbegin(), nodes.rend(), [&](const Node& node) {
    const auto* op = std::get_if<Attend>(&node.op);
    return op != nullptr && (op->sources[0].keys.spec.retention.window != kUnbounded) == slides;
  });
  if (found == nodes.rend() || std::get<Attend>(found->op).head_dim != head_dim) {
    throw InputError("the model's last {} layer must have heads of {} channels",
                     slides ? "sliding" : "global", head_dim);
  }
  return std::get<Attend>(found->op);
}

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

AttentionMaker::Kind& AttentionMaker::kind_of(int layer) {
  const int slides = settings_.integer_of_layer("attention.sliding_window_pattern", {0, 1}, layer);
  return slides == 1 ? sliding_ : global_;
}

// The model has no rows yet for the tokens of a draft, so their lookahead stops short of them.
Layer AttentionMaker::over_the_model(const Binder& binder, int layer) {
  const Kind& kind = kind_of(layer);
  const TransformerConfig trunk = settings_.transformer();
  const int queries = settings_.heads() * kind.head_dim;
  const Dense query(binder, {"attn_q", "q_proj", {queries, trunk.width}, Role::kQuery});
  const Norm query_norm(binder, "attn_q_norm", "q_norm", kind.head_dim, trunk.norm);
  const Dense output(binder,
                     {"attn_output", "o_proj", {trunk.width, queries}, Role::kAttentionOutput});
  return [=](Value x) {
    const Attend model = latest_attention(*x.builder, kind.window != kUnbounded, kind.head_dim);
    return output(attend({.queries = kind.rotary(query_norm(query(x)), kind.head_dim),
                          .head_dim = kind.head_dim,
                          .sources = model.sources,
                          .bidirectional = true}));
  };
}

Layer AttentionMaker::operator()(const Binder& binder, int layer) {
  Kind& kind = kind_of(layer);
  const bool slides = &kind == &sliding_;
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
