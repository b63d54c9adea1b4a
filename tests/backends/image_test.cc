// Vision towers, and decoders that take their rows, on the fast back ends against the reference.
#include <nlohmann/json.hpp>
#include <random>

#include "backends/devices.h"
#include "backends/reference/reference_backend.h"
#include "engine/vision/image_encoder.h"
#include "models/projector.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

// The published towers' head sizes, and like theirs an MLP whose width is no multiple of 32.
constexpr const char* kConfigs = R"({
  "gemma4": {"model_type": "gemma4", "vision_config": {
    "num_hidden_layers": 2, "hidden_size": 144, "intermediate_size": 80, "num_attention_heads": 2,
    "position_embedding_size": 32, "patch_size": 4, "standardize": true}},
  "gemma4_e2b": {"model_type": "gemma4", "vision_config": {
    "num_hidden_layers": 2, "hidden_size": 64, "intermediate_size": 80, "num_attention_heads": 1,
    "position_embedding_size": 32, "patch_size": 4, "use_clipped_linears": true}},
  "qwen35": {"model_type": "qwen3_5", "vision_config": {
    "depth": 2, "hidden_size": 144, "intermediate_size": 80, "num_heads": 2, "patch_size": 4,
    "num_position_embeddings": 16, "deepstack_visual_indexes": [0, 1]}}})";

// Gives the norms and bounds that `RandomWeights` does not know values that suit them.
class TowerWeights final : public WeightProvider {
 public:
  explicit TowerWeights(const Description& description)
      : random_(tiny_weights(description, DType::kF16)) {}

  bool has(const WeightSpec& spec) override { return random_.has(spec); }
  void ignore(const WeightSpec& /*spec*/) override {}
  Tensor provide(const WeightSpec& spec) override {
    const std::pair<const char*, float> fixed[] = {{"_min", -2},
                                                   {"_max", 1.5F},
                                                   {"k_norm.weight", 0.2F},
                                                   {"ln1.weight", 1},
                                                   {"ln2.weight", 1}};
    for (const auto& [ending, value] : fixed) {
      if (!spec.name.ends_with(ending)) continue;
      return f32_tensor(spec.name, spec.shape, std::vector(element_count(spec.shape), value));
    }
    return random_.provide(spec);
  }

 private:
  RandomWeights random_;
};

LogitRows as_rows(std::span<const float> values, size_t width) {
  LogitRows rows;
  for (; !values.empty(); values = values.subspan(width)) {
    rows.emplace_back(values.begin(), values.begin() + static_cast<ptrdiff_t>(width));
  }
  return rows;
}

class ImageTest : public DeviceTest {
 protected:
  static constexpr ImageSize kGrid = {7, 4};

  static Projector projector() {
    Json config = parse_json(kConfigs, "the configs").at(subject());
    config["text_config"] = {
        {"hidden_size", 64}, {"num_hidden_layers", 1}, {"use_bidirectional_attention", "vision"}};
    const Description description = describe_projector(config, Json::object(), {}).value();
    Metadata text_model = tiny_description(subject()).metadata;
    text_model.set_integer("qwen35.n_deepstack_layers", 2);
    TowerWeights weights(description);
    return record_projector(description.metadata, weights, text_model);
  }

  // A smaller picture follows a larger one, whose keys and values are still in the pages.
  static LogitRows encode(Backend& backend, const Projector& projector) {
    const Graph& graph = projector.graph;
    const auto tokens = static_cast<int>(kGrid.area());
    const int patches = tokens * projector.layout.patches_per_token();
    const Limits limits = encoder_limits(graph, {.context = patches, .step_rows = patches}, tokens);
    EncoderRunner runner(
        {.program = backend.compile(graph, limits), .state = graph.state, .limits = limits});
    std::mt19937 random(1);
    std::vector<float> values;
    for (const ImageSize grid : {kGrid, ImageSize{2, 3}, ImageSize{1, 1}}) {
      RgbImage picture(grid * projector.layout.token_side());
      for (uint8_t& byte : picture.bytes) byte = static_cast<uint8_t>(random());
      for (const float value : run_tower(runner, projector, picture)) values.push_back(value);
    }
    return as_rows(values, graph.features.width);
  }
};

TEST_P(ImageTest, ATowerMatchesTheReference) {
  const Projector tower = projector();
  EXPECT_TRUE(
      rows_are_close(encode(*backend_, tower), encode(*make_reference_backend(), tower), 0.01));
}

TEST_P(ImageTest, ADecoderTakesAnImageAsTheReferenceDoes) {
  const Projector tower = projector();
  const LogitRows image = encode(*backend_, tower);
  const Description description = tiny_description(subject());
  RandomWeights weights = tiny_weights(description);
  const Graph graph = record_model(description.metadata, weights, {.images = tower.use}).graph;
  const std::vector<Token> tokens = random_tokens(60, graph.logits.width, 1);

  // The image starts at token 15, and the steps before and after its own hold none.
  const auto supply = [&](Step& step) {
    if (step.index(0) != 10) return;
    for (int row = 0; row < step.row_count(); ++row) {
      const int at = row - 5;
      const bool within = at >= 0 && at < kGrid.area();
      step.supplied.push_back(within ? image[at].data() : nullptr);
      step.lookahead.push_back(within ? static_cast<int>(kGrid.area()) - 1 - at : 0);
      step.coordinates.push_back({15 + row / kGrid.width, 15 + row % kGrid.width});
    }
  };
  const auto run = [&](Runner tested) {
    tested.before_each_step(supply);
    return tested.run(tokens, {10, 40, 1});
  };
  const std::unique_ptr<Backend> reference = make_reference_backend();
  EXPECT_TRUE(logits_match(run(runner(graph, 60)), run(Runner(*reference, graph, 60))));
}

INSTANTIATE_TEST_SUITE_P(, ImageTest,
                         testing::Combine(with_gpus({"cpu", "cpu_then_cpu", "cuda_offloaded"}),
                                          testing::Values("gemma4", "gemma4_e2b", "qwen35")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q
