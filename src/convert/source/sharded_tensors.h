// A table too large for one file, which a checkpoint holds as NAME.shard_0.weight and so on.
#pragma once

#include <optional>

#include "convert/source/source_tensor.h"

namespace hf2q {

// "NAME.weight" for a shard's name, and nothing for any other.
std::optional<std::string> name_of_whole(std::string_view shard);

// Replaces some tables by one, with their rows in this order.
void join_parts(SourceTensors& tensors, const std::string& whole,
                const std::vector<std::string>& parts);

// Replaces the shards of each table by the whole, with their rows in the order of their numbers.
void join_shards(SourceTensors& tensors);

}  // namespace hf2q
