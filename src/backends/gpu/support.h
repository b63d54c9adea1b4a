// The words in which drivers state the limits of their kernels.
#pragma once

#include "graph/backend.h"

namespace hf2q::gpu {

Support first_obstacle(std::initializer_list<Support> all);
Support at_most(std::string_view what, int found, int maximum);

// Whether heads can be read eight channels of at most 16 bits at a time.
Support reads_octets(const PagedState& rows, int head_dim);

// The same for all of an op's keys and values, which must also be of one type.
Support reads_octets(const Attend& op);

}  // namespace hf2q::gpu
