#include "convert/source/matching.h"

#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "base/strings.h"
#include "convert/source/rearranged_tensors.h"
#include "loader/tensor_checks.h"

namespace hf2q {
namespace {

constexpr const char* kEmbedding = "embed_tokens.weight";
constexpr const char* kHead = "lm_head.weight";
constexpr std::string_view kExpertNumber = "{e}";

bool is_per_expert(const Source& source) {
  return source.name.find(kExpertNumber) != std::string::npos;
}

std::vector<std::string> tensor_names(const WeightSpec& spec, const Source& source) {
  if (!is_per_expert(source)) return {source.name};
  std::vector<std::string> names;
  for (int64_t expert = 0; expert < spec.shape.front(); ++expert) {
    names.push_back(replace_all(source.name, kExpertNumber, std::to_string(expert)));
  }
  return names;
}

Shape source_shape(const WeightSpec& spec, const Source& source) {
  Shape shape = spec.shape;
  shape[shape.size() < 2 ? 0 : shape.size() - 2] *= source.parts;
  if (is_per_expert(source)) shape.erase(shape.begin());
  return shape;
}

void check_tensor(const SourceTensor& tensor, const WeightSpec& spec, const Shape& shape) {
  if (spec.role == Role::kTable && !tensor.is_integer()) {
    throw InputError("tensor {} should hold integers", tensor.name());
  }
  if (spec.role != Role::kTable && tensor.is_integer()) {
    throw InputError("tensor {} holds integers, with no scales of a supported scheme",
                     tensor.name());
  }
  if (!same_shape(tensor.shape(), shape)) {
    throw InputError("tensor {} has shape {}, but config.json calls for {}", tensor.name(),
                     format_shape(tensor.shape()), format_shape(shape));
  }
}

class Matcher {
 public:
  Matcher(const SourceTensors& tensors, const Description& description)
      : tensors_(tensors), description_(description) {}

  WeightSource match(const WeightSpec& spec) {
    const Source& source = choose_source(spec);
    WeightSource weight{.part = source.part, .parts = source.parts, .transform = spec.transform};
    for (const std::string& name : tensor_names(spec, source)) {
      const auto found = tensors_.find(name);
      if (found == tensors_.end()) throw InputError("the checkpoint lacks tensor {}", name);
      SourceTensorPtr tensor = rearranged(found->second, description_.rearrangements);
      const Shape usual = source_shape(spec, source);
      check_tensor(*tensor, spec, source.stored.empty() ? usual : source.stored);
      if (!source.strides.empty()) tensor = strided(tensor, usual, source.strides, source.offset);
      weight.tensors.push_back(std::move(tensor));
      claimed_.insert(name);
    }
    return weight;
  }

  void ignore(const WeightSpec& spec) {
    for (const Source& source : spec.sources) {
      for (std::string& name : tensor_names(spec, source)) claimed_.insert(std::move(name));
    }
  }

  void refuse_unclaimed() const {
    std::vector<std::string> names;
    for (const auto& [name, tensor] : tensors_) {
      if (!claimed_.contains(name)) names.push_back(tensor->name());
    }
    if (names.empty()) return;
    throw InputError("the checkpoint has tensors that its config.json has no place for: {}",
                     list_some(std::move(names)));
  }

 private:
  // The one layout of which the checkpoint holds any tensor.
  const Source& choose_source(const WeightSpec& spec) const {
    const auto is_there = [&](const std::string& name) { return tensors_.contains(name); };
    const Source* chosen = nullptr;
    std::vector<std::string> spellings;
    for (const Source& source : spec.sources) {
      const std::vector<std::string> names = tensor_names(spec, source);
      spellings.push_back(names.front());
      if (std::none_of(names.begin(), names.end(), is_there)) continue;
      if (chosen != nullptr) {
        throw InputError("the checkpoint holds {} twice, as {} and as {}", spec.name, chosen->name,
                         source.name);
      }
      chosen = &source;
    }
    if (chosen == nullptr) {
      throw InputError("the checkpoint lacks tensor {}", join(spellings, " or "));
    }
    return *chosen;
  }

  const SourceTensors& tensors_;
  const Description& description_;
  std::unordered_set<std::string> claimed_;
};

}  // namespace

SourceTensors rename_tensors(const SourceTensors& tensors, const Description& description) {
  SourceTensors renamed;
  for (const auto& [name, tensor] : tensors) {
    const std::optional<std::string> new_name = description.source_name(name);
    if (!new_name) continue;
    const auto [entry, is_new] = renamed.emplace(*new_name, tensor);
    if (!is_new) {
      throw InputError("tensors {} and {} are the same weight", entry->second->name(), name);
    }
  }
  return renamed;
}

void share_tied_tensor(SourceTensors& tensors, const Description& description) {
  if (description.optional_weights.contains(kOutputWeight)) return;
  if (tensors.contains(kEmbedding)) tensors.emplace(kHead, tensors.at(kEmbedding));
  if (tensors.contains(kHead)) tensors.emplace(kEmbedding, tensors.at(kHead));
}

bool settle_tied_head(SourceTensors& tensors, Description& description) {
  if (description.optional_weights.contains(kOutputWeight) || !tensors.contains(kHead))
    return false;
  if (equal_tensors(*tensors.at(kEmbedding), *tensors.at(kHead))) {
    tensors.erase(kHead);
    return false;
  }
  description.optional_weights.emplace(kOutputWeight);
  return true;
}

std::vector<WeightSource> match_weights(const DeclaredModel& declaration,
                                        const Description& description,
                                        const SourceTensors& tensors) {
  Matcher matcher(tensors, description);
  std::vector<WeightSource> weights;
  for (const WeightSpec& spec : declaration.weights) {
    const auto computed = description.computed_weights.find(spec.name);
    if (computed == description.computed_weights.end()) {
      weights.push_back(matcher.match(spec));
    } else {
      HF2Q_CHECK(std::ssize(computed->second) == element_count(spec.shape));
      weights.push_back({{computed_tensor(spec.name, spec.shape, computed->second)}});
    }
  }
  for (const WeightSpec& spec : declaration.ignored) matcher.ignore(spec);
  matcher.refuse_unclaimed();
  return weights;
}

}  // namespace hf2q
