// A program's one copy of its weights on the device. Experts that are placed on the host stay
// where they are.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "backends/cuda/resources.h"
#include "backends/cuda/upload.h"
#include "graph/backend.h"

namespace hf2q::cuda {

class WeightStore {
 public:
  // Lists the weights, and copies none yet.
  explicit WeightStore(const Graph& graph);

  uint64_t bytes() const { return bytes_; }

  // After this, the functions below give the addresses that `upload` will fill.
  void allocate();
  void upload(Queue& queue) const;

  // Absent weights give empty results.
  Weights matrix(const Matrix& matrix, int groups = 1) const;
  const float* vector(const Vector& vector) const;
  const int32_t* table(const Matrix& table) const;

  std::vector<Residence> residences() const;

 private:
  // Each range of a tensor's rows is laid out by itself: tensor, first row, rows and groups.
  using Key = std::tuple<const Tensor*, int, int, int>;

  struct Verbatim {
    std::shared_ptr<const Tensor> tensor;
    std::byte* address = nullptr;
  };

  void add(const Node& node);
  uint64_t place(std::byte* start);

  std::vector<MatrixUpload> matrices_;
  std::map<Key, size_t> matrix_indices_;
  std::map<const Tensor*, Verbatim> verbatim_;  // vectors and tables of integers
  std::map<const Tensor*, Residence> on_host_;
  uint64_t bytes_ = 0;
  DeviceMemory memory_;
};

}  // namespace hf2q::cuda
