#include "runtime/offload_plan.h"

#include <algorithm>

#include "base/system.h"
#include "graph/partition.h"

namespace hf2q {
namespace {

using Kind = OffloadUnit::Kind;

// A cache misses far less if it holds most of many layers' experts than if it holds few of some.
// But each layer costs a trip to the host. So this many times the layers that must go are cached.
constexpr size_t kCacheSpread = 4;

// Where there may be several sequences or snapshots, the cache leaves them this part of the room.
constexpr uint64_t kStateDivisor = 10;

// The matrices of one part of a model.
class SeatPlanner {
 public:
  SeatPlanner(ModelFile& model, std::span<const Seat> seats, size_t seat, const Demand& demand,
              const Limits& limits)
      : model_(model),
        graph_(model.graph),
        seats_(seats),
        seat_(seat),
        demand_(demand),
        limits_(limits) {}

  bool plan(const OffloadPolicy& policy) {
    if (spare_with(0)) return true;
    if (!seats_[seat_].backend->device().is_gpu()) return false;
    list_units(policy.costliest);
    if (!spare_with(units_.size())) return false;
    size_t count = units_.size();
    for (size_t too_few = 0; count - too_few > 1;) {
      const size_t middle = (too_few + count) / 2;
      (spare_with(middle) ? count : too_few) = middle;
    }
    spend_spare(count, policy);
    return true;
  }

 private:
  // An embedding that is also the head would free nothing.
  void list_units(Kind costliest) {
    const std::vector<OffloadUnit> all = offload_units(graph_);
    const auto is_tied = [&](const OffloadUnit& unit) {
      return unit.kind == Kind::kEmbedding && all.back().kind == Kind::kHead &&
             all.back().tensors == unit.tensors;
    };
    for (const OffloadUnit& unit : all) {
      const size_t part = part_of(graph_, unit.kind == Kind::kHead ? kUnbounded : unit.layer);
      if (part == seat_ && unit.kind <= costliest && !is_tied(unit)) units_.push_back(unit);
    }
  }

  // Leaves the model with the first `count` units on the host. Nothing if it then does not fit.
  std::optional<uint64_t> spare_with(size_t count) {
    model_.graph = graph_;
    for (const OffloadUnit& unit : std::span(units_).first(count)) offload(model_.graph, unit);
    const uint64_t needed = memory_needed(model_.graph, seats_, demand_, limits_)[seat_];
    const uint64_t allowed = seats_[seat_].allowance.bytes;
    return needed <= allowed ? std::optional(allowed - needed) : std::nullopt;
  }

  // Unified memory has no use for a second copy. If it cannot hold the file, the page cache is the
  // expert cache, and the GPU must leave it room.
  void spend_spare(size_t count, const OffloadPolicy& policy) {
    const auto first =
        std::ranges::find(units_, Kind::kExperts, &OffloadUnit::kind) - units_.begin();
    const size_t layers = std::ranges::count(units_, Kind::kExperts, &OffloadUnit::kind);
    const size_t gone = std::min(count - std::min<size_t>(count, first), layers);
    const bool is_discrete = seats_[seat_].backend->device().memory == MemoryKind::kDiscrete;
    const bool caches = gone > 0 && is_discrete && policy.caches_experts;
    size_t wanted = caches ? std::min(layers, kCacheSpread * gone) : gone;
    if (gone > 0 && !is_discrete && model_.tensor_bytes() > available_memory()) wanted = layers;
    uint64_t spare = spare_with(count + wanted - gone).value_or(0);
    if (demand_.workload.sequences + demand_.workload.snapshots > 1 && !demand_.state_budget) {
      spare -= spare / kStateDivisor;
    }
    if (caches) model_.graph.parts[seat_].expert_cache_bytes = spare;
  }

  ModelFile& model_;
  const Graph graph_;
  std::span<const Seat> seats_;
  size_t seat_;
  const Demand& demand_;
  const Limits& limits_;
  std::vector<OffloadUnit> units_;
};

}  // namespace

bool offload_to_fit(ModelFile& model, std::span<const Seat> seats, const Demand& demand,
                    const Limits& limits, const OffloadPolicy& policy) {
  for (size_t seat = 0; seat < seats.size(); ++seat) {
    if (!SeatPlanner(model, seats, seat, demand, limits).plan(policy)) return false;
  }
  return true;
}

}  // namespace hf2q
