#include "models/random_weights.h"

#include <cmath>

#include "graph/sampling.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

// Evenly spread between -1 and 1, and the same on every platform.
class Noise {
 public:
  Noise(uint64_t seed, std::string_view name) : key_(seed) {
    for (const char letter : name) key_ = (key_ ^ static_cast<uint8_t>(letter)) * 0x100000001B3;
  }

  float operator()() { return 2 * uniform_noise(key_ += 0x632BE59BD9B4E019, 0) - 1; }

 private:
  uint64_t key_;
};

std::vector<float> random_values(const WeightSpec& spec, Noise& noise) {
  float centre = 0;
  float spread = std::sqrt(3 / static_cast<float>(spec.shape.back()));  // keeps the variance
  if (spec.role == Role::kVector) {
    const bool multiplies =
        spec.name.find("norm") != std::string::npos || spec.name.find("scale") != std::string::npos;
    centre = multiplies ? 1 : 0;
    spread = multiplies ? 0.3F : 0.5F;
    if (spec.transform.map == ValueMap::kNegativeExp) centre = -0.55F;
  }
  std::vector<float> values(element_count(spec.shape));
  for (float& value : values) value = centre + spread * noise();
  return values;
}

std::vector<std::byte> random_table(const WeightSpec& spec, int experts, Noise& noise) {
  std::vector<int32_t> ids;
  for (int64_t token = 0; token < spec.shape[0]; ++token) {
    const auto first = static_cast<int64_t>((noise() + 1) / 2 * static_cast<float>(experts));
    for (int64_t k = 0; k < spec.shape[1]; ++k) {
      ids.push_back(static_cast<int32_t>((first + k * (experts / spec.shape[1])) % experts));
    }
  }
  const std::span<const std::byte> bytes = std::as_bytes(std::span(ids));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

RandomWeights::RandomWeights(Description description, TypeChoice type_choice, uint64_t seed)
    : description_(std::move(description)), type_choice_(std::move(type_choice)), seed_(seed) {}

bool RandomWeights::has(const WeightSpec& spec) {
  return description_.optional_weights.contains(spec.name);
}

Tensor RandomWeights::provide(const WeightSpec& spec) {
  if (spec.sources.empty()) {
    return f32_tensor(spec.name, spec.shape, description_.computed_weights.at(spec.name));
  }
  Noise noise(seed_, spec.name);
  if (spec.role == Role::kTable) {
    const Metadata& metadata = description_.metadata;
    const int64_t experts =
        metadata.integer(metadata.string("general.architecture") + ".expert_count");
    return tensor_in_memory(spec.name, DType::kI32, spec.shape,
                            random_table(spec, static_cast<int>(experts), noise));
  }
  const bool stays_f32 = spec.role == Role::kVector || spec.role == Role::kRouter;
  const DType type = stays_f32 ? DType::kF32 : type_choice_(spec);
  std::vector<std::byte> bytes(stored_bytes(type, element_count(spec.shape)));
  encode(type, random_values(spec, noise), bytes);
  return tensor_in_memory(spec.name, type, spec.shape, std::move(bytes));
}

}  // namespace hf2q
