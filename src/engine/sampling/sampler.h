// One request's sampling. The noise for a token depends only on the seed and the token's index, so
// it is the same in any batch, on the host or the device, drafted or not.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/generator.h"
#include "graph/sampling.h"

namespace hf2q {

// The log of the sum of exp(logit).
double log_sum_exp(std::span<const float> logits);

ScoredToken score_token(std::span<const float> logits, Token token, int alternatives);

class Sampler {
 public:
  Sampler(SamplingOptions options, std::span<const Token> prompt);

  // With the seed filled in.
  const SamplingOptions& options() const { return options_; }

  // How to sample the token at `index` of the sequence.
  SampleParams sample_params(int index) const;

  // Whether a bias or penalty changes the logits, so that a back end's own sample will not do.
  bool adjusts_logits() const;

  // Applies the bias and then the penalties, and samples among the tokens that `mask` allows, or
  // all if it is empty. A token in `suppressed` is never the result, and one in `last_resorts` only
  // if no other is left. kNoToken if nothing is.
  Token choose(std::span<const float> logits, int index, std::span<const uint32_t> mask,
               std::span<const Token> suppressed, std::span<const Token> last_resorts = {});

  // Call with every token of the reply.
  void accept(Token token);

 private:
  // How often a token occurs among those that the penalties see.
  struct Uses {
    int in_prompt = 0;
    int in_reply = 0;
  };

  bool penalizes() const;
  void forget_oldest();
  void adjust(std::span<const float> logits, std::span<const uint32_t> mask);

  SamplingOptions options_;
  std::map<Token, Uses> uses_;
  std::deque<Token> window_;  // oldest first; empty unless there is a repetition window
  std::vector<float> adjusted_;
};

}  // namespace hf2q
