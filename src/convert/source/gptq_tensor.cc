#include "convert/source/gptq_tensor.h"

#include <mutex>

#include "convert/source/packed_tensor.h"

namespace hf2q {
namespace {

using Packer = QuantizationScheme::Packer;

std::vector<uint32_t> words_of(const StoredArray& array) {
  std::vector<uint32_t> words(element_count(array.shape));
  array.read_bytes(0, std::as_writable_bytes(std::span(words)));
  return words;
}

// Of the little-endian stream of fields whose words lie `stride` apart.
int field_at(const uint32_t* words, int64_t stride, int bits, int64_t index) {
  const auto bit = static_cast<uint64_t>(index * bits);
  const uint32_t* const word = words + bit / 32 * stride;
  uint32_t field = *word >> bit % 32;
  if (bit % 32 + bits > 32) field |= word[stride] << (32 - bit % 32);
  return static_cast<int>(field & ((1U << bits) - 1));
}

class GptqTensor final : public PackedTensor {
 public:
  GptqTensor(GptqArrays arrays, Shape shape, int bits, Packer packer, ColumnGroups groups)
      : PackedTensor(arrays.codes.name, std::move(shape)),
        arrays_(std::move(arrays)),
        rows_(this->shape()[0]),
        bits_(bits),
        packer_(packer),
        groups_(std::move(groups)) {
    const std::vector<uint32_t> words = words_of(arrays_.zero_points);
    int lowest = INT32_MAX;
    int highest = 0;
    for (int64_t group = 0; group < groups_.count(); ++group) {
      for (int64_t row = 0; row < rows_; ++row) {
        const int zero = zero_point(words, row, group);
        lowest = std::min(lowest, zero);
        highest = std::max(highest, zero);
      }
    }
    grid_ = groups_.grid(types_for_integers(-highest, (1 << bits) - 1 - lowest, false),
                         this->shape()[1]);
  }

 private:
  struct Loaded {
    std::vector<uint32_t> codes;
    std::vector<uint32_t> zero_points;
    std::vector<float> steps;
  };

  // From an array whose every line has a field for each row. In each of its words, AWQ puts the
  // even rows before the odd ones.
  int row_field(const std::vector<uint32_t>& words, int64_t line, int64_t row) const {
    if (packer_ == Packer::kAwq) row = row / 8 * 8 + row % 2 * 4 + row % 8 / 2;
    return field_at(&words[line * (rows_ * bits_ / 32)], 1, bits_, row);
  }

  int zero_point(const std::vector<uint32_t>& words, int64_t row, int64_t group) const {
    return row_field(words, group, row) + (packer_ == Packer::kGptq ? 1 : 0);
  }

  // Threads share the arrays, and each keeps those that it read last.
  const Loaded& load() const {
    thread_local std::shared_ptr<const Loaded> latest;
    const std::lock_guard lock(mutex_);
    latest = loaded_.lock();
    if (latest) return *latest;
    Loaded arrays = {words_of(arrays_.codes), words_of(arrays_.zero_points),
                     std::vector<float>(element_count(arrays_.steps.shape))};
    arrays_.steps.read_floats(0, arrays.steps);
    loaded_ = latest = std::make_shared<const Loaded>(std::move(arrays));
    return *latest;
  }

  void read_row(int64_t row, std::span<GridPoint> points) const override {
    const Loaded& loaded = load();
    std::vector<GridPoint> lowest(groups_.count());
    for (int64_t group = 0; group < groups_.count(); ++group) {
      lowest[group] = {static_cast<float>(-zero_point(loaded.zero_points, row, group)),
                       loaded.steps[group * rows_ + row]};
    }
    groups_.for_each(std::ssize(points), [&](int64_t column, int64_t group) {
      const int code = packer_ == Packer::kAwq ? row_field(loaded.codes, column, row)
                                               : field_at(&loaded.codes[row], rows_, bits_, column);
      points[column] = {lowest[group].level + static_cast<float>(code), lowest[group].step};
    });
  }

  GptqArrays arrays_;
  int64_t rows_;
  int bits_;
  Packer packer_;
  ColumnGroups groups_;
  mutable std::mutex mutex_;
  mutable std::weak_ptr<const Loaded> loaded_;
};

}  // namespace

SourceTensorPtr gptq_tensor(GptqArrays arrays, const StoredArray* order,
                            const QuantizationScheme& scheme) {
  const auto& [codes, zero_points, steps] = arrays;
  if (steps.shape.size() != 2 || element_count(steps.shape) == 0 || info(steps.type).is_integer ||
      codes.shape.size() != 2 || codes.type != ElementType::kI32) {
    refuse_scales(codes, steps);
  }
  // A checkpoint may give some matrices other bits than its config's.
  const int64_t groups = steps.shape[0];
  const int64_t rows = steps.shape[1];
  const int64_t bits = zero_points.shape.empty() ? 0 : zero_points.shape.back() * 32 / rows;
  const bool is_awq = scheme.packer == Packer::kAwq;
  const bool has_known_bits = bits == 4 || (!is_awq && (bits == 2 || bits == 3 || bits == 8));
  if (!has_known_bits || rows * bits % 32 != 0 || zero_points.type != ElementType::kI32 ||
      zero_points.shape != Shape{groups, rows * bits / 32}) {
    refuse_scales(codes, zero_points);
  }
  if (codes.shape[1] != (is_awq ? rows / 8 : rows)) refuse_scales(codes, steps);
  const int64_t columns = is_awq ? codes.shape[0] : codes.shape[0] * 32 / bits;
  ColumnGroups column_groups(steps, columns, groups, scheme.group_sizes, order);
  return std::make_shared<GptqTensor>(std::move(arrays), Shape{rows, columns},
                                      static_cast<int>(bits), scheme.packer,
                                      std::move(column_groups));
}

}  // namespace hf2q
