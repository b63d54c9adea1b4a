// The two ways in which a step can fail.
#pragma once

#include <cstdint>
#include <span>

#include "base/error.h"

namespace hf2q {

// A router left a bad status. The step's results are void, but the state is sound.
class RoutingFailure : public Error {
 public:
  using Error::Error;
};

// The device failed. Nothing on it can be trusted any more.
class DeviceFailure : public Error {
 public:
  using Error::Error;
};

// Each Route op has a status word, cleared before a step. These are its bits.
constexpr uint32_t kExpertOutOfRange = 1;
constexpr uint32_t kNonFiniteScore = 2;

// Throws a RoutingFailure for the first word that is not clean. Word i belongs to layers[i].
void check_routing(std::span<const uint32_t> statuses, std::span<const int> layers);

}  // namespace hf2q
