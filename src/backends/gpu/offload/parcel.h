// Rows of host matrices on their way to the device. They are packed into page-locked memory, cross
// the bus in one copy, and are then arranged where kernels read them.
#pragma once

#include <vector>

#include "backends/gpu/driver.h"
#include "base/thread_pool.h"

namespace hf2q::gpu {

// The bytes that the first rows of one matrix take in a parcel, and on the device.
uint64_t packed_bytes(const Matrix& matrix, int rows);
uint64_t arranged_bytes(const Driver& driver, const Matrix& matrix, int rows);

class Parcel {
 public:
  uint64_t bytes() const { return bytes_; }

  // Some rows of one matrix of a stack. All but a matrix's last must come in whole tiles.
  void add(const Driver& driver, const Matrix& source, int index, int first_row, int rows,
           Operand<> destination);

  // Without threads, the caller does it alone.
  void pack(std::byte* out, ThreadPool* threads) const;

  // `arrived` is the device's copy of what was packed.
  void arrange(CommandQueue& queue, Operand<> arrived) const;

 private:
  struct Copy {
    std::span<const std::byte> from;
    uint64_t offset = 0;
    uint64_t zeros = 0;  // that follow it
  };

  // Matrices that are neighbours on both sides.
  struct Run {
    uint64_t offset = 0;
    Weights layout;
    int count = 0;
    Operand<> destination;
  };

  std::vector<Copy> copies_;
  std::vector<Run> runs_;
  uint64_t bytes_ = 0;
};

}  // namespace hf2q::gpu
