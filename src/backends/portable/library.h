// A device with its kernels: the pipelines that have been compiled, the variants that have been
// chosen, and the tables that kernels read. Any thread may use it, and several may compile at once.
#pragma once

#include <mutex>

#include "backends/portable/variants.h"

namespace hf2q::portable {

class Library {
 public:
  explicit Library(std::unique_ptr<Device> device);

  // It shares all of another's but its choices, which it takes on.
  Library(const Library& other);
  Library& operator=(const Library&) = delete;

  Device& device() const;
  const Traits& traits() const { return device().traits(); }

  // Compiles it on first use.
  const Pipeline& pipeline(const Kernel& kernel);

  void choose(const Choices& choices);
  Variant variant(const std::string& use, const std::vector<Variant>& variants) const;

  // Null for a type that has none.
  const uint32_t* table(DType type);
  const float* quad_of_ones();

 private:
  struct Shared;

  gpu::Buffer* tables();

  const std::shared_ptr<Shared> shared_;
  Choices choices_;
};

}  // namespace hf2q::portable
