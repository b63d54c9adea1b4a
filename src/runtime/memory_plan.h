// Fits a model's state and scratch into what its devices have free.
#pragma once

#include <optional>

#include "engine/speculation/drafter.h"
#include "state/capacity.h"

namespace hf2q {

// A context that holds a coding agent's instructions, its tools and some work.
constexpr int kAgentContext = 32768;

// The most that a command could use.
struct Demand {
  Workload workload;
  int min_context = 0;                   // the context may be lowered this far to fit
  std::optional<uint64_t> state_budget;  // if absent, it follows from the memory
  std::optional<uint64_t> state_share;   // and then is at most this, or an agent's context
  bool encodes = false;  // it is for an EncoderRunner, which has no use for spare state
  const DrafterSpec* drafter = nullptr;  // if one runs beside the graph
};

// What of a back end's free memory may be taken.
struct Allowance {
  uint64_t bytes = 0;
  double spare_share = 1;  // of what is left once one sequence fits
};

// A device that runs one part of a graph.
struct Seat {
  std::shared_ptr<Backend> backend;
  Allowance allowance;
};

// The memory that the graph takes on each seat. Any drafter is on the last.
std::vector<uint64_t> memory_needed(const Graph& graph, std::span<const Seat> seats,
                                    const Demand& demand, const Limits& limits);

// The limits for one sequence of `context` tokens, and nothing to spare.
Limits min_limits(const Graph& graph, const Demand& demand, int context);

// Nothing if one sequence does not fit, even with the least context.
std::optional<Limits> plan_memory(const Graph& graph, std::span<const Seat> seats,
                                  const Demand& demand);

}  // namespace hf2q
