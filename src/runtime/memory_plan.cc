#include "runtime/memory_plan.h"

#include <algorithm>
#include <bit>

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

std::optional<Limits> plan_for_context(const Graph& graph, const Backend& backend,
                                       const Demand& demand, const Allowance& allowance,
                                       int context) {
  Limits limits = min_limits(graph, demand, context);
  const uint64_t needed = memory_needed(graph, backend, demand, limits);
  if (needed > allowance.bytes) return std::nullopt;
  if (demand.encodes) return limits;
  const StateLayout layout = planned_layout(graph, demand);
  const uint64_t min_state = layout.bytes(limits.state);
  const auto fits_with = [&](uint64_t budget) {
    const auto capacity = divide_budget(layout, workload_at(demand, context), budget);
    if (capacity) limits.state = *capacity;
    return capacity && memory_needed(graph, backend, demand, limits) <= allowance.bytes;
  };
  if (demand.state_budget) {
    return fits_with(*demand.state_budget) ? std::optional(limits) : std::nullopt;
  }
  // A back end may need more than the layout says, as when it holds rows in a wider type.
  auto spare = static_cast<uint64_t>((allowance.bytes - needed) * allowance.spare_share);
  while (!fits_with(min_state + spare)) {
    if (spare == 0) return min_limits(graph, demand, context);
    spare = spare / 4 * 3;
  }
  return limits;
}

}  // namespace

StateLayout planned_layout(const Graph& graph, const Demand& demand) {
  return demand.drafter != nullptr ? demand.drafter->needs().added_to(graph.state) : graph.state;
}

uint64_t memory_needed(const Graph& graph, const Backend& backend, const Demand& demand,
                       const Limits& limits) {
  const uint64_t own = backend.memory_needed(graph, limits);
  return own + (demand.drafter != nullptr ? demand.drafter->memory_needed(backend, limits) : 0);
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

std::optional<Limits> plan_memory(const Graph& graph, const Backend& backend, const Demand& demand,
                                  const Allowance& allowance) {
  for (int context = demand.workload.context;;) {
    if (auto limits = plan_for_context(graph, backend, demand, allowance, context)) return limits;
    if (context <= demand.min_context) return std::nullopt;
    const auto lower = static_cast<int>(std::bit_floor(static_cast<unsigned>(context - 1)));
    context = std::max(lower, demand.min_context);
  }
}

}  // namespace hf2q
