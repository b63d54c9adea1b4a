// The verdicts of the self-check, which are kept so that each case is tried once. A file is for one
// GPU, driver, system version and set of kernels, and its name is a hash of those:
//
//   {"version": 1, "device": "...", "verdicts": {"GEMV Q4_K": {...}, ...}}
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "backends/portable/variants.h"

namespace hf2q::self_check {

struct Verdict {
  std::optional<portable::Variant> chosen;  // the fastest that passed
  double speed = 0;                         // its, in TimedGraph's unit; 0 if it was not timed
  double cpu_speed = 0;                     // only beside a GPU that may be the slower
  std::vector<std::string> faults;          // for people: of each variant that failed
};

// By the name of the case.
using Verdicts = std::map<std::string, Verdict>;

class Record {
 public:
  Record(const std::filesystem::path& folder, const portable::Traits& traits);

  // A file that cannot be read has none, since they can all be found again.
  Verdicts load() const;

  // Logs a warning if it cannot.
  void save(const Verdicts& verdicts) const;

 private:
  std::string device_;
  std::filesystem::path path_;
};

}  // namespace hf2q::self_check
