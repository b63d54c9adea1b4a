// A program's one copy of its weights on the device. Matrices that are on the host stay where
// they are, and so do those that the driver can map. A matrix that another program of the back
// end has is shared with it.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "backends/gpu/driver.h"

namespace hf2q::gpu {

// The memory of one program's weights, and the matrices in it.
struct UploadedWeights {
  std::vector<MatrixUpload> matrices;
  Buffers views;  // of the matrices' own memory
  Buffers memory;
};

// Those of all a back end's programs, for as long as any uses them.
using WeightRegistry = std::vector<std::weak_ptr<const UploadedWeights>>;

class WeightStore {
 public:
  // Lists the weights, and copies none yet.
  WeightStore(const Graph& graph, const Driver& driver, const WeightRegistry& registry);

  // Of those that are not on the device already.
  uint64_t bytes() const { return bytes_; }

  void upload(Driver& driver, CommandQueue& queue, WeightRegistry& registry);

  // As launches take them, once they are uploaded. Absent weights give empty results, and those
  // on the host have no `data`.
  Weights matrix(const Matrix& matrix, int groups = 1) const;
  const float* vector(const Vector& vector) const;
  const int32_t* table(const Matrix& table) const;

  std::vector<Residence> residences() const;

 private:
  // Each range of a tensor's rows is laid out by itself: tensor, first row, rows and groups.
  using Key = std::tuple<const Tensor*, int, int, int>;

  struct Verbatim {
    std::shared_ptr<const Tensor> tensor;
    Operand<> place;
  };

  // One of the matrices of this program, or of another.
  struct Place {
    std::shared_ptr<const UploadedWeights> holder;
    size_t index = 0;

    const MatrixUpload& matrix() const { return holder->matrices[index]; }
  };

  void add(const Node& node, const WeightRegistry& registry);
  Place find_place(const MatrixUpload& wanted, const WeightRegistry& registry);
  Carver place(const Driver& driver, const Buffers* buffers);
  void scale_host_matrices();

  std::shared_ptr<UploadedWeights> own_ = std::make_shared<UploadedWeights>();
  std::map<Key, Place> places_;
  std::map<const Tensor*, Verbatim> verbatim_;  // vectors and tables of integers
  std::map<Key, MatrixUpload> on_host_;
  std::vector<std::shared_ptr<const Tensor>> host_only_;  // tables that no step streams
  bool copies_from_host_ = false;
  std::map<const MatrixUpload*, Operand<float>> factors_;
  uint64_t bytes_ = 0;
};

}  // namespace hf2q::gpu
