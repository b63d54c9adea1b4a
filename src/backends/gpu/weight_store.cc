#include "backends/gpu/weight_store.h"

#include "backends/gpu/weight_scale.h"
#include "base/system.h"
#include "base/thread_pool.h"

namespace hf2q::gpu {

WeightStore::WeightStore(const Graph& graph, const Driver& driver, const WeightRegistry& registry)
    : copies_from_host_(graph.parts.front().streams_weights ||
                        graph.parts.front().expert_cache_bytes > 0) {
  for (const Node& node : graph.nodes) add(node, registry);
  bytes_ = place(driver, nullptr).used();
}

void WeightStore::add(const Node& node, const WeightRegistry& registry) {
  if (const auto* lookup = std::get_if<NgramEmbed>(&node.op)) {
    return host_only_.push_back(lookup->table.tensor);
  }
  const Operands touched = operands(node.op);
  for (const Vector& vector : touched.vectors) verbatim_[vector.tensor.get()] = {vector.tensor};

  const auto* linear = std::get_if<Linear>(&node.op);
  const int groups = linear != nullptr ? linear->groups : 1;
  for (const Matrix& matrix : touched.matrices) {
    const Tensor* tensor = matrix.tensor.get();
    const Key key = {tensor, matrix.first_row, matrix.rows, groups};
    if (matrix.on_host) {
      on_host_[key] = upload_of(matrix);
    } else if (matrix.type() == DType::kI32) {
      verbatim_[tensor] = {matrix.tensor};
    } else if (!places_.contains(key)) {
      places_[key] = find_place(upload_of(matrix, groups), registry);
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

Carver WeightStore::place(const Driver& driver, const Buffers* buffers) {
  Carver carver(driver.max_buffer_bytes(), buffers);
  const auto place_factors = [&](MatrixUpload& matrix) {
    if (matrix.source.tensor->scales.empty()) return;
    matrix.layout.factors = (factors_[&matrix] = carver.take<float>(matrix.count)).address();
  };
  for (auto& [tensor, copy] : verbatim_) copy.place = carver.take(tensor->byte_size());
  for (MatrixUpload& matrix : own_->matrices) {
    if (!matrix.is_mapped) matrix.destination = carver.take(driver.lay_out(matrix));
    matrix.layout.data = matrix.destination.address();
    place_factors(matrix);
  }
  for (auto& [key, matrix] : on_host_) {
    driver.lay_out(matrix);
    place_factors(matrix);
  }
  return carver;
}

void WeightStore::upload(Driver& driver, CommandQueue& queue, WeightRegistry& registry) {
  own_->views = driver.map(own_->matrices);
  own_->memory = allocate_measured(driver, place(driver, nullptr));
  place(driver, &own_->memory);
  std::vector<std::vector<float>> factors;
  for (const auto& [matrix, place] : factors_) {
    const Matrix& source = matrix->source;
    std::vector<float>& own = factors.emplace_back(matrix->count);
    for (int i = 0; i < matrix->count; ++i) own[i] = source.scale(i % source.count());
    queue.write(place.as(), own.data(), {sizeof(float) * own.size()});
  }
  for (const auto& [tensor, copy] : verbatim_) {
    queue.write(copy.place, tensor->bytes().data(), {tensor->byte_size()});
  }
  queue.finish();
  driver.upload(own_->matrices);
  if (copies_from_host_) scale_host_matrices();
  std::erase_if(registry, [](const auto& entry) { return entry.expired(); });
  registry.emplace_back(own_);
}

void WeightStore::scale_host_matrices() {
  std::vector<MatrixUpload*> matrices;
  for (auto& [key, matrix] : on_host_) matrices.push_back(&matrix);
  ThreadPool(default_thread_count()).for_each(std::ssize(matrices), [&](int64_t i, int /*worker*/) {
    matrices[i]->layout.scale = scale_for(matrices[i]->source);
  });
}

Weights WeightStore::matrix(const Matrix& matrix, int groups) const {
  if (!matrix) return {};
  const Key key = {matrix.tensor.get(), matrix.first_row, matrix.rows, groups};
  return (matrix.on_host ? on_host_.at(key) : places_.at(key).matrix()).layout;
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
    const void* address =
        matrix.is_mapped ? matrix.destination.host() - source.tensor_row(0) * source.row_bytes()
                         : matrix.destination.address();
    const Residence first = {std::get<0>(key), address, 0, !matrix.is_mapped};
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
  for (const auto& [key, matrix] : on_host_) {
    const Tensor* tensor = matrix.source.tensor.get();
    all.push_back({tensor, tensor->bytes().data(), tensor->byte_size()});
  }
  for (const auto& tensor : host_only_)
    all.push_back({tensor.get(), tensor->bytes().data(), tensor->byte_size()});
  return all;
}

}  // namespace hf2q::gpu
