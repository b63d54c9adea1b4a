#include "convert/calibration/survey_progress.h"

#include <cstring>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/json_field.h"
#include "base/log.h"
#include "formats/gguf_writer.h"

namespace hf2q {
namespace {

constexpr int kProgressVersion = 1;
constexpr const char* kProgressKey = "hf2q.survey_progress";

// In the order in which the file numbers them.
template <typename Progress>
auto texts_of(Progress& progress) {
  std::vector<decltype(&progress.reference)> texts = {&progress.reference};
  for (auto& batch : progress.batches) texts.push_back(&batch);
  for (auto& run : progress.runs) texts.push_back(&run.text);
  return texts;
}

std::string array_name(size_t text, int array) { return fmt::format("{}.{}", text, array); }

HostMatrix read_array(const GgufFile& gguf, const std::string& name, int rows, int columns) {
  const Tensor* const tensor = gguf.find(name);
  if (tensor == nullptr || tensor->type != DType::kF32 || tensor->shape != Shape{rows, columns}) {
    throw InputError("its tensor {} is missing or misshapen", name);
  }
  HostMatrix values(rows, columns);
  const size_t row_bytes = columns * sizeof(float);
  for (int row = 0; row < rows; ++row) {
    std::memcpy(values[row].data(), &tensor->bytes()[row * row_bytes], row_bytes);
  }
  return values;
}

SurveyProgress read_progress(const ProgressFile& file, const SlicedModel& model,
                             SurveyProgress progress) {
  const GgufFile gguf = read_gguf(file.path);
  const Json document = parse_json(gguf.metadata.string(kProgressKey), kProgressKey);
  const JsonField root(document, kProgressKey);
  if (root["version"].json() != kProgressVersion || root["subject"].json() != file.subject) {
    throw InputError("it was made with other weights or text, or by another version");
  }
  progress.slices_done =
      static_cast<int>(*root["slices_done"].required().integer(1, std::ssize(model.slices())));
  for (const JsonField& run : root["runs"].items()) {
    progress.runs.push_back({static_cast<ProbeRun::Kind>(run["kind"].index(3)),
                             static_cast<int>(run["first_slice"].index(progress.slices_done)),
                             analysis_from_json(run["shares"].json()), progress.reference});
  }
  const Slice& last = model.slices()[progress.slices_done - 1];
  const std::vector<TextBatch*> texts = texts_of(progress);
  for (const int id : model.results_of({.end = last.end})) {
    for (size_t i = 0; i < texts.size(); ++i) {
      texts[i]->arrays[id] =
          read_array(gguf, array_name(i, id), texts[i]->rows(), model.graph().arrays[id].width);
    }
  }
  return progress;
}

}  // namespace

void save_progress(const ProgressFile& file, const SurveyProgress& progress) {
  Json runs = Json::array();
  for (const ProbeRun& run : progress.runs) {
    runs.push_back({{"kind", static_cast<int>(run.kind)},
                    {"first_slice", run.first_slice},
                    {"shares", analysis_to_json(run.shares)}});
  }
  const Json document = {{"version", kProgressVersion},
                         {"subject", file.subject},
                         {"slices_done", progress.slices_done},
                         {"runs", runs}};
  Metadata metadata;
  metadata.set_string(kProgressKey, document.dump());

  std::vector<Tensor> tensors;
  std::vector<HostMatrix> arrays;
  const std::vector<const TextBatch*> texts = texts_of(progress);
  for (size_t i = 0; i < texts.size(); ++i) {
    for (const auto& [id, values] : texts[i]->arrays) {
      tensors.push_back({array_name(i, id), DType::kF32, {values.rows(), values.columns()}});
      arrays.push_back(values);
    }
  }
  GgufWriter writer(lay_out_gguf(file.path, metadata, tensors));
  std::vector<float> packed;
  for (size_t i = 0; i < arrays.size(); ++i) {
    packed.clear();
    for (int row = 0; row < arrays[i].rows(); ++row) {
      packed.insert(packed.end(), arrays[i][row].begin(), arrays[i][row].end());
    }
    writer.write(i, 0, std::as_bytes(std::span(packed)));
  }
  writer.commit();
}

SurveyProgress resume_progress(const ProgressFile& file, const SlicedModel& model,
                               const SurveyProgress& fresh) {
  if (!exists(file.path)) return fresh;
  try {
    SurveyProgress progress = read_progress(file, model, fresh);
    log::info("resuming the sensitivity analysis after {} of its {} steps", progress.slices_done,
              model.slices().size());
    return progress;
  } catch (const InputError& error) {
    log::info("the sensitivity analysis starts afresh, and replaces {}: {}", file.path.string(),
              error.what());
    return fresh;
  }
}

}  // namespace hf2q
