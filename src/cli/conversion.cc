#include "cli/conversion.h"

#include "base/error.h"
#include "base/strings.h"
#include "cli/device.h"
#include "cli/load_model.h"
#include "convert/gguf_source.h"
#include "hub/model_files.h"
#include "hub/model_store.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

// The store serves a recipe's name as that recipe alone, so anything more gets another name.
std::string name_in_store(const Conversion& job) {
  CalibrationOptions plain;
  plain.device = job.plan.calibration.device;
  const bool is_plain = job.plan.overrides.empty() && !job.plan.chat_template &&
                        job.plan.split_size == PlanOptions().split_size &&
                        job.checkpoint.lora.empty() && job.plan.calibration == plain;
  return job.plan.recipe + (is_plain ? "" : "-custom");
}

CalibrationDevice calibration_device(const Conversion& job) {
  EngineFlags flags{.device = job.device, .threads = job.convert.threads, .no_prefix_cache = true};
  flags.mmproj = kNoProjector;
  const auto load = [flags, &job](const fs::path& gguf, int sequences, int context) mutable {
    flags.model = gguf.string();
    flags.max_slots = sequences;
    flags.context = context;
    return load_model(flags, job.global);
  };
  return {[flags] { return choose_backend(flags); }, load};
}

void print_plan(ConversionPlan plan, int thread_count) {
  if (plan.calibration.guidance == Guidance::kSurvey) {
    ThreadPool threads(thread_count);
    if (auto surveyed = plan_from_saved_survey(plan, threads)) {
      plan = std::move(*surveyed);
    } else {
      plan.source.notices.emplace_back(
          "these types are a guess; a survey will choose others, within the same target");
    }
  }
  fmt::print("{}\n", tensor_table(plan));
  for (const std::string& line : summarize(plan)) fmt::print("{}\n", printable(line));
}

fs::path carry_out(const ConversionPlan& plan, const Conversion& job) {
  if (job.dry_run) {
    print_plan(plan, job.convert.threads);
    if (plan.projector) print_plan(*plan.projector, job.convert.threads);
    return plan.layout.parts.front().path;
  }
  ConvertOptions options = job.convert;
  options.device = calibration_device(job);
  return convert(plan, options);
}

fs::path convert_gguf(const fs::path& source, const Conversion& job) {
  if (source.extension() == ".safetensors" || source.extension() == ".json") {
    throw UsageError("name the checkpoint's folder, not its file {}", source.string());
  }
  if (job.output.empty()) throw UsageError("converting a GGUF needs --output");
  if (!job.checkpoint.lora.empty()) throw UsageError("--lora needs a checkpoint, not a GGUF");
  return carry_out(make_plan(read_gguf_source(source), job.plan, job.output), job);
}

}  // namespace

ModelLocation locate_model(const std::string& model) {
  std::error_code error;
  if (fs::exists(model, error)) return fs::path(model);
  if (auto reference = hub::parse_model_reference(model)) return *reference;
  throw InputError("\"{}\" is not a file, a folder or a repository's owner/name", model);
}

fs::path convert_local(const fs::path& source, const Conversion& job) {
  if (!fs::is_directory(source)) return convert_gguf(source, job);
  const fs::path output =
      job.output.empty()
          ? hub::ModelStore(job.global.state_root).path_for(source, name_in_store(job))
          : job.output;
  return carry_out(make_plan(read_checkpoint(source, job.checkpoint), job.plan, output), job);
}

fs::path convert_repository(hub::Repository& repository, const Conversion& job) {
  const hub::ModelReference& reference = repository.reference();
  if (!reference.file.empty()) {
    return convert_gguf(hub::download_hosted_gguf(repository, job.plan.recipe).value(), job);
  }
  const hub::ModelStore store(job.global.state_root);
  const fs::path output = job.output.empty()
                              ? store.path_for(reference, repository.commit(), name_in_store(job))
                              : job.output;

  if (job.dry_run) {
    SourceModel outline =
        outline_checkpoint(hub::download_checkpoint_settings(repository), job.checkpoint);
    outline.notices.emplace_back("this plan is from the configs alone; no weights were read");
    return carry_out(make_plan(std::move(outline), job.plan, output), job);
  }

  // A model that cannot be converted, or has no room, is refused before its weights download.
  const auto check = [&](const fs::path& folder) {
    const ConversionPlan plan =
        make_plan(outline_checkpoint(folder, job.checkpoint), job.plan, output);
    if (fs::exists(plan.layout.parts.front().path)) return;
    const GgufWriter trial(plan.layout);
  };
  const fs::path folder = hub::download_checkpoint(repository, check);
  fs::path path =
      carry_out(make_plan(read_checkpoint(folder, job.checkpoint), job.plan, output), job);
  if (job.output.empty()) store.remember(reference, repository.commit());
  return path;
}

}  // namespace hf2q
