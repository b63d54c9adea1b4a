// Whether reading a prefix from the disk beats computing it, by how fast each has lately been.
#pragma once

#include <cstdint>

namespace hf2q {

class FetchRates {
 public:
  void note_prefill(int tokens, double seconds) { prefill_.add(tokens, seconds); }
  void note_read(uint64_t bytes, double seconds) {
    reads_.add(static_cast<double>(bytes), seconds);
  }

  // True until both rates are known. Only fetches measure the disk, so each refusal lets what is
  // known of it fade, until a fetch tries it again.
  bool choose_reading(uint64_t bytes, int tokens) {
    if (reads_.amount < kMinMeasuredBytes || prefill_.amount == 0) return true;
    const double loss =
        reads_.seconds_for(static_cast<double>(bytes)) - prefill_.seconds_for(tokens);
    if (loss < kNegligibleSeconds) return true;
    reads_.add(0, 0);
    return false;
  }

 private:
  // Smaller reads measure the opening of files.
  static constexpr double kMinMeasuredBytes = 16 << 20;

  // Computing also slows the other requests, so reading wins a near tie.
  static constexpr double kNegligibleSeconds = 0.02;

  // Sums in which each measurement counts a little less than the next.
  struct Rate {
    static constexpr double kFading = 0.9;

    double amount = 0;
    double seconds = 0;

    void add(double more, double more_seconds) {
      amount = amount * kFading + more;
      seconds = seconds * kFading + more_seconds;
    }
    double seconds_for(double wanted) const { return wanted * seconds / amount; }
  };

  Rate prefill_;
  Rate reads_;
};

}  // namespace hf2q
