// The back end for NVIDIA GPUs of compute capability 8.0 and later. It is part of every build, and
// says why when it cannot run.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "graph/backend.h"

namespace hf2q {

// Nothing if there is a GPU to run on; else, for people, why not.
std::optional<std::string> cuda_unavailable_reason();

// Runs on the first visible GPU, or throws an Error with the reason above. Only with
// `host_experts` can it compile a graph that places experts on the host.
std::unique_ptr<Backend> make_cuda_backend(std::unique_ptr<HostExperts> host_experts = nullptr);

}  // namespace hf2q
