#include "backends/gpu/offload/parcel.h"

#include <algorithm>
#include <cstring>

namespace hf2q::gpu {
namespace {

// What one thread copies at a time.
constexpr uint64_t kCopyBytes = 256 << 10;

MatrixUpload first_rows(const Matrix& matrix, int rows) {
  MatrixUpload upload = upload_of(matrix.slice(0, rows));
  upload.count = 1;
  return upload;
}

}  // namespace

uint64_t packed_bytes(const Matrix& matrix, int rows) {
  return matrix.row_bytes() * round_up(rows, kTileRows);
}

uint64_t arranged_bytes(const Driver& driver, const Matrix& matrix, int rows) {
  MatrixUpload upload = first_rows(matrix, rows);
  return driver.lay_out(upload);
}

void Parcel::add(const Driver& driver, const Matrix& source, int index, int first_row, int rows,
                 Operand<> destination) {
  MatrixUpload upload = first_rows(source, rows);
  const uint64_t stride = driver.lay_out(upload);
  const auto continues = [&](const Run& run) {
    const Weights& layout = upload.layout;
    return run.layout.type == layout.type && run.layout.rows == layout.rows &&
           run.layout.columns == layout.columns && run.destination.buffer == destination.buffer &&
           run.destination.offset + run.count * stride == destination.offset;
  };
  if (runs_.empty() || !continues(runs_.back())) {
    runs_.push_back({bytes_, upload.layout, 0, destination});
  }
  ++runs_.back().count;

  const std::span all(source.row(first_row, index).data(), rows * source.row_bytes());
  for (uint64_t done = 0; done < all.size(); done += kCopyBytes) {
    copies_.push_back({all.subspan(done, std::min(kCopyBytes, all.size() - done)), bytes_ + done});
  }
  copies_.back().zeros = packed_bytes(source, rows) - all.size();
  bytes_ += packed_bytes(source, rows);
}

void Parcel::pack(std::byte* out, ThreadPool* threads) const {
  const auto copy = [&](int64_t index, int /*worker*/) {
    const auto& [from, offset, zeros] = copies_[index];
    std::memcpy(out + offset, from.data(), from.size());
    std::memset(out + offset + from.size(), 0, zeros);
  };
  if (threads != nullptr) return threads->for_each(std::ssize(copies_), copy);
  for (int64_t index = 0; index < std::ssize(copies_); ++index) copy(index, 0);
}

void Parcel::arrange(CommandQueue& queue, Operand<> arrived) const {
  for (const Run& run : runs_) {
    queue.dispatch(Arrangement{(arrived + static_cast<int64_t>(run.offset)).address(), run.layout,
                               run.count, run.destination.address()});
  }
}

}  // namespace hf2q::gpu
