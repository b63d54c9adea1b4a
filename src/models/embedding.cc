#include "models/embedding.h"

#include <algorithm>

#include "base/error.h"
#include "models/config/settings.h"

namespace hf2q {
namespace {

constexpr int kCurrentVersion = 1;
constexpr const char* kVersion = "hf2q.embedding.version";
constexpr const char* kNormalized = "hf2q.embedding.normalized";
constexpr const char* kMaxTokens = "hf2q.embedding.max_tokens";
constexpr const char* kPrompt = "hf2q.embedding.prompt";
constexpr const char* kWidths = "hf2q.embedding.dense_widths";
constexpr const char* kTanh = "hf2q.embedding.dense_tanh";

int checked_size(const char* key, int64_t size) {
  if (size < kSize.minimum || size > kSize.maximum) {
    throw InputError("{} has {}, but must be from {} to {}", key, size, kSize.minimum,
                     kSize.maximum);
  }
  return static_cast<int>(size);
}

// llama.cpp has keys for two Dense modules with no bias or activation, as in EmbeddingGemma.
std::string features_key(const Metadata& metadata, int index, std::string_view side) {
  return fmt::format("{}.{}_feat_{}", metadata.string("general.architecture"),
                     projection_name(index), side);
}

std::vector<int64_t> dense_widths(const Metadata& metadata) {
  if (metadata.contains(kWidths)) return metadata.integers(kWidths);
  std::vector<int64_t> widths;
  for (int i = 0; metadata.contains(features_key(metadata, i, "out")); ++i) {
    widths.push_back(metadata.integer(features_key(metadata, i, "out")));
  }
  return widths;
}

}  // namespace

// sentence-transformers numbers its modules, and the first two are the model and its pooling.
std::string projection_name(int index) { return fmt::format("dense_{}", index + 2); }

void describe_sentence_modules(const SentenceModules& modules, Description& description) {
  Metadata& metadata = description.metadata;
  metadata.set_integer(metadata.string("general.architecture") + ".pooling_type",
                       static_cast<int>(modules.pooling));
  description.optional_weights.erase(std::string(kOutputWeight));
  metadata.set_integer(kVersion, kCurrentVersion);
  metadata.set_boolean(kNormalized, modules.normalized);
  if (modules.max_tokens) metadata.set_integer(kMaxTokens, *modules.max_tokens);
  if (!modules.prompt.empty()) metadata.set_string(kPrompt, modules.prompt);
  if (modules.projections.empty()) return;

  std::vector<int64_t> widths;
  std::vector<int64_t> has_tanh;
  for (const DenseModule& projection : modules.projections) {
    const std::string name = projection_name(static_cast<int>(widths.size()));
    if (projection.has_bias) description.optional_weights.insert(name + ".bias");
    if (!projection.has_bias && !projection.has_tanh) {
      const auto index = static_cast<int>(widths.size());
      metadata.set_integer(
          features_key(metadata, index, "in"),
          index > 0 ? widths.back() : Settings(metadata).integer("embedding_length", kSize));
      metadata.set_integer(features_key(metadata, index, "out"), projection.width);
    }
    widths.push_back(projection.width);
    has_tanh.push_back(projection.has_tanh);
  }
  metadata.set_integers(kWidths, std::move(widths));
  metadata.set_integers(kTanh, std::move(has_tanh), ValueType::kBool);
}

void read_sentence_modules(const Metadata& metadata, ModelFacts& facts) {
  // Other writers do not say, and their servers normalize.
  facts.embedding.normalized = facts.task == ModelTask::kEmbed;
  for (const int64_t width : dense_widths(metadata))
    facts.embedding.width = checked_size(kWidths, width);
  if (!metadata.contains(kVersion)) return;
  if (const int64_t version = metadata.integer(kVersion); version != kCurrentVersion) {
    throw InputError("{} is {}, but this hf2q reads version {}: upgrade it, or convert again",
                     kVersion, version, kCurrentVersion);
  }
  facts.embedding.normalized = metadata.boolean(kNormalized);
  if (metadata.contains(kPrompt)) facts.embedding.prompt = metadata.string(kPrompt);
  if (metadata.contains(kMaxTokens)) {
    facts.context = std::min(facts.context, checked_size(kMaxTokens, metadata.integer(kMaxTokens)));
  }
}

std::vector<Layer> bind_projections(const Metadata& metadata, const Binder& binder) {
  if (!Settings(metadata).pools()) return {};
  const std::vector<int64_t> widths = dense_widths(metadata);
  const std::vector<int64_t> has_tanh =
      metadata.contains(kWidths) ? metadata.integers(kTanh) : std::vector<int64_t>(widths.size());
  if (has_tanh.size() != widths.size()) {
    throw InputError("{} has {} entries, but {} has {}", kTanh, has_tanh.size(), kWidths,
                     widths.size());
  }
  const int width = Settings(metadata).integer("embedding_length", kSize);
  std::vector<Layer> layers;
  for (int i = 0; i < std::ssize(widths); ++i) {
    const std::string name = projection_name(i);
    const Shape shape = {checked_size(kWidths, widths[i]), i == 0 ? width : widths[i - 1]};
    layers.emplace_back(
        Dense(binder, {name, name + ".linear", shape, Role::kOther}, Bias::kOptional));
    if (has_tanh[i]) layers.emplace_back([](Value x) { return activate(x, Activation::kTanh); });
  }
  return layers;
}

}  // namespace hf2q
