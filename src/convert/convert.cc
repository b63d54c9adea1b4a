#include "convert/convert.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "convert/encode_weights.h"
#include "convert/projector_source.h"
#include "convert/receipt.h"
#include "engine/projector_file.h"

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
  Output(const ConversionPlan& plan, Workshop& workshop, bool force)
      : plan_(plan), workshop_(workshop), receipt_(receipt_path(plan.output)) {
    const std::vector<fs::path> existing = existing_outputs(plan);
    if (!existing.empty() && !force) {
      require_same_conversion(existing);
      log::info("{} is up to date: it and its source match its receipt", existing.front().string());
      return;
    }
    for (const std::string& line : summarize(plan)) log::info("{}", line);
    writer_.emplace(plan.layout);
  }

  // Gives the file for the loader to check, though it has yet to take its name.
  GgufFile write() {
    if (!writer_) return read_gguf(plan_.layout.parts.front().path);
    encode_weights(plan_.source.weights, plan_.tensors, *writer_, workshop_.threads);
    GgufFile file = writer_->read_back();
    std::vector<FileDigest> outputs = digest_files(file.paths, workshop_.threads);
    for (size_t i = 0; i < outputs.size(); ++i) {
      outputs[i].name = plan_.layout.parts[i].path.filename().string();
    }
    const std::string text = receipt_text(plan_, workshop_.sources(), outputs);
    receipt_.write_at(0, std::as_bytes(std::span(text)));
    return file;
  }

  void commit() {
    if (!writer_) return;
    writer_->commit();
    receipt_.commit();
  }

 private:
  void require_same_conversion(const std::vector<fs::path>& outputs) {
    const fs::path receipt = receipt_path(plan_.output);
    std::optional<std::string> objection = "it has no receipt";
    if (fs::exists(receipt)) {
      objection = receipt_objection(
          receipt,
          receipt_text(plan_, workshop_.sources(), digest_files(outputs, workshop_.threads)));
    }
    if (objection) {
      throw UsageError("{} exists, and {}; --force replaces it", outputs.front().string(),
                       *objection);
    }
  }

  const ConversionPlan& plan_;
  Workshop& workshop_;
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

void convert(const ConversionPlan& plan, const ConvertOptions& options) {
  Workshop workshop(plan.source, options.threads);
  Output text(plan, workshop, options.force);
  std::optional<Output> projector;
  if (plan.projector) projector.emplace(*plan.projector, workshop, options.force);

  const ModelFile model = open_model(text.write());
  if (projector) check_projector(projector->write(), model);
  throw_if_interrupted();
  // Whoever finds the model takes its projector to be there, so the model appears last.
  if (projector) projector->commit();
  text.commit();
}

}  // namespace hf2q
