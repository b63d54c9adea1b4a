// The whole back end in a build that has no CUDA toolkit.
#include "backends/cuda/cuda_backend.h"

namespace hf2q {
namespace {

constexpr const char* kReason = "this build of hf2q has no CUDA support";

}  // namespace

std::optional<std::string> cuda_unavailable_reason() { return kReason; }

std::unique_ptr<Backend> make_cuda_backend(std::unique_ptr<HostExperts> /*host_experts*/) {
  throw Error("{}", kReason);
}

}  // namespace hf2q
