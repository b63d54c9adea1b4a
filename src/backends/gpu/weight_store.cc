#include "backends/gpu/weight_store.h"

namespace hf2q::gpu {

WeightStore::WeightStore(const Graph& graph, const Driver& driver, const WeightRegistry& registry) {
  for (const Node& node : graph.nodes) add(node, driver, registry);
  bytes_ = place(nullptr);
}

void WeightStore::add(const Node& node, const Driver& driver, const WeightRegistry& registry) {
  const Operands touched = operands(node.op);
  for (const Vector& vector : touched.vectors) {
    if (!node.placement) verbatim_[vector.tensor.get()] = {vector.tensor};
  }

  const auto* linear = std::get_if<Linear>(&node.op);
  const int groups = linear != nullptr ? linear->groups : 1;
  for (const Matrix& matrix : touched.matrices) {
    const Tensor* tensor = matrix.tensor.get();
    const Key key = {tensor, matrix.first_row, matrix.rows, groups};
    if (node.placement == kHostCpu) {
      on_host_[tensor] = {tensor, tensor->bytes().data(), tensor->byte_size()};
    } else if (matrix.type() == DType::kI32) {
      verbatim_[tensor] = {matrix.tensor};
    } else if (!places_.contains(key)) {
      const MatrixUpload wanted = {.source = matrix,
                                   .count = matrix.count() * groups,
                                   .layout = {.type = matrix.type(),
                                              .rows = matrix.rows / groups,
                                              .columns = matrix.columns(),
                                              .unit_bytes = driver.unit_bytes(matrix.type())}};
      places_[key] = find_place(wanted, registry);
    }
  }
}

WeightStore::Place WeightStore::find_place(const MatrixUpload& wanted,
                                           const WeightRegistry& registry) {
  const auto identity = [](const MatrixUpload& matrix) {
    const Matrix& source = matrix.source;
    return std::tuple(source.tensor->bytes().data(), source.type(), source.columns(),
                      source.first_row, source.rows, source.count(), matrix.count);
  };
  for (const auto& entry : registry) {
    const std::shared_ptr<const UploadedWeights> other = entry.lock();
    for (size_t i = 0; other && i < other->matrices.size(); ++i) {
      if (identity(other->matrices[i]) == identity(wanted)) return {other, i};
    }
  }
  own_->matrices.push_back(wanted);
  return {own_, own_->matrices.size() - 1};
}

uint64_t WeightStore::place(const Buffer* buffer) {
  Carver carver(buffer);
  for (auto& [tensor, copy] : verbatim_) copy.place = carver.take(tensor->byte_size());
  for (MatrixUpload& matrix : own_->matrices) {
    matrix.destination = carver.take(matrix.tiles() * matrix.layout.tile_bytes());
    matrix.layout.data = matrix.destination.address();
  }
  return carver.used();
}

void WeightStore::upload(Driver& driver, CommandQueue& queue, WeightRegistry& registry) {
  own_->memory = driver.allocate(bytes_, Heap::kDevice);
  place(own_->memory.get());
  for (const auto& [tensor, copy] : verbatim_) {
    queue.write(copy.place, tensor->bytes().data(), {tensor->byte_size()});
  }
  queue.finish();
  driver.upload(own_->matrices);
  std::erase_if(registry, [](const auto& entry) { return entry.expired(); });
  registry.emplace_back(own_);
}

Weights WeightStore::matrix(const Matrix& matrix, int groups) const {
  if (!matrix) return {};
  return places_.at({matrix.tensor.get(), matrix.first_row, matrix.rows, groups}).matrix().layout;
}

const float* WeightStore::vector(const Vector& vector) const {
  if (!vector) return nullptr;
  return reinterpret_cast<const float*>(verbatim_.at(vector.tensor.get()).place.address());
}

const int32_t* WeightStore::table(const Matrix& table) const {
  if (!table) return nullptr;
  const std::byte* start = verbatim_.at(table.tensor.get()).place.address();
  return reinterpret_cast<const int32_t*>(start + table.tensor_row(0) * table.row_bytes());
}

std::vector<Residence> WeightStore::residences() const {
  std::map<const Tensor*, Residence> on_device;
  for (const auto& [key, place] : places_) {
    const MatrixUpload& matrix = place.matrix();
    const Matrix& source = matrix.source;
    const Residence first = {std::get<0>(key), matrix.destination.address(), 0, true};
    on_device.try_emplace(first.tensor, first).first->second.bytes +=
        source.row_bytes() * source.rows * source.count();
  }
  for (const auto& [tensor, copy] : verbatim_) {
    if (tensor->type == DType::kI32)
      on_device[tensor] = {tensor, copy.place.address(), tensor->byte_size(), true};
  }
  std::vector<Residence> all;
  all.reserve(on_device.size() + on_host_.size());
  for (const auto& [tensor, residence] : on_device) all.push_back(residence);
  for (const auto& [tensor, residence] : on_host_) all.push_back(residence);
  return all;
}

}  // namespace hf2q::gpu
