// A program's one copy of its weights on the device. Experts that are placed on the host stay
// where they are. A matrix that another program of the back end has is shared with it.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "backends/cuda/resources.h"
#include "backends/cuda/upload.h"
#include "graph/backend.h"

namespace hf2q::cuda {

// The memory of one program's weights, and the matrices in it.
struct UploadedWeights {
  DeviceMemory memory;
  std::vector<MatrixUpload> matrices;
};

// Those of all a back end's programs, for as long as any uses them.
using WeightRegistry = std::vector<std::weak_ptr<const UploadedWeights>>;

class WeightStore {
 public:
  // Lists the weights, and copies none yet.
  WeightStore(const Graph& graph, const WeightRegistry& registry);

  // Of those that are not on the device already.
  uint64_t bytes() const { return bytes_; }

  // After this, the functions below give the addresses that `upload` will fill.
  void allocate();

  // True if `matrix` now gives another scale for any than it did before.
  bool upload(Queue& queue, WeightRegistry& registry);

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

  // One of the matrices of this program, or of another.
  struct Place {
    std::shared_ptr<const UploadedWeights> holder;
    size_t index = 0;

    const MatrixUpload& matrix() const { return holder->matrices[index]; }
  };

  void add(const Node& node, const WeightRegistry& registry);
  Place find_place(const MatrixUpload& wanted, const WeightRegistry& registry);
  uint64_t place(std::byte* start);

  std::shared_ptr<UploadedWeights> own_ = std::make_shared<UploadedWeights>();
  std::map<Key, Place> places_;
  std::map<const Tensor*, Verbatim> verbatim_;  // vectors and tables of integers
  std::map<const Tensor*, Residence> on_host_;
  uint64_t bytes_ = 0;
};

}  // namespace hf2q::cuda
