// Top-p needs no threshold. The winner among more tokens than the nucleus holds is also the winner
// within it, if it belongs to it, and one sum tells whether it does. If not, it leaves the running
// with every token that is no likelier, and the rest compete again under the same noise.
//
// Loops over a block have no branches, and add in a fixed order, so that they become vector code.
#include "graph/sampling.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <vector>

namespace hf2q {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr int kBlock = 64;

// Gumbel noise from `uniform_noise` lies between -2.82 and 16.64, so a token this far below the
// best can never win. Together, a million such tokens hold under 1e-6 of the probability.
constexpr float kReach = 28;

// Calls `visit` for each token whose logit passes, until it returns false. Few pass, so whole
// blocks are first tested with no branch, in a loop that compiles to vector code.
template <typename Test, typename Visit>
void for_each_passing(std::span<const float> logits, Test passes, Visit visit) {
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

// Gives a logit over the temperature, and less the best one's.
struct Scaling {
  float peak;
  float temperature;

  float operator()(float logit) const { return (logit - peak) / temperature; }
};

// The lowest scaled logit that is within reach and passes top-k. The bar rises as better ones turn
// up, so that most of a vocabulary is only glanced at.
float top_k_bar(std::span<const float> logits, Scaling scaled, size_t count) {
  float bar = -kReach;
  if (count == 0 || count >= logits.size()) return bar;
  std::vector<float> kept;
  const auto raise_bar = [&] {
    const auto last = kept.begin() + static_cast<ptrdiff_t>(count - 1);
    std::nth_element(kept.begin(), last, kept.end(), std::greater());
    bar = *last;
    kept.resize(count);
  };
  const auto clears_bar = [&](float logit) { return scaled(logit) > bar; };
  for_each_passing(logits, clears_bar, [&](Token token) {
    kept.push_back(scaled(logits[token]));
    if (kept.size() == 2 * count) raise_bar();
    return true;
  });
  if (kept.size() >= count) raise_bar();
  return bar;
}

// e^x for x from -kReach to 0, to within a few units of its last place.
float exponential(float x) {
  constexpr float kRounder = 0x1.8p23F;  // leaves the nearest integer in the low bits of a sum
  const float rounded = x * 1.44269504F + kRounder;
  const float twos = rounded - kRounder;
  const float r = x - twos * 0x1.63p-1F + twos * 2.12194440e-4F;  // ln 2, in two parts
  const float tail = 1 / 24.0F + r * (1 / 120.0F + r * (1 / 720.0F));
  const float series = 1 + r * (1 + r * (1 / 2.0F + r * (1 / 6.0F + r * tail)));
  return series * std::bit_cast<float>((std::bit_cast<uint32_t>(rounded) + 127) << 23);
}

// Consecutive tokens, of which some may clear the bar.
struct Block {
  float logits[kBlock];  // scaled
  float masses[kBlock];  // the best token's is 1, and those under the bar have none
  Token first;
};

void gather_blocks(std::span<const float> logits, Scaling scaled, float bar,
                   std::vector<Block>& blocks) {
  // Just low enough that rounding cannot matter. It spares most blocks the division.
  const auto raw_bar = static_cast<float>(scaled.peak + 1.001 * bar * scaled.temperature);
  blocks.clear();
  for (size_t first = 0; first < logits.size(); first += kBlock) {
    const float* raw = &logits[first];
    float padded[kBlock];
    if (const size_t left = logits.size() - first; left < kBlock) {
      std::fill(std::copy_n(raw, left, padded), std::end(padded), -kInfinity);
      raw = padded;
    }
    int passing = 0;
    for (int i = 0; i < kBlock; ++i) passing += raw[i] >= raw_bar ? 1 : 0;
    if (passing == 0) continue;
    Block block;
    block.first = static_cast<Token>(first);
    for (int i = 0; i < kBlock; ++i) {
      block.logits[i] = scaled(raw[i]);
      const float mass = exponential(std::max(block.logits[i], bar));
      block.masses[i] = block.logits[i] >= bar ? mass : 0;
    }
    blocks.push_back(block);
  }
}

double mass_above(const std::vector<Block>& blocks, float logit) {
  constexpr int kLanes = 8;
  double sums[kLanes] = {};
  for (const Block& block : blocks) {
    float masses[kBlock];
    for (int i = 0; i < kBlock; ++i) {
      const float mass = block.masses[i];
      masses[i] = block.logits[i] > logit ? mass : 0;
    }
    for (int i = 0; i < kLanes; ++i) {
      float sum = 0;
#pragma GCC unroll 8
      for (int j = 0; j < kBlock; j += kLanes) sum += masses[i + j];
      sums[i] += sum;
    }
  }
  return std::accumulate(std::begin(sums), std::end(sums), 0.0);
}

float gumbel(float uniform) { return -std::log(-std::log(uniform)); }

struct Entrant {
  Token token;
  float logit;  // scaled
  float score;
};

// Who beats `leader`, if any does, of the tokens whose scaled logit is at least `lowest`.
Entrant contest(const std::vector<Block>& blocks, uint64_t key, float lowest, Entrant leader) {
  // Noise u wins only if 1 - u < -log(u) <= mass / e^score, which spares nearly all the logarithms.
  const auto chance_against = [](float score) { return 1.001F * std::exp(-score); };
  constexpr float kMinChance = 0x1p-24F;
  float chance_per_mass = chance_against(leader.score);
  for (const Block& block : blocks) {
    int hopeful = 0;
    for (int i = 0; i < kBlock; ++i) {
      const float chance = block.masses[i] * chance_per_mass;
      hopeful += (block.logits[i] >= lowest ? chance : 0) >= kMinChance ? 1 : 0;
    }
    if (hopeful == 0) continue;
    for (int i = 0; i < kBlock; ++i) {
      const Token token = block.first + i;
      const float uniform = uniform_noise(key, token);
      if (1 - uniform > block.masses[i] * chance_per_mass || block.logits[i] < lowest) continue;
      const float score = block.logits[i] + gumbel(uniform);
      if (score < leader.score || (score == leader.score && token > leader.token)) continue;
      leader = {token, block.logits[i], score};
      chance_per_mass = chance_against(score);
    }
  }
  return leader;
}

}  // namespace

Token sample_token(std::span<const float> logits, const SampleParams& params) {
  const Token best = likeliest(logits);
  if (best == kNoToken || params.temperature == 0) return best;

  const Scaling scaled = {logits[best], params.temperature};
  const float bar = top_k_bar(logits, scaled, std::max(params.top_k, 0));
  float lowest = params.min_p > 0 ? std::log(params.min_p) : -kReach;
  // What min-p cuts still counts towards top-p.
  thread_local std::vector<Block> blocks;
  gather_blocks(logits, scaled, params.top_p < 1 ? bar : std::max(bar, lowest), blocks);

  const Entrant favourite = {best, 0, gumbel(uniform_noise(params.key, best))};
  const double nucleus = params.top_p < 1 ? params.top_p * mass_above(blocks, -kInfinity) : 0;
  while (true) {
    const Entrant winner = contest(blocks, params.key, lowest, favourite);
    if (params.top_p >= 1 || winner.logit == 0 || mass_above(blocks, winner.logit) < nucleus) {
      return winner.token;
    }
    lowest = std::nextafter(winner.logit, kInfinity);
  }
}

}  // namespace hf2q
