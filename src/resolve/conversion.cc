#include "resolve/conversion.h"

#include "base/error.h"
#include "base/option.h"
#include "base/strings.h"
#include "convert/source/gguf_source.h"
#include "hub/model_files.h"
#include "hub/model_store.h"
#include "resolve/adapters.h"
#include "resolve/fetch_gguf.h"
#include "resolve/pick_quant.h"
#include "resolve/store_name.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

// The job, with the recipe that the model gets if the user named none.
Conversion with_recipe(Conversion job, const SourceModel& source, const ModelLocation& location) {
  if (job.has_named_recipe) return job;
  const ModelHeader model = {source.declaration.facts.task, source.declaration.weight_count()};
  job.plan.recipe = default_recipe(model.task, model.weights, source.packing.has_value());
  if (job.plan.recipe == kDefaultRecipe || !job.output.empty()) return job;
  if (const auto kept = kept_quant(hub::ModelStore(job.state_root), location)) {
    if (model.task == ModelTask::kGenerate && is_picked_to_fit(*kept)) return job;
    explain_kept_quant(*kept, model);
    job.plan.recipe = *kept;
  }
  return job;
}

// Without a pick, a later conversion to q4_k_m would become the model's default.
bool needs_pick(const Conversion& job) {
  return !job.has_named_recipe && job.plan.recipe != kDefaultRecipe && !job.dry_run &&
         job.output.empty();
}

void print_plan(ConversionPlan plan, int thread_count) {
  if (plan.calibration.guidance == Guidance::kSensitivity) {
    ThreadPool threads(thread_count);
    if (auto measured = plan_from_saved_survey(plan, threads)) {
      plan = std::move(*measured);
    } else {
      plan.source.notices.emplace_back(
          "these types are a guess; a sensitivity analysis will choose others, within the same "
          "target");
    }
  }
  fmt::print("{}\n", tensor_table(plan));
  for (const std::string& line : summarize(plan)) fmt::print("{}\n", printable(line));
}

fs::path carry_out(const ConversionPlan& plan, const Conversion& job) {
  if (job.dry_run) {
    print_plan(plan, job.convert.threads);
    if (plan.projector) print_plan(*plan.projector, job.convert.threads);
    if (plan.drafter) print_plan(*plan.drafter, job.convert.threads);
    return plan.layout.parts.front().path;
  }
  return convert(plan, job.convert);
}

fs::path convert_gguf(const fs::path& source, const Conversion& job) {
  if (source.extension() == ".safetensors" || source.extension() == ".json") {
    throw UsageError("name the checkpoint's folder, not its file {}", source.string());
  }
  if (job.output.empty()) throw UsageError("converting a GGUF needs {}", Option::kOutput);
  if (!job.checkpoint.lora.empty()) {
    throw UsageError("{} needs a checkpoint, not a GGUF", Option::kLora);
  }
  SourceModel model = read_gguf_source(source, job.may_requantize);
  const Conversion settled = with_recipe(job, model, source);
  return carry_out(make_plan(std::move(model), settled.plan, job.output), settled);
}

fs::path merge_into_base(const fs::path& adapter, bool is_local, Conversion job) {
  if (!job.checkpoint.lora.empty()) {
    throw InputError("{} is an adapter, so another cannot be merged into it", adapter.string());
  }
  job.checkpoint.lora = adapter;
  const ModelLocation base = locate_base(adapter, is_local);
  if (const auto* folder = std::get_if<fs::path>(&base)) return convert_local(*folder, job);
  hub::Repository repository(std::get<hub::ModelReference>(base));
  return convert_repository(repository, job);
}

}  // namespace

ModelLocation locate_model(const std::string& model) {
  std::error_code error;
  if (fs::exists(model, error)) return fs::path(model);
  if (auto reference = hub::parse_model_reference(model)) return *reference;
  throw InputError("\"{}\" is not a file, a folder or a repository's owner/name", model);
}

fs::path convert_local(const fs::path& source, const Conversion& asked) {
  if (!fs::is_directory(source)) return convert_gguf(source, asked);
  if (is_adapter(source)) return merge_into_base(source, true, asked);
  SourceModel model = read_checkpoint(source, asked.checkpoint);
  const Conversion job = with_recipe(asked, model, source);
  const auto store = [&] { return hub::ModelStore(job.state_root); };
  const fs::path output =
      job.output.empty() ? store().path_for(source, name_in_store(job)) : job.output;
  fs::path path = carry_out(make_plan(std::move(model), job.plan, output), job);
  if (needs_pick(job)) store().remember_folder_pick(source, job.plan.recipe);
  return path;
}

fs::path convert_repository(hub::Repository& repository, const Conversion& asked) {
  const hub::ModelReference& reference = repository.reference();
  if (!reference.file.empty()) return convert_gguf(fetch_gguf(repository, reference.file), asked);
  if (is_adapter(repository)) return merge_into_base(download_adapter(repository), false, asked);

  SourceModel outline =
      outline_checkpoint(hub::download_checkpoint_settings(repository), asked.checkpoint);
  const Conversion job = with_recipe(asked, outline, reference);
  const hub::ModelStore store(job.state_root);
  const fs::path output = job.output.empty()
                              ? store.path_for(reference, repository.commit(), name_in_store(job))
                              : job.output;
  if (job.dry_run) {
    if (const fs::path& survey = job.plan.calibration.survey; fs::exists(survey)) {
      throw UsageError(
          "{} must be checked against the weights, which a dry run does not download; name the "
          "checkpoint's folder instead",
          survey.string());
    }
    outline.notices.emplace_back("this plan is from the configs alone; no weights were read");
    return carry_out(make_plan(std::move(outline), job.plan, output), job);
  }

  // A model that cannot be converted, or has no room, is refused before its weights download.
  if (const ConversionPlan plan = make_plan(std::move(outline), job.plan, output);
      !fs::exists(plan.layout.parts.front().path)) {
    const GgufWriter trial(plan.layout);
  }
  const fs::path folder = hub::download_checkpoint(repository);
  fs::path path =
      carry_out(make_plan(read_checkpoint(folder, job.checkpoint), job.plan, output), job);
  if (job.output.empty()) store.remember(reference, repository.commit());
  if (needs_pick(job)) store.remember_use(reference, job.plan.recipe);
  return path;
}

}  // namespace hf2q
