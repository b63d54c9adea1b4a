#include "convert/convert.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "convert/encode_weights.h"
#include "convert/receipt.h"
#include "engine/model_file.h"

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

void require_same_conversion(const ConversionPlan& plan, const std::vector<fs::path>& outputs,
                             ThreadPool& threads) {
  const fs::path receipt = receipt_path(plan.output);
  std::optional<std::string> objection = "it has no receipt";
  if (fs::exists(receipt)) {
    objection =
        receipt_objection(receipt, receipt_text(plan, digest_files(plan.source.files, threads),
                                                digest_files(outputs, threads)));
  }
  if (objection) {
    throw UsageError("{} exists, and {}; --force replaces it", outputs.front().string(),
                     *objection);
  }
}

// Checks the unfinished output as the loader would, and describes it under its final names.
std::vector<FileDigest> verify(const GgufWriter& writer, const GgufLayout& layout,
                               ThreadPool& threads) {
  const GgufFile file = open_model(writer.read_back()).gguf;
  std::vector<FileDigest> digests = digest_files(file.paths, threads);
  for (size_t i = 0; i < digests.size(); ++i) {
    digests[i].name = layout.parts[i].path.filename().string();
  }
  return digests;
}

}  // namespace

void convert(const ConversionPlan& plan, const ConvertOptions& options) {
  // Holding this keeps a second process out until the output is in place.
  AtomicFile receipt(receipt_path(plan.output));
  ThreadPool threads(options.threads);
  const std::vector<fs::path> existing = existing_outputs(plan);
  if (!existing.empty() && !options.force) {
    require_same_conversion(plan, existing, threads);
    log::info("{} is up to date: it and its source match its receipt", existing.front().string());
    return;
  }

  for (const std::string& line : summarize(plan)) log::info("{}", line);
  GgufWriter writer(plan.layout);
  encode_weights(plan.source.weights, plan.tensors, writer, threads);
  const std::vector<FileDigest> outputs = verify(writer, plan.layout, threads);
  const std::string text = receipt_text(plan, digest_files(plan.source.files, threads), outputs);
  receipt.write_at(0, std::as_bytes(std::span(text)));
  throw_if_interrupted();
  writer.commit();
  receipt.commit();
}

}  // namespace hf2q
