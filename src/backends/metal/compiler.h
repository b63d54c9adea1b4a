// Has Metal compile the kernels' source. It keeps the results on disk, so only a first run is slow.
// Several threads may compile at once.
#pragma once

#include <map>
#include <mutex>

#include "backends/metal/objc.h"
#include "backends/portable/device.h"

namespace hf2q::metal {

struct PipelineState final : portable::Pipeline {
  Retained state;
  int threads = 0;
};

class Compiler {
 public:
  explicit Compiler(Id device) : device_(device) {}

  std::unique_ptr<PipelineState> compile(const portable::Kernel& kernel);

 private:
  Id library(const std::string& name);
  Retained function(const portable::Kernel& kernel);

  Id device_;
  std::mutex mutex_;
  std::map<std::string, std::pair<std::mutex, Retained>> libraries_;
};

}  // namespace hf2q::metal
