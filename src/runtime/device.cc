#include "runtime/device.h"

#include <algorithm>

#include "backends/split/split_backend.h"
#include "base/log.h"
#include "base/option.h"
#include "base/strings.h"
#include "base/system.h"
#include "graph/kv_compression.h"
#include "graph/offload.h"
#include "graph/partition.h"
#include "loader/projector_file.h"
#include "runtime/placement.h"

namespace hf2q {
namespace {

// Unless the options set the context, it may be lowered this far to fit at all.
constexpr int kMinContext = 256;

// The driver and its libraries allocate more as they run.
constexpr uint64_t kGpuMargin = uint64_t{768} << 20;

// On unified memory, the buffers that the host shares count too.
constexpr uint64_t kUnifiedMargin = uint64_t{256} << 20;

// A discrete GPU is ours alone. The host's memory has other users, and it caches the weights, of
// which a sparse model on the CPU can do without some.
Allowance allowance(const Backend& backend, uint64_t weight_bytes, const RuntimeOptions& options) {
  uint64_t free = backend.free_memory();
  if (backend.device().is_gpu()) free = std::min(free, options.gpu_memory.value_or(free));
  switch (backend.device().memory) {
    case MemoryKind::kDiscrete:
      return {.bytes = free - std::min(free, kGpuMargin), .spare_share = 0.9};
    case MemoryKind::kUnified:
      // Weights that the memory cannot hold are read through the page cache, which needs room.
      if (const uint64_t host = available_memory(); weight_bytes > host)
        free = std::min(free, host / 2);
      return {.bytes = free - std::min(free, kUnifiedMargin), .spare_share = 0.25};
    case MemoryKind::kHost: break;
  }
  return {.bytes = free - std::min(free / 2, weight_bytes), .spare_share = 0.25};
}

std::optional<uint64_t> state_budget(const RuntimeOptions& options, double share) {
  if (!options.kv_cache_budget) return std::nullopt;
  return static_cast<uint64_t>(static_cast<double>(*options.kv_cache_budget) * share);
}

void check_embedding_options(const ModelFacts& facts, const RuntimeOptions& options) {
  const std::pair<bool, Option> for_generators[] = {
      {options.kv_bits.value_or(16) != 16, Option::kKvBits},
      {options.kv_cache_budget.has_value(), Option::kKvCacheBudget},
      {options.kv_host_budget.has_value(), Option::kKvHostBudget},
      {!options.kv_persist.empty(), Option::kKvPersist},
      {!options.chat_template_file.empty(), Option::kChatTemplateFile},
      {options.drafter.has_value(), Option::kDrafter},
      {!options.draft_model.empty(), Option::kDraftModel}};
  for (const auto& [is_given, name] : for_generators) {
    if (is_given) throw UsageError("{} is for models that generate, and this one does not", name);
  }
  if (!facts.embedding.bidirectional) return;
  const int context = options.context.value_or(facts.context);
  if (context > facts.embedding.positions) {
    throw UsageError("{} can be at most {} for this model", Option::kContext,
                     facts.embedding.positions);
  }
  if (options.step_tokens.value_or(context) < context) {
    throw UsageError("{} must be at least {}, since an input cannot be split", Option::kStepTokens,
                     context);
  }
}

Demand demand_of(const ModelFile& model, const RuntimeOptions& options, Workload workload,
                 const DrafterSpec* drafter, double share) {
  workload.context = options.context.value_or(model.facts.context);
  workload.step_rows = model.facts.embedding.bidirectional ? workload.context : 0;
  if (model.projector && model.projector->projector.use.bidirectional) {
    workload.step_rows = model.projector->projector.layout.max_tokens() + workload.sequences;
  }
  return {.workload = workload,
          .state_budget = state_budget(options, share),
          .state_share = options.kv_cache_share,
          .encodes = model.facts.task != ModelTask::kGenerate,
          .drafter = options.drafter || !options.draft_model.empty() ? drafter : nullptr};
}

// Gives the graph as it was, if it had a drafter.
std::optional<Graph> set_drafter_aside(ModelFile& model) {
  if (!model.graph.drafter) return std::nullopt;
  return std::exchange(model.graph, without_drafter(model.graph));
}

class DeviceChooser {
 public:
  DeviceChooser(ModelFile& model, const RuntimeOptions& options, const Workload& workload,
                const DrafterSpec* drafter)
      : model_(model),
        options_(options),
        drafter_(drafter),
        share_(drafter ? 1 - drafter->own_state_share() : 1),
        demand_(demand_of(model, options, workload, drafter, share_)),
        with_drafter_(demand_.drafter == nullptr ? set_drafter_aside(model) : std::nullopt),
        placer_(model, options, demand_) {}

  DeviceChoice choose() {
    if (options_.devices.empty()) {
      place_on_best();
    } else {
      place_on_named();
    }
    DeviceChoice choice = {.backend = backend(), .kv_bits = placer_.kv_bits()};
    choice.has_drafter = drafter_ && (demand_.drafter || add_drafter_if_it_fits());
    choice.limits = limits_;
    for (const uint64_t bytes : memory_needed(model_.graph, seats_, {}, limits_)) {
      choice.memory_bytes += bytes;
    }
    return choice;
  }

