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

// Calls `visit` for each token whose logit passes, until it returns false. Few pass, so whole
// blocks are first tested with no branch, in a loop that compiles to vector code.
template <typename Test, typename Visit>
void for_each_passing(std::span<const float> logits, Test passes, Visit visit) {
  constexpr int kBlock = 64;
  const auto size = static_cast<Token>(logits.size());
  for (Token first = 0; first < size; first += kBlock) {
    if (first + kBlock <= size) {
      const float* block = &logits[first];
      int passing = 0;
      for (int i = 0; i < kBlock; ++i) passing += passes(block[i]) ? 1 : 0;
      if (passing == 0) continue;
    }
    for (Token token = first; token < std::min(first + kBlock, size); ++token) {
      if (passes(logits[token]) && !visit(token)) return;
    }
  }
}

Token likeliest(std::span<const float> logits) {
  Token best = kNoToken;
  float best_logit = -kInfinity;
  const auto is_better_or_nan = [&](float logit) { return !(logit <= best_logit); };
  for_each_passing(logits, is_better_or_nan, [&](Token token) {
    best_logit = logits[token];
    best = std::isfinite(best_logit) ? token : kNoToken;
    return best != kNoToken;
  });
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
  const auto scaled = [&](float logit) { return (logit - peak) / draw.temperature; };
  const auto clears_bar = [&](float logit) { return scaled(logit) >= bar; };
  for_each_passing(logits, clears_bar, [&](Token token) {
    candidates.push_back({scaled(logits[token]), token});
    if (candidates.size() >= crowded) {
      bar = keep_likeliest(candidates, draw.top_k);
      crowded = 2 * candidates.size();
    }
    return true;
  });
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
