#include "graph/program.h"

#include <algorithm>

namespace hf2q {

std::vector<Token> Program::draft(std::span<Step> steps, std::span<const SampleRequest> requests) {
  std::vector<Token> tokens;
  for (Step& step : steps) {
    for (Token& token : step.tokens) {
      if (is_pending(token)) token = tokens[sampling_output(token)];
    }
    const auto own = requests.subspan(tokens.size(), step.output_count());
    try {
      for (const Sample& sample : run(step, own).samples)
        tokens.push_back(std::max<Token>(sample.token, 0));
    } catch (const RoutingFailure&) {
      tokens.resize(tokens.size() + own.size());
    }
  }
  return tokens;
}

}  // namespace hf2q
