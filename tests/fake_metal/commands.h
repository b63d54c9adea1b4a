// MTLCommandQueue and what it makes. Command buffers run on a thread of the queue's. The dispatches
// between two barriers run in a random order.
#pragma once

#include "fake_metal/objects.h"

namespace fake_metal {

Object* make_command_queue();
Object* make_fence();

}  // namespace fake_metal
