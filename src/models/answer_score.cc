#include "models/answer_score.h"

#include "base/error.h"
#include "models/config/settings.h"

namespace hf2q {
namespace {

constexpr const char* kPairTemplateKey = "tokenizer.chat_template.rerank";
constexpr const char* kAnswersKey = "hf2q.embedding.answer_tokens";

}  // namespace

void describe_answer_score(Token yes, Token no, const std::string& pair_template,
                           Description& description) {
  Metadata& metadata = description.metadata;
  const std::string architecture = metadata.string("general.architecture");
  metadata.set_integer(architecture + ".pooling_type", kRankPooling);
  metadata.set_strings(architecture + ".classifier.output_labels", {"yes", "no"});
  metadata.set_integers(kAnswersKey, {yes, no});
  metadata.set_string(kPairTemplateKey, pair_template);
}

// The classifier is the two answers' rows of the checkpoint's head, or of the embedding that it is
// tied to.
Layer bind_answer_score(const Metadata& metadata, const Binder& binder) {
  const TransformerConfig trunk = Settings(metadata).transformer();
  const bool is_tied = !binder.has({std::string(kOutputWeight)});
  Transform answers;
  if (metadata.contains(kAnswersKey)) {
    for (const int64_t token : metadata.integers(kAnswersKey))
      answers.row_order.push_back(static_cast<int>(token));
  }
  const Source head = {.name = is_tied ? "embed_tokens" : "lm_head",
                       .stored = {trunk.vocabulary, trunk.width}};
  const Dense classifier(binder,
                         {"cls.output", "", {2, trunk.width}, Role::kRouter, answers, {head}});
  return [classifier](Value state) {
    const Value logits = classifier(state);
    return logits.slice(1, 1) * -1 + logits.slice(0, 1);
  };
}

std::string read_pair_template(const Metadata& metadata) {
  std::string text = metadata.string(kPairTemplateKey);
  const size_t query = text.find(kQueryPlace);
  const size_t document = text.find(kDocumentPlace);
  if (query >= document || document == std::string::npos || text.rfind(kQueryPlace) != query ||
      text.rfind(kDocumentPlace) != document) {
    throw InputError("{} must have {} once, and then {} once", kPairTemplateKey, kQueryPlace,
                     kDocumentPlace);
  }
  return text;
}

}  // namespace hf2q
