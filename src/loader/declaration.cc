#include "loader/declaration.h"

#include <algorithm>

#include "models/projector.h"

namespace hf2q {
namespace {

class Collector final : public WeightProvider {
 public:
  Collector(std::function<bool(const std::string&)> has, DeclaredModel& declaration)
      : has_(std::move(has)), declaration_(declaration) {}

  bool has(const WeightSpec& spec) override { return has_(spec.name); }

  Tensor provide(const WeightSpec& spec) override {
    declaration_.weights.push_back(spec);
    return {spec.name, spec.role == Role::kTable ? DType::kI32 : DType::kF32, spec.shape};
  }

  void ignore(const WeightSpec& spec) override { declaration_.ignored.push_back(spec); }

 private:
  std::function<bool(const std::string&)> has_;
  DeclaredModel& declaration_;
};

}  // namespace

bool DeclaredModel::is_tied() const {
  return std::none_of(weights.begin(), weights.end(),
                      [](const WeightSpec& spec) { return spec.role == Role::kOutput; });
}

int64_t DeclaredModel::weight_count() const {
  int64_t count = 0;
  for (const WeightSpec& spec : weights) count += element_count(spec.shape);
  return count;
}

DeclaredModel declare(const Metadata& metadata,
                      const std::function<bool(const std::string&)>& has) {
  DeclaredModel declaration;
  Collector collector(has, declaration);
  if (is_projector(metadata)) {
    declare_projector_weights(metadata, collector);
  } else {
    declaration.facts = declare_weights(metadata, collector);
  }
  return declaration;
}

DeclaredModel declare(const Description& description) {
  return declare(description.metadata, [&](const std::string& name) {
    return description.optional_weights.contains(name) ||
           description.computed_weights.contains(name);
  });
}

}  // namespace hf2q
