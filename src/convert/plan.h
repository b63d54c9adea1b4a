// A conversion as data. Every name, type and offset is decided here, before a weight is read, and
// carrying out a plan decides nothing. Only `auto` is planned twice: by a guess, and again after
// its sensitivity analysis.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "convert/calibration/request.h"
#include "convert/calibration/survey.h"
#include "convert/policy/policy.h"
#include "convert/source/source_model.h"
#include "formats/gguf_writer.h"

namespace hf2q {

struct PlanOptions {
  std::string recipe = std::string(kDefaultRecipe);
  std::vector<TypeOverride> overrides;
  bool strict = false;                       // a fallback is an InputError
  std::optional<std::string> chat_template;  // in place of the source's
  uint64_t split_size = UINT64_MAX;
  std::filesystem::path projector_output;  // empty for its usual place, beside the output
  CalibrationOptions calibration;
};

struct ConversionPlan {
  SourceModel source;
  PlanOptions options;
  CalibrationRequest calibration;
  uint64_t target_bytes = 0;  // for `auto`: of the files, or with a target in bits, of the tensors
  std::filesystem::path output;  // as it was asked for; split parts are named after it
  std::vector<TypeChoice> types;
  std::vector<Tensor> tensors;  // names, types and shapes only
  GgufLayout layout;
  std::shared_ptr<const ConversionPlan> projector;  // if the source has one
  std::shared_ptr<const ConversionPlan> drafter;    // likewise
};

ConversionPlan make_plan(SourceModel source, const PlanOptions& options,
                         const std::filesystem::path& output);

// The two plans of `auto`. A target that no types can meet is a UsageError.
ConversionPlan with_guessed_types(ConversionPlan plan);
ConversionPlan with_measured_types(ConversionPlan plan, const SensitivityAnalysis& analysis);

// The plan that the same recipe has when the user turns its calibration off.
ConversionPlan without_built_in_text(ConversionPlan plan);

int64_t weight_count(const ConversionPlan& plan);
uint64_t tensor_bytes(const ConversionPlan& plan);
double bits_per_weight(const ConversionPlan& plan);

// Lines for people: the size, each kind of fallback, and the source's notices.
std::vector<std::string> summarize(const ConversionPlan& plan);

// A line for each tensor.
std::string tensor_table(const ConversionPlan& plan);

}  // namespace hf2q
