// The forms of ops that only some families use, on the fast back ends, against the reference.
#include <map>

#include "backends/devices.h"
#include "backends/op_graph.h"
#include "backends/reference/reference_backend.h"

namespace hf2q {
namespace {

struct RareForm {
  Value (*record)(OpGraph&);
  double tolerance;  // as a share of a row's length
};

Value recurrence(OpGraph& g, int key_heads, int heads, int key_dim, int value_dim, bool scans) {
  const Recurrent state = g.state.add_recurrent(heads * key_dim * value_dim);
  return gated_delta({.queries = g.input(key_heads * key_dim),
                      .keys = g.input(key_heads * key_dim),
                      .values = g.input(heads * value_dim),
                      .decay = g.input(heads),
                      .strength = scans ? Value() : g.input(heads),
                      .decay_rate = g.vector(heads, -0.3F, 0.25F),
                      .decay_bias = g.vector(heads),
                      .key_heads = key_heads,
                      .state = state,
                      .skip = scans ? g.vector(heads) : Vector(),
                      .grouped = true});
}

Value attention_in(OpGraph& g, Attend op, int kv_heads, int window) {
  const PagedStateSpec spec = {.width = kv_heads * op.head_dim, .retention = {.window = window}};
  op.sources = {{g.state.add(spec), g.state.add(spec)}};
  store(g.input(spec.width), op.sources[0].keys);
  store(g.input(spec.width), op.sources[0].values);
  op.queries = g.input(4 * op.head_dim);
  op.scale = 0.3F;
  op.bidirectional = true;
  return attend(op);
}

Value delta_rule_by_channel(OpGraph& g) {
  const Recurrent state = g.state.add_recurrent(3 * 40 * 72);
  return gated_delta({.queries = g.input(3 * 40),
                      .keys = g.input(3 * 40),
                      .values = g.input(3 * 72),
                      .decay = activate(g.input(3 * 40, 4), Activation::kSigmoid) * -2,
                      .strength = g.input(3),
                      .key_heads = 3,
                      .state = state});
}

Value attention_to_chosen_blocks(OpGraph& g) {
  const PagedState latents = g.state.add({.width = 64});
  const PagedState index = g.state.add({.width = 128, .retention = {.tokens_per_row = 4}});
  store(g.input(64), latents);
  store(g.whole_numbers(128, 2), index);
  const Value selected =
      select_rows({g.whole_numbers(16 * 128, 2), g.whole_numbers(16, 3), index, 9, true});
  return attend({.queries = g.input(4 * 64),
                 .head_dim = 64,
                 .scale = 0.3F,
                 .sources = {{latents, latents, selected}}});
}

Value grouped_attention_to_chosen_blocks(OpGraph& g) {
  const PagedState keys = g.state.add({.width = 2 * 256});
  const PagedState values = g.state.add(keys.spec);
  const PagedState index = g.state.add({.width = 128, .retention = {.tokens_per_row = 4}});
  store(g.input(keys.spec.width), keys);
  store(g.input(keys.spec.width), values);
  store(g.whole_numbers(128, 2), index);
  const Value selected =
      select_rows({g.whole_numbers(4 * 128, 2), g.whole_numbers(4, 3), index, 20, true});
  return attend({g.input(24 * 256), 256, 0.2F, {{keys, values, selected}}});
}

Value turn_the_ends(OpGraph& g, Value x, int head_dim) {
  return rope(
      {.x = x, .head_dim = head_dim, .first_channel = head_dim - 64, .frequencies = g.vector(32)});
}

// The next two are MLA's, with GLM-4.7-Flash's sizes.
Value normed_latent_and_its_tail(OpGraph& g) {
  const Value x = g.input(576);
  const Value latent = rms_norm({x.slice(0, 512), g.vector(512, 1), 512, 1e-6F});
  return turn_the_ends(g, concatenate(latent, x.slice(512, 64)), 576);
}

Value absorbed_queries(OpGraph& g) {
  constexpr int kHeads = 3;
  const Value x = g.input(kHeads * 256);
  const Value absorbed = linear({.x = pick({x, 256, 0, 192}),
                                 .weight = g.matrix(DType::kF16, {kHeads * 512, 192}),
                                 .groups = kHeads});
  return turn_the_ends(g, concatenate(absorbed, pick({x, 256, 192, 64}), kHeads), 576);
}

Value normed_heads_and_a_long_tail(OpGraph& g) {
  const Value tail = g.input(1500);
  return concatenate(rms_norm({g.input(9 * 72), g.vector(9 * 72, 1), 72, 1e-6F}), tail);
}

Value gated_residual(OpGraph& g, int width) {
  const Value streams = rms_norm({g.input(4 * width), g.vector(4 * width, 1), width, 1e-6F});
  const Value x = gated_read(streams, g.input(4 * width, 3), 4);
  const Value scores = stream_score(streams, g.input(4 * width), 4);
  return gated_write({x, g.input(4, 3), 2, streams}) +
         gated_write({x, activate(scores, Activation::kReluSquared)});
}

Value placed_channels(OpGraph& g) {
  std::vector<float> sources;
  for (int i = 0; i < 1001; ++i) sources.push_back(static_cast<float>(i * 7 % 53 - 13));
  const Vector table = {std::make_shared<Tensor>(f32_tensor("sources", {1001}, sources))};
  return clamp(place_channels(g.input(40), table), -9, 9);
}

Value hashed_ngrams(OpGraph& g) {
  const Value own = g.graph().token_number();
  const Value tokens = concatenate(concatenate(own, own * 3), own * 0);
  const NgramHash hash = {
      {23703573157769, 20109073645365, 8052911324071}, {0, 53, 112, 173}, {53, 59, 61, 67}, 5};
  return ngram_embed({tokens, g.scaled_matrix(DType::kQ8_0, {256, 160}, 3), hash});
}

// The profiles end inside the window, and inside a tile of keys.
Value dynamically_biased_attention(OpGraph& g, int head_dim, int window, DType type) {
  constexpr int kHeads = 6;
  constexpr int kRank = 16;
  const PagedStateSpec spec = {2 * head_dim, type, {.window = window}};
  const AttentionSource source = {g.state.add(spec), g.state.add(spec)};
  store(g.whole_numbers(spec.width, 2) * 0.5F, source.keys);
  store(g.whole_numbers(spec.width, 2) * 0.5F, source.values);
  return attend(
      {.queries = g.input(kHeads * head_dim),
       .head_dim = head_dim,
       .scale = 0.2F,
       .sources = {source},
       .dynamic_bias = {g.input(kHeads * kRank), g.vector(75 * kRank), g.input(kHeads, 6)}});
}

Value dynamic_convolution(OpGraph& g, int heads, int head_dim, int taps) {
  const int width = heads * head_dim;
  const PagedState history =
      g.state.add({width, DType::kF32, {.window = taps, .history_only = true}});
  return causal_conv({.x = g.input(width),
                      .history = history,
                      .filter = g.vector(width * taps),
                      .activation = Activation::kIdentity,
                      .dynamic_taps = g.input(heads * taps)});
}

// About half of the heads are longer than the limit.
Value clipped_heads(OpGraph& g, int heads, int head_dim) {
  const int width = heads * head_dim;
  const float limit = std::sqrt(static_cast<float>(head_dim) / 3);
  return l2_clip({g.input(width), g.vector(width, 1, 0.2F), head_dim, limit, {0.3F, 37}}) +
         l2_clip({.x = g.input(width), .width = head_dim, .limit = limit});
}

Value attention_over_depth(OpGraph& g, int blocks, int width) {
  const Value all = depth_attend(
      {g.input(blocks * width, 30), g.input(width, 0.1F), g.vector(3 * width, 0, 4), 1e-6F});
  const Value lone = depth_attend({.current = g.input(width), .queries = g.vector(width)});
  return blend({all.slice(0, width), lone, all.slice(width, width), all.slice(2 * width, width)});
}

Value soft_capped_gating(OpGraph& g) {
  constexpr Gating kCapped = {.gate_cap = 1.5F, .up_cap = 2.5F};
  const Value x = g.input(256, 4);
  const auto [ids, weights] = route({.logits = g.input(8), .top_k = 2});
  const auto times = [&] { return linear({x, g.matrix(DType::kF16, {256, 256})}); };
  return experts({x, ids, weights, g.matrix(DType::kF16, {8, 64, 256}),
                  g.matrix(DType::kF16, {8, 64, 256}), g.matrix(DType::kF16, {8, 256, 64}),
                  kCapped}) +
         gated_activate(times(), times(), kCapped) + gated_activate(x, g.input(256, 9), kCapped);
}

const std::map<std::string, RareForm> kRareForms = {
    {"dynamic_bias",
     {[](OpGraph& g) { return dynamically_biased_attention(g, 128, kUnbounded, DType::kF16); },
      3e-3}},
    {"dynamic_bias_in_a_window",
     {[](OpGraph& g) { return dynamically_biased_attention(g, 32, 100, DType::kF16); }, 3e-3}},
    {"dynamic_bias_on_codes",
     {[](OpGraph& g) { return dynamically_biased_attention(g, 128, kUnbounded, DType::kQ8_0); },
      3e-3}},
    {"dynamic_convolution", {[](OpGraph& g) { return dynamic_convolution(g, 12, 96, 4); }, 2e-5}},
    {"dynamic_convolution_of_odd_heads",
     {[](OpGraph& g) { return dynamic_convolution(g, 3, 7, 6); }, 2e-5}},
    {"clipped_heads", {[](OpGraph& g) { return clipped_heads(g, 48, 128); }, 2e-5}},
    {"clipped_odd_heads", {[](OpGraph& g) { return clipped_heads(g, 5, 13); }, 2e-5}},
    {"attention_over_depth", {[](OpGraph& g) { return attention_over_depth(g, 4, 2304); }, 2e-5}},
    {"attention_over_many_odd_blocks",
     {[](OpGraph& g) { return attention_over_depth(g, 10, 37); }, 2e-5}},
    {"soft_capped_gating", {soft_capped_gating, 3e-3}},
    {"grouped_attention_to_chosen_blocks", {grouped_attention_to_chosen_blocks, 3e-3}},
    {"normed_latent_and_its_tail", {normed_latent_and_its_tail, 2e-5}},
    {"absorbed_queries", {absorbed_queries, 3e-3}},
    {"normed_heads_and_a_long_tail", {normed_heads_and_a_long_tail, 2e-5}},
    {"gated_residual", {[](OpGraph& g) { return gated_residual(g, 2560); }, 2e-5}},
    {"gated_residual_of_odd_streams", {[](OpGraph& g) { return gated_residual(g, 37); }, 2e-5}},
    {"largest_logits",
     {[](OpGraph& g) { return clamp(keep_largest(g.input(5001), 16), -9, 9); }, 0}},
    {"largest_logits_of_a_long_row",
     {[](OpGraph& g) { return clamp(keep_largest(g.input(33'004), 16), -9, 9); }, 0}},
    {"largest_logits_with_ties",
     {[](OpGraph& g) { return clamp(keep_largest(g.whole_numbers(5001, 5), 16), -9, 9); }, 0}},
    {"nearly_all_logits",
     {[](OpGraph& g) { return clamp(keep_largest(g.input(1500), 1400), -9, 9); }, 0}},
    {"placed_channels", {placed_channels, 0}},
    {"block_convolution",
     {[](OpGraph& g) {
        return block_conv({g.input(18 * 5), g.input(3 * 18), g.vector(3 * 18 * 5)});
      },
      2e-5}},
    {"hashed_ngrams", {hashed_ngrams, 0}},
    {"delta_rule_by_channel", {delta_rule_by_channel, 2e-5}},
    {"attention_to_chosen_blocks", {attention_to_chosen_blocks, 3e-3}},
    {"interleaved_heads",
     {[](OpGraph& g) { return concatenate(g.input(5 * 64), g.input(5 * 24), 5); }, 0}},
    {"rope_with_a_temperature",
     {[](OpGraph& g) {
        return rope({.x = g.input(3 * 32),
                     .head_dim = 32,
                     .frequencies = g.vector(16),
                     .temperature = {0.4F, 37}});
      },
      2e-5}},
    {"grouped_delta_rule", {[](OpGraph& g) { return recurrence(g, 2, 6, 32, 32, false); }, 2e-5}},
    {"selective_scan", {[](OpGraph& g) { return recurrence(g, 2, 6, 128, 64, true); }, 2e-5}},
    {"selective_scan_of_odd_heads",
     {[](OpGraph& g) { return recurrence(g, 1, 3, 16, 88, true); }, 2e-5}},
    {"two_sided_window",
     {[](OpGraph& g) { return attention_in(g, {.head_dim = 64, .max_lookahead = 20}, 2, 21); },
      3e-3}},
    {"relative_bias",
     {[](OpGraph& g) {
        return attention_in(g, {.head_dim = 32, .relative_bias = g.vector(4 * 81, 0, 3)}, 2,
                            kUnbounded);
      },
      3e-3}},
};

std::vector<std::string> rare_form_names() {
  std::vector<std::string> names;
  for (const auto& [name, form] : kRareForms) names.push_back(name);
  return names;
}

// In steps whose tokens see all of their own step, where attention looks ahead.
LogitRows run_looking_ahead(Runner runner, std::span<const Token> tokens) {
  runner.before_each_step([](Step& step) {
    for (int later = step.row_count() - 1; later >= 0; --later) step.lookahead.push_back(later);
  });
  return runner.run(tokens, {1, 2, 70, 1, 150, 5});
}

using RareFormTest = DeviceTest;

TEST_P(RareFormTest, MatchesTheReference) {
  OpGraph g;
  const RareForm& form = kRareForms.at(subject());
  const Graph graph = g.finish(form.record(g));
  const std::vector<Token> tokens = random_tokens(229, OpGraph::kVocabulary, 1);
  const auto reference = make_reference_backend();
  EXPECT_TRUE(rows_are_close(run_looking_ahead(runner(graph), tokens),
                             run_looking_ahead(Runner(*reference, graph), tokens), form.tolerance));
}

INSTANTIATE_TEST_SUITE_P(, RareFormTest,
                         testing::Combine(with_gpus({"cpu"}), testing::ValuesIn(rare_form_names())),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
