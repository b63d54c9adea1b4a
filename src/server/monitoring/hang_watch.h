// Notices an engine that has work and takes no step, and marks its model as hung.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "server/pool/model_pool.h"

namespace hf2q::server {

class HangWatch {
 public:
  HangWatch(const ModelPool& pool, double step_seconds)
      : pool_(pool), step_seconds_(step_seconds) {}

  // The caller says how long it slept since the last look. A clock would also count the time that
  // the process was suspended, and take that for a hang.
  void look(double slept_seconds);

  bool found_a_hang() const { return found_a_hang_; }

 private:
  struct Stillness {
    uint64_t steps = 0;
    double seconds = 0;
  };

  const ModelPool& pool_;
  double step_seconds_;
  std::map<std::string, Stillness> stillness_;  // by model
  bool found_a_hang_ = false;
};

}  // namespace hf2q::server
