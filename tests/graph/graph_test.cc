#include <algorithm>
#include <cmath>

#include "backends/op_graph.h"
#include "graph/schedule.h"
#include "support/errors.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

const Limits kLimits = {.rows = 64, .chunks = 4, .outputs = 8, .context = 256};

TEST(Recording, RefusesWrongWidthsTypesAndEmptyShapes) {
  OpGraph g;
  g.graph().enter_layer(7);
  const Value x = g.input(64);
  EXPECT_TRUE(throws(
      [&] {
        linear({x, g.matrix(DType::kQ8_0, {8, 96})});
      },
      "layer 7, op linear: the column count of matrix is 96, but should be 64"));
  EXPECT_TRUE(throws([&] { linear({x, g.expert_table(64, 0, 1)}); }, "holds integers"));
  EXPECT_TRUE(throws([&] { linear({x, g.matrix(DType::kF32, {8, 64}).slice(0, 0)}); }, "empty"));
  EXPECT_TRUE(throws(
      [&] {
        linear({.x = x, .weight = g.matrix(DType::kF32, {9, 32}), .groups = 2});
      },
      "group count"));
  EXPECT_TRUE(throws([&] { x + g.input(32); }, "width is 32"));
  EXPECT_TRUE(throws([&] { x + gather_outputs(x); }, "different rows"));
  EXPECT_TRUE(throws([&] { x.slice(60, 8); }, "cannot take"));
  EXPECT_TRUE(throws([&] { route({.logits = x, .top_k = 4}).ids * 2; }, "indices"));
}

TEST(Schedule, GivesADenseLayerSixStages) {
  std::vector<std::string> names;
  for (const Stage& stage : make_schedule(tiny_model("qwen3").graph, kLimits).stages) {
    if (stage.layer == 0) names.push_back(stage.name);
  }
  EXPECT_EQ(names, (std::vector<std::string>{"attn_q + attn_k + attn_v", "store + rope", "attend",
                                             "attn_output", "ffn_gate + ffn_up", "ffn_down"}));
}

TEST(Schedule, AppliesASharedExpertsGateInTheRoutedSum) {
  std::vector<std::string> names;
  for (const Stage& stage : make_schedule(tiny_model("qwen35_moe").graph, kLimits).stages) {
    if (stage.layer == 0) names.push_back(stage.name);
  }
  ASSERT_GE(names.size(), 2);
  EXPECT_EQ(std::vector(names.end() - 2, names.end()),
            (std::vector<std::string>{"ffn_down_shexp + route", "experts"}));
}

TEST(Schedule, RunsTheLastMlpForOutputsOnly) {
  for (const Stage& stage : make_schedule(tiny_model("llama").graph, kLimits).stages) {
    if (stage.name != "ffn_down") continue;
    EXPECT_EQ(operands(stage.tasks[0]).outputs[0].domain,
              stage.layer == 1 ? Domain::kOutputs : Domain::kTokens);
  }
}

// Plays a schedule on an arena whose every 4 bytes remember which array they were last given to.
TEST(Schedule, NeverOverwritesAnArrayThatIsStillNeeded) {
  for (const std::string& name : tiny_model_names()) {
    const Schedule schedule = make_schedule(tiny_model(name).graph, kLimits);
    std::vector<int> owners(schedule.arena_bytes / 4, -1);
    const auto words = [&](const Value& value) {
      const Location& array = schedule.arrays[value.id];
      return std::span(owners).subspan(array.offset / 4,
                                       size_t{1} * array.stride * kLimits.max_rows(value.domain));
    };
    const auto is_intact = [&](const Value& value) {
      return std::count(words(value).begin(), words(value).end(), value.id) ==
             std::ssize(words(value));
    };
    for (const Stage& stage : schedule.stages) {
      std::vector<Value> touched;
      for (const Task& task : stage.tasks) {
        for (const Value& input : operands(task).inputs) {
          ASSERT_TRUE(is_intact(touched.emplace_back(input))) << name << ", " << stage.name;
        }
      }
      for (const Task& task : stage.tasks) {
        for (const Value& output : operands(task).outputs) {
          std::fill_n(words(touched.emplace_back(output)).begin(), words(output).size(), output.id);
        }
      }
      ASSERT_TRUE(std::all_of(touched.begin(), touched.end(), is_intact))
          << name << ", " << stage.name;
    }
    EXPECT_TRUE(is_intact(schedule.logits));
  }
}

}  // namespace
}  // namespace hf2q
