// Runs a single request for a command, and hands over its tokens on the command's own thread.
#pragma once

#include <functional>

#include "cli/engine_flags.h"
#include "engine/generator.h"

namespace hf2q {

// From the values of --prompt and --prompt-file, of which exactly one must be given. The file "-"
// is stdin.
std::string read_prompt(const std::string& prompt, const std::string& file);

// The flags with one slot and no prefix cache.
EngineFlags for_one_reply(EngineFlags flags);

// Throws if the request is refused or fails, and on Ctrl-C.
GenerationEnd run_one_reply(Generator& generator, GenerationRequest request,
                            const std::function<void(const ScoredToken&)>& on_token);

}  // namespace hf2q
