#include "loader/model_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "formats/gguf_format.h"
#include "loader/conventions.h"
#include "loader/file_weights.h"

namespace hf2q {
namespace {

// llama.cpp's keys for what a checkpoint has in generation_config.json.
SamplingSettings read_sampling(const Metadata& metadata) {
  SamplingSettings options;
  const auto read = [&](const char* key, std::optional<float>& value) {
    if (metadata.contains(key)) value = static_cast<float>(metadata.real(key));
  };
  read("general.sampling.temp", options.temperature);
  read("general.sampling.top_p", options.top_p);
  read("general.sampling.min_p", options.min_p);
  read("general.sampling.penalty_repeat", options.repetition_penalty);
  if (const char* key = "general.sampling.top_k"; metadata.contains(key)) {
    options.top_k = static_cast<int>(std::clamp<int64_t>(metadata.integer(key), 0, INT32_MAX));
  }
  if (const auto fault = find_fault(options.resolved(), 0)) {
    throw InputError("in its general.sampling keys, {}", *fault);
  }
  return options;
}

// A drafter's tensors have the same names as its model's, and a graph tells weights apart by name.
class DrafterWeights final : public WeightProvider {
 public:
  explicit DrafterWeights(const GgufFile& file) : weights_(file) {}

  bool has(const WeightSpec& spec) override { return weights_.has(spec); }
  void ignore(const WeightSpec& spec) override { weights_.ignore(spec); }

  Tensor provide(const WeightSpec& spec) override {
    Tensor tensor = weights_.provide(spec);
    tensor.name.insert(0, kDrafterPrefix);
    return tensor;
  }

 private:
  FileWeights weights_;
};

}  // namespace

std::filesystem::path drafter_beside(const std::filesystem::path& model) {
  return model.parent_path() / (gguf::stem_of(model) + "-drafter.gguf");
}

void record_again(ModelFile& model) {
  FileWeights weights(model.gguf);
  std::optional<DrafterWeights> drafter_weights;
  std::optional<DrafterSource> drafter;
  if (const auto& file = model.drafter_file)
    drafter.emplace(DrafterSource{file->gguf.metadata, drafter_weights.emplace(file->gguf)});
  RecordedModel recorded =
      record_model(model.gguf.metadata, weights, model.options, drafter ? &*drafter : nullptr);
  model.graph = std::move(recorded.graph);
  model.drafter = std::move(recorded.drafter);
}

ModelFile open_model(GgufFile gguf, const ModelOptions& options) {
  ModelFile model{.gguf = std::move(gguf), .options = options};
  for (const std::string& part : adopt_conventions(model.gguf)) {
    log::warning("the {} that this file bundles, in Ollama's layout, is left out", part);
  }
  const Metadata& metadata = model.gguf.metadata;
  FileWeights weights(model.gguf);
  RecordedModel recorded = record_model(metadata, weights, options);
  weights.check_all_claimed();
  model.facts = std::move(recorded.facts);
  model.graph = std::move(recorded.graph);
  model.drafter = std::move(recorded.drafter);
  model.sampling = read_sampling(metadata);

  if (!Tokenizer::is_in(metadata)) return model;
  model.tokenizer = std::make_shared<Tokenizer>(metadata);
  if (model.tokenizer->size() != model.facts.vocabulary) {
    throw InputError("its tokenizer has {} tokens, but its embedding has {} rows",
                     model.tokenizer->size(), model.facts.vocabulary);
  }
  return model;
}

uint64_t ModelFile::tensor_bytes() const {
  uint64_t total = drafter_file ? drafter_file->tensor_bytes() : 0;
  for (const Tensor& tensor : gguf.tensors) total += tensor.byte_size();
  return total;
}

const Tokenizer& ModelFile::require_tokenizer() const {
  if (!tokenizer) throw InputError("{} has no tokenizer, so it cannot read text", path.string());
  return *tokenizer;
}

ModelFile open_model(const std::filesystem::path& path, const ModelOptions& options) {
  GgufFile gguf = read_gguf(path);
  try {
    ModelFile model = open_model(std::move(gguf), options);
    model.path = path;
    return model;
  } catch (const InputError& error) {
    throw InputError("cannot load {}: {}", path.string(), error.what());
  }
}

void check_same_vocabulary(const ModelFile& a, const ModelFile& b) {
  const auto refuse = [&](const std::string& difference) {
    throw InputError("{} and {} differ in vocabulary: {}", a.path.string(), b.path.string(),
                     difference);
  };
  if (a.facts.vocabulary != b.facts.vocabulary) {
    refuse(fmt::format("{} and {} tokens", a.facts.vocabulary, b.facts.vocabulary));
  }
  if (!a.tokenizer || !b.tokenizer) return;
  // Fine-tunes give names to reserved tokens, so only ordinary ones must agree.
  for (Token token = 0; token < a.facts.vocabulary; ++token) {
    const bool ordinary = a.tokenizer->kind(token) == TokenKind::kNormal ||
                          b.tokenizer->kind(token) == TokenKind::kNormal;
    if (ordinary && a.tokenizer->piece(token) != b.tokenizer->piece(token)) {
      refuse(fmt::format("token {} is not the same text", token));
    }
  }
}

}  // namespace hf2q
