#include "backends/cuda/weight_store.h"

namespace hf2q::cuda {

WeightStore::WeightStore(const Graph& graph, const WeightRegistry& registry) {
  for (const Node& node : graph.nodes) add(node, registry);
  bytes_ = place(nullptr);
}

void WeightStore::add(const Node& node, const WeightRegistry& registry) {
  const Operands touched = operands(node.op);
  for (const Vector& vector : touched.vectors) verbatim_[vector.tensor.get()] = {vector.tensor};

  const auto* linear = std::get_if<Linear>(&node.op);
  const int groups = linear != nullptr ? linear->groups : 1;
  for (const Matrix& matrix : touched.matrices) {
    const Tensor* tensor = matrix.tensor.get();
    const Key key = {tensor, matrix.first_row, matrix.rows, groups};
    if (node.placement == Placement::kHost) {
      on_host_[tensor] = {tensor, tensor->bytes().data(), tensor->byte_size()};
    } else if (matrix.type() == DType::kI32) {
      verbatim_[tensor] = {matrix.tensor};
    } else if (!places_.contains(key)) {
      const MatrixUpload wanted = {.source = matrix,
                                   .count = matrix.count() * groups,
                                   .layout = {.type = matrix.type(),
                                              .rows = matrix.rows / groups,
                                              .columns = matrix.columns(),
                                              .unit_bytes = layout_of(matrix.type()).unit_bytes()}};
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

uint64_t WeightStore::place(std::byte* start) {
  Carver carver(start);
  for (auto& [tensor, copy] : verbatim_) copy.address = carver.take<std::byte>(tensor->byte_size());
  for (MatrixUpload& matrix : own_->matrices) {
    matrix.destination = carver.take<std::byte>(matrix.tiles() * matrix.layout.tile_bytes());
    matrix.layout.data = matrix.destination;
  }
  return carver.used();
}

void WeightStore::allocate() {
  own_->memory = allocate_on_device(bytes_);
  place(own_->memory.get());
}

bool WeightStore::upload(Queue& queue, WeightRegistry& registry) {
  for (const auto& [tensor, copy] : verbatim_) {
    enqueue_copy(queue, copy.address, tensor->bytes().data(), tensor->byte_size());
  }
  finish(queue);
  cuda::upload(queue.device, own_->matrices);
  std::erase_if(registry, [](const auto& entry) { return entry.expired(); });
  registry.emplace_back(own_);
  return choose_scales(queue, own_->matrices);
}

Weights WeightStore::matrix(const Matrix& matrix, int groups) const {
  if (!matrix) return {};
  return places_.at({matrix.tensor.get(), matrix.first_row, matrix.rows, groups}).matrix().layout;
}

const float* WeightStore::vector(const Vector& vector) const {
  if (!vector) return nullptr;
  return reinterpret_cast<const float*>(verbatim_.at(vector.tensor.get()).address);
}

const int32_t* WeightStore::table(const Matrix& table) const {
  if (!table) return nullptr;
  const std::byte* start = verbatim_.at(table.tensor.get()).address;
  return reinterpret_cast<const int32_t*>(start + table.tensor_row(0) * table.row_bytes());
}

std::vector<Residence> WeightStore::residences() const {
  std::map<const Tensor*, Residence> on_device;
  for (const auto& [key, place] : places_) {
    const MatrixUpload& matrix = place.matrix();
    const Matrix& source = matrix.source;
    const Residence first = {std::get<0>(key), matrix.destination, 0, true};
    on_device.try_emplace(first.tensor, first).first->second.bytes +=
        source.row_bytes() * source.rows * source.count();
  }
  for (const auto& [tensor, copy] : verbatim_) {
    if (tensor->type == DType::kI32)
      on_device[tensor] = {tensor, copy.address, tensor->byte_size(), true};
  }
  std::vector<Residence> all;
  all.reserve(on_device.size() + on_host_.size());
  for (const auto& [tensor, residence] : on_device) all.push_back(residence);
  for (const auto& [tensor, residence] : on_host_) all.push_back(residence);
  return all;
}

}  // namespace hf2q::cuda
