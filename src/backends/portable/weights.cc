#include "backends/portable/weights.h"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "backends/gpu/weight_scale.h"
#include "backends/portable/queue.h"
#include "base/interrupt.h"
#include "base/mapped_file.h"
#include "base/progress.h"
#include "base/system.h"
#include "base/thread_pool.h"

namespace hf2q::portable {
namespace {

using gpu::MatrixUpload;

// One thread cannot read a mapped file as fast as the bus takes it.
constexpr int kMaxUploadThreads = 8;
constexpr uint64_t kUploadBytesPerThread = 256 << 20;

// The rows of one matrix of the source, which lie together.
std::span<const std::byte> rows_of(const Matrix& source, int index) {
  return {source.row(0, index).data(), source.rows * source.row_bytes()};
}

// From the source's first byte to its last.
std::span<const std::byte> extent_of(const Matrix& source) {
  const std::span<const std::byte> last = rows_of(source, source.count() - 1);
  return {source.row(0).data(), last.data() + last.size()};
}

uintptr_t number_of(const std::byte* address) { return std::bit_cast<uintptr_t>(address); }

// Some kernels read 16 bytes at a time, and only pages of a file are sure to be one mapping.
bool can_be_mapped(const MatrixUpload& matrix) {
  const Tensor& tensor = *matrix.source.tensor;
  return dynamic_cast<const MappedFile*>(tensor.buffer.get()) != nullptr &&
         number_of(tensor.bytes().data()) % 16 == 0;
}

// Whole pages of one file, and the matrices in them.
struct View {
  const Buffer* file = nullptr;
  const std::byte* start = nullptr;
  const std::byte* end = nullptr;
  std::vector<MatrixUpload*> matrices;
};

// Matrices whose pages touch share a view, up to the size of a buffer. Views may overlap.
std::vector<View> plan_views(std::span<MatrixUpload> matrices, uint64_t max_bytes) {
  std::vector<MatrixUpload*> order;
  for (MatrixUpload& matrix : matrices) {
    if (can_be_mapped(matrix)) order.push_back(&matrix);
  }
  std::ranges::sort(order, {}, [](const MatrixUpload* matrix) {
    return number_of(matrix->source.row(0).data());
  });

  const auto page = static_cast<uintptr_t>(getpagesize());
  std::vector<View> views;
  for (MatrixUpload* matrix : order) {
    const std::span<const std::byte> bytes = extent_of(matrix->source);
    const std::byte* start = bytes.data() - number_of(bytes.data()) % page;
    const std::byte* end = start + round_up<uintptr_t>(bytes.data() + bytes.size() - start, page);
    const Buffer* file = matrix->source.tensor->buffer.get();
    if (views.empty() || views.back().file != file || start > views.back().end ||
        static_cast<uint64_t>(end - views.back().start) > max_bytes) {
      views.push_back({file, start, end});
    }
    views.back().end = std::max(views.back().end, end);
    views.back().matrices.push_back(matrix);
  }
  return views;
}

void copy_rows(gpu::CommandQueue& queue, const MatrixUpload& matrix) {
  const Matrix& source = matrix.source;
  const uint64_t bytes = source.rows * source.row_bytes();
  queue.write(matrix.destination, source.row(0).data(),
              {bytes, source.count(), bytes, source.tensor->byte_size() / source.count()});
}

void check_ends(gpu::CommandQueue& queue, std::span<const MatrixUpload> matrices) {
  constexpr uint64_t kTailBytes = 16;
  std::vector<std::array<std::byte, kTailBytes>> found(matrices.size());
  std::vector<std::span<const std::byte>> expected;
  for (const MatrixUpload& matrix : matrices) {
    const Matrix& source = matrix.source;
    const std::span<const std::byte> tail =
        extent_of(source).last(std::min(kTailBytes, source.row_bytes()));
    const int64_t rows = int64_t{matrix.count - 1} * matrix.layout.stack_rows + matrix.layout.rows;
    queue.read(found[expected.size()].data(),
               matrix.destination + (rows * source.row_bytes() - tail.size()), {tail.size()});
    expected.push_back(tail);
  }
  queue.finish();
  for (size_t i = 0; i < matrices.size(); ++i) {
    if (std::memcmp(found[i].data(), expected[i].data(), expected[i].size()) == 0) continue;
    throw DeviceFailure("the GPU reads other bytes at the end of {} than the file has",
                        matrices[i].source.tensor->name);
  }
}

}  // namespace

uint64_t lay_out(MatrixUpload& matrix) {
  matrix.layout.stack_rows = matrix.layout.rows;
  return matrix.source.row_bytes() * matrix.layout.rows * matrix.count;
}

gpu::Buffers map_weights(Device& device, std::span<MatrixUpload> matrices) {
  gpu::Buffers buffers;
  if (device.traits().info.memory != MemoryKind::kUnified) return buffers;
  for (const View& view : plan_views(matrices, device.traits().max_buffer_bytes)) {
    std::unique_ptr<gpu::Buffer> buffer = device.wrap({view.start, view.end});
    if (!buffer) continue;
    for (MatrixUpload* matrix : view.matrices) {
      const Matrix& source = matrix->source;
      matrix->is_mapped = true;
      matrix->destination = {buffer.get(),
                             static_cast<uint64_t>(source.row(0).data() - view.start)};
      if (source.count() > 1)
        matrix->layout.stack_rows =
            static_cast<int>(source.tensor_row(0, 1) - source.tensor_row(0));
    }
    buffers.push_back(std::move(buffer));
  }
  return buffers;
}

void upload_weights(Library& library, std::span<MatrixUpload> matrices) {
  uint64_t total = 0;
  for (const MatrixUpload& matrix : matrices) total += extent_of(matrix.source).size();
  ThreadPool threads(std::min({static_cast<int>(total / kUploadBytesPerThread) + 1,
                               kMaxUploadThreads, default_thread_count()}));
  std::vector<std::unique_ptr<gpu::CommandQueue>> queues(threads.size());
  for (auto& queue : queues) queue = make_queue(library);
  Progress progress("loading the weights", total);
  threads.for_each(std::ssize(matrices), [&](int64_t index, int worker) {
    throw_if_interrupted();
    MatrixUpload& matrix = matrices[index];
    matrix.layout.scale = gpu::scale_for(matrix.source);
    if (!matrix.is_mapped) copy_rows(*queues[worker], matrix);
    progress.advance(extent_of(matrix.source).size());
  });
  for (const auto& queue : queues) queue->finish();
  check_ends(*queues[0], matrices);
}

}  // namespace hf2q::portable