 private:
  // Checking the kernels may take long, so it is spared where the model does not fit.
  void place_on_best() {
    const bool is_placed = try_gpus([&](std::span<const DeviceInfo> gpus) {
      seat(gpus.first(1));
      if (Support kernels = supports(*backend(), model_.graph); !kernels) return kernels;
      const bool fits = took(placer_.fit_whole(seats_, kAgentContext)) ||
                        fit_beside_host(gpus_with_room(gpus, options_));
      return fits ? backend()->verify(model_.graph) : Support{placer_.shortfall(seats_)};
    });
    if (!is_placed) place_whole({{DeviceInfo{kHostCpu}}});
  }

  void place_on_named() {
    const std::vector<DeviceInfo> devices = named_devices(options_);
    const std::span gpus = std::span(devices).first(devices.size() - 1);
    if (gpus.empty() || devices.back().is_gpu() || !gpus.back().is_gpu()) {
      return place_whole(devices);
    }
    seat(gpus);
    require_support(*backend(), model_.graph);
    if (!fit_beside_host(gpus)) throw Error("{}", placer_.shortfall(seats_));
  }

  void place_whole(std::span<const DeviceInfo> devices) {
    seat(devices);
    const bool fits = took(placer_.fit_whole(seats_, kMinContext));
    require_support(*backend(), model_.graph);
    if (!fits) throw Error("{}", placer_.shortfall(seats_));
  }

  // The context is lowered below an agent's only if not even the CPU can make room for that.
  bool fit_beside_host(std::span<const DeviceInfo> gpus) {
    seat(gpus);
    if (options_.cpu_experts) return took(placer_.fit_whole(seats_, kMinContext));
    if (took(placer_.fit_whole(seats_, kAgentContext))) return true;
    if (took(placer_.fit_with_offload(seats_, kAgentContext))) return true;

    std::vector<DeviceInfo> with_cpu = {{kHostCpu}};
    std::ranges::copy(gpus, std::back_inserter(with_cpu));
    seat(with_cpu);
    if (took(placer_.fit_whole(seats_, kAgentContext, {0}))) return true;

    seat(gpus);
    for (int context = kAgentContext / 2; context >= kMinContext && !options_.context;
         context /= 2) {
      if (took(placer_.fit_with_offload(seats_, context))) return true;
    }
    return took(placer_.fit_whole(seats_, kMinContext));
  }

  bool took(const std::optional<Limits>& limits) {
    if (limits) limits_ = *limits;
    return limits.has_value();
  }

  // A device that is named twice has half its memory for each turn.
  void seat(std::span<const DeviceInfo> devices) {
    const auto id_of = [](const Seat& one) { return one.backend->device().id; };
    if (std::ranges::equal(devices, seats_, {}, &DeviceInfo::id, id_of)) return;
    seats_.clear();
    for (const DeviceInfo& device : devices) {
      Seat& added = seats_.emplace_back(Seat{open_device(device, options_)});
      added.allowance = allowance(*added.backend, model_.tensor_bytes(), options_);
      added.allowance.bytes /= std::ranges::count(devices, device.id, &DeviceInfo::id);
      added.allowance.spare_share *= share_;
    }
    if (!model_.projector) return;
    const ProjectorFile& file = *model_.projector;
    uint64_t& bytes = seats_.back().allowance.bytes;
    bytes -=
        std::min(bytes, seats_.back().backend->memory_needed(file.projector.graph, file.limits));
  }

  std::shared_ptr<Backend> backend() const {
    if (seats_.size() == 1) return seats_.front().backend;
    std::vector<std::shared_ptr<Backend>> backends;
    for (const Seat& one : seats_) backends.push_back(one.backend);
    return make_split_backend(std::move(backends));
  }

  // The model keeps the place, the cache and the limits that it got without its drafter.
  bool add_drafter_if_it_fits() {
    if (!with_drafter_) return true;
    Graph graph = *with_drafter_;
    graph.parts = model_.graph.parts;
    offload_like(graph, model_.graph);
    Demand demand = demand_;
    demand.workload.step_rows = limits_.rows;
    demand.min_context = demand.workload.context = limits_.context;
    if (can_run(graph) && took(plan_memory(graph, seats_, demand))) {
      model_.graph = std::move(graph);
      return true;
    }
    log::info("{} does not fit beside this context; {} auto makes room", drafter_->name(),
              Option::kDrafter);
    return false;
  }

  // It also gives the graph the cache that the model got.
  bool can_run(Graph& graph) const {
    try {
      if (placer_.kv_bits() != options_.kv_bits.value_or(16)) compress_kv(graph, placer_.kv_bits());
    } catch (const InputError&) {
      return false;
    }
    const std::vector<int> cuts = possible_cuts(graph);
    const auto is_cut = [&](const Part& part) {
      return std::ranges::count(cuts, part.first_layer) > 0;
    };
    return std::all_of(graph.parts.begin() + 1, graph.parts.end(), is_cut) &&
           supports(*backend(), graph) && backend()->verify(graph);
  }

