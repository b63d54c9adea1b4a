// Checks one op's operands, and then records it.
#pragma once

#include "base/error.h"
#include "graph/builder.h"

namespace hf2q {

template <typename Kind>
class Recording {
 public:
  explicit Recording(Kind& op) : op_(op), operands_(operands(Op(op))) {
    HF2Q_CHECK(!operands_.inputs.empty());
    for (const Value& input : operands_.inputs) {
      require(input.domain == first().domain, "its inputs have different rows");
    }
    for (const Vector& vector : operands_.vectors) {
      require(vector.tensor->type == DType::kF32, vector.tensor->name + " is not F32");
    }
  }

  void require(bool condition, std::string_view fault) const {
    if (condition) return;
    const int layer = first().builder->layer();
    throw InputError("{}op {}: {}", layer < 0 ? "" : fmt::format("layer {}, ", layer),
                     operands_.name, fault);
  }

  void equal(std::string_view what, int64_t found, int64_t expected) const {
    require(found == expected, fmt::format("{} is {}, but should be {}", what, found, expected));
  }

  void divides(std::string_view what, int part, int whole) const {
    require(part > 0 && whole % part == 0,
            fmt::format("{} is {}, which does not divide {}", what, part, whole));
  }

  void size_if_present(std::string_view what, const Vector& vector, int expected) const {
    if (vector) equal(what, vector.size(), expected);
  }

  void multiplies(const Matrix& matrix, int columns, int count = 1) const {
    const std::string& name = matrix.tensor->name;
    require(matrix.type() != DType::kI32, name + " holds integers");
    equal("the column count of " + name, matrix.columns(), columns);
    equal("the number of matrices in " + name, matrix.count(), count);
  }

  void needs_every_token() const {
    require(first().domain == Domain::kTokens, "it needs a row for every token");
  }

  Value array(int width, bool holds_indices = false) const {
    require(width > 0, "its result would be empty");
    return first().builder->new_array(width, first().domain, holds_indices);
  }

  // `index_inputs` is how many of the inputs hold indices.
  void append(int index_inputs = 0) const {
    for (const Value& input : operands_.inputs) index_inputs -= input.holds_indices ? 1 : 0;
    require(index_inputs == 0, "it was given indices for numbers, or numbers for indices");
    first().builder->append(op_);
  }

  // For an op that takes a row for every token, and gives one for every output.
  Value output_result(int width) const {
    needs_every_token();
    op_.out = first().builder->new_array(width, Domain::kOutputs);
    append();
    return op_.out;
  }

  Value result(int width, int index_inputs = 0) const {
    op_.out = array(width);
    append(index_inputs);
    return op_.out;
  }

 private:
  const Value& first() const { return operands_.inputs[0]; }

  Kind& op_;
  Operands operands_;
};

}  // namespace hf2q
