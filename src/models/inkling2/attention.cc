#include "models/inkling2/attention.h"

#include <cmath>

namespace hf2q::inkling2 {
namespace {

AttentionShape shape_of(const Settings& settings, int layer) {
  const int window = settings.window(layer);
  const int global_dim = settings.attention().head_dim;
  return {.width = settings.integer("embedding_length", kSize),
          .heads = settings.integer_of_layer("attention.head_count", kCount, layer),
          .kv_heads = settings.integer_of_layer("attention.head_count_kv", kCount, layer),
          .head_dim = window == kUnbounded
                          ? global_dim
                          : settings.integer("attention.key_length_swa", kCount, global_dim),
          .window = window};
}

Dense projection(const Binder& layer, const AttentionShape& shape, const char* gguf, const char* hf,
                 int rows, Role role) {
  return {layer, {gguf, std::string("self_attn.") + hf, {rows, shape.width}, role}};
}

// Only global layers sharpen with the length of the sequence.
L2Clip bind_clip(const Settings& settings, const Binder& layer, const AttentionShape& shape,
                 const Declaration& weight, std::string_view limit_key) {
  L2Clip clip = {.weight = layer.vector(weight),
                 .width = static_cast<int>(weight.shape[1]),
                 .limit = settings.positive(limit_key)};
  if (shape.window == kUnbounded) {
    clip.log_scale = {settings.real_of_layer("attention.log_scale_alpha", 0),
                      settings.integer("attention.log_scale_floor", kLength)};
  }
  return clip;
}

// A sliding layer has a profile for each distance in its window.
Vector bind_profiles(const Settings& settings, const Binder& layer, int window, int rank) {
  constexpr Bounds kExtent = {1, 1 << 18};
  const int extent = settings.integer(
      window == kUnbounded ? "attention.relative_extent" : "attention.sliding_window", kExtent);
  const Source transposed = {.name = "self_attn.relative_position_bias.proj",
                             .stored = {rank, extent},
                             .strides = {1, extent}};
  return layer.vector(
      {.gguf = "attn_rel_bias.weight", .shape = {extent, rank}, .hf_layouts = {transposed}});
}

// In a global layer, each token adds taps of its own.
ShortConvolutionConfig convolution_of(const Settings& settings, const AttentionShape& shape) {
  return {.width = shape.kv_width(),
          .taps = settings.integer("shortconv.l_cache", kTaps),
          .dynamic_heads = shape.window == kUnbounded ? shape.kv_heads : 0,
          .control_width = shape.width};
}

}  // namespace

RelativeAttention::RelativeAttention(const Settings& settings, const Binder& layer, int index)
    : shape_(shape_of(settings, index)),
      rank_(settings.integer("attention.relative_length", kCount)),
      epsilon_(settings.transformer().norm.epsilon),
      queries_{
          projection(layer, shape_, "attn_q", "q_proj.linear", shape_.query_width(), Role::kQuery),
          bind_clip(settings, layer, shape_,
                    {"attn_q_clip.weight",
                     "self_attn.q_proj.norm.scale",
                     {shape_.heads, shape_.head_dim}},
                    "attention.qk_clip")},
      bias_states_{projection(layer, shape_, "attn_rel", "relative_position_bias.linear",
                              shape_.heads * rank_, Role::kAttentionOther),
                   bind_clip(settings, layer, shape_,
                             {"attn_rel_clip.weight",
                              "self_attn.relative_position_bias.norm.scale",
                              {shape_.heads, rank_}},
                             "attention.relative_clip")},
      bias_profiles_(bind_profiles(settings, layer, shape_.window, rank_)),
      sinks_(projection(layer, shape_, "attn_sink_proj", "sink_proj", shape_.heads,
                        Role::kAttentionOther)),
      keys_(projection(layer, shape_, "attn_k", "k_proj.linear", shape_.kv_width(), Role::kKey)),
      key_convolution_(layer, "attn_k_conv", "self_attn.k_proj.sconv",
                       convolution_of(settings, shape_)),
      values_(
          projection(layer, shape_, "attn_v", "v_proj.linear", shape_.kv_width(), Role::kValue)),
      value_convolution_(layer, "attn_v_conv", "self_attn.v_proj.sconv",
                         convolution_of(settings, shape_)),
      gate_(projection(layer, shape_, "attn_gate", "o_proj.gate_proj", shape_.query_width(),
                       Role::kAttentionOther)),
      output_(layer, {"attn_output",
                      "self_attn.o_proj.linear",
                      {shape_.width, shape_.query_width()},
                      Role::kAttentionOutput}) {}

RelativeAttention::State RelativeAttention::new_state(const Binder& binder) const {
  return {KvCache(binder, shape_), key_convolution_.new_history(binder),
          value_convolution_.new_history(binder)};
}

Value RelativeAttention::ClippedHeads::operator()(Value x) const {
  L2Clip op = clip;
  op.x = project(x);
  return l2_clip(op);
}

Value RelativeAttention::operator()(const AttentionInputs& x, const State& state) const {
  const Value queries = queries_(x.query);
  const DynamicBias bias = {bias_states_(x.query), bias_profiles_, sinks_(x.query)};
  const Value gate = gate_(x.query);

  const Value keys = l2_clip({.x = key_convolution_(keys_(x.key), state.key_history, x.key),
                              .width = shape_.head_dim,
                              .limit = queries_.clip.limit});
  const Value values =
      rms_norm({.x = value_convolution_(values_(x.value), state.value_history, x.value),
                .width = shape_.head_dim,
                .epsilon = epsilon_});
  state.cache.append(keys, values);

  const float scale = 1 / std::sqrt(static_cast<float>(shape_.head_dim));
  const Value heads =
      state.cache.attend({.queries = queries, .scale = scale, .dynamic_bias = bias});
  return output_(gated_activate(gate, heads, {Activation::kSigmoid}));
}

}  // namespace hf2q::inkling2
