// The part of a conversion that runs the model: it gets the text, and then weighs each matrix's
// columns by their importance, or chooses types and rounds for `auto`.
#pragma once

#include <memory>

#include "convert/calibration/corpus.h"
#include "convert/calibration/observed_slice.h"
#include "convert/plan.h"
#include "convert/write/encode_weights.h"
#include "runtime/options.h"

namespace hf2q {

class Calibration {
 public:
  // Does all that must come before the output is opened. The plan must outlive this. `where` names
  // the devices and the state root.
  Calibration(const ConversionPlan& plan, RuntimeOptions where, ThreadPool& threads);

  // With its final types.
  const ConversionPlan& plan() const { return plan_; }

  // Writes every tensor.
  void encode(GgufWriter& writer) const;

 private:
  ConversionPlan plan_;
  RuntimeOptions where_;
  ThreadPool& threads_;
  Corpus corpus_;
  std::optional<SlicedModel> model_;
  std::shared_ptr<Backend> backend_;
};

// Where `auto` keeps its sensitivity analysis, finished or not, until the output is in place.
std::filesystem::path survey_progress_path(const std::filesystem::path& output);

// The plan of `auto` with the types that its survey file leads to, if that exists.
std::optional<ConversionPlan> plan_from_saved_survey(const ConversionPlan& plan,
                                                     ThreadPool& threads);

}  // namespace hf2q
