// An op's operands by reference, for passes that rewrite them.
#pragma once

#include <string_view>
#include <vector>

#include "graph/ops.h"

namespace hf2q {

// Absent operands are listed too.
struct Fields {
  std::string_view name;
  std::vector<Value*> inputs;
  std::vector<Value*> outputs;
  std::vector<Matrix> matrices;
  std::vector<Vector> vectors;
  std::vector<PagedState*> rows_read;
  std::vector<PagedState*> rows_written;
  Recurrent* recurrent = nullptr;
};

Fields fields(Op& op);

}  // namespace hf2q
