#include "support/tiny_models.h"

#include <nlohmann/json.hpp>

namespace hf2q {
namespace {

Json all_configs() {
  return parse_json(
#include "tiny_configs.inc"
      , "tiny_configs.json");
}

class KeptWeights final : public WeightProvider {
 public:
  KeptWeights(RandomWeights weights, std::vector<Tensor>& kept)
      : weights_(std::move(weights)), kept_(kept) {}

  bool has(const WeightSpec& spec) override { return weights_.has(spec); }
  Tensor provide(const WeightSpec& spec) override {
    return kept_.emplace_back(weights_.provide(spec));
  }
  void ignore(const WeightSpec& /*spec*/) override {}

 private:
  RandomWeights weights_;
  std::vector<Tensor>& kept_;
};

}  // namespace

std::vector<std::string> tiny_model_names() {
  const Json configs = all_configs();
  std::vector<std::string> names;
  for (const auto& entry : configs.items()) names.push_back(entry.key());
  return names;
}

Description tiny_description(const std::string& name, const std::string& changes) {
  Json config = all_configs().at(name);
  config.merge_patch(parse_json(changes, "the changes"));
  return describe_checkpoint(config, {});
}

RandomWeights tiny_weights(const Description& description, DType type) {
  return {description, [type](const WeightSpec& spec) {
            return spec.shape.back() % info(type).block_size == 0 ? type : DType::kF32;
          }};
}

RecordedModel tiny_model(const std::string& name, DType type, const ModelOptions& options) {
  const Description description = tiny_description(name);
  RandomWeights weights = tiny_weights(description, type);
  return record_model(description.metadata, weights, options);
}

TinyFile tiny_file(const std::string& name, DType type) {
  const Description description = tiny_description(name);
  TinyFile file = {.metadata = description.metadata};
  file.metadata.set_string("tokenizer.ggml.model", "none");
  KeptWeights weights(tiny_weights(description, type), file.tensors);
  declare_weights(file.metadata, weights);
  return file;
}

}  // namespace hf2q
