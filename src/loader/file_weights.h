// A model's weights, taken from a GGUF. Matrices stay views of its mapping. A vector is copied only
// if it is not aligned F32 there.
#pragma once

#include <map>
#include <set>
#include <string_view>

#include "formats/gguf.h"
#include "layers/weight_spec.h"

namespace hf2q {

class FileWeights final : public WeightProvider {
 public:
  // `file` must outlive this, but not the tensors that it provides.
  explicit FileWeights(const GgufFile& file);

  bool has(const WeightSpec& spec) override;
  Tensor provide(const WeightSpec& spec) override;
  void ignore(const WeightSpec& spec) override;

  // Null unless the file has that tensor, and it was neither provided nor ignored.
  const Tensor* unclaimed(std::string_view name) const;

  // Throws an InputError that names the tensors which were neither provided nor ignored.
  void check_all_claimed() const;

 private:
  std::map<std::string_view, const Tensor*> tensors_;
  std::set<std::string_view> unclaimed_;
};

}  // namespace hf2q
