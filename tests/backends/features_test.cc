// What encoders, images and draft heads add to a step: supplied rows, position axes, lookahead and
// features. Also the copying of state through host memory.
#include <map>
#include <numeric>

#include "backends/devices.h"
#include "backends/op_graph.h"
#include "backends/reference/reference_backend.h"
#include "state/capacity.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

constexpr int kSuppliedWidth = 50;
constexpr int kSpan = 100;  // tokens that see each other

// A program and one step for it, which holds a new sequence of each length.
struct OneStep {
  OneStep(Backend& backend, const Graph& graph, const std::vector<int>& lengths)
      : width(graph.features.width) {
    const int rows = std::reduce(lengths.begin(), lengths.end());
    const int chunks = static_cast<int>(lengths.size());
    const StateCapacity capacity =
        capacity_for(graph.state, {.context = rows, .step_rows = rows, .sequences = 4 * chunks});
    program = backend.compile(graph, {rows, chunks, rows, rows, capacity});

    const std::vector<Token> tokens = random_tokens(rows, OpGraph::kVocabulary, 1);
    StateManager state(graph.state, capacity, rows);
    std::vector<Append> appends;
    for (int first = 0; const int length : lengths) {
      appends.push_back(
          {.sequence = state.create(), .tokens = std::span(tokens).subspan(first, length)});
      first += length;
    }
    step = state.plan(appends).value().step;
    step.keep_features = true;
  }

  LogitRows features() const {
    const std::span<const float> all = program->run(step).features;
    LogitRows rows;
    for (auto row = all.begin(); row != all.end(); row += width)
      rows.emplace_back(row, row + width);
    return rows;
  }

  int width;
  std::unique_ptr<Program> program;
  Step step;
};

// Gives the step some of everything. Two rows in three are supplied, and outputs lie 4 rows apart.
LogitRows run_with_everything(Backend& backend, const Graph& graph,
                              const std::vector<int>& lengths) {
  OneStep one(backend, graph, lengths);
  Step& step = one.step;
  const Vector supplied = OpGraph().vector(step.row_count() * kSuppliedWidth);
  for (int row = 0; row < step.row_count(); ++row) {
    const int index = step.index(row);
    const int length = step.chunks[step.chunk_of_row[row]].length;
    step.coordinates.push_back({index / 7, index % 7});
    step.lookahead.push_back(std::min(kSpan - index % kSpan, length - index) - 1);
    step.supplied.push_back(row % 3 == 1 ? nullptr : &supplied.values()[row * kSuppliedWidth]);
    if (index % 4 == 3) step.output_rows.push_back(row);
  }
  return one.features();
}

// Two layers share one cache.
void attend_twice(OpGraph& g, int heads, int kv_heads, int head_dim, int window) {
  const PagedState keys =
      g.state.add({.width = kv_heads * head_dim, .retention = {.window = window}});
  const PagedState values = g.state.add(keys.spec);
  Value x = g.input(heads * head_dim);
  for (const bool bidirectional : {true, false}) {
    store(x.slice(0, keys.spec.width) + g.input(keys.spec.width), keys);
    store(x.slice(0, keys.spec.width) + g.input(keys.spec.width), values);
    x = attend({.queries = g.input(x.width),
                .head_dim = head_dim,
                .scale = 2 / std::sqrt(static_cast<float>(head_dim)),
                .sources = {{keys, values}},
                .bidirectional = bidirectional});
    emit(x);
  }
}

struct FeatureCase {
  double tolerance;
  void (*record)(OpGraph&);
};

// clang-format off
const std::map<std::string, FeatureCase> kFeatureCases = {
    {"supplied_rows", {0, [](OpGraph& g) {
      emit(replace_supplied(g.input(31), 2));
      emit(g.graph().supplied(33, kSuppliedWidth - 33)); }}},
    {"position_axes", {2e-5, [](OpGraph& g) {
      const Value x = g.input(144) + g.graph().embed(g.matrix(DType::kF32, {40, 144}), 9, 1);
      const Vector axes = {std::make_shared<Tensor>(f32_tensor("axes", {5}, std::vector<float>{0, 1, 2, 2, 1}))};
      emit(rope({.x = x, .head_dim = 72, .first_channel = 36, .frequencies = g.vector(5), .axes = axes})); }}},
    {"pooled_rows", {2e-5, [](OpGraph& g) {
      const Value x = g.input(47).slice(2, 43);
      emit(activate(average_rows(x), Activation::kTanh));
      emit(join_rows(x, 4).slice(1, 170));
      emit(gather_outputs(layer_norm({.x = x, .weight = g.vector(43), .epsilon = 1e-5F}))); }}},
    {"one_score", {3e-3, [](OpGraph& g) {
      emit(linear({gather_outputs(g.input(4304)), g.matrix(DType::kF16, {1, 4304}), g.vector(1, 3)})); }}},
    {"lookahead_32", {3e-3, [](OpGraph& g) { attend_twice(g, 3, 3, 32, kUnbounded); }}},
    {"lookahead_72", {3e-3, [](OpGraph& g) { attend_twice(g, 2, 2, 72, kUnbounded); }}},
    {"lookahead_in_a_window", {3e-3, [](OpGraph& g) { attend_twice(g, 2, 1, 256, 30); }}},
};
// clang-format on

