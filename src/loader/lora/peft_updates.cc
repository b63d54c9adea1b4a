// PEFT's adapters. A module's update goes to each weight that declares the module as a source, and
// its factors take the transforms that the converter gave that weight.
#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/option.h"
#include "loader/declaration.h"
#include "loader/lora/peft_folder.h"
#include "loader/lora/read_adapter.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

Factor factor_in(const StoredArray& array) {
  Factor factor = {static_cast<int>(array.shape[0]), static_cast<int>(array.shape[1]),
                   std::vector<float>(element_count(array.shape))};
  array.read_floats(0, factor.values);
  return factor;
}

// `count` rows from `first` on, in `order` if there is one.
Factor rows_of(const Factor& factor, int64_t first, int64_t count,
               const std::vector<int>& order = {}) {
  Factor part = {static_cast<int>(count), factor.columns};
  for (int i = 0; i < count; ++i) {
    const auto row = factor.row(static_cast<int>(first) + (order.empty() ? i : order[i]));
    part.values.insert(part.values.end(), row.begin(), row.end());
  }
  return part;
}

void append_rows(const Factor& more, Factor& factor) {
  factor.rows += more.rows;
  factor.columns = more.columns;
  factor.values.insert(factor.values.end(), more.values.begin(), more.values.end());
}

// A weight, and the one of its sources that a module is.
struct Target {
  WeightSpec spec;
  Source source;

  int64_t rows() const { return spec.shape.size() == 1 ? 1 : spec.shape[spec.shape.size() - 2]; }
  int64_t columns() const { return spec.shape.back(); }

  Shape module_shape() const {
    return source.stored.empty() ? Shape{rows() * source.parts, columns()} : source.stored;
  }

  void take(const Factor& up, const Factor& down, LowRankUpdate& update) const {
    if (source.strides.size() == 3) return take_by_head(up, down, update);
    if (!source.strides.empty() && (source.strides[0] != columns() || source.strides[1] != 1)) {
      throw InputError("it changes {}, which is not a run of its module's rows", spec.name);
    }
    const int64_t first = source.part * rows() + source.offset / columns();
    const Transform& transform = spec.transform;
    update.up = rows_of(up, first, rows(), transform.row_order);
    update.down = rows_of(down.transposed(), 0, columns(), transform.column_order).transposed();
  }

  // MLA's: each matrix of the stack is a run of the module's rows, or the transpose of one.
  void take_by_head(const Factor& up, const Factor& down, LowRankUpdate& update) const {
    const bool is_transposed = source.strides[2] != 1;
    for (int64_t head = 0; head < spec.shape[0]; ++head) {
      const int64_t first = (source.offset + head * source.strides[0]) / down.columns;
      const Factor own = rows_of(up, first, is_transposed ? columns() : rows());
      append_rows(is_transposed ? down.transposed() : own, update.up);
      append_rows(is_transposed ? own.transposed() : down, update.down);
    }
  }
};

class Targets {
 public:
  explicit Targets(const GgufFile& file) : source_name_(source_names_of(file.metadata)) {
    const DeclaredModel model =
        declare(file.metadata, [&](const std::string& name) { return file.find(name) != nullptr; });
    for (WeightSpec spec : model.weights) {
      // transformers drops the rows that pad a head.
      if (spec.name == kOutputWeight) spec.shape[0] = model.facts.vocabulary;
      for (const Source& source : spec.sources) {
        const bool is_one_matrix =
            source.stored.size() == 2 || (source.stored.empty() && spec.shape.size() <= 2);
        if (is_one_matrix && spec.role != Role::kVector) {
          by_source_[source.name].push_back({spec, source});
        }
      }
      if (spec.role != Role::kEmbedding || !model.is_tied()) continue;
      by_source_["lm_head.weight"] = {{{.name = spec.name, .shape = spec.shape}}};
    }
  }

  // Empty if the tensor is none of the model's matrices.
  std::span<const Target> of(const std::string& tensor) const {
    const auto found = by_source_.find(source_name_(tensor).value_or(""));
    return found == by_source_.end() ? std::span<const Target>() : found->second;
  }

 private:
  SourceNamer source_name_;
  std::map<std::string, std::vector<Target>> by_source_;
};

// Whether each row of `saved` is the weight's, but for the rounding of the weight's type.
bool is_same_weight(const StoredArray& saved, const Tensor& weight) {
  if (info(saved.type).is_integer) return false;
  const double bits = 8.0 * info(weight.type).block_bytes / info(weight.type).block_size;
  const double tolerance = std::clamp(std::exp2(3.5 - bits), 0x1p-7, 0.8);
  constexpr double kNegligible = 1e-4;  // in a row that was never trained
  const int64_t columns = weight.shape[1];
  const uint64_t row_bytes = stored_bytes(weight.type, columns);
  std::vector<float> theirs(columns);
  std::vector<float> ours(columns);
  for (int64_t row = 0; row < saved.shape[0]; ++row) {
    saved.read_floats(row * columns, theirs);
    decode(weight.type, weight.bytes().subspan(row * row_bytes, row_bytes), ours);
    double excess = 0;
    for (int64_t c = 0; c < columns; ++c) {
      const double error = ours[c] * weight.scale() - theirs[c];
      const double allowed = tolerance * theirs[c];
      excess += error * error - allowed * allowed - kNegligible * kNegligible;
    }
    if (!(excess <= 0)) return false;
  }
  return true;
}

// PEFT also saves the frozen embedding and head of a model whose adapter updates either.
void check_saved(const PeftAdapter& adapter, const Targets& targets, const GgufFile& file) {
  for (const StoredArray& saved : adapter.saved) {
    const std::span<const Target> found = targets.of(saved.name);
    if (!adapter.trains_whole_modules && found.size() == 1 && saved.shape == found[0].spec.shape &&
        is_same_weight(saved, *file.find(found[0].spec.name))) {
      continue;
    }
    throw InputError(
        "it replaces {} whole{}, so it can only be merged, by converting its base with {}",
        saved.name, adapter.trains_whole_modules ? " (modules_to_save)" : "", Option::kLora);
  }
}

// Training on text leaves the updates of a vision tower as they start, at zero.
void check_is_idle(const PeftUpdate& update) {
  const auto is_zero = [](const StoredArray& array) {
    std::vector<float> values(element_count(array.shape));
    array.read_floats(0, values);
    return std::ranges::all_of(values, [](float value) { return value == 0; });
  };
  if (is_zero(update.up) || is_zero(update.down)) return;
  if (update.module.find(".experts.") != std::string::npos) {
    throw InputError(
        "it changes a routed expert, {}, so it can only be merged, by converting its "
        "base with {}",
        update.module, Option::kLora);
  }
  throw InputError("it changes {}, which is no matrix of this language model", update.module);
}

}  // namespace

std::vector<LowRankUpdate> read_peft_updates(const std::filesystem::path& folder,
                                             const ModelFile& model) {
  const PeftAdapter adapter = read_peft_adapter(folder);
  const Targets targets(model.gguf);
  std::vector<LowRankUpdate> updates;
  for (const PeftUpdate& module : adapter.updates) {
    const std::span<const Target> found = targets.of(module.module + ".weight");
    if (found.empty()) check_is_idle(module);
    for (const Target& target : found) {
      module.check_fits(target.module_shape());
      LowRankUpdate& update = updates.emplace_back(LowRankUpdate{
          .weight = target.spec.name, .is_lookup = module.is_embedding, .scale = module.scale});
      target.take(factor_in(module.up), factor_in(module.down), update);
    }
  }
  check_saved(adapter, targets, model.gguf);
  return updates;
}

}  // namespace hf2q
