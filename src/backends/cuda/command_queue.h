// A CUDA stream, as the planner's queue.
#pragma once

#include <memory>

#include "backends/cuda/kernels/queue.h"
#include "backends/gpu/driver.h"

namespace hf2q::cuda {

std::unique_ptr<CommandQueue> make_command_queue(const Device& device);
std::unique_ptr<Event> make_event(const Device& device);

}  // namespace hf2q::cuda
