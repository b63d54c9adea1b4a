// A step that verifies a draft gives each token the very bits of plain decoding.
#include <algorithm>
#include <cmath>

#include "backends/cpu/cpu_backend.h"
#include "backends/devices.h"
#include "backends/op_graph.h"
#include "backends/random_adapters.h"
#include "graph/kv_compression.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

constexpr int kLongestStep = 16;  // a token and the longest draft

// After the prompt, the steps take each size in turn, and drop some wrong guesses from their ends.
testing::AssertionResult drafts_keep_the_bits(const Backend& backend, Runner tested, int vocabulary,
                                              int prompt_length, int adapter = 0) {
  choose_adapter(tested, adapter);
  const int longest = std::min(backend.max_invariant_tokens(), kLongestStep);
  if (longest < 7) return testing::AssertionFailure() << "too few tokens are invariant";
  const std::vector<Token> tokens = random_tokens(prompt_length + 40, vocabulary, 1);
  const SequenceId plain = tested.state().create();
  tested.step(
      {{.sequence = plain, .tokens = std::span(tokens).first(prompt_length), .outputs = 0}});
  const SequenceId drafting = tested.state().restore(tested.state().snapshot(plain));

  int at = prompt_length;
  for (const int size : {2, 3, 4, 5, 7, longest}) {
    const int kept = size == longest ? size : std::max(size - size % 3, 1);
    std::vector<Token> step = random_tokens(size, vocabulary, size);
    std::copy_n(tokens.begin() + at, kept, step.begin());
    const LogitRows verified = tested.step({{drafting, step, size - 1, size - kept}})[0];
    for (int i = 0; i < kept; ++i, ++at) {
      const LogitRows alone = tested.step({{plain, std::span(tokens).subspan(at, 1)}})[0];
      if (auto same = rows_are_close({verified[i]}, alone, 0); !same) {
        return same << " at token " << i << " of a step of " << size;
      }
    }
  }
  return testing::AssertionSuccess();
}

Graph model_graph(const std::string& name, DType type, int kv_bits, int width) {
  std::string changes = fmt::format(R"({{"hidden_size": {})", width);
  changes += name == "mistral" || name == "qwen2" ? R"(, "head_dim": 32})" : "}";
  const Description description = tiny_description(name, changes);
  RandomWeights weights = tiny_weights(description, type);
  Graph graph = record_model(description.metadata, weights, {}).graph;
  compress_kv(graph, kv_bits);
  return graph;
}

using InvarianceTest = DeviceTest;

