// Each op and each fusion on the fast back ends, against the unfused reference.
#include <map>

#include "backends/devices.h"
#include "backends/op_graph.h"
#include "base/arithmetic.h"
#include "support/errors.h"

namespace hf2q {
namespace {

// As shares of a row's length. Caches and tensor cores hold f16, and block formats meet 8-bit
// activations, whose step of peak / 127 gives an error of about 0.5% for each matmul.
constexpr double kF32Error = 2e-5;
constexpr double kF16Error = 3e-3;
constexpr double kInt8Error = 2e-2;

// Steps of one token, of a few, and of many, at odd offsets.
const std::vector<int> kSteps = {1, 1, 2, 3, 5, 8, 17, 1, 70, 33, 1, 4, 150};

Value turned(OpGraph& g, Value x, int head_dim, int pairs, Pairing pairing, int offset = 0) {
  return rope({.x = x,
               .head_dim = head_dim,
               .first_channel = pairing == Pairing::kAdjacent ? head_dim - 2 * pairs : 0,
               .pairing = pairing,
               .frequencies = g.vector(pairs),
               .magnitude = 1.1F,
               .position_offset = offset});
}

Value normed(OpGraph& g, Value x, int width) {
  return rms_norm({.x = x, .weight = g.vector(width, 1, 0.5F), .width = width, .epsilon = 1e-3F});
}

Value attention(OpGraph& g, int heads, int kv_heads, int head_dim, int window) {
  const PagedStateSpec spec = {.width = kv_heads * head_dim, .retention = {.window = window}};
  const PagedState keys = g.state.add(spec);
  const PagedState values = g.state.add(spec);
  store(
      turned(g, normed(g, g.input(spec.width), head_dim), head_dim, head_dim / 4, Pairing::kHalves),
      keys);
  store(g.input(spec.width), values);
  return attend({.queries = g.input(heads * head_dim),
                 .head_dim = head_dim,
                 .scale = 3 / std::sqrt(static_cast<float>(head_dim)),
                 .sources = {{keys, values}}});
}

Value latent_attention(OpGraph& g, int heads, int head_dim, int ratio, int top_k,
                       DType type = DType::kF16) {
  const PagedState window = g.state.add({head_dim, type, {.window = 24}});
  const PagedState blocks = g.state.add({head_dim, type, {.tokens_per_row = ratio}});
  const PagedState index = g.state.add({128, type, {.tokens_per_row = ratio}});
  store(g.input(head_dim), window);
  store(g.input(head_dim), blocks);
  Value selected;
  if (top_k > 0) {
    store(g.whole_numbers(128, 2), index);
    selected = select_rows({g.whole_numbers(16 * 128, 2), g.whole_numbers(16, 3), index, top_k});
  }
  return attend({.queries = g.input(heads * head_dim),
                 .head_dim = head_dim,
                 .scale = 3 / std::sqrt(static_cast<float>(head_dim)),
                 .sources = {{window, window}, {blocks, blocks, selected}},
                 .sinks = g.vector(heads, 1, 2)});
}

// Once the window has moved, a row's number is no longer its place among those that are scored.
Value attention_to_the_best_of_a_window(OpGraph& g) {
  const PagedState recent = g.state.add({.width = 32, .retention = {.window = 8}});
  const PagedState earlier = g.state.add({.width = 32, .retention = {.window = 40}});
  const PagedState index = g.state.add(earlier.spec);
  store(g.input(32), recent);
  store(g.input(32), earlier);
  store(g.whole_numbers(32, 2), index);
  const Value selected = select_rows({g.whole_numbers(4 * 32, 2), g.whole_numbers(4, 3), index, 9});
  return attend({g.input(64), 32, 0.5F, {{recent, recent}, {earlier, earlier, selected}}});
}

Value delta(OpGraph& g, int key_heads, int value_heads, int key_dim, int value_dim) {
  const int key_width = key_heads * key_dim;
  const int value_width = value_heads * value_dim;
  const Recurrent state = g.state.add_recurrent(value_width * key_dim);
  const Value mixed = g.input(2 * key_width + value_width);
  return gated_delta({.queries = mixed.slice(0, key_width),
                      .keys = mixed.slice(key_width, key_width),
                      .values = mixed.slice(2 * key_width, value_width),
                      .decay = g.input(value_heads, 3),
                      .strength = g.input(value_heads, 3),
                      .decay_rate = g.vector(value_heads, -0.2F, 0.19F),
                      .decay_bias = g.vector(value_heads),
                      .key_heads = key_heads,
                      .state = state});
}

PagedStateSpec history(int width, int window) {
  return {width, DType::kF32, {.window = window, .history_only = true}};
}

Value compressed(OpGraph& g, int width, int ratio, int span) {
  const PagedState values = g.state.add(history(span * width, span * ratio));
  const PagedState scores = g.state.add(values.spec);
  return compress({g.input(span * width), g.input(span * width, 3), values, scores,
                   g.vector(ratio * span * width), ratio},
                  width);
}

Value hyper_connection(OpGraph& g, int width) {
  const Value streams = g.input(4 * width);
  const auto [x, mixing] =
      hyper_split({streams, g.input(24, 2), g.vector(24), g.vector(3, 1, 0.5F), 4, 20, 1e-6F});
  return hyper_split({hyper_merge(streams, x * 2, mixing), g.input(4), g.vector(4), g.vector(1), 4,
                      20, 1e-6F})
      .x;
}

Value moe(OpGraph& g, Route routing, int count, DType type, int width, int hidden) {
  routing.logits = g.input(count, 3);
  const auto [ids, weights] = route(routing);
  const Matrix gate_up = g.matrix(type, {count, 2 * hidden, width});
  return experts({.x = g.input(width, 2),
                  .ids = ids,
                  .weights = weights,
                  .gate = gate_up.slice(0, hidden),
                  .up = gate_up.slice(hidden, hidden),
                  .down = g.matrix(type, {count, width, hidden}),
                  .gating = {.limit = 1.5F}});
}

// As gpt-oss has them, or with no `up`, as Nemotron does.
Value biased_moe(OpGraph& g, int count, DType type, bool gated) {
  const int width = 256;
  const int hidden = 96;
  const auto [ids, weights] = route({.logits = g.input(count, 3), .top_k = 3});
  return experts({.x = g.input(width, 2),
                  .ids = ids,
                  .weights = weights,
                  .gate = g.matrix(type, {count, hidden, width}),
                  .up = gated ? g.matrix(type, {count, hidden, width}) : Matrix(),
                  .down = g.matrix(type, {count, width, hidden}),
                  .gating = gated ? Gating{.limit = 1.5F, .up_offset = 1, .beta = 1.702F}
                                  : Gating{Activation::kReluSquared},
                  .gate_bias = g.vector(count * hidden),
                  .up_bias = gated ? g.vector(count * hidden) : Vector(),
                  .down_bias = g.vector(count * width)});
}

// With a `stride` of 0, the values are the start of each key, as in MLA.
Value narrow_value_attention(OpGraph& g, DType type, int kv_heads, int head_dim, int stride,
                             int value_dim) {
  const PagedState keys = g.state.add({kv_heads * head_dim, type});
  const PagedState values = stride == 0 ? keys : g.state.add({kv_heads * stride, type});
  store(g.input(keys.spec.width), keys);
  if (stride > 0) store(g.input(values.spec.width), values);
  return attend({.queries = g.input(3 * kv_heads * head_dim),
                 .head_dim = head_dim,
                 .scale = 3 / std::sqrt(static_cast<float>(head_dim)),
                 .sources = {{keys, values}},
                 .value_dim = value_dim});
}

// Each back end stores the very same numbers, so all must choose the same codes.
Value coded_attention(OpGraph& g, DType type, int heads, int kv_heads, int head_dim, int window) {
  const PagedState keys = g.state.add({kv_heads * head_dim, type, {.window = window}});
  const PagedState values = g.state.add(keys.spec);
  store(g.input(keys.spec.width), keys);
  store(g.input(keys.spec.width), values);
  return attend({.queries = g.input(heads * head_dim),
                 .head_dim = head_dim,
                 .scale = 3 / std::sqrt(static_cast<float>(head_dim)),
                 .sources = {{keys, values}}});
}

struct OpCase {
  double tolerance;
  Value (*record)(OpGraph&);
};

// clang-format off
const std::map<std::string, OpCase> kOpCases = {
    {"row_norm", {kF32Error, [](OpGraph& g) { return normed(g, g.input(1100), 1100); }}},
    {"head_norm_of_a_slice", {kF32Error, [](OpGraph& g) {
      return rms_norm({.x = g.input(128).slice(16, 96), .width = 24, .epsilon = 1e-6F}); }}},
    {"norm_add_scale", {kF32Error, [](OpGraph& g) {
      const Value residual = g.input(72);
      return (residual + normed(g, g.input(72), 72)) * 0.7F; }}},
    {"many_norms_in_a_row", {kF32Error, [](OpGraph& g) {
      const Value residual = g.input(264);
      Value x = normed(g, g.input(400).slice(8, 264), 264);
      for (int i = 0; i < 5; ++i) x = (residual + normed(g, x + normed(g, x, 264), 264)) * 0.7F;
      return normed(g, x.slice(4, 128), 128); }}},
    {"rope_halves", {kF32Error, [](OpGraph& g) {
      return turned(g, g.input(192), 64, 8, Pairing::kHalves); }}},
    {"rope_adjacent", {kF32Error, [](OpGraph& g) {
      return turned(g, g.input(256), 128, 32, Pairing::kAdjacent, -3); }}},
    {"pick_norm_rope", {kF32Error, [](OpGraph& g) {
      const Value picked = pick({.x = g.input(192), .period = 64, .offset = 32, .width = 32});
      return turned(g, normed(g, picked, 32), 32, 16, Pairing::kHalves); }}},
    {"repeat_soft_cap", {kF32Error, [](OpGraph& g) {
      return soft_cap(repeat(g.input(36, 9), 3), 4); }}},
    {"gatings", {kF32Error, [](OpGraph& g) {
      Value x = gated_activate(g.input(44, 4), g.input(44, 4), {Activation::kSilu, 2});
      x = gated_activate(g.input(88, 4).slice(44, 44), x, {Activation::kGeluTanh});
      return gated_activate(g.input(1, 4), x, {Activation::kSigmoid}); }}},
    {"layer_norm_far_from_zero", {kF32Error, [](OpGraph& g) {
      const Value x = standardize(g.input(400).slice(3, 390), g.vector(390, 9), g.vector(390, 2));
      return layer_norm({x, g.vector(390, 1, 0.5F), g.vector(390), 1e-12F}); }}},
    {"layer_norm_without_bias", {kF32Error, [](OpGraph& g) {
      return layer_norm({.x = g.input(7), .weight = g.vector(7), .epsilon = 0.1F}); }}},
    {"activations", {kF32Error, [](OpGraph& g) {
      Value all = clamp(g.input(21, 4), -1, 2.5F);
      for (const Activation each : {Activation::kSilu, Activation::kGeluTanh, Activation::kSigmoid,
                                    Activation::kGeluErf, Activation::kTanh,
                                    Activation::kReluSquared, Activation::kIdentity}) {
        all = concatenate(all, activate(g.input(37, 5), each));
      }
      return all; }}},
    {"hadamard", {kF32Error, [](OpGraph& g) { return hadamard(g.input(384), 128); }}},
    {"hadamard_within_a_vector", {kF32Error, [](OpGraph& g) { return hadamard(g.input(20), 4); }}},
    {"round_e4m3", {0, [](OpGraph& g) {
      return round({g.input(512, 30), SmallFloat::kE4M3, 64, 256, 192}); }}},
    {"round_e2m1", {0, [](OpGraph& g) {
      return round({g.whole_numbers(256, 24), SmallFloat::kE2M1, 32, 128, 128}); }}},
    {"hyper_connection", {kF32Error, [](OpGraph& g) { return hyper_connection(g, 264); }}},
    {"causal_conv", {kF32Error, [](OpGraph& g) {
      const PagedState rows = g.state.add(history(200, 4));
      return causal_conv({g.input(200), rows, g.vector(800)}); }}},
    {"causal_conv_with_a_bias_and_no_activation", {kF32Error, [](OpGraph& g) {
      const PagedState rows = g.state.add(history(70, 3));
      return causal_conv({g.input(70), rows, g.vector(210), g.vector(70), Activation::kIdentity}); }}},
    {"norm_gate_scale", {kF32Error, [](OpGraph& g) {
      const Value gate = g.input(700, 4).slice(8, 640);
      return gated_activate(gate, normed(g, g.input(640), 128), {Activation::kSilu, 3}) * 0.5F; }}},
    {"general_gating", {kF32Error, [](OpGraph& g) {
      const Value x = gated_activate(g.input(44, 4), g.input(44, 4), {Activation::kSilu, 3, 1, 1.7F});
      return gated_activate(g.input(44, 2), x, {Activation::kReluSquared}); }}},
    {"experts_with_biases", {kF16Error, [](OpGraph& g) {
      return biased_moe(g, 6, DType::kF16, true); }}},
    {"many_experts_with_biases", {kF16Error, [](OpGraph& g) {
      return biased_moe(g, 70, DType::kF16, true); }}},
    {"experts_without_up", {kF16Error, [](OpGraph& g) {
      return biased_moe(g, 6, DType::kF16, false); }}},
    {"many_experts_without_up", {kF16Error, [](OpGraph& g) {
      return biased_moe(g, 70, DType::kF16, false); }}},
    {"experts_beside_a_gated_shared_expert", {kF16Error, [](OpGraph& g) {
      const Value residual = g.input(64);
      const Value shared = gated_activate(g.input(1, 4), g.input(64, 2), {Activation::kSigmoid});
      return residual + (moe(g, {.top_k = 2}, 6, DType::kF32, 64, 32) + shared); }}},
    {"route_by_groups", {kF16Error, [](OpGraph& g) {
      const Route routing = {.scoring = Scoring::kSigmoid, .top_k = 6, .bias = g.vector(160),
                             .groups = 8, .top_groups = 3};
      return moe(g, routing, 160, DType::kF32, 32, 32); }}},
    {"route_by_groups_of_many", {kF16Error, [](OpGraph& g) {
      const Route routing = {.scoring = Scoring::kSigmoid, .top_k = 8, .bias = g.vector(384),
                             .groups = 6, .top_groups = 2};
      return moe(g, routing, 384, DType::kF32, 32, 32); }}},
    {"attend_narrow_values", {kF16Error, [](OpGraph& g) {
      return narrow_value_attention(g, DType::kF16, 2, 192, 128, 0); }}},
    {"attend_narrow_values_8_bits", {kF16Error, [](OpGraph& g) {
      return narrow_value_attention(g, DType::kQ8_0, 2, 128, 64, 0); }}},
    {"attend_to_the_start_of_the_keys", {kF16Error, [](OpGraph& g) {
      return narrow_value_attention(g, DType::kF16, 2, 96, 0, 56); }}},
    {"attend_to_the_start_of_the_keys_4_bits", {kF16Error, [](OpGraph& g) {
      return narrow_value_attention(g, DType::kQ4_0, 1, 320, 0, 256); }}},
    {"attend_to_a_latent_of_576", {kF16Error, [](OpGraph& g) {
      return narrow_value_attention(g, DType::kF16, 1, 576, 0, 512); }}},
    {"attend_to_a_latent_of_576_8_bits", {kF16Error, [](OpGraph& g) {
      return narrow_value_attention(g, DType::kQ8_0, 1, 576, 0, 512); }}},
    {"attend_to_a_latent_of_576_4_bits", {kF16Error, [](OpGraph& g) {
      return narrow_value_attention(g, DType::kQ4_0, 1, 576, 0, 512); }}},
    {"compress_overlapping", {kF32Error, [](OpGraph& g) { return compressed(g, 128, 4, 2); }}},
    {"compress_long_blocks", {kF32Error, [](OpGraph& g) { return compressed(g, 72, 128, 1); }}},
    {"delta_small_heads", {kF16Error, [](OpGraph& g) { return delta(g, 2, 6, 16, 32); }}},
    {"delta_real_heads", {kF16Error, [](OpGraph& g) { return delta(g, 2, 4, 128, 128); }}},
    {"attend_16", {kF16Error, [](OpGraph& g) { return attention(g, 3, 3, 16, kUnbounded); }}},
    {"attend_64", {kF16Error, [](OpGraph& g) { return attention(g, 9, 3, 64, kUnbounded); }}},
    {"attend_80", {kF16Error, [](OpGraph& g) { return attention(g, 7, 1, 80, 100); }}},
    {"attend_128", {kF16Error, [](OpGraph& g) { return attention(g, 8, 2, 128, kUnbounded); }}},
    {"attend_256_window", {kF16Error, [](OpGraph& g) { return attention(g, 4, 2, 256, 70); }}},
    {"attend_512", {kF16Error, [](OpGraph& g) { return attention(g, 8, 1, 512, kUnbounded); }}},
    {"attend_short_window", {kF16Error, [](OpGraph& g) { return attention(g, 2, 1, 32, 5); }}},
    {"attend_all_blocks", {kF16Error, [](OpGraph& g) {
      return latent_attention(g, 4, 128, 128, 0); }}},
    {"attend_selected_blocks", {kF16Error, [](OpGraph& g) {
      return latent_attention(g, 64, 512, 4, 21); }}},
    {"attend_selected_from_a_window", {kF16Error, attention_to_the_best_of_a_window}},
    {"attend_8_bits_32", {kF16Error, [](OpGraph& g) {
      return coded_attention(g, DType::kQ8_0, 3, 3, 32, 7); }}},
    {"attend_8_bits_128", {kF16Error, [](OpGraph& g) {
      return coded_attention(g, DType::kQ8_0, 4, 2, 128, kUnbounded); }}},
    {"attend_8_bits_64_many_heads", {kF16Error, [](OpGraph& g) {
      return coded_attention(g, DType::kQ8_0, 11, 1, 64, 21); }}},
    {"attend_8_bits_512_without_a_window", {kF16Error, [](OpGraph& g) {
      return coded_attention(g, DType::kQ8_0, 2, 1, 512, kUnbounded); }}},
    {"attend_8_bits_512", {kF16Error, [](OpGraph& g) {
      return coded_attention(g, DType::kQ8_0, 16, 2, 512, 150); }}},
    {"attend_4_bits_96", {kF16Error, [](OpGraph& g) {
      return coded_attention(g, DType::kQ4_0, 2, 1, 96, kUnbounded); }}},
    {"attend_4_bits_256", {kF16Error, [](OpGraph& g) {
      return coded_attention(g, DType::kQ4_0, 2, 2, 256, 70); }}},
    {"attend_8_bit_selected_blocks", {kF16Error, [](OpGraph& g) {
      return latent_attention(g, 4, 512, 4, 21, DType::kQ8_0); }}},
    {"attend_selected_blocks_in_a_band", {kF16Error, [](OpGraph& g) {
      return latent_attention(g, 12, 512, 4, 21); }}},
    {"attend_8_bit_selected_blocks_in_a_band", {kF16Error, [](OpGraph& g) {
      return latent_attention(g, 9, 512, 4, 21, DType::kQ8_0); }}},
    {"attend_8_bit_selected_blocks_in_a_narrow_band", {kF16Error, [](OpGraph& g) {
      return latent_attention(g, 16, 128, 4, 21, DType::kQ8_0); }}},
    {"route_softmax", {kF16Error, [](OpGraph& g) {
      return moe(g, {.top_k = 8, .expert_scales = g.vector(130, 1, 0.5F)}, 130, DType::kF32, 32, 32); }}},
    {"route_unnormalized", {kF16Error, [](OpGraph& g) {
      return moe(g, {.top_k = 1, .normalize = false}, 3, DType::kF32, 32, 32); }}},
    {"route_sigmoid_with_bias", {kF16Error, [](OpGraph& g) {
      return moe(g, {.scoring = Scoring::kSigmoid, .top_k = 6, .bias = g.vector(384)}, 384, DType::kF32, 32, 32); }}},
    {"route_by_table", {kF16Error, [](OpGraph& g) {
      const Route routing = {.scoring = Scoring::kSqrtSoftplus, .top_k = 3, .table = g.expert_table(3, 0, 4), .scale = 1.5F};
      const Value first = g.input(64);
      const Value second = g.input(64);
      return second + (moe(g, routing, 5, DType::kF32, 64, 32) + first); }}},
};
// clang-format on

std::vector<std::string> op_names() {
  std::vector<std::string> names;
  for (const auto& entry : kOpCases) names.push_back(entry.first);
  return names;
}

std::vector<std::string> type_names() {
  std::vector<std::string> names;
  for (const DTypeInfo& type : all_dtypes()) {
    if (type.type != DType::kI32) names.emplace_back(type.name);
  }
  return names;
}

class OpTest : public DeviceTest {
 protected:
  void expect_reference_result(const Graph& graph, double tolerance, int token_count = 296) {
    const std::vector<Token> tokens = random_tokens(token_count, OpGraph::kVocabulary, 1);
    Runner tested = runner(graph);
    const LogitRows found = tested.run(tokens, kSteps);
    EXPECT_TRUE(rows_are_close(found, run_on_reference(graph, tokens), tolerance));
    const LogitRows again = tested.run(tokens, kSteps);
    if (device().ends_with("_offloaded")) {  // the expert cache has changed since the first run
      EXPECT_TRUE(rows_are_close(again, run_on_reference(graph, tokens), tolerance));
    } else {
      EXPECT_TRUE(found == again) << "a second run gave other bits";
    }
  }
};

TEST_P(OpTest, MatchesTheReference) {
  OpGraph g;
  const OpCase& op = kOpCases.at(subject());
  expect_reference_result(g.finish(op.record(g)), op.tolerance);
}

INSTANTIATE_TEST_SUITE_P(, OpTest,
                         testing::Combine(with_gpus({"cpu", "cuda_small"}),
                                          testing::ValuesIn(op_names())),
                         DeviceTest::name);

class StoredTypeTest : public OpTest {
 protected:
  static DType type() { return dtype_from_name(subject()).value(); }

