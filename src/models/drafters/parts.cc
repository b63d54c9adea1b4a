#include "models/drafters/parts.h"

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "models/llama.h"
#include "models/plain_decoder.h"

namespace hf2q {
namespace {

Vector rows_of_tokens(const Settings& settings, std::span<const int> offsets) {
  std::vector<float> rows(settings.vocabulary(), -1);
  for (size_t row = 0; row < offsets.size(); ++row) {
    const int64_t token = static_cast<int64_t>(row) + offsets[row];
    if (token < 0 || token >= std::ssize(rows)) {
      settings.refuse(kTokenOffsetsKey,
                      fmt::format("leads to token {}, but there are {}", token, rows.size()));
    }
    rows[token] = static_cast<float>(row);
  }
  return make_vector(std::string(kTokenOffsetsKey), rows);
}

}  // namespace

std::vector<Value> tap_states(const Taps& model, std::span<const int> layers) {
  std::vector<Value> states;
  for (const int layer : layers) {
    if (layer < 0 || layer >= std::ssize(model.states)) {
      throw InputError("it reads the state after {} layers, and the model has {}", layer,
                       std::ssize(model.states) - 1);
    }
    states.push_back(model.states[layer]);
  }
  return states;
}

Value side_by_side(std::span<const Value> values) {
  if (values.size() == 1) return values.front();
  const Value left = side_by_side(values.first(values.size() / 2));
  return concatenate(left, side_by_side(values.subspan(values.size() / 2)));
}

DrafterEnds::DrafterEnds(const Settings& settings, const Binder& binder)
    : covered_tokens_(settings.vocabulary()),
      embedding_scale_(settings.positive("embedding_scale", 1)),
      logit_scale_(settings.positive("logit_scale", 1)),
      logit_cap_(settings.positive("final_logit_softcapping", 0)) {
  const int width = settings.transformer().width;
  const Declaration embedding = {std::string(kEmbeddingWeight),
                                 "embed_tokens.weight",
                                 {covered_tokens_, width},
                                 Role::kEmbedding};
  if (binder.has(embedding)) embedding_ = binder.matrix(embedding);

  const std::vector<int> offsets = settings.list(kTokenOffsetsKey, {-kSize.maximum, kSize.maximum});
  if (!offsets.empty()) {
    row_of_token_ = rows_of_tokens(settings, offsets);
    covered_tokens_ = static_cast<int>(offsets.size());
  }
  const Declaration head = {
      std::string(kOutputWeight), "lm_head.weight", {covered_tokens_, width}, Role::kOutput};
  if (row_of_token_ || binder.has(head)) head_ = binder.matrix(head);
}

Value DrafterEnds::embed(GraphBuilder& graph) const {
  return graph.embed(embedding_ ? embedding_ : graph.taps().embedding, embedding_scale_);
}

Value DrafterEnds::project(Value state) const {
  const Matrix& head = head_ ? head_ : state.builder->taps().head;
  const Value logits = linear({logit_scale_ != 1 ? state * logit_scale_ : state, head});
  return logit_cap_ > 0 ? soft_cap(logits, logit_cap_) : logits;
}

Value DrafterEnds::spread(Value logits) const {
  return row_of_token_ ? place_channels(logits, row_of_token_) : logits;
}

void describe_drafter(Describer& describer, Renames renames) {
  describe_plain_decoder(describer);
  describe_llama_rope(describer);
  describer.name_sources({"t2d", "verifier_"}, std::move(renames));

  auto& optional = describer.description().optional_weights;
  optional.erase(std::string(kOutputWeight));
  if (describer.has_tensor_with("lm_head.")) optional.emplace(kOutputWeight);
  if (describer.has_tensor_with("embed_tokens.")) optional.emplace(kEmbeddingWeight);
  const int vocabulary = describer.config().integer("vocab_size");
  const int covered = describer.whole_config().integer("draft_vocab_size", vocabulary);
  if (covered == 0 || covered > std::min(vocabulary, kSize.maximum))
    describer.whole_config().refuse("draft_vocab_size",
                                    "it must be from 1 to the vocabulary's size");
  if (covered < vocabulary || describer.has_tensor_with("d2t")) {
    describer.set_integers(kTokenOffsetsKey, std::vector<int64_t>(covered));
    describer.take_from_tensor(kTokenOffsetsKey, "d2t");
  }
  if (covered < vocabulary && optional.contains(kOutputWeight) && !describer.has_tensor_with("d2t"))
    throw InputError("the checkpoint lacks tensor d2t");

  const std::vector<int64_t> slides =
      describer.layers_of_kind("layer_types", {"sliding_attention"}, {"full_attention"});
  if (std::ranges::count(slides, 1) > 0)
    describer.describe_sliding_layers(describer.config().integer("sliding_window"), nullptr);
}

bool names_architecture(const HfConfig& config, std::string_view part) {
  return std::ranges::any_of(config.strings("architectures"), [&](const std::string& name) {
    return name.find(part) != std::string::npos;
  });
}

void adopt_drafter_layout(Metadata& metadata, std::vector<Tensor>& tensors) {
  const std::string prefix = metadata.string("general.architecture") + ".";
  const auto markov = std::ranges::find(tensors, "markov_w1.weight", &Tensor::name);
  if (markov != tensors.end() && !metadata.contains(prefix + "markov_rank"))
    metadata.set_integer(prefix + "markov_rank", markov->shape.back());

  const auto tokens = std::ranges::find(tensors, kTokenOffsetsKey, &Tensor::name);
  if (tokens == tensors.end() || tokens->type != DType::kI32 || tokens->shape.back() != 2) return;
  std::vector<int64_t> offsets(element_count(tokens->shape) / 2);
  // A header has no values to read.
  for (int64_t row = 0; tokens->buffer && row < std::ssize(offsets); ++row) {
    int64_t token = 0;
    std::memcpy(&token, &tokens->bytes()[row * sizeof token], sizeof token);
    offsets[row] = std::clamp<int64_t>(token, -1, kSize.maximum) - row;
  }
  metadata.set_integers(prefix + std::string(kTokenOffsetsKey), std::move(offsets),
                        ValueType::kI32);
  tensors.erase(tokens);
}

}  // namespace hf2q
