// The flags of `convert` that concern importance matrices and `--quant auto`.
#pragma once

#include "cli/command.h"
#include "convert/calibration/request.h"

namespace hf2q {

class CalibrationFlags {
 public:
  std::vector<Flag> flags();

  // Throws a UsageError for a malformed value.
  CalibrationOptions options() const;

 private:
  std::string imatrix_;
  std::string corpus_;
  std::string imatrix_out_;
  std::optional<int64_t> chunk_size_;
  std::string survey_;
  std::string target_size_;
  std::optional<double> target_bpw_;
  std::string device_;
};

}  // namespace hf2q