  // An odd number of blocks.
  static int odd_width() {
    const int block = info(type()).block_size;
    return block == 1 ? 108 : block == 32 ? 352 : 3 * block;
  }

  void expect_reference_matmul(const Graph& graph) {
    expect_reference_result(graph, info(type()).block_size == 1 ? kF16Error : kInt8Error, 108);
  }
};

TEST_P(StoredTypeTest, IsLookedUp) {
  OpGraph g;
  expect_reference_result(g.finish(g.lookup(type(), odd_width())), 1e-6, 40);
}

TEST_P(StoredTypeTest, IsMultipliedWithBiasAndResidual) {
  OpGraph g;
  const Value residual = g.input(77, 0.1F);
  const Value x = g.input(odd_width() + 32).slice(32, odd_width());
  expect_reference_matmul(
      g.finish(residual + linear({x, g.matrix(type(), {77, x.width}), g.vector(77, 0, 0.1F)})));
}

TEST_P(StoredTypeTest, SharesANormedInputWithOtherTypes) {
  OpGraph g;
  const Value x = normed(g, g.input(256), 256);
  const Value gate = linear({x, g.matrix(type(), {256, 256})});
  const Value up = linear({x, g.matrix(DType::kQ8_0, {256, 256})});
  const Value other = linear({x, g.matrix(type(), {300, 256}).slice(13, 256)});
  const Value plain = linear({x, g.matrix(DType::kF32, {256, 256})});
  const Value sum = gated_activate(gate, up, {Activation::kGeluTanh}) + other + plain + x * 0.1F;
  expect_reference_result(g.finish(sum), kInt8Error, 108);
}

TEST_P(StoredTypeTest, IsMultipliedByGroupsOfHeadsWithNoCopyOfTheWeight) {
  OpGraph g;
  const Matrix weight = g.matrix(type(), {3 * 40, 256});
  const Graph graph = g.finish(linear({.x = g.input(3 * 256), .weight = weight, .groups = 3}));
  ASSERT_TRUE(supports(*backend_, graph));
  expect_reference_matmul(graph);

  int copies = 0;
  for (const Residence& residence : runner(graph).program().residences()) {
    if (residence.tensor != weight.tensor.get()) continue;
    ++copies;
    EXPECT_EQ(residence.bytes, weight.tensor->byte_size());
    EXPECT_TRUE(residence.on_device || residence.address == weight.tensor->bytes().data());
  }
  EXPECT_EQ(copies, 1);
}

TEST_P(StoredTypeTest, ServesAsExperts) {
  OpGraph g;
  const int hidden = round_up(96, info(type()).block_size);
  expect_reference_matmul(g.finish(moe(g, {.top_k = 2}, 4, type(), 256, hidden)));
}

using MatrixScaleTest = StoredTypeTest;

TEST_P(MatrixScaleTest, AppliesInEveryOpBeforeBiasAndGating) {
  OpGraph g;
  const Value x = g.graph().embed(g.scaled_matrix(type(), {OpGraph::kVocabulary, 256}, 8));
  const auto [ids, weights] = route({.logits = g.input(4, 3), .top_k = 2});
  const auto dense = [&](float size) { return g.scaled_matrix(type(), {256, 256}, size); };
  const auto stack = [&](float size) { return g.scaled_matrix(type(), {4, 256, 256}, size); };
  const Value gated = gated_activate(linear({x, dense(3)}), linear({x, dense(0.3F)}), {});
  const Value routed = experts({.x = x,
                                .ids = ids,
                                .weights = weights,
                                .gate = stack(3),
                                .up = stack(0.3F),
                                .down = stack(3)});
  expect_reference_matmul(
      g.finish(gated + linear({x, dense(0.3F), g.vector(256, 0, 0.2F)}) + routed));
}

INSTANTIATE_TEST_SUITE_P(, MatrixScaleTest,
                         testing::Combine(with_gpus({"cpu", "cuda_offloaded", "vulkan_offloaded"}),
                                          testing::Values("NVFP4", "F8_E4M3", "Q8_0")),
                         DeviceTest::name);

INSTANTIATE_TEST_SUITE_P(, StoredTypeTest,
                         testing::Combine(with_gpus({"cpu", "cuda_small", "cuda_offloaded"}),
                                          testing::ValuesIn(type_names())),
                         DeviceTest::name);

using StepTest = DeviceTest;

TEST_P(StepTest, ReportsTheEarliestBadRouterAndCommitsNothing) {
  OpGraph g;
  Value x = g.input(32);
  for (int layer = 0; layer < 3; ++layer) {
    g.graph().enter_layer(layer);
    const Route routing = {
        .top_k = 2, .table = layer == 0 ? g.expert_table(2, 0, 3) : g.expert_table(2, -9, 900'000)};
    x = x + moe(g, routing, 4, DType::kF32, 32, 32);
  }
  Runner tested = runner(g.finish(x));
  const SequenceId sequence = tested.state().create();
  const std::vector<Token> tokens = {5, 6, 7};
  EXPECT_TRUE(throws<RoutingFailure>(
      [&] {
        tested.step({{sequence, tokens}});
      },
      "layer 1, op route: the hash table names an expert that is out of range"));
  EXPECT_EQ(tested.state().length(sequence), 0);
}

TEST_P(StepTest, FailsOnlyTheStepWhoseScoresAreNotFinite) {
  OpGraph g;
  std::vector<float> logits(8, 0.5F);
  logits[6] = std::numeric_limits<float>::quiet_NaN();
  const Matrix table = {.tensor = std::make_shared<Tensor>(f32_tensor("logits", {2, 4}, logits)),
                        .rows = 2};
  const auto [ids, weights] = route({.logits = g.graph().embed(table), .top_k = 2});
  const Matrix stack = g.matrix(DType::kF32, {4, 32, 32});
  Runner tested = runner(g.finish(experts({g.input(32), ids, weights, stack, stack, stack})));
  const LogitRows before = tested.run(std::vector<Token>{0});
  EXPECT_TRUE(throws<RoutingFailure>([&] { tested.run(std::vector<Token>{0, 1}); }, "not finite"));
  EXPECT_EQ(tested.run(std::vector<Token>{0}), before);
}

TEST_P(StepTest, HasAProfileOfItsStages) {
  OpGraph g;
  Runner tested = runner(g.finish(linear({g.input(64), g.matrix(DType::kQ8_0, {32, 64})})));
  std::vector<StageTime> stages;
  tested.before_each_step([&](Step& step) { stages = tested.program().profile(step); });
  tested.run(std::vector<Token>{1, 2, 3});
  EXPECT_GE(stages.size(), 2);
  for (const StageTime& stage : stages) EXPECT_GE(stage.seconds, 0) << stage.name;
}

INSTANTIATE_TEST_SUITE_P(, StepTest,
                         testing::Combine(with_gpus({"reference", "cpu"}),
                                          testing::Values("device")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