// On the fast back ends, the steps cross the end of a page and of DeepSeek's largest block.
TEST_P(InvarianceTest, ADraftKeepsTheBitsOfEveryLogit) {
  const std::pair<DType, int> formats[] = {{DType::kF32, 16},
                                           {DType::kQ4_K, 8},
                                           {DType::kQ8_0, 4},
                                           {DType::kBF16, 8},
                                           {DType::kQ6_K, 16}};
  const bool is_large = is_gpu() && !is_emulated();
  for (const auto& [type, kv_bits] : std::span(formats).first(is_large ? 5 : 3)) {
    SCOPED_TRACE(fmt::format("{}, {} bits", info(type).name, kv_bits));
    const int width = is_large ? 1024 : type == DType::kQ4_K ? 256 : 64;
    const Graph graph = model_graph(subject(), type, kv_bits, width);
    if (device() != "cpu") {
      EXPECT_TRUE(drafts_keep_the_bits(*backend_, runner(graph), 320, is_large ? 243 : 19));
      continue;
    }
    for (const InstructionSet set : usable_instruction_sets()) {
      const auto backend = make_cpu_backend({.threads = 2, .instruction_set = set});
      EXPECT_TRUE(drafts_keep_the_bits(*backend, Runner(*backend, graph), 320, 115))
          << instruction_set_name(set);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, InvarianceTest,
                         testing::Combine(with_gpus({"reference", "cpu"}),
                                          testing::ValuesIn(tiny_model_names())),
                         DeviceTest::name);
INSTANTIATE_TEST_SUITE_P(Split, InvarianceTest,
                         testing::Combine(gpus_with("_with_host_experts",
                                                    {"cuda_small", "cuda_then_cuda"}),
                                          testing::Values("qwen35_moe", "gemma4_moe", "deepseek4")),
                         DeviceTest::name);

using AdapterInvarianceTest = DeviceTest;

TEST_P(AdapterInvarianceTest, ADraftKeepsTheBitsOfEveryLogit) {
  Graph graph = model_graph(subject(), DType::kQ8_0, 16, is_gpu() ? 1024 : 64);
  const Adapter adapters[] = {random_adapter(graph, 9, 1), random_adapter(graph, 2, 2)};
  apply_adapters(graph, adapters);
  EXPECT_TRUE(drafts_keep_the_bits(*backend_, runner(graph), 320, 19, /*adapter=*/1));
}

INSTANTIATE_TEST_SUITE_P(, AdapterInvarianceTest,
                         testing::Combine(with_gpus({"cpu"}),
                                          testing::Values("llama", "deepseek3")),
                         DeviceTest::name);

// Shapes at which a GPU shares out work in another way for a batch than for one token.
class LargeInvarianceTest : public DeviceTest {
 protected:
  static DType type() { return dtype_from_name(subject()).value(); }

  testing::AssertionResult keeps_the_bits(const Graph& graph, int prompt_length = 1) {
    return drafts_keep_the_bits(*backend_, runner(graph, prompt_length + 50), OpGraph::kVocabulary,
                                prompt_length);
  }
};

TEST_P(LargeInvarianceTest, InWideAndTallMatmuls) {
  OpGraph g;
  const Value x = rms_norm({.x = g.input(512), .weight = g.vector(512, 1), .width = 512});
  const Value gate = linear({x, g.matrix(type(), {28672, 512})});
  const Value up = linear({x, g.matrix(type(), {28672, 512})});
  const Value down = linear({gated_activate(gate, up, {}), g.matrix(type(), {1024, 28672})});
  const Value normed = rms_norm({.x = down, .weight = g.vector(1024, 1), .width = 1024});
  const Value tall = linear({normed, g.matrix(type(), {5000, 1024})});
  EXPECT_TRUE(
      keeps_the_bits(g.finish(concatenate(tall, linear({normed, g.matrix(type(), {24, 1024})})))));
}

TEST_P(LargeInvarianceTest, InAFewLongRows) {
  OpGraph g;
  const Value x = rms_norm({.x = g.input(16384), .width = 16384});
  EXPECT_TRUE(keeps_the_bits(g.finish(linear({x, g.matrix(type(), {24, 16384})}))));
}

// More than 20 experts for a token do not stream.
TEST_P(LargeInvarianceTest, InExperts) {
  for (const int top_k : {6, 21}) {
    OpGraph g;
    const auto [ids, weights] = route({.logits = g.input(22, 3), .top_k = top_k});
    const Value sum = experts({.x = g.input(1024, 2),
                               .ids = ids,
                               .weights = weights,
                               .gate = g.matrix(type(), {22, 512, 1024}),
                               .up = g.matrix(type(), {22, 512, 1024}),
                               .down = g.matrix(type(), {22, 1024, 512})});
    EXPECT_TRUE(keeps_the_bits(g.finish(sum))) << top_k;
  }
}

TEST_P(LargeInvarianceTest, InAttentionToALongContext) {
  const DType rows = info(type()).block_size == 1 ? DType::kF16 : type();
  for (const auto& [head_dim, group] : {std::pair(64, 4), {128, 4}, {256, 8}, {512, 32}}) {
    OpGraph g;
    const PagedState keys = g.state.add({2 * head_dim, rows});
    const PagedState values = g.state.add({2 * head_dim, rows});
    for (const PagedState& each : {keys, values}) store(g.input(2 * head_dim), each);
    const float scale = 6 / std::sqrt(static_cast<float>(head_dim));
    const Value heads = attend({g.input(2 * group * head_dim), head_dim, scale, {{keys, values}}});
    EXPECT_TRUE(keeps_the_bits(g.finish(heads), 4083)) << head_dim;
  }
}

// Within these drafts a window starts to move, or its start or a source's end enters another tile.
TEST_P(LargeInvarianceTest, InAttentionToAWindowAndASecondSource) {
  const DType rows = info(type()).block_size == 1 ? DType::kF16 : type();
  struct Case {
    int head_dim, group, window, prompt_length;
  };
  for (const auto [head_dim, group, window, prompt_length] :
       {Case{64, 1, 300, 290}, {128, 3, 256, 371}, {256, 6, 261, 372}, {576, 20, 270, 377}}) {
    OpGraph g;
    const PagedState recent = g.state.add({head_dim, rows, {.window = window}});
    const PagedState blocks = g.state.add({head_dim, rows, {.tokens_per_row = 3}});
    for (const PagedState& each : {recent, blocks}) store(g.input(head_dim), each);
    const Graph graph = g.finish(attend({.queries = g.input(group * head_dim),
                                         .head_dim = head_dim,
                                         .scale = 6 / std::sqrt(static_cast<float>(head_dim)),
                                         .sources = {{recent, recent}, {blocks, blocks}},
                                         .sinks = g.vector(group, 1, 2),
                                         .value_dim = std::min(head_dim, 512)}));
    EXPECT_TRUE(keeps_the_bits(graph, prompt_length)) << head_dim;

    const std::vector<Token> tokens = random_tokens(prompt_length + 32, OpGraph::kVocabulary, 1);
    const LogitRows found = runner(graph, 450).run(tokens, {prompt_length, 8, 8, 8, 8});
    EXPECT_TRUE(rows_are_close(found, run_on_reference(graph, tokens), 3e-3)) << head_dim;
  }
}

INSTANTIATE_TEST_SUITE_P(, LargeInvarianceTest,
                         testing::Combine(with_gpus({"cuda_small"}),
                                          testing::Values("Q4_0", "Q8_0", "F32")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
