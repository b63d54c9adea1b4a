#include "graph/draw.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace hf2q {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

// Gumbel noise from `uniform_noise` lies between -2.82 and 16.64, so a token this far below the
// best can never win. Together, a million such tokens hold under 1e-6 of the probability.
constexpr float kReach = 28;

struct Candidate {
  float logit;  // over the temperature, and less the best one's
  Token token;
};

using Candidates = std::vector<Candidate>;

bool likelier(const Candidate& a, const Candidate& b) { return a.logit > b.logit; }

Token likeliest(std::span<const float> logits) {
  Token best = kNoToken;
  float best_logit = -kInfinity;
  for (Token token = 0; token < std::ssize(logits); ++token) {
    if (logits[token] <= best_logit) continue;
    if (!std::isfinite(logits[token])) return kNoToken;
    best = token;
    best_logit = logits[token];
  }
  return best;
}

void keep_at_least(Candidates& candidates, float logit) {
  std::erase_if(candidates, [&](const Candidate& each) { return each.logit < logit; });
}

double mass(Candidates::const_iterator first, Candidates::const_iterator last) {
  double sum = 0;
  for (; first != last; ++first) sum += std::exp(first->logit);
  return sum;
}

// The logit at which the likeliest candidates first hold `share` of the probability. Halves the
// range that holds it, as quickselect does, rather than sorting.
float nucleus_edge(Candidates& candidates, float share) {
  auto first = candidates.begin();
  auto last = candidates.end();
  double wanted = share * mass(first, last);
  while (last - first > 1) {
    const auto middle = first + (last - first) / 2;
    std::nth_element(first, middle, last, likelier);
    if (const double upper = mass(first, middle); upper >= wanted) {
      last = middle;
    } else {
      wanted -= upper;
      first = middle;
    }
  }
  return first->logit;
}

}  // namespace

Token draw_token(std::span<const float> logits, const Draw& draw) {
  Token best = likeliest(logits);
  if (best == kNoToken || draw.temperature == 0) return best;

  thread_local Candidates candidates;
  candidates.clear();
  for (Token token = 0; token < std::ssize(logits); ++token) {
    const float logit = (logits[token] - logits[best]) / draw.temperature;
    if (logit >= -kReach) candidates.push_back({logit, token});
  }
  if (draw.top_k > 0 && draw.top_k < std::ssize(candidates)) {
    const auto last_kept = candidates.begin() + (draw.top_k - 1);
    std::nth_element(candidates.begin(), last_kept, candidates.end(), likelier);
    keep_at_least(candidates, last_kept->logit);
  }
  if (draw.top_p < 1) keep_at_least(candidates, nucleus_edge(candidates, draw.top_p));
  if (draw.min_p > 0) keep_at_least(candidates, std::log(draw.min_p));

  float best_score = -kInfinity;
  for (const auto& [logit, token] : candidates) {
    const float score = logit - std::log(-std::log(uniform_noise(draw.key, token)));
    if (score > best_score || (score == best_score && token < best)) {
      best_score = score;
      best = token;
    }
  }
  return best;
}

}  // namespace hf2q
