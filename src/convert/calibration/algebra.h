// Calibration's matmuls. Large ones run on the GPU if there is one, as a graph of one op, and the
// others on a team of threads. The choice depends on the shapes alone.
#pragma once

#include <memory>
#include <mutex>

#include "convert/calibration/host_matrix.h"
#include "graph/backend.h"

namespace hf2q {

class Algebra {
 public:
  // Only a back end that is a GPU is used.
  explicit Algebra(ThreadPool& threads, const std::shared_ptr<Backend>& backend = nullptr);

  // The same GPU with other threads. Teams take turns on it.
  Algebra with(ThreadPool& team) const;

  ThreadPool& threads() const { return *threads_; }
  bool has_gpu() const { return gpu_ != nullptr; }

  // out += factor * a b^T. Of a symmetric result, only the upper triangle may be asked for.
  enum class Triangle { kBoth, kUpper };
  void add_matmul(const HostMatrix& a, const HostMatrix& b, float factor, const HostMatrix& out,
                  Triangle triangle = Triangle::kBoth) const;

  // a b^T.
  HostMatrix matmul(const HostMatrix& a, const HostMatrix& b) const;

 private:
  struct Gpu {
    std::shared_ptr<Backend> backend;
    std::mutex turn;
  };

  ThreadPool* threads_;
  std::shared_ptr<Gpu> gpu_;
};

// out += factor * a b^T on a back end, where b is an F32 weight and a is the activations.
void add_matmul_on(const std::shared_ptr<Backend>& backend, const HostMatrix& a,
                   const HostMatrix& b, float factor, const HostMatrix& out, ThreadPool& threads);

}  // namespace hf2q
