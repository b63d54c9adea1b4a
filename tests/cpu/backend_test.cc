// What the CPU back end promises beyond matching the reference, which tests/backends checks.
#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <numeric>
#include <thread>

#include "backends/cpu/cpu_backend.h"
#include "backends/op_graph.h"
#include "backends/reference/reference_backend.h"
#include "support/errors.h"
#include "support/runner.h"
#include "support/tiny_models.h"

namespace {
std::atomic<int64_t> allocations = 0;
}

void* operator new(size_t size) {
  ++allocations;
  return std::malloc(size);
}
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace hf2q {
namespace {

constexpr int kVocabulary = OpGraph::kVocabulary;

LogitRows run(const CpuOptions& options, const Graph& graph, std::span<const Token> tokens,
              const std::vector<int>& step_sizes) {
  const auto backend = make_cpu_backend(options);
  return Runner(*backend, graph, static_cast<int>(tokens.size())).run(tokens, step_sizes);
}

double largest_difference(const LogitRows& a, const LogitRows& b) {
  double largest = 0;
  for (size_t row = 0; row < a.size(); ++row) {
    for (size_t i = 0; i < a[row].size(); ++i) {
      const double difference = std::abs(a[row][i] - b[row][i]);
      if (!(difference <= largest)) largest = std::isnan(difference) ? INFINITY : difference;
    }
  }
  return largest;
}

class FamilyTest : public testing::TestWithParam<std::string> {};

TEST_P(FamilyTest, NeitherThreadsNorChunksChangeABit) {
  const Graph graph = tiny_model(GetParam(), DType::kQ4_0).graph;
  const std::vector<Token> tokens = random_tokens(140, kVocabulary, 1);
  const LogitRows whole = run({.threads = 1}, graph, tokens, {140});
  EXPECT_EQ(largest_difference(run({.threads = 5}, graph, tokens, {140}), whole), 0);
  EXPECT_EQ(largest_difference(run({.threads = 2}, graph, tokens, {1, 2, 7, 111, 1, 17}), whole),
            0);
}

TEST_P(FamilyTest, NorDoOtherSequences) {
  const auto backend = make_cpu_backend({.threads = 2});
  Runner runner(*backend, tiny_model(GetParam(), DType::kQ8_0).graph);
  const std::vector<Token> tokens = random_tokens(20, kVocabulary, 1);
  const std::vector<Token> other = random_tokens(33, kVocabulary, 2);
  const auto together =
      runner.step({{runner.state().create(), other}, {runner.state().create(), tokens}});
  EXPECT_EQ(largest_difference(together[1], runner.run(tokens)), 0);
}

TEST_P(FamilyTest, AStepAllocatesNothing) {
  const Graph graph = tiny_model(GetParam(), DType::kQ4_0).graph;
  const std::vector<Token> tokens = random_tokens(140, kVocabulary, 1);
  const auto backend = make_cpu_backend({.threads = 2});
  Runner runner(*backend, graph);
  const Append append = {.sequence = runner.state().create(), .tokens = tokens};
  Plan plan = runner.state().plan({&append, 1}).value();
  plan.step.output_rows = {139};
  const std::vector<SampleRequest> greedy(1);
  const int64_t before = allocations;
  runner.program().run(plan.step, greedy);
  EXPECT_EQ(allocations - before, 0);
}

INSTANTIATE_TEST_SUITE_P(, FamilyTest, testing::ValuesIn(tiny_model_names()),
                         [](const auto& model) { return model.param; });

// Long enough for several segments of keys, which the threads share when decoding.
TEST(CpuBackend, AttendsOverLongSequencesAlikeWithAnyThreadsOnEverySet) {
  const std::vector<Token> tokens = random_tokens(1100, kVocabulary, 3);
  for (const int window : {kUnbounded, 300}) {
    OpGraph op;
    const PagedStateSpec spec = {.width = 12, .type = DType::kF32, .retention = {.window = window}};
    const AttentionSource source = {.keys = op.state.add(spec), .values = op.state.add(spec)};
    store(op.input(12, 2), source.keys);
    store(op.input(12), source.values);
    const Graph graph = op.finish(attend(
        {.queries = op.input(24, 2), .head_dim = 12, .sources = {source}, .sinks = op.vector(2)}));
    const auto reference = make_reference_backend();
    const LogitRows expected = Runner(*reference, graph, 1100).run(tokens);
    for (const InstructionSet set : usable_instruction_sets()) {
      const LogitRows whole = run({1, set}, graph, tokens, {1100});
      EXPECT_LT(largest_difference(whole, expected), 2e-5);
      EXPECT_EQ(
          largest_difference(run({3, set}, graph, tokens, {510, 1, 1, 1, 5, 500, 9, 1}), whole), 0);
    }
  }
}

TEST(CpuBackend, HostKernelsSumTheExpertsThatAreNotLeftOut) {
  constexpr int kRows = 150;
  constexpr int kWidth = 20;
  OpGraph op;
  const Value x = op.input(kWidth);
  const Experts moe = {.x = x,
                       .ids = op.graph().new_array(2, Domain::kTokens, true),
                       .gate = op.matrix(DType::kF32, {3, 1, kWidth}),
                       .up = op.matrix(DType::kF32, {3, 1, kWidth}),
                       .down = op.matrix(DType::kF32, {3, kWidth, 1})};
  const auto weights_of = [](const Matrix& stack, int expert) {
    return reinterpret_cast<const float*>(stack.row(0, expert).data());
  };
  const Vector inputs = op.vector(kRows * kWidth);
  const Vector shares = op.vector(kRows * 2);
  std::vector<int32_t> ids(kRows * 2);
  for (size_t i = 0; i < ids.size(); ++i) ids[i] = i % 7 < 2 ? ~1 : i % 3 == 0 ? 0 : 2;
  std::vector<float> out(kRows * kWidth, 1);

  const auto host = make_host_kernels({.threads = 2});
  host->prepare(ExpertSum{moe}, kRows);
  host->run(ExpertSum{moe},
            {kRows, inputs.values().data(), ids.data(), shares.values().data(), out.data()});

  for (int i = 0; i < kRows * kWidth; ++i) {
    const std::span<const float> row = inputs.values().subspan(i / kWidth * kWidth, kWidth);
    double expected = 0;
    for (const int choice : {i / kWidth * 2, i / kWidth * 2 + 1}) {
      if (ids[choice] < 0) continue;
      const auto dot = [&](const Matrix& stack) {
        return std::inner_product(row.begin(), row.end(), weights_of(stack, ids[choice]), 0.0);
      };
      const double hidden = dot(moe.gate) / (1 + std::exp(-dot(moe.gate))) * dot(moe.up);
      expected += shares.values()[choice] * hidden * weights_of(moe.down, ids[choice])[i % kWidth];
    }
    ASSERT_NEAR(out[i], expected, 1e-5);
  }
}

TEST(CpuBackend, RefusesAnotherArchitecturesKernels) {
  const bool is_x86 = usable_instruction_sets().back() < InstructionSet::kNeonDot;
  const InstructionSet foreign = is_x86 ? InstructionSet::kNeonDot : InstructionSet::kAvx2;
  EXPECT_TRUE(
      throws<UsageError>([&] { make_cpu_backend({.instruction_set = foreign}); }, "cannot run"));
}

TEST(CpuBackend, IdleWorkersSleep) {
  const auto backend = make_cpu_backend({.threads = 4});
  Runner runner(*backend, tiny_model(tiny_model_names()[0]).graph);
  runner.run(random_tokens(100, kVocabulary, 1));
  const std::clock_t before = std::clock();
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 50);
}

}  // namespace
}  // namespace hf2q
