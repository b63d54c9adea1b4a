// Runs a single request, and hands over its tokens on the caller's own thread.
#pragma once

#include <functional>

#include "engine/generator.h"
#include "runtime/options.h"

namespace hf2q {

// The options with one slot and no prefix cache.
RuntimeOptions for_one_reply(RuntimeOptions options);

// Throws if the request is refused or fails, and on Ctrl-C.
GenerationEnd run_one_reply(Generator& generator, GenerationRequest request,
                            const std::function<void(const ScoredToken&)>& on_token);

}  // namespace hf2q
