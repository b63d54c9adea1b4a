// A sensitivity analysis between two slices, and the file from which it can go on after an
// interruption. docs/quantization.md gives the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "convert/calibration/probe_runs.h"

namespace hf2q {

struct SurveyProgress {
  int slices_done = 0;
  std::vector<TextBatch> batches;  // the last is the held-out text
  TextBatch reference;             // that text again, run as the probes' runs are
  std::vector<ProbeRun> runs;
};

struct ProgressFile {
  std::filesystem::path path;
  std::string subject;  // stands for the weights, the tokens, and the graph that runs them
};

void save_progress(const ProgressFile& file, const SurveyProgress& progress);

// `fresh` has the text, and has not begun. It is returned as it is if there is no file, and with a
// log line if the file is of no use.
SurveyProgress resume_progress(const ProgressFile& file, const SlicedModel& model,
                               const SurveyProgress& fresh);

}  // namespace hf2q
