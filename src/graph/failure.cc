#include "graph/failure.h"

namespace hf2q {

void check_routing(std::span<const uint32_t> statuses, std::span<const int> layers) {
  for (size_t i = 0; i < statuses.size(); ++i) {
    if (statuses[i] == 0) continue;
    throw RoutingFailure("layer {}, op route: {}", layers[i],
                         (statuses[i] & kExpertOutOfRange) != 0
                             ? "the hash table names an expert that is out of range"
                             : "an expert's score is not finite");
  }
}

}  // namespace hf2q
