// What a conversion was asked to calibrate with, checked and read before any work starts.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "convert/policy/importance.h"
#include "convert/policy/recipes.h"
#include "convert/source/source_model.h"
#include "runtime/options.h"

namespace hf2q {

// A path is empty if it was not given.
struct CalibrationOptions {
  bool none = false;  // the user wants no calibration
  std::filesystem::path imatrix;
  std::filesystem::path imatrix_corpus;
  std::filesystem::path imatrix_out;
  std::optional<int> imatrix_n_ctx;
  std::filesystem::path survey;
  std::optional<uint64_t> target_size;
  std::optional<double> target_bpw;
  std::optional<DeviceKind> device;

  bool operator==(const CalibrationOptions&) const = default;
};

struct CalibrationRequest {
  Guidance guidance = Guidance::kNone;
  Importances importance;           // from a file; then no text is run
  std::optional<std::string> text;  // without it, the model writes its own
  int chunk_size = 0;
  std::string fingerprint;  // of those three, or of the built-in text
  std::string notice;       // why the recipe's own calibration is left out, if it is

  // Whether the model runs before the output is opened.
  bool runs_text_first() const {
    return guidance != Guidance::kNone && guidance != Guidance::kBuiltInText && importance.empty();
  }
};

// Throws a UsageError for an option that would have no effect, and an InputError for a bad file.
CalibrationRequest read_calibration_request(const CalibrationOptions& options, const Recipe& recipe,
                                            const SourceModel& source);

}  // namespace hf2q
