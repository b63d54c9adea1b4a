// Draws one token many times, for comparison with transformers. Reads from stdin:
//   draws temperature top_k top_p min_p repetition_penalty frequency_penalty presence_penalty
//   repetition_window (negative for none)
// and then four lists, each with its length first: logits, biases, the prompt and the reply so far.
// Prints how often each token was drawn.
#include <iostream>

#include "engine/sampling/sampler.h"

namespace {

template <typename Value>
std::vector<Value> read_list() {
  size_t size = 0;
  std::cin >> size;
  std::vector<Value> values(size);
  for (Value& value : values) std::cin >> value;
  return values;
}

}  // namespace

int main() {
  using namespace hf2q;
  int draws = 0;
  SamplingOptions options{.seed = 0};
  std::cin >> draws >> options.temperature >> options.top_k >> options.top_p >> options.min_p >>
      options.repetition_penalty >> options.frequency_penalty >> options.presence_penalty;
  if (int window = 0; std::cin >> window && window >= 0) options.repetition_window = window;
  const std::vector<float> logits = read_list<float>();
  for (const float bias : read_list<float>()) {
    options.logit_bias.emplace_back(options.logit_bias.size(), bias);
  }
  Sampler sampler(options, read_list<Token>());
  for (const Token token : read_list<Token>()) sampler.accept(token);

  std::vector<int> counts(logits.size());
  SampleRequest request = sampler.request();
  for (int index = 0; index < draws; ++index) {
    request.params = sample_params(sampler.options(), index);
    ++counts.at(sample_output(logits, {}, request).token);
  }
  for (const int count : counts) std::cout << count << '\n';
  return std::cin ? 0 : 1;
}
