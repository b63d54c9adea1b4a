#include "convert/source/mlx_layout.h"

#include "base/error.h"
#include "base/strings.h"
#include "convert/source/rearranged_tensors.h"

namespace hf2q {
namespace {

// The norms that scale by 1 plus their weight.
constexpr std::string_view kShiftedNorms[] = {".input_layernorm.weight",
                                              ".post_attention_layernorm.weight", ".q_norm.weight",
                                              ".k_norm.weight", "model.norm.weight"};

// One matrix of a stack of experts.
class ExpertTensor final : public SourceTensor {
 public:
  ExpertTensor(SourceTensorPtr stack, int64_t expert)
      : SourceTensor(stack->name(), {stack->shape()[1], stack->shape()[2]}),
        stack_(std::move(stack)),
        expert_(expert) {}

  bool is_integer() const override { return stack_->is_integer(); }

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    stack_->read(in_stack(runs), values);
  }

  Grid grid() const override {
    Grid own = stack_->grid();
    if (!own.scales.empty()) own.scales = {own.scale(expert_)};
    return own;
  }

  void read_points(std::span<const ValueRun> runs, std::span<GridPoint> points) const override {
    stack_->read_points(in_stack(runs), points);
  }

 private:
  std::vector<ValueRun> in_stack(std::span<const ValueRun> runs) const {
    std::vector<ValueRun> moved(runs.begin(), runs.end());
    for (ValueRun& run : moved) run.first += expert_ * element_count(shape());
    return moved;
  }

  SourceTensorPtr stack_;
  int64_t expert_;
};

std::vector<float> values_of(const SourceTensor& tensor) {
  if (tensor.is_integer()) throw InputError("tensor {} holds integers", tensor.name());
  std::vector<float> values(element_count(tensor.shape()));
  tensor.read_run({0, std::ssize(values)}, values);
  return values;
}

void add(SourceTensors& tensors, const std::string& name, const SourceTensorPtr& tensor) {
  const auto [entry, is_new] = tensors.emplace(name, tensor);
  if (!is_new) {
    throw InputError("tensors {} and {} are the same weight", entry->second->name(),
                     tensor->name());
  }
}

// A filter is [channels, taps, 1] in MLX, and [channels, 1, taps] in PyTorch.
bool undo_filters(SourceTensors& tensors) {
  const std::string* in_pytorch = nullptr;
  const std::string* in_mlx = nullptr;
  for (auto& [name, tensor] : tensors) {
    const Shape shape = tensor->shape();
    if (!name.ends_with("linear_attn.conv1d.weight") || shape.size() != 3) continue;
    if (shape[1] == 1) in_pytorch = &name;
    if (shape[1] == 1 || shape[2] != 1) continue;
    in_mlx = &name;
    tensor = computed_tensor(name, {shape[0], 1, shape[1]}, values_of(*tensor));
  }
  if (in_mlx != nullptr && in_pytorch != nullptr) {
    throw InputError("tensor {} has MLX's shape and {} has PyTorch's, so the norms are in doubt",
                     *in_mlx, *in_pytorch);
  }
  return in_mlx != nullptr;
}

void undo_norms(SourceTensors& tensors) {
  for (auto& [name, tensor] : tensors) {
    for (const std::string_view ending : kShiftedNorms) {
      if (!name.ends_with(ending) || tensor->shape().size() != 1) continue;
      std::vector<float> values = values_of(*tensor);
      for (float& value : values) value -= 1;
      tensor = computed_tensor(name, tensor->shape(), std::move(values));
    }
  }
}

bool unstack_experts(SourceTensors& tensors) {
  constexpr int64_t kMaxExperts = 4096;
  bool found = false;
  for (const std::string& name : names_of(tensors)) {
    const std::string pattern = replace_all(replace_all(name, ".switch_mlp.", ".experts.{e}."),
                                            ".experts.switch_glu.", ".experts.{e}.");
    const SourceTensorPtr stack = tensors.at(name);
    if (pattern == name || stack->shape().size() != 3 || stack->shape()[0] > kMaxExperts) continue;
    found = true;
    tensors.erase(name);
    for (int64_t expert = 0; expert < stack->shape()[0]; ++expert) {
      add(tensors, replace_all(pattern, "{e}", std::to_string(expert)),
          std::make_shared<ExpertTensor>(stack, expert));
    }
  }
  return found;
}

// Qwen's. Its kernel is [width, frames, side, side, colours] in MLX.
bool undo_tower(SourceTensors& tensors) {
  const auto kernel = tensors.find("vision_tower.patch_embed.proj.weight");
  if (kernel == tensors.end()) return false;
  if (const Shape shape = kernel->second->shape(); shape.size() == 5 && shape[4] == 3) {
    const Rearrangement colours_first = {"", shape, shape, {0, 4, 1, 2, 3}};
    kernel->second = copy_in_memory(*rearranged(kernel->second, {&colours_first, 1}));
  }
  for (const std::string& name : names_of(tensors)) {
    std::string_view rest = name;
    if (!consume_prefix(rest, "vision_tower.")) continue;
    add(tensors, "visual." + std::string(rest), tensors.at(name));
    tensors.erase(name);
  }
  return true;
}

}  // namespace

std::vector<std::string> undo_mlx_layout(SourceTensors& tensors) {
  std::vector<std::string> notices;
  const bool has_filters = undo_filters(tensors);
  if (has_filters) {
    const auto is_mtp = [](const auto& entry) {
      return entry.first.starts_with("mtp.") || entry.first.find(".mtp.") != std::string::npos;
    };
    if (std::erase_if(tensors, is_mtp) > 0) {
      notices.emplace_back("the MTP head is left out: nothing says whether its norms hold their 1");
    }
    undo_norms(tensors);
  }
  const bool has_experts = unstack_experts(tensors);
  if (undo_tower(tensors) || has_filters || has_experts) {
    notices.emplace(notices.begin(), "the checkpoint is in MLX's layout");
  }
  return notices;
}

}  // namespace hf2q
