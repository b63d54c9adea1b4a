// Keeps buffers where the GPU can reach them. Kernels find them by address, so Metal cannot tell
// which a dispatch uses, and each encoder declares them all.
//
// macOS also unwires memory that has been idle for about a second, and wiring a model again takes
// longer than many tokens. From macOS 15 on, a residency set prevents that for as long as it is
// asked for again and again, which here is until no list has been submitted for some minutes.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "backends/metal/objc.h"

namespace hf2q::metal {

class Residency {
 public:
  Residency(Id device, Id queue);
  ~Residency();

  void add(Id buffer, bool is_writable);
  void remove(Id buffer);
  void declare(Id encoder);

 private:
  void keep_alive();

  Retained set_;  // null before macOS 15
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Id> writable_;
  std::vector<Id> read_only_;
  std::chrono::steady_clock::time_point wanted_until_;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace hf2q::metal
