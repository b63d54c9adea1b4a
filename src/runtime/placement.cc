#include "runtime/placement.h"

#include <algorithm>

#include "base/option.h"
#include "base/strings.h"
#include "graph/kv_compression.h"
#include "runtime/layer_split.h"
#include "runtime/offload_plan.h"

namespace hf2q {
namespace {

using Kind = OffloadUnit::Kind;

// A long step would hold up the screen of a Mac or a laptop.
constexpr int kShortStep = 512;
constexpr int kLargeGpuStep = 2048;

// Each step carries all the experts over the bus, so it should serve many tokens.
constexpr int kStreamedExpertStep = 4096;

// An agent's next turn starts from one of these, even when memory is short.
constexpr int kMinSnapshots = 4;

int usual_step(std::span<const Seat> seats) {
  const bool is_large = std::ranges::all_of(seats, [](const Seat& seat) {
    const DeviceInfo device = seat.backend->device();
    return device.memory == MemoryKind::kDiscrete || device.id.kind == DeviceKind::kCuda;
  });
  return is_large ? kLargeGpuStep : kShortStep;
}

// What offloading must leave room for.
Limits reserved_limits(const Graph& graph, const Demand& demand) {
  Limits limits = min_limits(graph, demand, demand.min_context);
  if (demand.encodes) return limits;
  Workload workload = demand.workload;
  workload.context = limits.context;
  workload.step_rows = limits.rows;
  if (demand.state_budget) {
    limits.state =
        divide_budget(graph.state, workload, *demand.state_budget).value_or(limits.state);
    return limits;
  }
  workload.sequences = 1;
  workload.snapshots = std::min(workload.snapshots, kMinSnapshots);
  workload.tentative = std::min(workload.tentative, workload.snapshots);
  limits.state = packed_capacity(graph.state, workload);
  return limits;
}

}  // namespace

struct Placer::Remedy {
  Kind costliest = Kind::kEmbedding;
  int step_tokens = kShortStep;
  bool compresses_cache = false;  // to 8 bits, unless the options say how many
  bool streams = true;
};

Placer::Placer(ModelFile& model, const RuntimeOptions& options, const Demand& demand)
    : model_(model), options_(options), graph_(model.graph), asked_(demand) {}

void Placer::begin(int step_tokens, int min_context) {
  model_.graph = graph_;
  kv_bits_ = options_.kv_bits.value_or(16);
  demand_ = asked_;
  Workload& workload = demand_.workload;
  workload.step_rows = std::max(workload.step_rows, options_.step_tokens.value_or(step_tokens));
  demand_.min_context =
      options_.context ? workload.context : std::min(workload.context, min_context);
}

// False if the cache stays as it is.
bool Placer::compress_cache() {
  if (options_.kv_bits || demand_.encodes) return false;
  Graph graph = model_.graph;
  try {
    compress_kv(graph, 8);
  } catch (const InputError&) {
    return false;  // its heads are not whole blocks
  }
  model_.graph = std::move(graph);
  kv_bits_ = 8;
  return true;
}

// The embedding goes to the host, since it may also be the head, which is on another device.
bool Placer::split(std::span<const Seat> seats, std::vector<double> shares, const Limits& limits) {
  if (seats.size() == 1) return true;
  for (const OffloadUnit& unit : offload_units(model_.graph)) {
    if (unit.kind == Kind::kEmbedding) offload(model_.graph, unit);
  }
  const bool has_cpu =
      std::ranges::any_of(seats, [](const Seat& seat) { return !seat.backend->device().is_gpu(); });
  for (const Seat& seat : seats.subspan(shares.size())) {
    shares.push_back(has_cpu ? 1 : static_cast<double>(seat.allowance.bytes) + 1);
  }
  return split_layers(model_.graph, seats, shares, demand_, limits);
}

std::optional<Limits> Placer::fit_whole(std::span<const Seat> seats, int min_context,
                                        std::vector<double> shares) {
  const bool offloads = options_.cpu_experts && seats.back().backend->device().is_gpu();
  for (const bool streams : {true, false}) {
    if (streams && !offloads) continue;
    begin(usual_step(seats), min_context);
    if (offloads) offload_experts(model_.graph, *options_.cpu_experts);
    if (!split(seats, shares, min_limits(model_.graph, demand_, demand_.min_context))) break;
    for (Part& part : model_.graph.parts) part.streams_weights = streams;
    if (auto limits = plan_memory(model_.graph, seats, demand_)) return limits;
  }
  return std::nullopt;
}

std::optional<Limits> Placer::fit_with_offload(std::span<const Seat> seats, int min_context) {
  // Experts are read a few at a time, so even a short step and an 8-bit cache cost less than they
  // do. Dense matrices are read whole for every token, so all else gives way before they go.
  const Remedy remedies[] = {
      {.step_tokens = usual_step(seats), .streams = false},
      {.streams = false},
      {.compresses_cache = true, .streams = false},
      {.costliest = Kind::kExperts, .step_tokens = kStreamedExpertStep},
      {.costliest = Kind::kExperts, .step_tokens = kLargeGpuStep, .compresses_cache = true},
      {.costliest = Kind::kExperts, .compresses_cache = true, .streams = false},
      {.costliest = Kind::kHead, .compresses_cache = true},
      {.costliest = Kind::kHead, .compresses_cache = true, .streams = false}};
  for (const Remedy& remedy : remedies) {
    if (auto limits = fit_with(remedy, seats, min_context)) return limits;
  }
  return std::nullopt;
}

std::optional<Limits> Placer::fit_with(const Remedy& remedy, std::span<const Seat> seats,
                                       int context) {
  begin(remedy.step_tokens, context);
  if (remedy.compresses_cache && compress_cache() &&
      !supports(*seats.back().backend, model_.graph)) {
    begin(remedy.step_tokens, context);
  }
  const Limits reserved = reserved_limits(model_.graph, demand_);
  if (!split(seats, {}, reserved)) return std::nullopt;
  for (Part& part : model_.graph.parts) part.streams_weights = remedy.streams;
  const OffloadPolicy policy = {remedy.costliest, options_.expert_cache};
  if (!offload_to_fit(model_, seats, demand_, reserved, policy)) return std::nullopt;
  return plan_memory(model_.graph, seats, demand_);
}

std::string Placer::shortfall(std::span<const Seat> seats) const {
  if (model_.graph.parts.size() < seats.size()) {
    return fmt::format("the model's layers cannot be shared among {} devices", seats.size());
  }
  const Limits limits = min_limits(model_.graph, demand_, demand_.min_context);
  const uint64_t state = model_.graph.state.bytes(limits.state);
  const std::vector<uint64_t> all = memory_needed(model_.graph, seats, demand_, limits);
  size_t seat = 0;
  while (seat + 1 < seats.size() && all[seat] <= seats[seat].allowance.bytes) ++seat;
  const uint64_t needed = all[seat];
  const uint64_t free = seats[seat].allowance.bytes;
  const Backend& backend = *seats[seat].backend;
  if (demand_.state_budget && *demand_.state_budget < state) {
    return fmt::format("{} leaves {} for state, but {} tokens need {}", Option::kKvCacheBudget,
                       format_bytes(*demand_.state_budget), limits.context, format_bytes(state));
  }
  if (needed <= free) {
    return fmt::format("{} does not fit on {}, which has {} for state", Option::kKvCacheBudget,
                       backend.description(), format_bytes(free - needed + state));
  }
  std::vector<std::string> remedies = {"a smaller quantization"};
  if (model_.projector) remedies.emplace_back("fewer " + option_name(Option::kImageTokens));
  if (options_.context) remedies.emplace_back("a smaller " + option_name(Option::kContext));
  if (backend.device().is_gpu() && options_.cpu_experts) {
    remedies.emplace_back("leaving out " + option_name(Option::kCpuExperts));
  }
  if (backend.device().is_gpu() && !options_.devices.empty()) {
    remedies.emplace_back(option_name(Option::kDevice) + " auto");
  }
  if (backend.device().id.kind == DeviceKind::kMetal) {
    remedies.emplace_back("letting the GPU have more with `sudo sysctl iogpu.wired_limit_mb=N`");
  }
  return fmt::format(
      "the model does not fit on {}: with {} of weights and {} of state for {} tokens, it needs "
      "{} there, and {} are free; try {}",
      backend.description(), format_bytes(model_.tensor_bytes()), format_bytes(state),
      limits.context, format_bytes(needed), format_bytes(free), join(remedies, ", or "));
}

}  // namespace hf2q
