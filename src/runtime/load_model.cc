#include "runtime/load_model.h"

#include <algorithm>

#include "base/log.h"
#include "base/strings.h"
#include "base/system.h"
#include "engine/embedding/embedding_engine.h"
#include "engine/engine.h"
#include "graph/offload.h"
#include "loader/model_identity.h"
#include "loader/projector_file.h"
#include "runtime/adapters.h"
#include "runtime/device.h"
#include "runtime/drafters.h"
#include "runtime/find_projector.h"
#include "runtime/open_model.h"
#include "text/chat/import.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

constexpr int kDefaultSlots = 128;
constexpr int kDefaultQueue = 1024;

// A conversation leaves two or three snapshots a turn. Memory may hold fewer, or more short ones.
constexpr int kSnapshotsPerSlot = 3;
constexpr int kMinSnapshots = 128;

constexpr uint64_t kDefaultDiskBudget = uint64_t{16} << 30;

Workload workload_for(const RuntimeOptions& options) {
  Workload workload{.sequences = options.max_slots.value_or(kDefaultSlots)};
  if (options.prefix_cache) {
    workload.snapshots = std::max(kMinSnapshots, kSnapshotsPerSlot * workload.sequences);
  }
  if (options.drafter_kind() != DrafterKind::kOff) workload.tentative = kMaxDraftedTokens;
  return workload;
}

MappedFiles files_of(const ModelFile& file, const DrafterSpec* drafter) {
  MappedFiles files = file.gguf.mappings;
  if (file.projector) std::ranges::copy(file.projector->gguf.mappings, std::back_inserter(files));
  if (drafter) std::ranges::copy(drafter->files(), std::back_inserter(files));
  return files;
}

void start_embedder(CompiledModel model, LoadedModel& loaded) {
  const auto engine = std::make_shared<EmbeddingEngine>(std::move(model), loaded.facts,
                                                        loaded.settings.queue_capacity);
  loaded.settings.prefix_cache = false;
  loaded.settings.speculation = "off";
  loaded.embedder = engine;
  loaded.statistics = [engine] { return engine->statistics(); };
}

KvOffloadOptions offload_for(const RuntimeOptions& options, const ModelFile& file,
                             MemoryKind memory) {
  KvOffloadOptions offload;
  if (!options.prefix_cache) return offload;
  // The weights that stay on the host count as free, but need that memory as page cache.
  const OffloadSummary host = summarize_offload(file.graph);
  uint64_t free = memory == MemoryKind::kDiscrete ? available_memory() : 0;
  free -= std::min(free, host.expert_bytes + host.dense_bytes);
  const uint64_t host_budget = options.kv_host_budget.value_or(free / 4);
  if (host_budget > 0) {
    offload.host = make_memory_store(host_budget);
    log::info("evicted prefixes go to up to {} of host memory", format_bytes(host_budget));
  }
  if (options.kv_persist.empty()) return offload;
  const uint64_t disk_budget = options.kv_persist_budget.value_or(kDefaultDiskBudget);
  offload.disk = make_disk_store(options.kv_persist, disk_budget);
  log::info("prefixes persist in up to {} of {}", format_bytes(disk_budget), options.kv_persist);
  offload.model = identify(file.gguf) + (options.cache_rounding ? "" : " unrounded");
  if (file.facts.long_rope) offload.model += " long";
  if (file.graph.drafter && file.drafter_file)
    offload.drafter_weights = " with " + identify(file.drafter_file->gguf);
  return offload;
}

}  // namespace

LoadedModel load_model(const RuntimeOptions& options) {
  std::optional<std::string> chat_template;
  if (!options.chat_template_file.empty())
    chat_template = read_template(options.chat_template_file);
  ModelFile file = open_model(options);
  std::unique_ptr<DrafterSpec> drafter = attach_drafter(file, options);
  attach_projector(file, options);
  const std::vector<AttachedAdapter> adapters = attach_adapters(file, options);

  const DeviceChoice device = choose_device(file, options, workload_for(options), drafter.get());
  if (drafter && !device.has_drafter) drafter = fallback_drafter();
  CompiledModel model = compile_model(file, device.backend, device.limits);
  LoadedModel loaded{
      .path = file.path,
      .files = files_of(file, drafter.get()),
      .metadata = std::move(file.gguf.metadata),
      .facts = file.facts,
      .tokenizer = file.tokenizer,
      .sampling = file.sampling,
      .storage = model.storage,
      .settings = {.device = device.backend->description(),
                   .context = device.limits.context,
                   .max_slots = device.limits.chunks,
                   .queue_capacity = options.queue_capacity.value_or(kDefaultQueue),
                   .step_tokens = device.limits.rows,
                   .host_expert_layers = summarize_offload(file.graph).expert_layers,
                   .prefix_cache = options.prefix_cache,
                   .speculation = kDrafterNames[static_cast<int>(options.drafter_kind())]}};
  if (file.facts.task != ModelTask::kGenerate) {
    start_embedder(std::move(model), loaded);
    return loaded;
  }
  if (chat_template) loaded.metadata.set_string(tokenizer_keys::kChatTemplate, *chat_template);

  SchedulerOptions scheduling{
      .prefix_cache = loaded.settings.prefix_cache,
      .offload = offload_for(options, file, device.backend->device().memory)};
  if (file.tokenizer) {
    const std::span<const Token> closing = file.tokenizer->stop_tokens();
    scheduling.closing_tokens.assign(closing.begin(), closing.end());
  }
  if (file.projector) {
    loaded.images = std::make_shared<ImageReader>(file.projector);
    scheduling.images = std::make_unique<ImageEncoder>(file.projector, device.backend);
  }
  if (drafter) {
    log::info("drafting with {}", drafter->name());
    scheduling.speculation = std::make_unique<Speculation>(
        drafter->compile(model), options.drafter_kind() == DrafterKind::kAuto,
        device.backend->max_invariant_tokens());
  }
  const auto engine = std::make_shared<Engine>(std::move(model), std::move(scheduling),
                                               loaded.settings.queue_capacity);
  loaded.generator = engine;
  loaded.statistics = [engine] { return engine->statistics(); };
  loaded.adapters = as_adapted(loaded, adapters);
  return loaded;
}

LoadedModel load_text_generator(const RuntimeOptions& options) {
  LoadedModel model = load_model(options);
  require_generator(model.facts, model.path);
  if (!model.tokenizer) throw InputError("{} has no tokenizer", model.path.string());
  return model;
}

}  // namespace hf2q
