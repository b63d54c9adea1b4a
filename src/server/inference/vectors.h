// From the results of an input's windows to the vector that a client gets.
#pragma once

#include <vector>

#include "server/inference/embed.h"

namespace hf2q::server {

struct VectorShape {
  size_t dimensions = 0;  // the leading ones that are kept
  bool normalized = false;
};

// Runs the request, tells the client of any change to its inputs, and gives a vector for each.
std::vector<std::vector<float>> embed(const Call& call, EmbeddingRequest& request,
                                      const VectorShape& shape);

}  // namespace hf2q::server
