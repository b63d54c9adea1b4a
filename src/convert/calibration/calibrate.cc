#include "convert/calibration/calibrate.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/log.h"
#include "base/version.h"
#include "convert/calibration/passes.h"
#include "convert/write/file_digests.h"
#include "graph/failure.h"
#include "runtime/device.h"
#include "runtime/load_model.h"

namespace hf2q {
namespace {

// A model with more weights writes its calibration text at the size that was asked for, since as
// Q8_0 it might not fit. Large models lose little by it.
constexpr int64_t kMaxWeightsAsBytes = int64_t{16} << 30;

std::vector<Tensor> tensors_for_writing_text(const ConversionPlan& plan) {
  std::vector<Tensor> tensors = plan.tensors;
  if (weight_count(plan) > kMaxWeightsAsBytes) return tensors;
  const TypeChoices bytes = choose_types(plan.source.declaration, recipe_named("q8_0"), {}, false);
  for (size_t i = 0; i < tensors.size(); ++i) tensors[i].type = bytes.types[i].stored;
  return tensors;
}

// The model runs from the output's own unfinished file, which is then thrown away.
Corpus write_own_corpus(const ConversionPlan& plan, RuntimeOptions options, ThreadPool& threads) {
  log::info("the model will write its own calibration text");
  const std::vector<Tensor> tensors = tensors_for_writing_text(plan);
  GgufWriter writer(lay_out_gguf(plan.output, plan.source.metadata, tensors));
  encode_weights(plan.source.weights, tensors, writer, threads);
  options.model = writer.read_back().paths.front().string();
  options.context = std::min(kLongestGenerated, plan.source.declaration.facts.context);
  options.mmproj = kNoProjector;
  options.max_slots = kGeneratedAtOnce;
  options.prefix_cache = false;
  options.fix_arithmetic();
  return generate_corpus(load_model(options), plan.calibration.chunk_size);
}

Corpus get_corpus(const ConversionPlan& plan, const RuntimeOptions& where, ThreadPool& threads) {
  if (!Tokenizer::is_in(plan.source.metadata)) {
    throw InputError("the model has no tokenizer, so it cannot be calibrated");
  }
  if (!plan.calibration.text) return write_own_corpus(plan, where, threads);
  return corpus_from_text(plan.options.calibration.imatrix_corpus.filename().string(),
                          *plan.calibration.text, Tokenizer(plan.source.metadata),
                          plan.calibration.chunk_size);
}

std::string survey_subject(const ConversionPlan& plan, ThreadPool& threads) {
  Digest digest = Digest::xxh3();
  for (const FileDigest& file : digest_files(plan.source.files, threads)) digest.add(file.hash);
  digest.add(plan.calibration.fingerprint);
  return digest.finish();
}

ConversionPlan plan_from_new_analysis(const ConversionPlan& plan, const Workbench& bench,
                                      const Corpus& corpus) {
  const std::string subject = survey_subject(plan, bench.threads);
  Digest digest = Digest::xxh3();
  digest.add(fmt::format("{} {} {}", subject, version(), bench.model.graph().arrays.size()));
  for (const std::vector<Token>& chunk : corpus.chunks) digest.add(std::as_bytes(std::span(chunk)));
  const SensitivityAnalysis analysis =
      analyze_sensitivity(bench, corpus, {survey_progress_path(plan.output), digest.finish()});
  if (const std::filesystem::path& path = plan.options.calibration.survey; !path.empty()) {
    write_survey(path, subject, analysis);
  }
  return with_measured_types(plan, analysis);
}

// Nobody asked for this calibration, so a model that cannot run the text is converted all the same.
// It runs on the CPU unless the user says otherwise: the text is short, and the bytes then do not
// depend on whether a GPU is free.
void encode_with_built_in_text(const ConversionPlan& plan, RuntimeOptions where, GgufWriter& writer,
                               ThreadPool& threads) {
  EncodingOptions options;
  std::string obstacle;
  try {
    const SlicedModel model(plan.source, threads);
    where.devices = {{plan.options.calibration.device.value_or(DeviceKind::kCpu)}};
    encode_by_importance(
        {model, choose_backend(where), threads},
        built_in_corpus(plan.source.metadata, plan.source.declaration.facts.context), plan.tensors,
        writer, options.written);
  } catch (const InputError& error) {
    obstacle = error.what();
  } catch (const RoutingFailure& error) {
    obstacle = error.what();
  }
  encode_weights(plan.source.weights, plan.tensors, writer, threads, options);
  if (!obstacle.empty()) {
    log::warning("calibration stopped after {} matrices, and the rest are rounded without it: {}",
                 options.written.size(), obstacle);
  }
}

}  // namespace

std::filesystem::path survey_progress_path(const std::filesystem::path& output) {
  return output.string() + ".survey.partial";
}

std::optional<ConversionPlan> plan_from_saved_survey(const ConversionPlan& plan,
                                                     ThreadPool& threads) {
  const std::filesystem::path& path = plan.options.calibration.survey;
  if (path.empty() || !std::filesystem::exists(path)) return std::nullopt;
  return with_measured_types(plan, read_survey(path, survey_subject(plan, threads)));
}

Calibration::Calibration(const ConversionPlan& plan, RuntimeOptions where, ThreadPool& threads)
    : plan_(plan), where_(std::move(where)), threads_(threads) {
  where_.threads = threads.size();
  if (!plan.calibration.runs_text_first()) return;
  std::optional<ConversionPlan> measured = plan_from_saved_survey(plan, threads);
  corpus_ = get_corpus(plan, where_, threads);
  model_.emplace(plan.source, threads);
  backend_ = choose_backend(where_);
  log::info("calibrating with {} chunks of {} tokens, on {}", corpus_.chunks.size(),
            corpus_.chunk_size(), backend_->description());

  const Workbench bench = {*model_, backend_, threads};
  if (plan.calibration.guidance == Guidance::kSensitivity) {
    add_other_languages(corpus_, Tokenizer(plan.source.metadata));
    plan_ = measured ? std::move(*measured) : plan_from_new_analysis(plan, bench, corpus_);
    log::info("{}", summarize(plan_).front());
    return;
  }
  const ImportanceMatrix matrix = collect_importance(bench, corpus_);
  if (const std::filesystem::path& path = plan.options.calibration.imatrix_out; !path.empty()) {
    write_importance_matrix(path, matrix);
  }
  plan_.calibration.importance = importances_of(matrix, plan.source.declaration);
}

void Calibration::encode(GgufWriter& writer) const {
  if (plan_.calibration.guidance == Guidance::kBuiltInText) {
    return encode_with_built_in_text(plan_, where_, writer, threads_);
  }
  EncodingOptions options{.importance = plan_.calibration.importance};
  if (plan_.calibration.guidance == Guidance::kSensitivity) {
    options.written =
        encode_calibrated({*model_, backend_, threads_}, corpus_, plan_.tensors, writer);
  }
  encode_weights(plan_.source.weights, plan_.tensors, writer, threads_, options);
}

}  // namespace hf2q
