// The three things that are done with calibration text.
#pragma once

#include <set>

#include "convert/calibration/corpus.h"
#include "convert/calibration/observed_slice.h"
#include "convert/calibration/survey.h"
#include "convert/policy/importance.h"
#include "formats/gguf_writer.h"

namespace hf2q {

// The energy of every matrix's input, expert by expert.
ImportanceMatrix collect_importance(const Workbench& bench, const Corpus& corpus);

// Rounds each matrix in turn, and measures what that alone does to the model's predictions.
SensitivityAnalysis analyze_sensitivity(const Workbench& bench, const Corpus& corpus);

// Rescales and rounds the matrices that the text reaches, as `outputs` say, and writes them and the
// norms that changed. Returns the weights that it wrote.
std::set<size_t> encode_calibrated(const Workbench& bench, const Corpus& corpus,
                                   std::span<const Tensor> outputs, GgufWriter& writer);

}  // namespace hf2q
