// A back end made of several, each of which runs some of a model's layers.
#pragma once

#include <memory>
#include <vector>

#include "graph/backend.h"

namespace hf2q {

// Part i of a graph runs on back end i. The last one holds the head, so it also takes any graph
// that has only one part, such as a drafter's, and its memory is the memory that is reported.
std::unique_ptr<Backend> make_split_backend(std::vector<std::shared_ptr<Backend>> backends);

}  // namespace hf2q
