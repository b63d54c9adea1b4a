// LoRA adapters that run unmerged, against the reference back end on weights with each merged in.
#include "backends/devices.h"
#include "backends/random_adapters.h"
#include "support/errors.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

Graph merged(Graph graph, const Adapter& adapter) {
  auto update = adapter.updates.begin();
  for (Node& node : graph.nodes) {
    Matrix* weight = adaptable_weight(node.op);
    if (!weight || update == adapter.updates.end() || weight->tensor->name != update->weight)
      continue;
    std::vector<float> values = values_of(*weight);
    const int rank = update->rank();
    const int group_rows = weight->rows / (update->down.rows / rank);
    for (size_t at = 0; at < values.size(); ++at) {
      const int row = static_cast<int>(at) / weight->columns();
      for (int k = 0; k < rank; ++k) {
        values[at] += update->scale * update->up.row(row)[k] *
                      update->down.row(row / group_rows * rank + k)[at % weight->columns()];
      }
    }
    weight->tensor =
        std::make_shared<Tensor>(f32_tensor(update->weight, weight->tensor->shape, values));
    ++update;
  }
  EXPECT_EQ(update, adapter.updates.end());
  return graph;
}

using AdapterTest = DeviceTest;

TEST_P(AdapterTest, EachSequenceOfABatchHasTheLogitsOfItsMergedModel) {
  const RecordedModel model =
      tiny_model(subject(), DType::kF32, {.cache_rounding = subject() != "deepseek4"});
  const std::vector<Adapter> adapters = {random_adapter(model.graph, 9, 1),
                                         random_adapter(model.graph, 2, 2, DType::kBF16)};
  Graph graph = model.graph;
  apply_adapters(graph, adapters);
  Runner tested = runner(graph);
  const std::vector<int32_t> choices = {1, 0, 2};
  tested.before_each_step([&](Step& step) { step.adapters = choices; });

  // A GPU multiplies the first step's rows in tiles, and replays a captured graph for the others.
  const std::vector<int> step_sizes = {is_gpu() ? 30 : 6, 1, 3, 1};
  const std::vector<Token> tokens = random_tokens(step_sizes[0] + 5, 320, 1);
  std::vector<Runner::Feed> feeds(choices.size());
  for (Runner::Feed& feed : feeds) feed.sequence = tested.state().create();
  std::vector<LogitRows> found(choices.size());
  for (const int size : step_sizes) {
    for (Runner::Feed& feed : feeds) feed.tokens = std::span(tokens).subspan(found[0].size(), size);
    const std::vector<LogitRows> rows = tested.step(feeds);
    for (size_t i = 0; i < rows.size(); ++i)
      std::ranges::copy(rows[i], std::back_inserter(found[i]));
  }

  LogitRows batched;
  LogitRows expected;
  const LogitRows plain = run_on_reference(model.graph, tokens);
  for (size_t i = 0; i < choices.size(); ++i) {
    const LogitRows own =
        choices[i] == 0 ? plain
                        : run_on_reference(merged(model.graph, adapters[choices[i] - 1]), tokens);
    EXPECT_EQ(static_cast<bool>(rows_are_close(own, plain, 2 * kDenseRowError)), choices[i] == 0);
    std::ranges::copy(found[i], std::back_inserter(batched));
    std::ranges::copy(own, std::back_inserter(expected));
  }
  const double row_error = model.facts.experts > 0 ? kRoutedRowError : kDenseRowError;
  EXPECT_TRUE(device() == "reference" ? rows_are_close(batched, expected, 1e-4)
                                      : logits_match(batched, expected, row_error));
}

// Between them they have a tied head, biases, fused and grouped matrices, and a second embedding.
INSTANTIATE_TEST_SUITE_P(, AdapterTest,
                         testing::Combine(with_gpus({"reference", "cpu", "cpu_then_cpu",
                                                     "cuda_offloaded"}),
                                          testing::Values("llama", "qwen2", "phi3", "qwen35_moe",
                                                          "gemma4_e2b", "deepseek3", "deepseek4")),
                         DeviceTest::name);

TEST(Adapters, NoneLeaveTheGraphAsItIs) {
  Graph graph = tiny_model("llama").graph;
  const Graph before = graph;
  apply_adapters(graph, {});
  EXPECT_EQ(graph.nodes.size(), before.nodes.size());
  EXPECT_EQ(graph.arrays, before.arrays);
}

TEST(Adapters, AnUpdateThatFitsNoOpIsNamed) {
  const auto refuses = [](auto spoil, const std::string& words) {
    Graph graph = tiny_model("qwen3_moe").graph;
    Adapter adapter = random_adapter(graph, 2, 1);
    spoil(adapter.updates[1]);
    return throws([&] { apply_adapters(graph, {&adapter, 1}); }, words);
  };
  EXPECT_TRUE(refuses([](LowRankUpdate& update) { update.weight = "blk.0.ffn_up_exps.weight"; },
                      "changes blk.0.ffn_up_exps.weight"));
  EXPECT_TRUE(refuses([](LowRankUpdate& update) { update.is_lookup = true; }, "look tokens up"));
  EXPECT_TRUE(refuses([](LowRankUpdate& update) { update.up = update.up.transposed(); },
                      "for blk.0.attn_q.weight"));
}

}  // namespace
}  // namespace hf2q
