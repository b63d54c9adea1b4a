#include "convert/convert.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/option.h"
#include "convert/source/projector_source.h"
#include "convert/write/old_outputs.h"
#include "convert/write/receipt.h"
#include "loader/projector_file.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> existing_outputs(const ConversionPlan& plan) {
  std::vector<fs::path> paths;
  for (const GgufLayout::Part& part : plan.layout.parts) {
    if (!fs::exists(part.path)) continue;
    if (!fs::is_regular_file(part.path)) {
      throw UsageError("the output must be a file, and {} is not one", part.path.string());
    }
    for (const fs::path& source : plan.source.files) {
      if (!fs::equivalent(source, part.path)) continue;
      throw UsageError("the output {} is one of the source's files", part.path.string());
    }
    paths.push_back(part.path);
  }
  return paths;
}

// What a model and its projector share: hashing the source is slow, so it is done once at most.
class Workshop {
 public:
  Workshop(const SourceModel& source, int thread_count) : threads(thread_count), source_(source) {}

  const std::vector<FileDigest>& sources() {
    if (digests_.empty()) digests_ = digest_files(source_.files, threads);
    return digests_;
  }

  ThreadPool threads;

 private:
  const SourceModel& source_;
  std::vector<FileDigest> digests_;
};

// One GGUF and its receipt. If they are up to date, no step writes anything.
class Output {
 public:
  Output(const ConversionPlan& plan, Workshop& workshop, const ConvertOptions& options)
      : plan_(plan), workshop_(workshop), options_(options), receipt_(receipt_path(plan.output)) {
    aim_at(plan);
    if (is_up_to_date_) return;
    if (plan.calibration.guidance != Guidance::kSensitivity) find_other_splits(plan);
    for (const std::string& line : summarize(plan)) log::info("{}", line);
    require_free_disk(plan.output, plan.layout.total_size());
  }

  const fs::path& first_part() const { return first_part_; }

  // Gives the file for the loader to check, though it has yet to take its name.
  GgufFile write() {
    if (is_up_to_date_) return read_gguf(first_part_);
    const Calibration calibration(
        plan_, {.state_root = options_.state_root, .devices = options_.devices}, workshop_.threads);
    const GgufLayout& layout = calibration.plan().layout;
    // With other types there may be more or fewer parts, which have other names.
    if (layout.parts.front().path != first_part_) aim_at(calibration.plan());
    if (is_up_to_date_) return read_gguf(first_part_);

    find_other_splits(calibration.plan());
    calibration.encode(writer_.emplace(layout));
    GgufFile file = writer_->read_back();
    std::vector<FileDigest> outputs = digest_files(file.paths, workshop_.threads);
    for (size_t i = 0; i < outputs.size(); ++i) {
      outputs[i].name = layout.parts[i].path.filename().string();
    }
    const std::string text = receipt_text(plan_, workshop_.sources(), outputs);
    receipt_.write_at(0, std::as_bytes(std::span(text)));
    return file;
  }

  void commit() {
    if (!writer_) return;
    writer_->commit();
    receipt_.commit();
    fs::remove(survey_progress_path(plan_.output));
    for (const fs::path& path : other_splits_) remove_old_output(path);
  }

 private:
  // Throws if a file is in the way.
  void aim_at(const ConversionPlan& plan) {
    first_part_ = plan.layout.parts.front().path;
    const std::vector<fs::path> existing = existing_outputs(plan);
    const fs::path& matrix = plan.options.calibration.imatrix_out;
    if (options_.force) return;
    if (existing.empty()) {
      if (fs::exists(matrix)) {
        throw UsageError("{} exists; {} replaces it", matrix.string(), Option::kForce);
      }
      return;
    }
    require_same_conversion(existing);
    is_up_to_date_ = matrix.empty() || fs::exists(matrix);
    if (is_up_to_date_)
      log::info("{} is up to date: it and its source match its receipt", first_part_.string());
  }

  void find_other_splits(const ConversionPlan& plan) {
    other_splits_ = other_splits(plan);
    if (options_.force || other_splits_.empty()) return;
    throw UsageError("{} exists, and is split otherwise; {} replaces it",
                     other_splits_.front().string(), Option::kForce);
  }

  void require_same_conversion(const std::vector<fs::path>& outputs) {
    const fs::path receipt = receipt_path(plan_.output);
    std::optional<std::string> objection = "it has no receipt";
    if (fs::exists(receipt)) {
      const std::vector<FileDigest> digests = digest_files(outputs, workshop_.threads);
      const auto objection_to = [&](const ConversionPlan& plan) {
        return receipt_objection(receipt, receipt_text(plan, workshop_.sources(), digests));
      };
      objection = objection_to(plan_);
      // Calibration that nobody asked for is no reason to refuse a sound file.
      if (objection && plan_.calibration.guidance == Guidance::kBuiltInText &&
          !objection_to(without_built_in_text(plan_))) {
        log::info("{} was made without calibration; {} makes a more accurate one",
                  outputs.front().string(), Option::kForce);
        return;
      }
    }
    if (objection) {
      throw UsageError("{} exists, and {}; {} replaces it", outputs.front().string(), *objection,
                       Option::kForce);
    }
  }

  const ConversionPlan& plan_;
  Workshop& workshop_;
  const ConvertOptions& options_;
  fs::path first_part_;
  std::vector<fs::path> other_splits_;
  bool is_up_to_date_ = false;
  AtomicFile receipt_;  // holding it keeps a second process out until the output is in place
  std::optional<GgufWriter> writer_;
};

void check_projector(GgufFile projector, const ModelFile& model) {
  try {
    open_projector(std::move(projector), model);
  } catch (const InputError& error) {
    throw tower_error(error);
  }
}

}  // namespace

fs::path convert(const ConversionPlan& plan, const ConvertOptions& options) {
  Workshop workshop(plan.source, options.threads);
  Output text(plan, workshop, options);
  std::optional<Output> projector;
  if (plan.projector) projector.emplace(*plan.projector, workshop, options);
  std::optional<Output> drafter;
  if (plan.drafter) drafter.emplace(*plan.drafter, workshop, options);

  const ModelFile model = open_model(text.write());
  if (projector) check_projector(projector->write(), model);
  if (drafter) open_model(drafter->write());
  throw_if_interrupted();
  // Whoever finds the model takes its projector to be there, so the model appears last.
  if (projector) projector->commit();
  if (drafter) drafter->commit();
  settle_old_projector(plan, model, options.force);
  text.commit();
  return text.first_part();
}

}  // namespace hf2q
