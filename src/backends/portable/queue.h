// The planner's command queue, over a portable device.
#pragma once

#include "backends/gpu/driver.h"
#include "backends/portable/library.h"

namespace hf2q::portable {

// The library must outlive it.
std::unique_ptr<gpu::CommandQueue> make_queue(Library& library);
std::unique_ptr<gpu::Event> make_event();

}  // namespace hf2q::portable
