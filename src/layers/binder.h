// What a layer's constructor asks for its weights and its state. The same constructor serves the
// converter, the loader and random models; only the WeightProvider behind the binder differs.
#pragma once

#include <string>
#include <string_view>

#include "graph/state_layout.h"
#include "graph/weights.h"
#include "layers/weight_spec.h"

namespace hf2q {

// A WeightSpec whose names are relative to a binder's place in the model.
struct Declaration {
  std::string gguf;
  std::string hf;  // empty for a weight that is computed from the config
  Shape shape;
  Role role = Role::kVector;
  Transform transform;
  std::vector<Source> hf_layouts;  // for checkpoints that fuse it with others, or reshape it
};

class Binder {
 public:
  Binder(WeightProvider& weights, StateLayout& state) : weights_(&weights), state_(&state) {}

  // For "blk.N." in a GGUF, and "layers.N." in a checkpoint unless another prefix is given.
  Binder layer(int index, std::string_view hf_prefix = "") const;

  // For a submodule: its checkpoint names take a further prefix, and its GGUF names may too.
  Binder within(std::string_view hf_prefix, std::string_view gguf_prefix = "") const;

  // For layers that are stored but do not run in this graph, whose state must not take memory.
  Binder with_state(StateLayout& state) const;

  // For layers that a file may hold though nothing runs them. All their weights are ignored.
  Binder ignoring(StateLayout& state) const;

  bool has(const Declaration& weight) const;
  void ignore(const Declaration& weight) const;

  // A one-dimensional shape gives a matrix of one row.
  Matrix matrix(const Declaration& weight) const;

  // Its values can always be read. While a conversion is being planned, they are ones.
  Vector vector(const Declaration& weight) const;

  PagedState rows(const PagedStateSpec& spec) const { return state_->add(spec); }
  Recurrent recurrent(int64_t size) const;

 private:
  WeightSpec resolve(const Declaration& weight) const;
  Tensor provide(const Declaration& weight) const;

  WeightProvider* weights_;
  StateLayout* state_;
  std::string gguf_prefix_;
  std::string hf_prefix_;
  int layer_ = -1;
  bool ignores_ = false;
};

// All the values of a tensor, in their order, as a matrix of so many rows.
Matrix as_one_matrix(const Matrix& matrix, int rows);

// A vector that is computed, not stored.
Vector make_vector(std::string name, std::span<const float> values);

// `vector` times `factor`.
Vector scaled(const Vector& vector, float factor);

}  // namespace hf2q
