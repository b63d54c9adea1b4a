#include "runtime/device.h"

#include <algorithm>

#include "backends/cpu/cpu_backend.h"
#include "backends/cuda/cuda_backend.h"
#include "backends/reference/reference_backend.h"
#include "base/log.h"
#include "base/strings.h"
#include "base/system.h"
#include "engine/speculation/mtp.h"
#include "loader/projector_file.h"

namespace hf2q {
namespace {

constexpr int kHostStepTokens = 512;
constexpr int kGpuStepTokens = 2048;

// Unless --ctx is given, the context may be lowered this far to fit at all. Before it goes below
// the second figure, experts move to the host.
constexpr int kMinContext = 256;
constexpr int kUsefulContext = 16384;

// The driver and its libraries allocate more as they run.
constexpr uint64_t kGpuMargin = uint64_t{768} << 20;

// A draft model's part of the memory for state.
constexpr double kDraftShare = 0.25;

// A GPU is ours alone. The host's memory has other users, and it caches the weights, of which a
// sparse model can do without some.
Allowance allowance(const DeviceChoice& device, uint64_t weight_bytes) {
  const uint64_t free = device.backend->free_memory();
  if (device.discrete) return {.bytes = free - std::min(free, kGpuMargin), .spare_share = 0.9};
  return {.bytes = free - std::min(free / 2, weight_bytes), .spare_share = 0.25};
}

std::optional<uint64_t> state_budget(const RuntimeOptions& options, double share) {
  if (!options.kv_cache_budget) return std::nullopt;
  return static_cast<uint64_t>(static_cast<double>(*options.kv_cache_budget) * share);
}

void check_embedding_options(const ModelFacts& facts, const RuntimeOptions& options) {
  const std::pair<bool, const char*> for_generators[] = {
      {options.kv_bits != 16, "--kv-bits"},
      {options.kv_cache_budget.has_value(), "--kv-cache-budget"},
      {options.kv_host_budget.has_value(), "--kv-host-budget"},
      {!options.kv_persist.empty(), "--kv-persist"},
      {!options.chat_template_file.empty(), "--chat-template-file"},
      {options.drafter.has_value(), "--speculative"},
      {!options.draft_model.empty(), "--draft-model"}};
  for (const auto& [is_given, name] : for_generators) {
    if (is_given) throw UsageError("{} is for models that generate, and this one does not", name);
  }
  if (!facts.embedding.bidirectional) return;
  const int context = options.context.value_or(facts.context);
  if (context > facts.embedding.positions) {
    throw UsageError("--ctx can be at most {} for this model", facts.embedding.positions);
  }
  if (options.step_tokens.value_or(context) < context) {
    throw UsageError("--step-tokens must be at least {}, since an input cannot be split", context);
  }
}

class DeviceChooser {
 public:
  DeviceChooser(ModelFile& model, const RuntimeOptions& options, const Workload& workload,
                const ModelFile* draft)
      : model_(model),
        options_(options),
        cpu_{.threads = options.threads.value_or(0)},
        draft_bytes_(draft ? draft->tensor_bytes() : 0),
        share_(draft ? 1 - kDraftShare : 1),
        demand_{.workload = workload, .state_budget = state_budget(options, share_)} {
    demand_.workload.context = options.context.value_or(model.facts.context);
    demand_.encodes = model.facts.task != ModelTask::kGenerate;
    if (demand_.encodes) check_embedding_options(model.facts, options);
    if (model.mtp_head && options.drafter.has_value()) {
      demand_.mtp_head = &*model.mtp_head;
    }
    for (const Node& node : model.graph.nodes) {
      expert_layers_ += std::holds_alternative<Experts>(node.op);
    }
  }

  DeviceChoice choose() {
    place();
    if (model_.mtp_head && demand_.mtp_head == nullptr) add_head_if_it_fits();
    return choice_;
  }

 private:
  void place() {
    if (options_.cpu_experts && expert_layers_ == 0) {
      throw UsageError("--cpu-experts is for models with experts, and this one has none");
    }
    if (!uses_gpu(options_)) return on_host(choose_backend(options_));

    use(make_cuda_backend(expert_layers_ > 0 ? make_host_experts(cpu_) : nullptr), true);
    if (fit_on_gpu()) return;
    if (options_.device == DeviceKind::kCuda) throw Error("{}", shortfall());
    log::warning("using the CPU, since {}", shortfall());
    on_host(make_cpu_backend(cpu_));
  }

  void add_head_if_it_fits() {
    demand_.mtp_head = &*model_.mtp_head;
    demand_.min_context = demand_.workload.context = choice_.limits.context;
    count_shared_matrices_once();
    if (const auto limits = plan_memory(model_.graph, *choice_.backend, demand_, allowance_)) {
      choice_.limits = *limits;
      return;
    }
    log::info("the MTP head does not fit beside this context; --speculative auto makes room");
    model_.mtp_head.reset();
  }

  // Each graph counts the matrices that both have, but a GPU holds them once.
  void count_shared_matrices_once() {
    if (!choice_.discrete || demand_.mtp_head == nullptr) return;
    allowance_.bytes += shared_matrix_bytes(model_.graph, *demand_.mtp_head);
  }

