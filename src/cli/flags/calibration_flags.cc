#include "cli/flags/calibration_flags.h"

#include "base/strings.h"
#include "cli/flags/engine_flags.h"

namespace hf2q {

std::vector<Flag> CalibrationFlags::flags() {
  return {
      {"--imatrix", "An importance matrix to round by, in either of llama.cpp's formats",
       &imatrix_},
      {"--imatrix-corpus", "Text to calibrate on (default: the model's own answers)", &corpus_},
      {"--imatrix-out", "Collect an importance matrix, and also write it here", &imatrix_out_},
      {"--imatrix-n-ctx", "Tokens in each chunk of that text (default: 512)", &chunk_size_, 4,
       16384},
      {"--target-size", "For auto: the most bytes, as in 4.5GB (default: q4_k_m's)", &target_size_},
      {"--target-bpw", "For auto: the most bits per weight", &target_bpw_, 1, 32},
      {"--survey", "For auto: keep its measurements in this file, or use those there", &survey_},
      {"--device", "Where to calibrate: auto, cpu, cuda or reference (default: auto)", &device_},
  };
}

CalibrationOptions CalibrationFlags::options() const {
  CalibrationOptions options{.imatrix = imatrix_,
                             .imatrix_corpus = corpus_,
                             .imatrix_out = imatrix_out_,
                             .imatrix_n_ctx = chunk_size_,
                             .survey = survey_,
                             .target_bpw = target_bpw_};
  if (!device_.empty()) options.device = device_named(device_);
  if (!target_size_.empty()) options.target_size = parse_bytes(target_size_);
  return options;
}

}  // namespace hf2q
