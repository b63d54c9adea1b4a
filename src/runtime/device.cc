#include "runtime/device.h"

#include <algorithm>

#include "base/log.h"
#include "base/option.h"
#include "base/strings.h"
#include "base/system.h"
#include "loader/projector_file.h"

namespace hf2q {
namespace {

// A long step would hold up the screen of a Mac or a laptop.
constexpr int kStepTokens = 512;
constexpr int kLargeGpuStepTokens = 2048;

// Unless the options set the context, it may be lowered this far to fit at all. Before it goes
// below the second figure, experts move to the host.
constexpr int kMinContext = 256;
constexpr int kUsefulContext = 16384;

// The driver and its libraries allocate more as they run.
constexpr uint64_t kGpuMargin = uint64_t{768} << 20;

// A discrete GPU is ours alone. The host's memory has other users, and it caches the weights, of
// which a sparse model on the CPU can do without some.
Allowance allowance(const Backend& backend, uint64_t weight_bytes) {
  const uint64_t free = backend.free_memory();
  switch (backend.device().memory) {
    case MemoryKind::kDiscrete:
      return {.bytes = free - std::min(free, kGpuMargin), .spare_share = 0.9};
    case MemoryKind::kUnified: return {.bytes = free, .spare_share = 0.25};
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
      {options.kv_bits != 16, Option::kKvBits},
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

class DeviceChooser {
 public:
  DeviceChooser(ModelFile& model, const RuntimeOptions& options, const Workload& workload,
                const DrafterSpec* drafter)
      : model_(model),
        options_(options),
        drafter_(drafter),
        share_(drafter ? 1 - drafter->needs().own_state_share : 1),
        demand_{.workload = workload, .state_budget = state_budget(options, share_)} {
    demand_.workload.context = options.context.value_or(model.facts.context);
    demand_.encodes = model.facts.task != ModelTask::kGenerate;
    if (demand_.encodes) check_embedding_options(model.facts, options);
    if (options.drafter || !options.draft_model.empty()) demand_.drafter = drafter;
    for (const Node& node : model.graph.nodes) {
      expert_layers_ += std::holds_alternative<Experts>(node.op);
    }
  }

  DeviceChoice choose() {
    if (options_.cpu_experts && expert_layers_ == 0) {
      throw UsageError("{} is for models with experts, and this one has none", Option::kCpuExperts);
    }
    place();
    choice_.has_drafter = drafter_ && (demand_.drafter || add_drafter_if_it_fits());
    return choice_;
  }

 private:
  void place() {
    const DeviceInfo device = pick_device(options_, [&](const DeviceInfo& gpu) {
      use(gpu);
      return try_gpu();
    });
    if (device.is_gpu() && !options_.device) return;
    place_experts_on_host(model_.graph, 0);
    use(device);
    require_support(*choice_.backend, model_.graph);
    if (!(is_on_gpu() ? fit_on_gpu() : fit(0, kMinContext))) throw Error("{}", shortfall());
  }

  // Checking the kernels may take long, so it is spared where the model does not fit.
  Support try_gpu() {
    place_experts_on_host(model_.graph, 0);
    if (Support kernels = supports(*choice_.backend, model_.graph); !kernels) return kernels;
    return fit_on_gpu() ? choice_.backend->verify(model_.graph) : Support{shortfall()};
  }

  bool is_on_gpu() const { return choice_.backend->device().is_gpu(); }

  bool add_drafter_if_it_fits() {
    const DrafterNeeds needs = drafter_->needs();
    if (!needs.has_state() && drafter_->memory_needed(*choice_.backend, choice_.limits) == 0) {
      return true;
    }
    demand_.drafter = drafter_;
    demand_.min_context = demand_.workload.context = choice_.limits.context;
    const auto limits = plan_memory(model_.graph, *choice_.backend, demand_, allowance_);
    if (limits) {
      choice_.limits = *limits;
    } else {
      log::info("{} does not fit beside this context; {} auto makes room", drafter_->name(),
                Option::kDrafter);
    }
    return limits.has_value();
  }

  void use(const DeviceInfo& device) {
    choice_ = {};
    choice_.backend = open_device(device, options_, expert_layers_ > 0);
    const bool is_large_gpu =
        device.memory == MemoryKind::kDiscrete || device.id.kind == DeviceKind::kCuda;
    demand_.workload.step_rows =
        options_.step_tokens.value_or(is_large_gpu ? kLargeGpuStepTokens : kStepTokens);
    if (model_.facts.embedding.bidirectional) {
      demand_.workload.step_rows = std::max(demand_.workload.step_rows, demand_.workload.context);
    }
    allowance_ = allowance(*choice_.backend, model_.tensor_bytes());
    allowance_.spare_share *= share_;
    if (model_.projector) make_room_for(*model_.projector);
  }

  void make_room_for(const ProjectorFile& file) {
    const Projector& projector = file.projector;
    allowance_.bytes -=
        std::min(allowance_.bytes, choice_.backend->memory_needed(projector.graph, file.limits));
    if (!projector.use.bidirectional) return;
    Workload& work = demand_.workload;
    work.step_rows = std::max(work.step_rows, projector.layout.max_tokens() + work.sequences);
  }

  bool fit_on_gpu() {
    if (options_.cpu_experts || options_.device) {
      return fit(std::min(options_.cpu_experts.value_or(0), expert_layers_), kMinContext);
    }
    for (int layers = 0; layers < expert_layers_; ++layers) {
      if (fit(layers, kUsefulContext)) return true;
    }
    return fit(expert_layers_, kMinContext);
  }

  bool fit(int host_expert_layers, int min_context) {
    place_experts_on_host(model_.graph, host_expert_layers);
    choice_.host_expert_layers = host_expert_layers;
    const int context = demand_.workload.context;
    demand_.min_context = options_.context ? context : std::min(context, min_context);
    const auto limits = plan_memory(model_.graph, *choice_.backend, demand_, allowance_);
    if (limits) choice_.limits = *limits;
    return limits.has_value();
  }

  // Why the last `fit` failed.
  std::string shortfall() const {
    const Limits limits = min_limits(model_.graph, demand_, demand_.min_context);
    const uint64_t state = planned_layout(model_.graph, demand_).bytes(limits.state);
    const uint64_t needed = memory_needed(model_.graph, *choice_.backend, demand_, limits);
    const std::string device = choice_.backend->description();
    if (demand_.state_budget && *demand_.state_budget < state) {
      return fmt::format("{} leaves {} for state, but {} tokens need {}", Option::kKvCacheBudget,
                         format_bytes(*demand_.state_budget), limits.context, format_bytes(state));
    }
    if (needed <= allowance_.bytes) {
      return fmt::format("{} does not fit on {}, which has {} for state", Option::kKvCacheBudget,
                         device, format_bytes(allowance_.bytes - needed + state));
    }
    std::vector<std::string> remedies = {"a smaller quantization"};
    if (model_.projector) remedies.emplace_back("fewer " + option_name(Option::kImageTokens));
    if (options_.context) remedies.emplace_back("a smaller " + option_name(Option::kContext));
    if (is_on_gpu() && choice_.host_expert_layers < expert_layers_) {
      remedies.emplace_back(option_name(Option::kCpuExperts));
    }
    if (is_on_gpu() && options_.device)
      remedies.emplace_back(option_name(Option::kDevice) + " auto");
    if (choice_.backend->device().id.kind == DeviceKind::kMetal) {
      remedies.emplace_back("letting the GPU have more with `sudo sysctl iogpu.wired_limit_mb=N`");
    }
    return fmt::format(
        "the model does not fit on {}: with {} of weights and {} of state for {} tokens, it needs "
        "{} there, and {} are free; try {}",
        device, format_bytes(model_.tensor_bytes()), format_bytes(state), limits.context,
        format_bytes(needed), format_bytes(allowance_.bytes), join(remedies, ", or "));
  }

  ModelFile& model_;
  const RuntimeOptions& options_;
  const DrafterSpec* drafter_;
  double share_;
  Demand demand_;
  int expert_layers_ = 0;
  Allowance allowance_;
  DeviceChoice choice_;
};

}  // namespace

DeviceChoice choose_device(ModelFile& model, const RuntimeOptions& options, Workload workload,
                           const DrafterSpec* drafter) {
  const DeviceChoice choice = DeviceChooser(model, options, workload, drafter).choose();
  const Limits& limits = choice.limits;
  log::info("running on {}, with a context of {} tokens and up to {} of state",
            choice.backend->description(), limits.context,
            format_bytes(model.graph.state.bytes(limits.state)));
  if (choice.host_expert_layers > 0) {
    log::info("the experts of {} layers stay in host memory", choice.host_expert_layers);
  }
  if (options.cpu_experts && !choice.backend->device().is_gpu()) {
    log::info("{} changes nothing here: the whole model is in host memory", Option::kCpuExperts);
  }
  if (options.threads && choice.backend->device().is_gpu() && choice.host_expert_layers == 0) {
    log::info("{} changes nothing here: the whole model is on the GPU", Option::kThreads);
  }
  if (limits.context > model.facts.context) {
    log::warning("the model was made for only {} tokens", model.facts.context);
  } else if (!options.context && limits.context < model.facts.context) {
    log::warning("the context is lowered from {} to {} tokens, so that one sequence fits",
                 model.facts.context, limits.context);
  }
  return choice;
}

uint64_t memory_for_models(const RuntimeOptions& options) {
  const std::unique_ptr<Backend> backend = uses_gpu(options) ? choose_backend(options) : nullptr;
  if (!backend || !backend->device().is_gpu()) return available_memory() / 4 * 3;
  return allowance(*backend, 0).bytes / 10 * 9;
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
                      .state_budget = state_budget(options, share)};
  Allowance room = allowance(*model.backend, draft.tensor_bytes());
  if (!model.backend->device().is_gpu())
    room.spare_share *= share;  // untouched state still counts as free
  const std::optional<Limits> limits = plan_memory(draft.graph, *model.backend, demand, room);
  if (!limits)
    throw Error("the draft model does not fit beside the model; try a smaller {}",
                Option::kContext);
  if (limits->context < target.context) {
    log::warning("the draft model helps only with the first {} tokens", limits->context);
  }
  return *limits;
}

}  // namespace hf2q
