// Whole DeltaNet and Mamba-2 layers, which a GPU runs with other kernels for long chunks, for short
// ones, and for steps that have both.
#include <map>

#include "backends/devices.h"
#include "backends/op_graph.h"

namespace hf2q {
namespace {

constexpr double kLayerError = 1e-4;

struct LayerCase {
  int key_heads = 2;
  int value_heads = 4;
  int key_dim = 128;
  int value_dim = 128;
  bool scans = false;
  bool is_normed = true;
  float decay_rate = -0.2F;
  float spread = 1;  // of the convolution's input
  float bias = 0;    // of the convolution; a large one makes all keys alike
};

const std::map<std::string, LayerCase> kLayerCases = {
    {"delta", {}},
    {"delta_narrow", {.value_heads = 6, .key_dim = 20, .value_dim = 72}},
    {"delta_unaligned", {.key_dim = 18, .value_dim = 7}},
    {"delta_strong_decay", {.value_heads = 8, .value_dim = 32, .decay_rate = -300}},
    {"delta_no_decay_and_alike_keys", {.value_dim = 32, .decay_rate = -1e-5F, .bias = 3}},
    {"delta_large", {.value_dim = 32, .is_normed = false, .spread = 1e8F}},
    {"delta_tiny", {.value_dim = 32, .is_normed = false, .spread = 1e-7F}},
    {"scan", {.value_dim = 64, .scans = true, .is_normed = false, .bias = 0.1F}},
    {"scan_unaligned", {.key_dim = 18, .value_dim = 7, .scans = true, .is_normed = false}},
    {"scan_large", {.value_dim = 32, .scans = true, .is_normed = false, .spread = 1e5F}},
};

Graph layer_graph(const LayerCase& layer) {
  OpGraph g;
  const int heads = layer.value_heads;
  const int key_width = layer.key_heads * layer.key_dim;
  const int value_width = heads * layer.value_dim;
  const int width = 2 * key_width + value_width;
  const PagedState history = g.state.add({width, DType::kF32, {.window = 4, .history_only = true}});
  const Recurrent state = g.state.add_recurrent(value_width * layer.key_dim);
  const Value mixed = causal_conv({g.input(width, layer.spread), history, g.vector(4 * width),
                                   layer.bias != 0 ? g.vector(width, layer.bias, 0.1F) : Vector()});
  const Value out =
      gated_delta({.queries = mixed.slice(0, key_width),
                   .keys = mixed.slice(key_width, key_width),
                   .values = mixed.slice(2 * key_width, value_width),
                   .decay = g.input(heads, 3),
                   .strength = layer.scans ? Value() : g.input(heads, 3),
                   .decay_rate = g.vector(heads, layer.decay_rate, 0.9F * layer.decay_rate),
                   .decay_bias = g.vector(heads),
                   .key_heads = layer.key_heads,
                   .state = state,
                   .skip = layer.scans ? g.vector(heads) : Vector(),
                   .grouped = layer.scans});
  if (!layer.is_normed) return g.finish(out);
  const Value gate = g.input(value_width, 3);
  const Value normed = rms_norm({out, g.vector(layer.value_dim, 1, 0.5F), layer.value_dim, 1e-6F});
  const Value gated = gated_activate(gate, normed, {});
  emit(gated);  // so that the norm is of every token, as in a model
  return g.finish(gated);
}

class RecurrenceTest : public DeviceTest {
 protected:
  std::span<const Token> tokens(int first, int count) const {
    return std::span(tokens_).subspan(first, count);
  }

  // `found` are the rows of the tokens from `first` on.
  testing::AssertionResult match(const LogitRows& found, int first) {
    if (expected_.empty()) expected_ = run_on_reference(graph_, tokens_);
    const auto start = expected_.begin() + first;
    return rows_are_close(found, {start, start + std::ssize(found)}, kLayerError);
  }

  const Graph graph_ = layer_graph(kLayerCases.at(subject()));
  const std::vector<Token> tokens_ = random_tokens(330, OpGraph::kVocabulary, 1);
  LogitRows expected_;
};

TEST_P(RecurrenceTest, MatchesTheReferenceWhereverChunksEnd) {
  Runner tested = runner(graph_);
  const std::vector<int> sizes = {9, 15, 16, 17, 1, 63, 64, 65, 8, 72};
  const LogitRows found = tested.run(tokens_, sizes);
  EXPECT_TRUE(match(found, 0));
  EXPECT_TRUE(found == tested.run(tokens_, sizes)) << "a second run gave other bits";
  EXPECT_TRUE(match(tested.run(tokens_), 0));
}

TEST_P(RecurrenceTest, GivesAShortStepTheBitsOfSingleTokens) {
  Runner tested = runner(graph_);
  const LogitRows found = tested.run(tokens(0, 36), {2, 1, 3, 4, 5, 6, 7, 8});
  EXPECT_TRUE(match(found, 0));
  EXPECT_TRUE(found == tested.run(tokens(0, 36), {1}));
}

TEST_P(RecurrenceTest, ResumesFromSnapshotsAndRollbacksBesideOtherSequences) {
  Runner tested = runner(graph_);
  StateManager& state = tested.state();
  const std::vector<int> points = {1, 16, 17, 40, 64, 131};
  const SequenceId drafting = state.create();
  std::vector<LogitRows> found = tested.step(
      {{state.create(), tokens(0, 3)},
       {.sequence = state.create(), .tokens = tokens(0, 250), .snapshot_points = points},
       {drafting, tokens(0, 30), /*tentative=*/12, /*dropped=*/5}});
  for (const LogitRows& rows : found) EXPECT_TRUE(match(rows, 0));

  std::vector<Runner::Feed> feeds = {{drafting, tokens(25, 2)}};
  for (const Snapshot& snapshot : tested.snapshots()[1])
    feeds.push_back({state.restore(snapshot), tokens(snapshot.length(), 8)});
  found = tested.step(feeds);
  EXPECT_TRUE(match(found[0], 25));
  for (size_t i = 0; i < points.size(); ++i) EXPECT_TRUE(match(found[i + 1], points[i]));
}

std::vector<std::string> layer_names() {
  std::vector<std::string> names;
  for (const auto& entry : kLayerCases) names.push_back(entry.first);
  return names;
}

INSTANTIATE_TEST_SUITE_P(, RecurrenceTest,
                         testing::Combine(with_gpus({"cpu", "cuda_small"}),
                                          testing::ValuesIn(layer_names())),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
