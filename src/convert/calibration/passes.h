// What is done with calibration text.
#pragma once

#include <set>

#include "convert/calibration/corpus.h"
#include "convert/calibration/observed_slice.h"
#include "convert/calibration/survey_progress.h"
#include "convert/policy/importance.h"
#include "formats/gguf_writer.h"

namespace hf2q {

// Runs the text through one slice, and gives the energy of each matrix's input, expert by expert,
// by weight. Of a table it reads only the text's rows, and of experts a few at a time.
std::map<size_t, ColumnEnergy> collect_energies(const Workbench& bench, const Slice& slice,
                                                std::span<TextBatch> batches);

// The same for the whole model, as llama.cpp collects it.
ImportanceMatrix collect_importance(const Workbench& bench, const Corpus& corpus);

// Rounds each matrix in turn, and measures what that alone does to the model's predictions. It
// goes on from the file if it can, and brings the file up to date after each slice.
SensitivityAnalysis analyze_sensitivity(const Workbench& bench, const Corpus& corpus,
                                        const ProgressFile& file);

// Rounds each slice's matrices by their importance on the text as soon as it is known, and adds
// them to `written`. Those that would gain nothing are left out.
void encode_by_importance(const Workbench& bench, const Corpus& corpus,
                          std::span<const Tensor> outputs, GgufWriter& writer,
                          std::set<size_t>& written);

// Rescales and rounds the matrices that the text reaches, as `outputs` say, and writes them and the
// norms that changed. Returns the weights that it wrote.
std::set<size_t> encode_calibrated(const Workbench& bench, const Corpus& corpus,
                                   std::span<const Tensor> outputs, GgufWriter& writer);

}  // namespace hf2q
