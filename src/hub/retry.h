// When a request to the Hub is worth repeating, and how long to wait first.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

#include "hub/http.h"

namespace hf2q::hub {

struct Patience {
  int attempts;                       // in a row, with no byte gained
  std::chrono::seconds longest_wait;  // that a server may ask for
};

// The pauses add up to 102 seconds. The Hub's rate limits last up to five minutes.
constexpr Patience kPatient = {16, std::chrono::minutes(10)};

// For where there is something else to do, such as using the cache. The pauses add up to 1.4 s.
constexpr Patience kBrief = {4, std::chrono::seconds(30)};

std::optional<uint64_t> parse_count(std::string_view text);

// Whether the status says that the server is busy or down.
bool is_transient(const Reply& reply);

// From `Retry-After`, in either of its forms, or for a 429 from `RateLimit`.
std::optional<uint64_t> seconds_to_wait(const Reply& reply);

// The pause after failure number `attempt`, counted from 1, or nothing if it is time to give up.
// It grows with each attempt, and is never less than the server asked for.
std::optional<std::chrono::milliseconds> retry_pause(Patience patience, int attempt,
                                                     uint64_t asked_seconds);

}  // namespace hf2q::hub
