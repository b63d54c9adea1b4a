#include "runtime/memory_plan.h"

#include <algorithm>
#include <bit>

#include "backends/split/micro_batches.h"
#include "graph/partition.h"
#include "loader/compiled_model.h"

namespace hf2q {
namespace {

// Scoring a prompt wants an output for every token.
constexpr int kMinOutputs = 64;

// A step has a row for every decode, and as many again for prompts. Drafts take what those leave,
// and the same goes for outputs, so that a prompt is cut into the same chunks with drafts as
// without.
Workload workload_at(const Demand& demand, int context) {
  Workload workload = demand.workload;
  workload.context = context;
  workload.step_rows = std::max(workload.step_rows, 2 * workload.sequences);
  return workload;
}

// What the seats may spend on more state. Nothing if one of them lacks room as it is.
std::optional<uint64_t> spare_bytes(const Graph& graph, std::span<const Seat> seats,
                                    const Demand& demand, const Limits& limits) {
  const std::vector<uint64_t> needed = memory_needed(graph, seats, demand, limits);
  uint64_t spare = 0;
  for (size_t i = 0; i < seats.size(); ++i) {
    const auto& [allowed, share] = seats[i].allowance;
    if (needed[i] > allowed) return std::nullopt;
    spare += static_cast<uint64_t>(static_cast<double>(allowed - needed[i]) * share);
  }
  return spare;
}

std::optional<Limits> plan_for_context(const Graph& graph, std::span<const Seat> seats,
                                       const Demand& demand, int context) {
  Limits limits = min_limits(graph, demand, context);
  const std::optional<uint64_t> room = spare_bytes(graph, seats, demand, limits);
  if (!room) return std::nullopt;
  if (demand.encodes) return limits;
  const StateLayout& layout = graph.state;
  const uint64_t min_state = layout.bytes(limits.state);
  const auto fits_with = [&](uint64_t budget) {
    const auto capacity = divide_budget(layout, workload_at(demand, context), budget);
    if (capacity) limits.state = *capacity;
    return capacity && spare_bytes(graph, seats, demand, limits);
  };
  if (demand.state_budget) {
    return fits_with(*demand.state_budget) ? std::optional(limits) : std::nullopt;
  }
  // A back end may need more than the layout says, as when it holds rows in a wider type. And one
  // seat may fill up before the others.
  const uint64_t share = demand.state_share.value_or(UINT64_MAX);
  if (min_state > share && context > std::max(kAgentContext, demand.min_context))
    return std::nullopt;
  uint64_t spare = std::min(*room, share - std::min(share, min_state));
  while (!fits_with(min_state + spare)) {
    if (spare == 0) return min_limits(graph, demand, context);
    spare = spare / 4 * 3;
  }
  return limits;
}

}  // namespace

std::vector<uint64_t> memory_needed(const Graph& graph, std::span<const Seat> seats,
                                    const Demand& demand, const Limits& limits) {
  const Limits stage_limits = MicroBatcher(graph, limits).stage_limits();
  std::vector<uint64_t> needed;
  for (const Graph& part : partition(graph)) {
    needed.push_back(seats[needed.size()].backend->memory_needed(part, stage_limits));
  }
  if (demand.drafter != nullptr) {
    needed.back() += demand.drafter->memory_needed(*seats.back().backend, limits);
  }
  return needed;
}

Limits min_limits(const Graph& graph, const Demand& demand, int context) {
  const Workload workload = workload_at(demand, context);
  if (demand.encodes) return encoder_limits(graph, workload, workload.sequences);
  const int outputs = std::max(kMinOutputs, workload.sequences);
  return {.rows = workload.step_rows,
          .chunks = workload.sequences,
          .outputs = std::min(outputs, workload.step_rows),
          .context = context,
          .state = min_capacity(graph.state, workload)};
}

std::optional<Limits> plan_memory(const Graph& graph, std::span<const Seat> seats,
                                  const Demand& demand) {
  for (int context = demand.workload.context;;) {
    if (auto limits = plan_for_context(graph, seats, demand, context)) return limits;
    if (context <= demand.min_context) return std::nullopt;
    const auto lower = static_cast<int>(std::bit_floor(static_cast<unsigned>(context - 1)));
    context = std::max(lower, demand.min_context);
  }
}

}  // namespace hf2q
