// Random weights for a described model, for tests and benchmarks. Each depends only on the seed
// and its name, and is scaled so that activations stay near 1.
#pragma once

#include <functional>

#include "layers/weight_spec.h"
#include "models/description.h"

namespace hf2q {

class RandomWeights final : public WeightProvider {
 public:
  // Chooses the type of each matrix that may be quantized.
  using TypeChoice = std::function<DType(const WeightSpec&)>;

  RandomWeights(Description description, TypeChoice type_choice, uint64_t seed = 0);

  bool has(const WeightSpec& spec) override;
  Tensor provide(const WeightSpec& spec) override;
  void ignore(const WeightSpec& /*spec*/) override {}

 private:
  Description description_;
  TypeChoice type_choice_;
  uint64_t seed_;
};

}  // namespace hf2q
