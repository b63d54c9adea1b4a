#include "cli/load_model.h"

#include "base/files.h"
#include "cli/device.h"
#include "cli/resolve_model.h"
#include "engine/embedding_engine.h"
#include "engine/engine.h"

namespace hf2q {
namespace {

constexpr int kDefaultSlots = 128;
constexpr int kDefaultQueue = 1024;

// A conversation leaves two or three snapshots a turn. Memory may hold fewer, or more short ones.
constexpr int kSnapshotsPerSlot = 3;
constexpr int kLeastSnapshots = 128;

std::string speculation_mode(const EngineFlags& flags) {
  if (!flags.speculative.empty()) return flags.speculative;
  return flags.draft_model.empty() ? "off" : "auto";
}

Workload workload_for(const EngineFlags& flags) {
  Workload workload{.sequences = static_cast<int>(flags.max_slots.value_or(kDefaultSlots))};
  if (!flags.no_prefix_cache) {
    workload.snapshots = std::max(kLeastSnapshots, kSnapshotsPerSlot * workload.sequences);
  }
  if (speculation_mode(flags) != "off") workload.tentative = kMostDraftedTokens;
  return workload;
}

void start_embedder(CompiledModel model, LoadedModel& loaded) {
  const auto engine = std::make_shared<EmbeddingEngine>(std::move(model), loaded.facts,
                                                        loaded.settings.queue_capacity);
  loaded.settings.prefix_cache = false;
  loaded.embedder = engine;
  loaded.statistics = [engine] { return engine->statistics(); };
}

}  // namespace

LoadedModel load_model(const EngineFlags& flags, const GlobalOptions& global) {
  std::optional<std::string> chat_template;
  if (!flags.chat_template_file.empty()) chat_template = read_text_file(flags.chat_template_file);
  ModelFile file = open_model(flags, global);
  std::optional<ModelFile> draft;
  if (!flags.draft_model.empty()) {
    draft = open_model(resolve_model(flags.draft_model, global));
    require_generator(draft->facts, draft->path);
    check_same_vocabulary(file, *draft);
  }

  const DeviceChoice device =
      choose_device(file, flags, workload_for(flags), draft ? &*draft : nullptr);
  CompiledModel model = compile_model(file, device.backend, device.limits);
  LoadedModel loaded{
      .path = file.path,
      .metadata = std::move(file.gguf.metadata),
      .facts = file.facts,
      .tokenizer = file.tokenizer,
      .sampling = file.sampling,
      .storage = model.storage,
      .settings = {.device = device.backend->description(),
                   .context = device.limits.context,
                   .max_slots = device.limits.chunks,
                   .queue_capacity = static_cast<int>(flags.queue_capacity.value_or(kDefaultQueue)),
                   .step_tokens = device.limits.rows,
                   .host_expert_layers = device.host_expert_layers,
                   .prefix_cache = !flags.no_prefix_cache,
                   .speculation = speculation_mode(flags)}};
  if (file.facts.task != ModelTask::kGenerate) {
    start_embedder(std::move(model), loaded);
    return loaded;
  }
  if (chat_template) loaded.metadata.set_string("tokenizer.chat_template", *chat_template);

  SchedulerOptions options{.prefix_cache = loaded.settings.prefix_cache};
  if (loaded.settings.speculation != "off") {
    options.speculation = std::make_unique<Speculation>(
        draft ? make_model_drafter(
                    compile_model(*draft, device.backend, fit_draft(*draft, device, flags)))
              : make_ngram_drafter(),
        loaded.settings.speculation == "auto");
  }
  const auto engine = std::make_shared<Engine>(std::move(model), std::move(options),
                                               loaded.settings.queue_capacity);
  loaded.generator = engine;
  loaded.statistics = [engine] { return engine->statistics(); };
  return loaded;
}

}  // namespace hf2q