  ModelFile& model_;
  const RuntimeOptions& options_;
  const DrafterSpec* drafter_;
  double share_;
  const Demand demand_;
  const std::optional<Graph> with_drafter_;  // if the options do not ask for it
  Placer placer_;
  std::vector<Seat> seats_;
  Limits limits_;
};

void log_placement(const Graph& graph, const DeviceChoice& choice, const RuntimeOptions& options) {
  if (graph.parts.size() > 1) {
    std::vector<std::string> layers;
    for (const Part& part : graph.parts) layers.push_back(std::to_string(part.first_layer));
    log::info("the devices start at layers {}", join(layers, ", "));
  }
  if (choice.kv_bits != options.kv_bits.value_or(16)) {
    log::info("the KV cache has 8 bits, to leave room for weights; {} 16 keeps it exact",
              Option::kKvBits);
  }
  const OffloadSummary host = summarize_offload(graph);
  if (host.embedding) log::info("the token embedding stays in host memory");
  if (host.expert_layers > 0) {
    log::info("the experts of {} layers stay in host memory", host.expert_layers);
  }
  if (host.dense_bytes > 0) {
    log::info("{} of dense matrices stay in host memory", format_bytes(host.dense_bytes));
  }
  const bool uses_host = host.expert_layers > 0 || host.dense_bytes > 0;
  if (uses_host && !graph.parts.back().streams_weights) {
    log::info("the GPU has no room to stream them, so the CPU computes them for prompts too");
  }
  const bool is_on_gpu = choice.backend->device().is_gpu();
  if (options.cpu_experts && !is_on_gpu) {
    log::info("{} changes nothing here: the whole model is in host memory", Option::kCpuExperts);
  }
  if (options.threads && is_on_gpu && !uses_host && graph.parts.size() == 1) {
    log::info("{} changes nothing here: the whole model is on the GPU", Option::kThreads);
  }
}

}  // namespace

DeviceChoice choose_device(ModelFile& model, const RuntimeOptions& options, Workload workload,
                           const DrafterSpec* drafter) {
  if (model.facts.task != ModelTask::kGenerate) check_embedding_options(model.facts, options);
  const auto is_experts = [](const Node& node) { return std::holds_alternative<Experts>(node.op); };
  if (options.cpu_experts && std::ranges::none_of(model.graph.nodes, is_experts)) {
    throw UsageError("{} is for models with experts, and this one has none", Option::kCpuExperts);
  }
  const DeviceChoice choice = DeviceChooser(model, options, workload, drafter).choose();
  const Limits& limits = choice.limits;
  log::info("running on {}, with a context of {} tokens and up to {} of state",
            choice.backend->description(), limits.context,
            format_bytes(model.graph.state.bytes(limits.state)));
  log_placement(model.graph, choice, options);
  if (limits.context > model.facts.context) {
    log::warning("the model was made for only {} tokens", model.facts.context);
  } else if (!options.context && limits.context < model.facts.context) {
    log::warning("the context is lowered from {} to {} tokens, so that one sequence fits",
                 model.facts.context, limits.context);
  }
  return choice;
}

uint64_t memory_for_models(const RuntimeOptions& options) {
  uint64_t total = 0;
  if (uses_gpu(options)) {
    for (const auto& gpu : open_gpus(options)) total += allowance(*gpu, 0, options).bytes / 10 * 9;
  }
  return total > 0 ? total : available_memory() / 4 * 3;
}

Limits fit_beside(const ModelFile& draft, const CompiledModel& model, double share,
                  const RuntimeOptions& options) {
  const Limits& target = model.limits;
  const int context = std::min(target.context, draft.facts.context);
  const Demand demand{.workload = {.context = context,
                                   .step_rows = target.rows,
                                   .sequences = target.chunks,
                                   .snapshots = 2 * target.chunks},
                      .min_context = std::min(context, kMinContext),
                      .state_budget = state_budget(options, share),
                      .state_share = options.kv_cache_share};
  Seat seat = {model.backend, allowance(*model.backend, draft.tensor_bytes(), options)};
  if (!model.backend->device().is_gpu())
    seat.allowance.spare_share *= share;  // untouched state still counts as free
  if (model.backend->device().is_gpu() && options.gpu_memory) {
    seat.allowance.spare_share = 0;  // since the model has taken the rest of that
  }
  const std::optional<Limits> limits = plan_memory(draft.graph, {&seat, 1}, demand);
  if (!limits)
    throw Error("the draft model does not fit beside the model; try a smaller {}",
                Option::kContext);
  if (limits->context < target.context) {
    log::warning("the draft model helps only with the first {} tokens", limits->context);
  }
  return *limits;
}

}  // namespace hf2q
