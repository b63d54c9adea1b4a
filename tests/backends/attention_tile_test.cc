// The edges of the tiles and blocks into which GPU kernels cut attention, for each size of head.
#include <algorithm>
#include <cmath>

#include "backends/devices.h"
#include "backends/op_graph.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

using AttentionTileTest = DeviceTest;

// Steps that end just before, at and just after the end of a tile of 32, 80 or 128 keys, or of a
// block of 64 or 128 query rows, with enough tiles to go round a ring of slots.
TEST_P(AttentionTileTest, AttendsAsTheReferenceDoesAtTheirEdges) {
  const int head_dim = std::stoi(subject());
  const int value_dim = std::min(head_dim, 512);
  OpGraph g;
  const PagedState keys = g.state.add({.width = head_dim});
  const PagedState values = g.state.add({.width = value_dim});
  const PagedState bytes = g.state.add({head_dim, DType::kQ8_0, {.window = 129}});
  const PagedState nibbles = g.state.add({head_dim, DType::kQ4_0, {.window = 81}});
  const PagedState recent = g.state.add({head_dim, DType::kF16, {.window = 33}});
  const PagedState blocks = g.state.add({head_dim, DType::kF16, {.tokens_per_row = 3}});
  for (const PagedState& rows : {keys, values, bytes, nibbles, recent, blocks})
    store(g.input(rows.spec.width), rows);
  const auto heads = [&](int count, const std::vector<AttentionSource>& sources) {
    return attend({.queries = g.input(count * head_dim),
                   .head_dim = head_dim,
                   .scale = 6 / std::sqrt(static_cast<float>(head_dim)),
                   .sources = sources,
                   .sinks = g.vector(count, 1, 2),
                   .value_dim = value_dim});
  };
  const Value coded = concatenate(heads(3, {{bytes, bytes}}), heads(1, {{nibbles, nibbles}}));
  const Value plain = heads(4, {{keys, values}}) + coded;
  const Graph graph = g.finish(concatenate(plain, heads(9, {{recent, recent}, {blocks, blocks}})));

  const std::vector<Token> tokens = random_tokens(650, OpGraph::kVocabulary, 1);
  const std::vector<int> steps = {31, 1, 1, 15, 32, 1, 46, 1, 1, 127, 129, 16, 17, 222, 9, 1};
  Runner tested = runner(graph, 650);
  const LogitRows found = tested.run(tokens, steps);
  EXPECT_TRUE(rows_are_close(found, run_on_reference(graph, tokens), 3e-3));
  EXPECT_TRUE(found == tested.run(tokens, steps)) << "a second run gave other bits";
}

// Their contexts differ, and so do the numbers of blocks that share each. Five heads leave a block
// partly empty. For 65, there are enough sequences to take a warpgroup each.
TEST_P(AttentionTileTest, AttendsAsTheReferenceDoesForSequencesThatDecodeTogether) {
  const int head_dim = std::stoi(subject());
  OpGraph g;
  const PagedState rows = g.state.add({.width = head_dim});
  store(g.input(head_dim), rows);
  const auto heads = [&](int count) {
    return attend({.queries = g.input(count * head_dim),
                   .head_dim = head_dim,
                   .scale = 6 / std::sqrt(static_cast<float>(head_dim)),
                   .sources = {{rows, rows}},
                   .value_dim = std::min(head_dim, 512)});
  };
  const Graph graph = g.finish(concatenate(heads(5), heads(65)));

  const std::vector<Token> tokens = random_tokens(260, OpGraph::kVocabulary, 1);
  const LogitRows alone = run_on_reference(graph, tokens);
  Runner tested = runner(graph, 1100);
  std::vector<Runner::Feed> feeds;
  LogitRows expected;
  std::vector<int> pasts = {64, 128, 259};
  for (int past = 1; past <= 33; ++past) pasts.push_back(past);
  for (const int past : pasts) {
    const SequenceId sequence = tested.state().create();
    tested.step({{sequence, std::span(tokens).first(past)}});
    feeds.push_back({sequence, std::span(tokens).subspan(past, 1)});
    expected.push_back(alone[past]);
  }
  LogitRows found;
  for (const LogitRows& each : tested.step(feeds)) found.push_back(each.front());
  EXPECT_TRUE(rows_are_close(found, expected, 3e-3));
}

INSTANTIATE_TEST_SUITE_P(, AttentionTileTest,
                         testing::Combine(with_gpus({"cuda_small"}),
                                          testing::Values("64", "96", "128", "256", "512", "576")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
