#include "convert/source/sharded_tensors.h"

#include "base/error.h"

namespace hf2q {
namespace {

constexpr std::string_view kShardMark = ".shard_";
constexpr std::string_view kWeightEnding = ".weight";

class ShardedTensor final : public SourceTensor {
 public:
  ShardedTensor(std::string name, Shape shape, std::vector<SourceTensorPtr> shards)
      : SourceTensor(std::move(name), std::move(shape)), shards_(std::move(shards)) {
    for (const SourceTensorPtr& shard : shards_)
      starts_.push_back(starts_.back() + element_count(shard->shape()));
  }

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    read_with(&SourceTensor::read, runs, values);
  }

  void read_points(std::span<const ValueRun> runs, std::span<GridPoint> points) const override {
    read_with(&SourceTensor::read_points, runs, points);
  }

  Grid grid() const override {
    const Grid first = shards_.front()->grid();
    const bool is_shared = std::ranges::all_of(shards_, [&](const SourceTensorPtr& shard) {
      const Grid own = shard->grid();
      return own.types == first.types && own.group == first.group && own.scales == first.scales;
    });
    return is_shared ? first : Grid();
  }

 private:
  template <typename Reader, typename Element>
  void read_with(Reader reader, std::span<const ValueRun> runs, std::span<Element> out) const {
    for (const ValueRun& run : runs) {
      for (int64_t at = run.first; at < run.first + run.count;) {
        const auto shard = std::ranges::upper_bound(starts_, at) - starts_.begin() - 1;
        const ValueRun piece = {at - starts_[shard],
                                std::min(run.first + run.count, starts_[shard + 1]) - at};
        (*shards_[shard].*reader)({&piece, 1}, out.first(piece.count));
        out = out.subspan(piece.count);
        at += piece.count;
      }
    }
  }

  std::vector<SourceTensorPtr> shards_;
  std::vector<int64_t> starts_ = {0};  // of each shard's values, and then their end
};

}  // namespace

std::optional<std::string> name_of_whole(std::string_view shard) {
  const size_t mark = shard.rfind(kShardMark);
  if (mark == std::string_view::npos || !shard.ends_with(kWeightEnding)) return std::nullopt;
  return fmt::format("{}{}", shard.substr(0, mark), kWeightEnding);
}

void join_parts(SourceTensors& tensors, const std::string& whole,
                const std::vector<std::string>& parts) {
  std::vector<SourceTensorPtr> shards;
  int64_t rows = 0;
  for (const std::string& name : parts) {
    const auto taken = tensors.extract(name);
    if (!taken) throw InputError("the checkpoint lacks tensor {}", name);
    const Shape& shape = shards.emplace_back(taken.mapped())->shape();
    if (shape.size() != 2 || shape[1] != shards.front()->shape()[1] ||
        shards.back()->is_integer()) {
      throw InputError("tensor {}, of shape {}, is not a run of its table's rows", name,
                       format_shape(shape));
    }
    rows += shape[0];
  }
  const Shape shape = {rows, shards.front()->shape()[1]};
  if (!tensors.emplace(whole, std::make_shared<ShardedTensor>(whole, shape, shards)).second) {
    throw InputError("the checkpoint holds {} twice, whole and in shards", whole);
  }
}

void join_shards(SourceTensors& tensors) {
  std::map<std::string, std::vector<std::string>> shards;
  for (const auto& [name, tensor] : tensors) {
    const auto whole = name_of_whole(name);
    if (!whole) continue;
    std::vector<std::string>& names = shards[*whole];
    names.push_back(fmt::format("{}{}{}{}", whole->substr(0, whole->size() - kWeightEnding.size()),
                                kShardMark, names.size(), kWeightEnding));
  }
  for (const auto& [whole, names] : shards) join_parts(tensors, whole, names);
}

}  // namespace hf2q
