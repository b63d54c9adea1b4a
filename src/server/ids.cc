#include "server/ids.h"

#include <fmt/format.h>

#include <ctime>
#include <random>

namespace hf2q::server {

std::string make_id(std::string_view prefix) {
  std::random_device random;
  return fmt::format("{}{:08x}{:08x}{:08x}", prefix, random(), random(), random());
}

int64_t unix_time() { return std::time(nullptr); }

}  // namespace hf2q::server
