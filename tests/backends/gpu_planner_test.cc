// The planner that all GPUs share, over a driver that only takes notes.
#include "backends/cpu/cpu_backend.h"
#include "backends/devices.h"
#include "backends/gpu/delta_layers.h"
#include "backends/gpu/gpu_backend.h"
#include "backends/gpu/norm_chains.h"
#include "backends/noting_driver.h"
#include "backends/op_graph.h"
#include "graph/offload.h"
#include "state/capacity.h"
#include "state/state_manager.h"
#include "support/errors.h"
#include "support/tiny_models.h"

namespace hf2q::gpu {
namespace {

class GpuPlannerTest : public testing::TestWithParam<std::string> {
 protected:
  GpuPlannerTest() { place_as_named(graph_, "notes_offloaded"); }

  Plan plan(int length) {
    const std::vector<Token> tokens(length, 1);
    const Append append = {.sequence = state_.create(), .tokens = tokens};
    Plan planned = state_.plan({&append, 1}).value();
    planned.step.output_rows = {length - 1};
    return planned;
  }

  Notes notes_;
  const std::unique_ptr<Backend> backend_ =
      make_gpu_backend(std::make_unique<NotingDriver>(notes_), make_host_kernels({.threads = 1}));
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

TEST(GpuPlanner, FusesEachDeltaLayerAndKeepsItsResultApartFromItsInputs) {
  Notes notes;
  const Limits limits = {64, 4, 8, 200};
  for (const char* name : {"qwen35", "qwen3_next", "granite_hybrid"}) {
    const Graph graph = tiny_model(name).graph;
    const Schedule schedule = make_schedule(graph, limits);
    const auto end_of = [&](const Value& value) {
      const Location& array = schedule.arrays[value.id];
      return array.offset + sizeof(float) * array.stride * limits.rows;
    };
    size_t fused = 0;
    for (const auto& [task, layer] : find_delta_layers(schedule, NotingDriver(notes))) {
      if (!std::holds_alternative<GatedDelta>(*task)) continue;
      ++fused;
      EXPECT_EQ(layer.gated_norm == nullptr, static_cast<bool>(layer.rule->skip)) << name;
      const Value out = layer.gated_norm != nullptr ? layer.gated_norm->out : layer.rule->out;
      for (const Value& input : {layer.convolution->x, layer.rule->decay, layer.rule->strength}) {
        EXPECT_TRUE(!input || end_of(input) <= schedule.locate(out).offset ||
                    end_of(out) <= schedule.arrays[input.id].offset)
            << name;
      }
    }
    EXPECT_EQ(fused, graph.state.recurrent.size()) << name;
  }
}

TEST(GpuPlanner, ChainsNormsOnlyIfNoRowDisturbsAnother) {
  std::vector<float> memory(1000);
  const int32_t rows = 4;
  const auto norm = [&](int x, int out, int out_stride = 16) {
    return RowSteps{
        .x = {&memory[x], 16}, .rows = {&rows, 4}, .width = 16, .out = {&memory[out], out_stride}};
  };
  const std::vector<RowSteps> chain = {norm(0, 64)};
  EXPECT_TRUE(can_follow(chain, norm(64, 128)));
  EXPECT_TRUE(can_follow(chain, norm(64, 0)));
  EXPECT_FALSE(can_follow(chain, norm(64, 0, 32)));
  EXPECT_FALSE(can_follow(chain, norm(200, 124)));
  EXPECT_FALSE(can_follow(chain, norm(68, 200)));
  RowSteps of_outputs = norm(64, 128);
  of_outputs.rows.actual = nullptr;
  EXPECT_FALSE(can_follow(chain, of_outputs));
}

TEST(GpuPlanner, NamesTheOpThatItsDriverOrItsPlacementRulesOut) {
  Notes notes;
  const auto backend = make_gpu_backend(std::make_unique<NotingDriver>(notes), nullptr);
  OpGraph g;
  g.graph().enter_layer(2);
  EXPECT_EQ(supports(*backend, g.finish(clamp(g.input(32), 0, 1))).obstacle,
            "notes has no kernel for op clamp in layer 2: it cannot clamp");
  Graph moe = tiny_model("qwen35_moe").graph;
  EXPECT_TRUE(supports(*backend, moe));
  offload_experts(moe, 1);
  EXPECT_FALSE(supports(*backend, moe));
}

}  // namespace
}  // namespace hf2q::gpu
