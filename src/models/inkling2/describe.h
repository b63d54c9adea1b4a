#pragma once

#include "models/family.h"

namespace hf2q::inkling2 {

constexpr std::string_view kLoopArchitecture = "inkling2_loop";

// The source name of the loop's two tables of queries, once they are joined.
constexpr const char* kMessageQueries = "message_queries";

void describe_unlooped(Describer& describer);
void describe_looped(Describer& describer);

// From the names in a checkpoint to those of transformers' modules, which adapters have.
Renames renames(bool has_experts);

}  // namespace hf2q::inkling2
