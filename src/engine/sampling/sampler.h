// One request's sampling settings and penalties, as what a back end needs for each token. The noise
// for a token depends only on the seed and the token's index, so it is the same in any batch,
// drafted or not.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "graph/sampling.h"
#include "loader/sampling_settings.h"

namespace hf2q {

// How to sample the token at `index` of a sequence. The options must have a seed.
SampleParams sample_params(const SamplingOptions& options, int index);

class Sampler {
 public:
  Sampler(SamplingOptions options, std::span<const Token> prompt);

  // With the seed filled in.
  const SamplingOptions& options() const { return options_; }

  // For the next token: its parameters, with the bias and the penalties.
  SampleRequest request() const;

  // Call with every token of the reply. A drafted one is retracted afterwards.
  void accept(Token token);
  void retract();

 private:
  // How often a token occurs among those that the penalties see.
  struct Uses {
    int in_prompt = 0;
    int in_reply = 0;
  };

  bool penalizes() const;
  size_t place_of(Token token);
  void count(int index, int change);
  void count_last(int change);

  SamplingOptions options_;
  int prompt_length_;
  int length_;
  std::vector<Token> tokens_;  // only if it penalizes
  std::unordered_map<Token, size_t> places_;
  std::vector<LogitAdjustment> adjustments_;  // by place
  std::vector<Uses> uses_;                    // likewise
};

// Masks out `tokens`, unless the request would then allow nothing but what is `suppressed`.
void ban_unless_last(SampleRequest& request, std::span<const Token> tokens,
                     std::span<const Token> suppressed, int vocabulary);

}  // namespace hf2q
