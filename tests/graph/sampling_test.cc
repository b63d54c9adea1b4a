#include "graph/sampling.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

namespace hf2q {
namespace {

std::vector<double> shares_drawn(SampleParams params) {
  const std::vector<float> logits = {std::log(0.1F), std::log(0.4F), std::log(0.2F),
                                     std::log(0.3F)};
  constexpr int kSamples = 20000;
  std::vector<double> shares(logits.size());
  for (int i = 0; i < kSamples; ++i) {
    params.key = uint64_t{0xD1342543DE82EF95} * i;
    shares.at(sample_token(logits, params)) += 1.0 / kSamples;
  }
  return shares;
}

TEST(SampleParams, FollowsTheCutDistribution) {
  const std::pair<SampleParams, std::vector<double>> cases[] = {
      {{.temperature = 0}, {0, 1, 0, 0}},
      {{.temperature = 1}, {0.1, 0.4, 0.2, 0.3}},
      {{.temperature = 0.5F}, {1 / 30.0, 16 / 30.0, 4 / 30.0, 9 / 30.0}},
      {{.temperature = 1, .top_k = 2}, {0, 4 / 7.0, 0, 3 / 7.0}},
      {{.temperature = 1, .top_p = 0.75F}, {0, 4 / 9.0, 2 / 9.0, 3 / 9.0}},
      {{.temperature = 1, .top_k = 3, .top_p = 0.75F}, {0, 4 / 7.0, 0, 3 / 7.0}},
      {{.temperature = 1, .min_p = 0.6F}, {0, 4 / 7.0, 0, 3 / 7.0}},
  };
  for (const auto& [params, expected] : cases) {
    const std::vector<double> found = shares_drawn(params);
    for (size_t i = 0; i < expected.size(); ++i) {
      // Four standard errors.
      EXPECT_NEAR(found[i], expected[i],
                  4 * std::sqrt(expected[i] * (1 - expected[i]) / 20000) + 1e-9);
    }
  }
}

// The definition, by sorting.
Token sample_slowly(const std::vector<float>& logits, const SampleParams& params) {
  std::vector<float> kept = logits;
  std::sort(kept.begin(), kept.end(), std::greater());
  const auto scaled = [&](float logit) { return (double{logit} - kept[0]) / params.temperature; };
  while (params.top_k > 0 && params.top_k < std::ssize(kept) &&
         kept.back() < kept[params.top_k - 1]) {
    kept.pop_back();
  }
  double total = 0;
  for (const float logit : kept) total += std::exp(scaled(logit));
  size_t last = 0;
  for (double mass = 1; last + 1 < kept.size() && mass < params.top_p * total;) {
    mass += std::exp(scaled(kept[++last]));
  }
  Token winner = kNoToken;
  double best = -INFINITY;
  for (Token token = 0; token < std::ssize(logits); ++token) {
    const double logit = scaled(logits[token]);
    if (logits[token] < kept[last] || std::exp(logit) < params.min_p) continue;
    const double score = logit - std::log(-std::log(double{uniform_noise(params.key, token)}));
    if (score > best) winner = token;
    best = std::max(best, score);
  }
  return winner;
}

TEST(SampleParams, GivesTheTokenThatTheDefinitionGives) {
  std::mt19937 random(3);
  const auto one_of = [&]<typename T>(std::initializer_list<T> all) {
    return all.begin()[random() % all.size()];
  };
  for (int trial = 0; trial < 1500; ++trial) {
    std::vector<float> logits(one_of({1, 2, 63, 64, 65, 200, 700}));
    const unsigned levels = one_of({7U, 100'000U});  // few make ties
    const float spread = one_of({1.0F, 8.0F, 60.0F});
    const unsigned masked_in_ten = one_of({0U, 9U});
    for (float& logit : logits) {
      logit = spread * static_cast<float>(random() % levels) / static_cast<float>(levels);
      if (random() % 10 < masked_in_ten && &logit != &logits.back()) logit = -INFINITY;
    }
    const SampleParams params = {one_of({0.3F, 1.0F, 2.0F}), one_of({0, 0, 1, 5, 100}),
                                 one_of({0.0F, 0.13F, 0.61F, 0.97F, 1.0F}),
                                 one_of({0.0F, 0.0F, 0.2F}), random()};
    ASSERT_EQ(sample_token(logits, params), sample_slowly(logits, params)) << trial;
  }
}

}  // namespace
}  // namespace hf2q
