#include "backends/cuda/upload.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "backends/cuda/resources.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/system.h"
#include "base/thread_pool.h"
#include "quant/half.h"

namespace hf2q::cuda {
namespace {

constexpr uint64_t kPieceBytes = 8 << 20;

// One thread cannot read a mapped file as fast as the bus takes it.
constexpr int kMaxThreads = 12;
constexpr uint64_t kBytesPerThread = 128 << 20;

// With a peak below this, much of a matrix would be subnormal in f16.
constexpr float kSmallestPeak = 0x1p-8F;
constexpr int kScaledPeakExponent = 14;

// Consecutive tiles, numbered through all of an upload's matrices.
struct Piece {
  const MatrixUpload* matrix = nullptr;
  int64_t first_tile = 0;
  int tiles = 0;

  uint64_t bytes() const { return matrix->source.row_bytes() * kTileRows * tiles; }
};

std::vector<Piece> cut_into_pieces(std::span<const MatrixUpload> matrices) {
  std::vector<Piece> pieces;
  for (const MatrixUpload& matrix : matrices) {
    const auto fitting =
        static_cast<int64_t>(kPieceBytes / (matrix.source.row_bytes() * kTileRows));
    const int64_t tiles = std::max<int64_t>(fitting, 1);
    for (int64_t first = 0; first < matrix.tiles(); first += tiles) {
      pieces.push_back({&matrix, first, static_cast<int>(std::min(tiles, matrix.tiles() - first))});
    }
  }
  return pieces;
}

// Rows past the end of a matrix are zero bytes, which every type decodes to zeros.
void gather_rows(const Piece& piece, std::byte* out) {
  const Matrix& source = piece.matrix->source;
  const Weights& layout = piece.matrix->layout;
  const uint64_t row_bytes = source.row_bytes();
  for (int64_t tile = piece.first_tile; tile < piece.first_tile + piece.tiles; ++tile) {
    const auto index = static_cast<int>(tile / layout.tiles());
    const auto first_row = static_cast<int>(tile % layout.tiles()) * kTileRows;
    const int rows = std::min(kTileRows, layout.rows - first_row);
    const auto first = source.count() > 1 ? source.row(first_row, index)
                                          : source.row(index * layout.rows + first_row);
    std::memcpy(out, first.data(), rows * row_bytes);
    std::memset(out + rows * row_bytes, 0, (kTileRows - rows) * row_bytes);
    out += kTileRows * row_bytes;
  }
}

class Courier {
 public:
  Courier(const Device& device, uint64_t bytes)
      : host_(allocate_pinned(bytes)),
        device_(allocate_on_device(bytes)),
        stream_(make_stream(device)),
        queue_{stream_.get(), device} {}

  void deliver(const Piece& piece) {
    const Weights& layout = piece.matrix->layout;
    gather_rows(piece, host_.get());
    select(queue_.device);
    enqueue_copy(queue_, device_.get(), host_.get(), piece.bytes());
    enqueue(queue_, Reordering{.rows = device_.get(),
                               .row_bytes = static_cast<int>(piece.matrix->source.row_bytes()),
                               .block_size = info(layout.type).block_size,
                               .block_bytes = info(layout.type).block_bytes,
                               .tiles = piece.tiles,
                               .type = layout.type,
                               .columns = layout.columns,
                               .out = piece.matrix->destination.address() +
                                      piece.first_tile * layout.tile_bytes()});
    finish(queue_);
  }

 private:
  PinnedMemory host_;
  DeviceMemory device_;
  Stream stream_;
  Queue queue_;
};

void copy_and_reorder(const Device& device, std::span<const MatrixUpload> matrices) {
  const std::vector<Piece> pieces = cut_into_pieces(matrices);
  uint64_t total = 0;
  uint64_t largest = 0;
  for (const Piece& piece : pieces) {
    total += piece.bytes();
    largest = std::max(largest, piece.bytes());
  }
  ThreadPool threads(std::min(
      {static_cast<int>(total / kBytesPerThread) + 1, kMaxThreads, default_thread_count()}));
  std::vector<Courier> couriers;
  couriers.reserve(threads.size());
  for (int i = 0; i < threads.size(); ++i) couriers.emplace_back(device, largest);
  Progress progress("loading the weights", total);
  threads.for_each(std::ssize(pieces), [&](int64_t index, int worker) {
    throw_if_interrupted();
    couriers[worker].deliver(pieces[index]);
    progress.advance(pieces[index].bytes());
  });
}

void choose_scales(const Device& device, std::span<MatrixUpload> matrices) {
  const Stream stream = make_stream(device);
  Queue queue = {stream.get(), device};
  std::vector<float> peaks(matrices.size());
  const uint64_t peak_bytes = sizeof(float) * peaks.size();
  const DeviceMemory found = allocate_on_device(peak_bytes);
  enqueue_copy(queue, found.get(), peaks.data(), peak_bytes);
  for (size_t i = 0; i < matrices.size(); ++i) {
    const Weights& layout = matrices[i].layout;
    if (layout.type != DType::kF32 && layout.type != DType::kBF16) continue;
    enqueue(queue, PeakSearch{layout.data,
                              static_cast<uint64_t>(matrices[i].tiles() * layout.tile_bytes()),
                              layout.type, reinterpret_cast<uint32_t*>(found.get()) + i});
  }
  enqueue_copy(queue, peaks.data(), found.get(), peak_bytes);
  finish(queue);

  for (size_t i = 0; i < matrices.size(); ++i) {
    const float peak = peaks[i];
    if (!std::isnormal(peak) || (peak >= kSmallestPeak && peak <= kLargestF16)) continue;
    matrices[i].layout.scale =
        std::ldexp(1.0F, std::min(kScaledPeakExponent - std::ilogb(peak), 100));
  }
}

}  // namespace

void upload(const Device& device, std::span<MatrixUpload> matrices) {
  if (matrices.empty()) return;
  select(device);
  copy_and_reorder(device, matrices);
  choose_scales(device, matrices);
}

}  // namespace hf2q::cuda
