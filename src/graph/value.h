// An activation: [rows, width] of f32, with the rows of all sequences packed together. The row
// count is symbolic. A range of columns is the only kind of view.
#pragma once

namespace hf2q {

class GraphBuilder;

// What a value has one row for.
enum class Domain {
  kTokens,   // each token of the step
  kOutputs,  // each token whose result is wanted
};

struct Value {
  int id = -1;     // of the whole array, in Graph::arrays
  int offset = 0;  // of the first column
  int width = 0;
  Domain domain = Domain::kTokens;
  bool holds_indices = false;       // i32, not f32
  GraphBuilder* builder = nullptr;  // only while recording

  explicit operator bool() const { return id >= 0; }
  bool operator==(const Value&) const = default;

  Value slice(int first, int count) const;
};

}  // namespace hf2q
