// Layers that run several times have their weights once, and state for each pass.
#include <gtest/gtest.h>

#include <map>

#include "graph/offload.h"
#include "graph/partition.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

class LoopTest : public testing::Test {
 protected:
  Graph graph_ = tiny_model("inkling2_loop").graph;
};

TEST_F(LoopTest, PassesShareTensorsButNotState) {
  std::map<const Tensor*, int> uses;
  for (const Node& node : graph_.nodes) {
    if (const auto* op = std::get_if<Experts>(&node.op)) ++uses[op->down.tensor.get()];
  }
  ASSERT_EQ(uses.size(), 3);
  for (const auto& [tensor, count] : uses) {
    EXPECT_EQ(count, tensor->name.starts_with("blk.0.") ? 1 : 3) << tensor->name;
  }
  // Keys, values and four histories.
  EXPECT_EQ(graph_.state.rows.size(), (1 + 2 * 3) * 6);
}

TEST_F(LoopTest, OffloadCountsEachMatrixOnce) {
  uint64_t of_experts = 0;
  for (const Tensor& tensor : tiny_file("inkling2_loop").tensors) {
    if (tensor.name.ends_with("_exps.weight")) of_experts += tensor.byte_size();
  }
  std::map<std::string, int> listed;
  for (const OffloadUnit& unit : offload_units(graph_)) {
    for (const std::string& name : unit.tensors) ++listed[name];
  }
  EXPECT_EQ(listed["blk.1.attn_k.weight"], 1);
  EXPECT_EQ(listed["blk.2.attn_k.weight"], 1);

  offload_experts(graph_, 3);
  const OffloadSummary summary = summarize_offload(graph_);
  EXPECT_EQ(summary.expert_layers, 3);
  EXPECT_EQ(summary.expert_bytes, of_experts);
}

TEST_F(LoopTest, StaysOnOneDevice) { EXPECT_EQ(possible_cuts(graph_), std::vector{1}); }

}  // namespace
}  // namespace hf2q
