// The back end that defines every op: scalar, unfused and unthreaded, with its cache in f32. A
// token's result is the same, bit for bit, however steps are cut and batched.
#pragma once

#include <memory>

#include "graph/backend.h"

namespace hf2q {

std::unique_ptr<Backend> make_reference_backend();

}  // namespace hf2q
