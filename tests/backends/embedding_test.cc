// What holds for every model that embeds or reranks, on every back end.
#include "models/embedding.h"
#include "backends/devices.h"
#include "backends/reference/reference_backend.h"
#include "engine/embedding/embedding_batcher.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

constexpr int kContext = 150;

Description describe(const std::string& subject) {
  if (subject == "nomic") {
    return tiny_description("llama", R"({"model_type": "nomic_bert", "rope_scaling": null,
                                         "hidden_size": 128, "num_attention_heads": 2})");
  }
  const std::string bert = R"({"model_type": "bert", "num_attention_heads": 3)";
  if (subject == "cross_encoder") {
    return tiny_description(
        "llama",
        bert + R"(, "architectures": ["BertForSequenceClassification"], "num_labels": 1})");
  }
  if (!subject.starts_with("bert")) return tiny_description(subject);
  Description description = tiny_description("llama", bert + "}");
  if (subject == "bert_cls_dense") {
    const DenseModule projection = {.width = 40, .has_bias = true, .has_tanh = true};
    describe_sentence_modules({Pooling::kFirst, {projection}}, description);
  }
  return description;
}

class EmbeddingTest : public DeviceTest {
 protected:
  // The results for all inputs, from steps of at most `chunks` inputs. A decoder's steps are short,
  // so that its inputs are split.
  static LogitRows embed(Backend& backend, int chunks) {
    const Description description = describe(subject());
    RandomWeights weights = tiny_weights(description);
    const RecordedModel model = record_model(description.metadata, weights, {.embed = true});
    const EmbeddingFacts& facts = model.facts.embedding;
    const int rows = facts.bidirectional || chunks == 1 ? 2 * kContext : 50;
    const Limits limits = encoder_limits(
        model.graph, {.context = kContext, .step_rows = rows, .sequences = chunks}, chunks);
    EmbeddingBatcher batcher({.program = backend.compile(model.graph, limits),
                              .state = model.graph.state,
                              .limits = limits},
                             facts);
    LogitRows results;
    const auto keep = [&](const EmbeddingEnd& end) {
      for (auto row = end.values.begin(); row != end.values.end(); row += facts.width) {
        results.emplace_back(row, row + facts.width);
      }
    };
    batcher.add({{.inputs = inputs(), .on_end = keep}});
    while (!batcher.idle()) batcher.step();
    EXPECT_EQ(results.size(), inputs().size());
    return results;
  }

  static std::vector<EmbeddingInput> inputs() {
    std::vector<EmbeddingInput> inputs;
    for (const int length : {7, 1, 64, 2, 65, kContext, 3, 17, 1}) {
      inputs.push_back({random_tokens(length, 320, inputs.size())});
      if (subject() == "cross_encoder") inputs.back().document_start = length / 3;
    }
    return inputs;
  }
};

// The fast back ends keep keys and values in f16.
TEST_P(EmbeddingTest, PackedEqualsAloneOnTheReference) {
  const LogitRows alone = embed(*make_reference_backend(), 1);
  EXPECT_TRUE(rows_are_close(embed(*backend_, 8), alone, device() == "reference" ? 0 : 0.01));
}

INSTANTIATE_TEST_SUITE_P(, EmbeddingTest,
                         testing::Combine(with_gpus({"reference", "cpu"}),
                                          testing::Values("bert", "bert_cls_dense", "cross_encoder",
                                                          "nomic", "qwen3", "qwen35")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
