// Tries cases on a device, in this process. A fault in a kernel may crash it or hang it.
#pragma once

#include "backends/portable/library.h"
#include "graph/backend.h"
#include "self_check/cases.h"
#include "self_check/guarded_device.h"

namespace hf2q::self_check {

// A case's `weights` must come from `sample_blocks`.
class Trials {
 public:
  explicit Trials(std::unique_ptr<portable::Device> device);

  // The variants that the trials from now on take.
  void choose(const portable::Choices& choices) { library_->choose(choices); }

  // Compiles, on all cores, what `find_fault` or `speed` will take for these variants.
  void compile_ahead(const std::vector<Candidate>& candidates, bool for_speed);

  // Says what is wrong, or nothing. Throws an Error if it cannot tell, as when memory is short.
  std::string find_fault(const Case& tried);

  // In TimedGraph's unit of work, for each second; 0 if the case is not timed.
  double speed(const Case& tried);
  static double cpu_speed(const Case& tried);

 private:
  std::string probe();

  GuardedDevice* device_;
  std::shared_ptr<portable::Library> library_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace hf2q::self_check