  void use(std::unique_ptr<Backend> backend, bool discrete) {
    choice_ = {.backend = std::move(backend), .discrete = discrete};
    demand_.workload.step_rows =
        options_.step_tokens.value_or(discrete ? kGpuStepTokens : kHostStepTokens);
    if (model_.facts.embedding.bidirectional) {
      demand_.workload.step_rows = std::max(demand_.workload.step_rows, demand_.workload.context);
    }
    allowance_ = allowance(choice_, model_.tensor_bytes());
    allowance_.bytes -= std::min(allowance_.bytes, draft_bytes_);
    count_shared_matrices_once();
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

  void on_host(std::unique_ptr<Backend> backend) {
    use(std::move(backend), false);
    if (!fit(0, kMinContext)) throw Error("{}", shortfall());
  }

  bool fit_on_gpu() {
    if (options_.cpu_experts || options_.device == DeviceKind::kCuda) {
      return fit(std::min(options_.cpu_experts.value_or(0), expert_layers_), kMinContext);
    }
    for (int layers = 0; layers < expert_layers_; ++layers) {
      if (fit(layers, kUsefulContext)) return true;
    }
    return fit(expert_layers_, kMinContext);
  }

  bool fit(int host_expert_layers, int min_context) {
    for (Node& node : model_.graph.nodes) node.placement = Placement::kDevice;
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
      return fmt::format("--kv-cache-budget leaves {} for state, but {} tokens need {}",
                         format_bytes(*demand_.state_budget), limits.context, format_bytes(state));
    }
    if (needed <= allowance_.bytes) {
      return fmt::format("--kv-cache-budget does not fit on {}, which has {} for state", device,
                         format_bytes(allowance_.bytes - needed + state));
    }
    std::vector<std::string> remedies = {"a smaller quantization"};
    if (model_.projector) remedies.emplace_back("fewer --image-tokens");
    if (options_.context) remedies.emplace_back("a smaller --ctx");
    if (choice_.discrete && choice_.host_expert_layers < expert_layers_) {
      remedies.emplace_back("--cpu-experts");
    }
    if (choice_.discrete && options_.device == DeviceKind::kCuda)
      remedies.emplace_back("--device auto");
    return fmt::format(
        "the model does not fit on {}: with {} of weights and {} of state for {} tokens, it needs "
        "{} there, and {} are free; try {}",
        device, format_bytes(model_.tensor_bytes()), format_bytes(state), limits.context,
        format_bytes(needed), format_bytes(allowance_.bytes), join(remedies, ", or "));
  }

  ModelFile& model_;
  const RuntimeOptions& options_;
  CpuOptions cpu_;
  uint64_t draft_bytes_;
  double share_;
  Demand demand_;
  int expert_layers_ = 0;
  Allowance allowance_;
  DeviceChoice choice_;
};

}  // namespace

bool uses_gpu(const RuntimeOptions& options) {
  if (options.device == DeviceKind::kReference || options.device == DeviceKind::kCpu) return false;
  const std::optional<std::string> reason = cuda_unavailable_reason();
  if (reason && options.device == DeviceKind::kCuda)
    throw Error("cannot use --device cuda: {}", *reason);
  if (reason) log::debug("not using a GPU: {}", *reason);
  return !reason;
}

DeviceChoice choose_device(ModelFile& model, const RuntimeOptions& options, Workload workload,
                           const ModelFile* draft) {
  const DeviceChoice choice = DeviceChooser(model, options, workload, draft).choose();
  const Limits& limits = choice.limits;
  log::info("running on {}, with a context of {} tokens and up to {} of state",
            choice.backend->description(), limits.context,
            format_bytes(model.graph.state.bytes(limits.state)));
  if (choice.host_expert_layers > 0) {
    log::info("the experts of {} layers stay in host memory", choice.host_expert_layers);
  }
  if (options.cpu_experts && !choice.discrete) {
    log::info("--cpu-experts changes nothing here: the whole model is in host memory");
  }
  if (options.threads && choice.discrete && choice.host_expert_layers == 0) {
    log::info("--threads changes nothing here: the whole model is on the GPU");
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
  if (!uses_gpu(options)) return available_memory() / 4 * 3;
  return allowance({.backend = make_cuda_backend(nullptr), .discrete = true}, 0).bytes / 10 * 9;
}

std::unique_ptr<Backend> choose_backend(const RuntimeOptions& options) {
  if (options.device == DeviceKind::kReference) return make_reference_backend();
  if (uses_gpu(options)) return make_cuda_backend(nullptr);
  return make_cpu_backend({.threads = options.threads.value_or(0)});
}

Limits fit_draft(const ModelFile& draft, const DeviceChoice& device,
                 const RuntimeOptions& options) {
  const Limits& target = device.limits;
  const int context = std::min(target.context, draft.facts.context);
  const Demand demand{.workload = {.context = context,
                                   .step_rows = target.rows,
                                   .sequences = target.chunks,
                                   .snapshots = 2 * target.chunks},
                      .min_context = std::min(context, kMinContext),
                      .state_budget = state_budget(options, kDraftShare)};
  Allowance room = allowance(device, draft.tensor_bytes());
  if (!device.discrete) room.spare_share *= kDraftShare;  // untouched state still counts as free
  const std::optional<Limits> limits = plan_memory(draft.graph, *device.backend, demand, room);
  if (!limits) throw Error("the draft model does not fit beside the model; try a smaller --ctx");
  if (limits->context < target.context) {
    log::warning("the draft model helps only with the first {} tokens", limits->context);
  }
  return *limits;
}

}  // namespace hf2q
