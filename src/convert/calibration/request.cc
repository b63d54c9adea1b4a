#include "convert/calibration/request.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"
#include "base/option.h"
#include "base/strings.h"
#include "convert/calibration/built_in_text.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {
namespace {

constexpr int kDefaultChunkSize = 512;

Guidance guidance_for(const CalibrationOptions& options, const Recipe& recipe) {
  const bool asks_for_importance =
      !options.imatrix.empty() || !options.imatrix_corpus.empty() || !options.imatrix_out.empty();
  const bool is_optional =
      recipe.guidance == Guidance::kNone || recipe.guidance == Guidance::kBuiltInText;
  if (!is_optional) return recipe.guidance;
  if (asks_for_importance) return Guidance::kImportance;
  return options.none ? Guidance::kNone : recipe.guidance;
}

CalibrationRequest request_built_in_text(const SourceModel& source) {
  if (source.declaration.facts.task != ModelTask::kGenerate) {
    return {.notice = "it is rounded without calibration, which needs a model that generates text"};
  }
  if (!Tokenizer::is_in(source.metadata)) {
    return {.notice = "it is rounded without calibration, which needs a tokenizer"};
  }
  Digest digest = Digest::xxh3();
  for (const Conversation& conversation : built_in_conversations())
    digest.add(plain_text(conversation));
  return {.guidance = Guidance::kBuiltInText, .fingerprint = digest.finish()};
}

void refuse_idle_options(const CalibrationOptions& options, Guidance guidance) {
  using enum Option;
  const auto refuse = [](bool is_given, Option option, std::string_view reason) {
    if (is_given) throw UsageError("{} {}", option, reason);
  };
  refuse(options.none && guidance != Guidance::kNone, kNoCalibration,
         "excludes the recipes and options that ask for calibration");
  if (guidance == Guidance::kSensitivity) {
    refuse(
        !options.imatrix.empty(), kImatrix,
        fmt::format("holds too little for {} auto; give its text with {}", kQuant, kImatrixCorpus));
    refuse(!options.imatrix_out.empty(), kImatrixOut,
           fmt::format("is not for {} auto, which makes no importance matrix", kQuant));
    refuse(options.target_size && options.target_bpw, kTargetSize,
           fmt::format("and {} exclude each other", kTargetBpw));
    return;
  }
  const std::string needs_auto = fmt::format("needs {} auto", kQuant);
  refuse(options.target_size.has_value(), kTargetSize, needs_auto);
  refuse(options.target_bpw.has_value(), kTargetBpw, needs_auto);
  refuse(!options.survey.empty(), kSurvey, needs_auto);
  if (guidance == Guidance::kImportance && options.imatrix.empty()) return;
  const std::string reason =
      guidance != Guidance::kImportance
          ? fmt::format("is for calibration with {}, {} or {} auto", kImatrixCorpus, kImatrixOut,
                        kQuant)
          : fmt::format("is for collecting an importance matrix, and {} gives one", kImatrix);
  refuse(!options.imatrix_corpus.empty(), kImatrixCorpus, reason);
  refuse(!options.imatrix_out.empty(), kImatrixOut, reason);
  refuse(options.imatrix_n_ctx.has_value(), kImatrixChunkSize, reason);
  refuse(options.device && guidance != Guidance::kBuiltInText, kDevice, reason);
}

Importances read_importances(const std::filesystem::path& path, const DeclaredModel& model) {
  const ImportanceMatrix matrix = read_importance_matrix(path);
  try {
    return importances_of(matrix, model);
  } catch (const InputError& error) {
    throw InputError("the importance matrix {} is for another model: {}", path.string(),
                     error.what());
  }
}

}  // namespace

CalibrationRequest read_calibration_request(const CalibrationOptions& options, const Recipe& recipe,
                                            const SourceModel& source) {
  CalibrationRequest request{.guidance = guidance_for(options, recipe)};
  refuse_idle_options(options, request.guidance);
  if (request.guidance == Guidance::kNone) return request;
  if (request.guidance == Guidance::kBuiltInText) return request_built_in_text(source);
  if (recipe.name == kNativeRecipe) {
    throw UsageError(
        "{} keeps the checkpoint's own rounding; to calibrate, name another recipe with {}",
        recipe.name, Option::kQuant);
  }

  Digest digest = Digest::xxh3();
  const ModelFacts& facts = source.declaration.facts;
  if (!options.imatrix.empty()) {
    request.importance = read_importances(options.imatrix, source.declaration);
    for (const auto& [name, values] : request.importance)
      digest.add(std::as_bytes(std::span(values)));
  } else if (facts.task != ModelTask::kGenerate) {
    throw UsageError("only a model that generates text can be calibrated");
  } else {
    request.chunk_size = options.imatrix_n_ctx.value_or(std::min(kDefaultChunkSize, facts.context));
    if (request.chunk_size > facts.context) {
      throw UsageError("{} is more than the model's context, {}", Option::kImatrixChunkSize,
                       facts.context);
    }
    digest.add(fmt::format("{} {}", request.chunk_size, options.imatrix_corpus.empty()));
  }
  if (!options.imatrix_corpus.empty()) {
    request.text = replace_all(read_text_file(options.imatrix_corpus), "\r\n", "\n");
    digest.add(*request.text);
  }
  request.fingerprint = digest.finish();
  return request;
}

}  // namespace hf2q
