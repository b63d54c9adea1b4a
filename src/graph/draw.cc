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

// Keeps the `count` likeliest and their equals, and returns the logit of the last.
float keep_likeliest(Candidates& candidates, int count) {
  const auto last_kept = candidates.begin() + (count - 1);
  std::nth_element(candidates.begin(), last_kept, candidates.end(), likelier);
  const float edge = last_kept->logit;
  keep_at_least(candidates, edge);
  return edge;
}

// The tokens that are within reach and pass top-k. The bar rises as better ones turn up, so that
// most of a vocabulary is only glanced at.
void gather(std::span<const float> logits, float peak, const Draw& draw, Candidates& candidates) {
  candidates.clear();
  float bar = -kReach;
  size_t crowded = draw.top_k > 0 ? 2 * size_t(draw.top_k) : SIZE_MAX;
  for (Token token = 0; token < std::ssize(logits); ++token) {
    const float logit = (logits[token] - peak) / draw.temperature;
    if (logit < bar) continue;
    candidates.push_back({logit, token});
    if (candidates.size() < crowded) continue;
    bar = keep_likeliest(candidates, draw.top_k);
    crowded = 2 * candidates.size();
  }
  if (draw.top_k > 0 && draw.top_k < std::ssize(candidates)) keep_likeliest(candidates, draw.top_k);
}

// Keeps the likeliest candidates that first hold `share` of the probability. Halves the range that
// holds the last of them, as quickselect does, rather than sorting.
void keep_nucleus(Candidates& candidates, float share) {
  const double total = mass(candidates.begin(), candidates.end());
  // However many lie below this, they hold less than what the nucleus leaves out.
  const double negligible = std::log((1 - share) * total / (2.0 * candidates.size()));
  keep_at_least(candidates, static_cast<float>(negligible));

  auto first = candidates.begin();
  auto last = candidates.end();
  double wanted = share * total;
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
  keep_at_least(candidates, first->logit);
}

float gumbel(float uniform) { return -std::log(-std::log(uniform)); }

}  // namespace

Token draw_token(std::span<const float> logits, const Draw& draw) {
  Token best = likeliest(logits);
  if (best == kNoToken || draw.temperature == 0) return best;

  thread_local Candidates candidates;
  gather(logits, logits[best], draw, candidates);
  if (draw.top_p < 1) keep_nucleus(candidates, draw.top_p);
  if (draw.min_p > 0) keep_at_least(candidates, std::log(draw.min_p));

  float best_score = gumbel(uniform_noise(draw.key, best));
  for (const auto& [logit, token] : candidates) {
    const float uniform = uniform_noise(draw.key, token);
    if (uniform < 0.99F && logit + 4.61F < best_score) continue;  // gumbel(0.99) is 4.60
    const float score = logit + gumbel(uniform);
    if (score > best_score || (score == best_score && token < best)) {
      best_score = score;
      best = token;
    }
  }
  return best;
}

}  // namespace hf2q
