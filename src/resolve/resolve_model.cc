#include "resolve/resolve_model.h"

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/option.h"
#include "base/overloaded.h"
#include "base/strings.h"
#include "base/system.h"
#include "hub/gguf_names.h"
#include "hub/hosted_gguf.h"
#include "hub/model_store.h"
#include "hub/reference.h"
#include "resolve/adapters.h"
#include "resolve/conversion.h"
#include "resolve/fetch_gguf.h"
#include "resolve/model_name.h"
#include "resolve/pick_quant.h"
#include "text/chat/import.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

bool is_within_budget(const fs::path& gguf, const RuntimeOptions& options) {
  return !options.weight_budget || gguf_bytes(gguf) <= *options.weight_budget;
}

fs::path resolve_path(const fs::path& path, const Conversion& job) {
  if (!fs::is_directory(path)) return path;
  const hub::ModelStore store(job.state_root);
  const std::optional<std::string> kept = kept_quant(store, path);
  fs::path stored = kept ? store.path_for(path, *kept) : fs::path();
  if (!fs::exists(stored)) return convert_local(path, job);
  explain_kept_quant(*kept, read_model_header(read_gguf(stored)));
  return stored;
}

// Whether an option changes the room that a pick is made for.
bool changes_room(const RuntimeOptions& options) {
  return options.weight_budget || !options.devices.empty() || options.gpu_memory ||
         options.cpu_experts;
}

fs::path resolve_ollama(const hub::OllamaModel& model) {
  fs::path path = hub::gguf_of(model);
  log::info("using {} from Ollama's store, with the chat template in its GGUF", model.name);
  explain_modelfile(model);
  return path;
}

struct Wants {
  bool projector = false;
  bool drafter = false;
  bool latest_commit = false;
};

class RepositoryResolver {
 public:
  RepositoryResolver(const hub::ModelReference& reference, Conversion job,
                     const RuntimeOptions& options, Wants wants)
      : reference_(reference),
        job_(std::move(job)),
        options_(options),
        wants_(wants),
        store_(job_.state_root) {}

  fs::path resolve() {
    if (!reference_.quant.empty() || !reference_.file.empty()) return get(reference_.quant);
    std::optional<std::string> kept = kept_quant(store_, reference_);
    if (kept && options_.weight_budget) {
      if (is_picked_to_fit(*kept)) kept.reset();
      const std::optional<fs::path> stored = kept ? store_.find(reference_, *kept) : std::nullopt;
      if (!stored || !is_within_budget(*stored, options_)) return pick(kept);
    }
    if (!kept) return pick(std::nullopt);
    if (is_picked_to_fit(*kept)) {
      log::info("using {}, which was picked to fit; add :QUANT to the name for another", *kept);
    }
    fs::path path = get(*kept);
    if (store_.find(reference_, *kept))
      explain_kept_quant(*kept, read_model_header(read_gguf(path)));
    return path;
  }

 private:
  // An option lasts one run, so a pick that one may have lowered is not remembered.
  fs::path pick(const std::optional<std::string>& first) {
    const auto [quant, is_packed] = pick_quant(repository(), options_, first);
    fs::path path = get(quant);
    const ModelHeader model = read_model_header(read_gguf(path));
    const std::string best(default_recipe(model.task, model.weights, is_packed));
    if (store_.picked_quant(reference_) || first) return path;
    if (!changes_room(options_) || quant == best) {
      store_.remember_use(reference_, quant);
    } else if (quant == kDefaultRecipe) {
      store_.remember_use(reference_, best);  // or this conversion would become the default
    }
    return path;
  }

  // From the store, else as the repository hosts it, else by converting.
  fs::path get(const std::string& quant) {
    const std::optional<fs::path> stored = store_.find(reference_, quant);
    if (stored && (!wants_.latest_commit ||
                   *stored == store_.path_for(reference_, repository().commit(), quant))) {
      return *stored;
    }
    if (const std::optional<std::string> hosted = hub::choose_gguf(repository(), quant)) {
      fs::path path = fetch_gguf(repository(), *hosted);
      if (wants_.projector) fetch_projector(repository(), *hosted);
      if (wants_.drafter) fetch_drafter(repository(), *hosted);
      return path;
    }
    job_.plan.recipe = quant;
    job_.has_named_recipe = true;
    return convert_repository(repository(), job_);
  }

  hub::Repository& repository() {
    if (!repository_) {
      repository_.emplace(reference_);
      store_.remember_use(reference_, "");  // so that `hf2q cache` finds a download that is cut off
    }
    return *repository_;
  }

  const hub::ModelReference& reference_;
  Conversion job_;
  const RuntimeOptions& options_;
  Wants wants_;
  hub::ModelStore store_;
  std::optional<hub::Repository> repository_;  // opening it takes the network
};

fs::path resolve_projector(const RuntimeOptions& options) {
  if (fs::is_regular_file(options.mmproj)) return options.mmproj;
  const auto reference = hub::parse_model_reference(options.mmproj);
  if (!reference || reference->file.empty()) {
    throw InputError("{} takes a GGUF or its huggingface.co URL, and \"{}\" is neither",
                     Option::kMmproj, options.mmproj);
  }
  return resolve_model(options.mmproj, options);
}

fs::path resolve_name(const std::string& model, const RuntimeOptions& options, Wants wants) {
  const int threads = options.threads.value_or(default_thread_count());
  const Conversion job{
      .state_root = options.state_root,
      .convert = {
          .threads = threads, .devices = options.devices, .state_root = options.state_root}};
  fs::path path =
      std::visit(Overloaded{
                     [&](const fs::path& local) { return resolve_path(local, job); },
                     [&](const hub::ModelReference& reference) {
                       return RepositoryResolver(reference, job, options, wants).resolve();
                     },
                     [](const hub::OllamaModel& found) { return resolve_ollama(found); },
                 },
                 locate_named(model, options.state_root));
  if (!is_within_budget(path, options)) {
    throw Error("{} takes {}, which is more than {}", path.string(), format_bytes(gguf_bytes(path)),
                Option::kWeightBudget);
  }
  return path;
}

}  // namespace

fs::path resolve_model(const std::string& model, const RuntimeOptions& options) {
  const bool generates = model == options.model && !options.embed;
  return resolve_name(model, options,
                      {.projector = generates && options.mmproj.empty(),
                       .drafter = generates && options.draft_model.empty() &&
                                  options.drafter_kind() == DrafterKind::kAuto});
}

fs::path pull_model(const RuntimeOptions& options) {
  return resolve_name(options.model, options,
                      {.projector = true, .drafter = true, .latest_commit = true});
}

RuntimeOptions resolve_files(const RuntimeOptions& options) {
  // A bad template is refused before a long download, unless it is a pipe, which is read only once.
  std::error_code unreadable;
  if (!options.chat_template_file.empty() &&
      !fs::is_other(options.chat_template_file, unreadable)) {
    read_template(options.chat_template_file);
  }
  RuntimeOptions resolved = options;
  resolve_adapters(resolved);
  resolved.model = resolve_model(options.model, options).string();
  if (!options.mmproj.empty() && options.mmproj != kNoProjector) {
    resolved.mmproj = resolve_projector(options).string();
  }
  if (!options.draft_model.empty()) {
    resolved.draft_model = resolve_model(options.draft_model, options).string();
  }
  return resolved;
}

uint64_t gguf_bytes(const fs::path& path) {
  uint64_t bytes = 0;
  for (const std::string& part : hub::gguf_parts(path.string())) bytes += InputFile(part).size();
  return bytes;
}

}  // namespace hf2q
