// Layers that are shared among devices. Those of the CPU give the bits of one device.
#include "backends/cpu/cpu_backend.h"
#include "backends/devices.h"
#include "backends/split/split_backend.h"
#include "engine/fake_model.h"
#include "graph/offload.h"
#include "graph/partition.h"
#include "support/errors.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

constexpr int kTinyVocabulary = 300;

using SplitTest = DeviceTest;

// The steps are long enough for micro-batches, which then start within a chunk.
TEST_P(SplitTest, MicroBatchesLeaveTheStateOfAWholeStep) {
  const Graph graph =
      tiny_model(subject(), DType::kF32, {.cache_rounding = subject() != "deepseek4"}).graph;
  const std::vector<Token> tokens = random_tokens(340, kTinyVocabulary, 1);
  const auto run = [&](Runner tested) {
    const SequenceId other = tested.state().create();
    const SequenceId sequence = tested.state().create();
    const std::span all(tokens);
    tested.step({{.sequence = sequence, .tokens = all.first(7), .outputs = 0}});
    LogitRows rows =
        tested.step({{.sequence = other, .tokens = all.first(21), .outputs = 0},
                     {.sequence = sequence, .tokens = all.subspan(7, 293), .outputs = 20}})[1];
    for (const LogitRows& more :
         tested.step({{sequence, all.subspan(300)}, {other, all.last(5)}})) {
      rows.insert(rows.end(), more.begin(), more.end());
    }
    return rows;
  };
  const std::unique_ptr<Backend> cpu = make_cpu_backend({.threads = 2});
  const LogitRows expected = run(Runner(*cpu, graph));
  const LogitRows found = run(runner(graph));
  EXPECT_TRUE(is_gpu() ? logits_match(found, expected) : rows_are_close(found, expected, 0));
}

INSTANTIATE_TEST_SUITE_P(, SplitTest,
                         testing::Combine(testing::Values("cpu_then_cpu", "cuda_then_cuda"),
                                          testing::ValuesIn(tiny_model_names())),
                         DeviceTest::name);

// Its programs fail when their countdown reaches 0.
class FailingBackend final : public Backend {
 public:
  DeviceInfo device() const override { return cpu_->device(); }
  std::string description() const override { return "failing"; }
  Support supports(const Task& task) const override { return cpu_->supports(task); }
  uint64_t free_memory() const override { return 0; }
  uint64_t memory_needed(const Graph&, const Limits&) const override { return 0; }
  double measure_bandwidth() override { return 0; }

  std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits) override {
    struct Failing final : ProgramWrapper {
      using ProgramWrapper::ProgramWrapper;
      StepResult complete() override {
        if (--*countdown == 0) throw DeviceFailure("it fell off the bus");
        return ProgramWrapper::complete();
      }
      std::atomic<int>* countdown = nullptr;
    };
    auto program = std::make_unique<Failing>(cpu_->compile(graph, limits));
    program->countdown = &countdown;
    return program;
  }

  std::atomic<int> countdown = -1;

 private:
  std::unique_ptr<Backend> cpu_ = make_cpu_backend({.threads = 1});
};

// A device for each run of layers that can be cut.
class PipelineTest : public testing::Test {
 protected:
  PipelineTest() {
    for (const OffloadUnit& unit : offload_units(split_)) {
      if (unit.kind == OffloadUnit::Kind::kEmbedding) offload(split_, unit);
    }
    for (const int cut : possible_cuts(split_)) split_.parts.push_back({cut});
    for (size_t i = 0; i < split_.parts.size(); ++i) {
      devices_.push_back(std::make_shared<FailingBackend>());
    }
    backend_ = make_split_backend({devices_.begin(), devices_.end()});
  }

  CompiledModel compiled(Backend& backend, const Graph& graph) const {
    const Limits limits = {512, 4, 12, 700, capacity_for(graph.state, {700, 512, 4, 8})};
    return {.program = backend.compile(graph, limits),
            .state = graph.state,
            .limits = limits,
            .vocabulary = graph.logits.width};
  }

  Tokens whole_reply() {
    const std::unique_ptr<Backend> cpu = make_cpu_backend({.threads = 1});
    return Driver(compiled(*cpu, graph_)).run(request_).tokens;
  }

  const Graph graph_ = tiny_model("qwen35_moe", DType::kQ8_0).graph;
  Graph split_ = graph_;
  std::vector<std::shared_ptr<FailingBackend>> devices_;
  std::unique_ptr<Backend> backend_;
  const GenerationRequest request_ = request_for(some_tokens(600, 1, kTinyVocabulary), 20, 1);
};

TEST_F(PipelineTest, ACancelledRequestAndACachedPrefixChangeNoToken) {
  ASSERT_GT(devices_.size(), 2);
  Driver driver(compiled(*backend_, split_), {.prefix_cache = true});
  const Heard& cancelled = driver.add(request_for(some_tokens(650, 2, kTinyVocabulary), 20, 1));
  driver.scheduler.step();
  driver.scheduler.cancel(cancelled.id);
  const Tokens expected = whole_reply();
  EXPECT_EQ(driver.run(request_).tokens, expected);
  EXPECT_EQ(cancelled.end.value().reason, FinishReason::kCancelled);
  const Heard& again = driver.run(request_);
  EXPECT_EQ(again.tokens, expected);
  EXPECT_GT(again.end.value().cached_tokens, 0);
}

TEST_F(PipelineTest, AFailureOnAnyDeviceDeliversNothingOfItsStep) {
  const Tokens expected = whole_reply();
  const int prefills = static_cast<int>(devices_.size()) + 1;  // micro-batches, and a short step
  for (const auto& device : devices_) {
    for (const int failing : {2, prefills + 3}) {
      Driver driver(compiled(*backend_, split_));
      device->countdown = failing;
      const Heard& heard = driver.add(request_);
      EXPECT_TRUE(throws<DeviceFailure>([&] { driver.finish(); }, "fell off the bus"));
      EXPECT_EQ(heard.tokens, Tokens(expected.begin(), expected.begin() + (failing == 2 ? 0 : 3)));
      EXPECT_TRUE(throws<StateError>([&] { driver.scheduler.step(); }, "device failed"));
      driver.scheduler.end_all(FinishReason::kFailed);
    }
  }
}

TEST(Partition, LayersThatShareKeysStayTogether) {
  Graph graph = tiny_model("gemma4_e2b").graph;
  std::map<int, int> writers;
  for (const Node& node : graph.nodes) {
    for (const PagedState& rows : operands(node.op).rows_written) writers[rows.id] = node.layer;
  }
  for (const OffloadUnit& unit : offload_units(graph)) offload(graph, unit);
  int shared = 0;
  for (const Node& node : graph.nodes) {
    for (const PagedState& rows : operands(node.op).rows_read) {
      shared += writers.at(rows.id) < node.layer ? 1 : 0;
      for (const int cut : possible_cuts(graph)) {
        EXPECT_FALSE(writers.at(rows.id) < cut && cut <= node.layer) << cut;
      }
    }
  }
  EXPECT_GT(shared, 0);
}

}  // namespace
}  // namespace hf2q
