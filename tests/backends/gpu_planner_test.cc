// The planner that all GPUs share, over a driver that only takes notes.
#include "backends/cpu/cpu_backend.h"
#include "backends/gpu/gpu_backend.h"
#include "backends/op_graph.h"
#include "state/capacity.h"
#include "state/state_manager.h"
#include "support/errors.h"
#include "support/tiny_models.h"

namespace hf2q::gpu {
namespace {

struct Notes {
  uint64_t device_bytes = 0;
  int launches = 0;
  int replays = 0;
  int waits = 0;
  int failing_launch = -1;
};

struct HostBuffer final : Buffer {
  HostBuffer(std::vector<std::byte> all, Heap heap)
      : Buffer(all.data(), heap == Heap::kHost ? all.data() : nullptr), bytes(std::move(all)) {}

  std::vector<std::byte> bytes;
};

void expect_within(Operand<> start, const Extent& extent, uint64_t stride) {
  EXPECT_LE(start.offset + (extent.count - 1) * stride + extent.bytes,
            static_cast<const HostBuffer*>(start.buffer)->bytes.size());
}

class NotingQueue final : public CommandQueue {
 public:
  explicit NotingQueue(Notes& notes) : notes_(notes) {}

  void dispatch(const Launch&) override {
    if (notes_.launches++ == notes_.failing_launch) throw DeviceFailure("it fell off the bus");
  }
  void clear(Operand<> start, uint64_t bytes) override { expect_within(start, {bytes}, 0); }
  void copy(Operand<> to, Operand<> from, const Extent& extent) override {
    expect_within(to, extent, extent.to_stride);
    expect_within(from, extent, extent.from_stride);
  }
  void write(Operand<> to, const void*, const Extent& extent) override {
    expect_within(to, extent, extent.to_stride);
  }
  void read(void*, Operand<> from, const Extent& extent) override {
    expect_within(from, extent, extent.from_stride);
  }
  void call_host(void (*)(void*), void*) override {}
  std::unique_ptr<CommandGraph> capture(FunctionRef<void()> work) override {
    work();
    return std::make_unique<CommandGraph>();
  }
  void replay(const CommandGraph&) override { ++notes_.replays; }
  void signal() override {}
  void wait() override { ++notes_.waits; }
  bool is_busy() override { return false; }
  void finish() override { ++notes_.waits; }

 private:
  Notes& notes_;
};

class NotingDriver final : public Driver {
 public:
  explicit NotingDriver(Notes& notes) : notes_(notes) {}

  DeviceInfo device() const override { return {{DeviceKind::kCuda}, MemoryKind::kDiscrete}; }
  std::string description() const override { return "notes"; }
  Support supports(const Task& task) const override {
    return {std::holds_alternative<Clamp>(task) ? "it cannot clamp" : ""};
  }
  AttentionRange attention_range() const override { return {}; }
  uint64_t free_memory() const override { return 0; }
  std::unique_ptr<Buffer> allocate(uint64_t bytes, Heap heap) override {
    if (heap == Heap::kDevice) notes_.device_bytes += bytes;
    return std::make_unique<HostBuffer>(std::vector<std::byte>(bytes), heap);
  }
  std::unique_ptr<CommandQueue> make_queue() override {
    return std::make_unique<NotingQueue>(notes_);
  }
  uint64_t overhead_bytes() const override { return 0; }
  uint64_t max_buffer_bytes() const override { return 4 << 20; }
  uint64_t lay_out(MatrixUpload& matrix) const override { return matrix.tiles() << 16; }
  void upload(std::span<MatrixUpload>) override {}
  int gemv_passes(const Gemv&) const override { return 1; }
  Thresholds thresholds() const override { return {8, 1 << 20, 1 << 20, 6}; }
  PartialSizes partial_sizes(const Schedule&) const override { return {64, 8}; }

 private:
  Notes& notes_;
};

class GpuPlannerTest : public testing::TestWithParam<std::string> {
 protected:
  GpuPlannerTest() { place_experts_on_host(graph_, 1); }

  Plan plan(int length) {
    const std::vector<Token> tokens(length, 1);
    const Append append = {.sequence = state_.create(), .tokens = tokens};
    Plan planned = state_.plan({&append, 1}).value();
    planned.step.output_rows = {length - 1};
    return planned;
  }

  Notes notes_;
  const std::unique_ptr<Backend> backend_ =
      make_gpu_backend(std::make_unique<NotingDriver>(notes_), make_host_experts({.threads = 1}));
  Graph graph_ = tiny_model(GetParam(), DType::kQ8_0).graph;
  const Limits limits_ = {64, 4, 8, 200, capacity_for(graph_.state, {200, 64, 4})};
  StateManager state_{graph_.state, limits_.state, limits_.context};
  const std::vector<SampleRequest> requests_ = {{.mask = {1}, .keep_logits = true}};
};

TEST_P(GpuPlannerTest, TakesTheMemoryThatItForetold) {
  const auto program = backend_->compile(graph_, limits_);
  EXPECT_EQ(notes_.device_bytes, backend_->memory_needed(graph_, limits_));
}

TEST_P(GpuPlannerTest, QueuesTwoStepsWithNoWaitAndThenWaitsOnceForEach) {
  const auto program = backend_->compile(graph_, limits_);
  const Plan prefill = plan(50);
  const Plan decode = plan(1);
  notes_ = {};
  program->launch(prefill.step);
  program->sample(requests_);
  const int launches = notes_.launches;
  program->launch(decode.step);
  EXPECT_EQ(std::tuple(notes_.launches, notes_.replays, notes_.waits), std::tuple(launches, 1, 0));
  program->complete();
  program->sample(requests_);
  program->complete();
  EXPECT_EQ(notes_.waits, 2);
}

TEST_P(GpuPlannerTest, ReportsAFailureWithItsLayerOnlyAfterWaiting) {
  const auto program = backend_->compile(graph_, limits_);
  const Plan prefill = plan(50);
  notes_ = {.failing_launch = 5};
  program->launch(prefill.step);
  program->sample(requests_);
  EXPECT_TRUE(throws<DeviceFailure>([&] { program->complete(); }, "layer 0, op "));
  EXPECT_EQ(notes_.waits, 1);
}

INSTANTIATE_TEST_SUITE_P(, GpuPlannerTest,
                         testing::Values("llama", "qwen35_moe", "gemma4_moe", "deepseek4"),
                         [](const auto& model) { return model.param; });

TEST(GpuPlanner, NamesTheOpThatItsDriverOrItsPlacementRulesOut) {
  Notes notes;
  const auto backend = make_gpu_backend(std::make_unique<NotingDriver>(notes), nullptr);
  OpGraph g;
  g.graph().enter_layer(2);
  EXPECT_EQ(supports(*backend, g.finish(clamp(g.input(32), 0, 1))).obstacle,
            "notes has no kernel for op clamp in layer 2: it cannot clamp");
  Graph moe = tiny_model("qwen35_moe").graph;
  EXPECT_TRUE(supports(*backend, moe));
  place_experts_on_host(moe, 1);
  EXPECT_FALSE(supports(*backend, moe));
}

}  // namespace
}  // namespace hf2q::gpu
