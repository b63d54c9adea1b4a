// Rotary position embedding, and the ways of stretching it over a longer context.
#pragma once

#include <optional>
#include <vector>

#include "graph/builder.h"

namespace hf2q {

// Pairs that turn more than `beta_fast` times within the original context keep their frequency,
// those that turn fewer than `beta_slow` times are stretched in full, and those between in part.
struct Yarn {
  int original_context = 0;
  double beta_fast = 32;
  double beta_slow = 1;
  bool truncate = true;  // the pairs between begin and end at whole numbers
};

// What YaRN multiplies queries and keys by, unless a model says otherwise.
double yarn_magnitude(double stretch, double strength = 1);

struct RotaryConfig {
  int channels = 0;  // how many of a head's channels turn
  double base = 10000;
  double stretch = 1;  // divides every frequency, unless YaRN shares it out
  std::optional<Yarn> yarn;
  double magnitude = 1;
  Vector divisors;  // a further one for each pair
  Pairing pairing = Pairing::kHalves;
  bool turns_last_channels = false;
  std::vector<int> axes;  // for each pair, the axis of its position; empty if all are 0
};

// The frequency of a pair before any stretching, in radians per token.
double base_frequency(double base, int pair, int channels);

// Copies share their frequencies, so a back end can work out each angle once for all layers.
class Rotary {
 public:
  explicit Rotary(const RotaryConfig& config);

  Value operator()(Value x, int head_dim, int position_offset = 0) const;

  // The rotation that undoes this one's turn.
  Rotary reversed() const;

  Rotary with_temperature(Temperature temperature) const;

  int channels() const { return 2 * frequencies_.size(); }
  Pairing pairing() const { return pairing_; }

 private:
  Vector frequencies_;
  Vector axes_;
  float magnitude_;
  Pairing pairing_;
  bool turns_last_channels_;
  Temperature temperature_;
};

}  // namespace hf2q