using FeatureTest = DeviceTest;

TEST_P(FeatureTest, MatchesTheReference) {
  OpGraph g;
  const FeatureCase& each = kFeatureCases.at(subject());
  each.record(g);
  const Graph graph = g.graph().finish();
  for (const std::vector<int>& lengths : {std::vector{5, 1, 8}, std::vector{2, 170, 7, 33}}) {
    EXPECT_TRUE(rows_are_close(run_with_everything(*backend_, graph, lengths),
                               run_with_everything(*make_reference_backend(), graph, lengths),
                               each.tolerance));
  }
}

std::vector<std::string> feature_names() {
  std::vector<std::string> names;
  for (const auto& entry : kFeatureCases) names.push_back(entry.first);
  return names;
}

INSTANTIATE_TEST_SUITE_P(, FeatureTest,
                         testing::Combine(with_gpus({"cpu"}), testing::ValuesIn(feature_names())),
                         DeviceTest::name);

using BoundaryTest = DeviceTest;

// With equal keys, attention is the mean of the values that a token sees.
TEST_P(BoundaryTest, ATokenSeesFromTheStartOfItsWindowToItsLookahead) {
  OpGraph g;
  const PagedState keys = g.state.add({.width = 8, .retention = {.window = 2}});
  const PagedState values = g.state.add(keys.spec);
  const Value x = g.graph().supplied(0, 8);
  store(x * 0, keys);
  store(x, values);
  emit(attend({.queries = x, .head_dim = 8, .sources = {{keys, values}}, .bidirectional = true})
           .slice(0, 1));
  OneStep one(*backend_, g.graph().finish(), {5});
  const float rows[5][8] = {{12}, {24}, {48}, {96}, {192}};
  one.step.supplied = {rows[0], rows[1], rows[2], rows[3], rows[4]};
  one.step.lookahead = {0, 2, 1, 0, 0};
  EXPECT_TRUE(rows_are_close(one.features(), {{12}, {45}, {56}, {72}, {144}}, 1e-6));
}

TEST_P(BoundaryTest, AnAverageStartsAfterTheOutputBeforeItOrWithItsChunk) {
  OpGraph g;
  const Value x = g.graph().supplied(0, 1);
  emit(average_rows(x));
  emit(join_rows(x, 2));
  OneStep one(*backend_, g.graph().finish(), {5, 2});
  const float rows[] = {1, 3, 6, 8, 100, 20, 40};
  for (const float& row : rows) one.step.supplied.push_back(&row);
  one.step.output_rows = {1, 3, 6};
  EXPECT_EQ(one.features(), (LogitRows{{2, 1, 3}, {7, 6, 8}, {30, 20, 40}}));
}

TEST_P(BoundaryTest, StateGoesThroughTheHostToAnotherProgram) {
  const Graph graph = tiny_model("qwen35").graph;
  const std::vector<Token> tokens = random_tokens(150, 320, 1);
  const auto head = std::span(tokens).first(140);
  Runner source = runner(graph);
  Runner target = runner(graph);
  const SequenceId sequence = source.state().create();
  ASSERT_EQ(target.state().create(), sequence);
  source.step({{sequence, head}});
  target.step({{sequence, random_tokens(140, 320, 2)}});

  const StateMemory from = source.program().state_memory();
  const StateMemory to = target.program().state_memory();
  ASSERT_EQ(from.format(), to.format());
  // Both hand out the same pages and slots, from the lowest on.
  const std::vector<int32_t> numbers = {3, 0, 1, 2};
  for (int group = kSlotGroup; group < std::ssize(graph.state.groups); ++group) {
    std::vector<std::byte> bytes(numbers.size() * from.bytes(group));
    from.save(group, numbers, bytes);
    to.load(group, numbers, bytes);
  }
  const Runner::Feed tail = {sequence, std::span(tokens).subspan(140)};
  EXPECT_EQ(target.step({tail}), source.step({tail}));
}

INSTANTIATE_TEST_SUITE_P(, BoundaryTest,
                         testing::Combine(with_gpus({"reference", "cpu"}),
                                          testing::Values("device")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
