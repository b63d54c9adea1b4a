// How well a model predicts a text, and how far its predictions are from another model's.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "loader/compiled_model.h"

namespace hf2q {

// As llama.cpp cuts a text, so that figures compare: whole chunks only, each starting with BOS if
// the text does. A text shorter than one chunk is a chunk by itself, or an InputError if it is
// tiny.
std::vector<std::vector<Token>> cut_into_chunks(std::span<const Token> tokens,
                                                const Tokenizer& tokenizer, size_t length);

// KL(reference || other), in nats.
double kl_divergence(std::span<const float> reference_logits, std::span<const float> logits);

struct Agreement {
  double reference_perplexity = 0;
  double mean_kl = 0;  // KL(reference || model) for each token, in nats
  double p99_kl = 0;
  double top1 = 0;  // the share of tokens at which both find the same token likeliest
};

struct Quality {
  int tokens = 0;  // that were scored
  double perplexity = 0;
  std::optional<Agreement> agreement;
};

class Evaluation {
 public:
  // The reference may be null. Both must outlive this, and share a vocabulary.
  Evaluation(CompiledModel& model, CompiledModel* reference)
      : model_(model), reference_(reference) {}

  // Runs `tokens` as a sequence of their own, and scores those from index `first` on, which must be
  // at least 1.
  void add(std::span<const Token> tokens, int first);

  // Some token must have been scored.
  Quality quality() const;

 private:
  void score(Token token, std::span<const float> logits, std::span<const float> reference_logits);

  CompiledModel& model_;
  CompiledModel* reference_;
  int scored_ = 0;
  double loss_ = 0;
  double reference_loss_ = 0;
  int agreements_ = 0;
  std::vector<double> divergences_;
};

}  // namespace hf2q
