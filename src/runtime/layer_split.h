// Shares a model's layers among several devices.
#pragma once

#include "runtime/memory_plan.h"

namespace hf2q {

// Gives the graph a part for each seat. Their weights start in proportion to the `shares`, and
// layers then move off any seat on which they do not fit with these limits, for as long as that
// helps. False if the graph cannot be cut into that many parts.
bool split_layers(Graph& graph, std::span<const Seat> seats, std::span<const double> shares,
                  const Demand& demand, const Limits& limits);

}  // namespace hf2q
