#include <algorithm>

#include "backends/portable/launchers/views.h"

namespace hf2q::portable {
namespace {

constexpr int kMaxCopyGroups = 2048;

// Keeps a kernel's indices within 31 bits.
constexpr uint64_t kMaxCopyBytes = 1 << 30;

int groups_for(uint64_t units) {
  return static_cast<int>(
      std::min<uint64_t>(ceil_div<uint64_t>(units, args::kWideThreads), kMaxCopyGroups));
}

}  // namespace

void record_copy(Recorder& recorder, std::byte* to, const std::byte* from,
                 const gpu::Extent& extent) {
  const auto beyond = [&](uint64_t offset) { return from != nullptr ? from + offset : nullptr; };
  if (extent.bytes * extent.count > kMaxCopyBytes) {
    if (extent.count > 1) {
      for (int i = 0; i < extent.count; ++i) {
        record_copy(recorder, to + i * extent.to_stride, beyond(i * extent.from_stride),
                    {extent.bytes});
      }
      return;
    }
    record_copy(recorder, to, from, {kMaxCopyBytes});
    return record_copy(recorder, to + kMaxCopyBytes, beyond(kMaxCopyBytes),
                       {extent.bytes - kMaxCopyBytes});
  }
  const uint64_t all = std::bit_cast<uintptr_t>(to) | std::bit_cast<uintptr_t>(from) |
                       extent.bytes | extent.to_stride | extent.from_stride;
  const int unit = all % 16 == 0 ? 16 : all % 4 == 0 ? 4 : 1;
  const auto units = static_cast<int>(extent.bytes / unit);
  const int groups = groups_for(int64_t{units} * extent.count);
  recorder.dispatch({"copy", {unit}, args::kWideThreads}, {groups, 1, 1},
                    args::CopyArgs{bytes(to), bytes(from), extent.to_stride, extent.from_stride,
                                   units, extent.count, groups});
}

void record(Recorder& recorder, const gpu::StreamingRead& task) {
  const auto units = static_cast<int>(task.bytes / 16);
  const int groups = groups_for(units);
  recorder.dispatch({"streaming_read", {}, args::kWideThreads}, {groups, 1, 1},
                    args::StreamingReadArgs{bytes(task.data), units, groups});
}

void record(Recorder& recorder, const gpu::Handoff& task) {
  const int threads = std::max(task.width, task.choices.top_k);
  recorder.dispatch({"handoff", {}, args::kWideThreads},
                    {ceil_div(threads, args::kWideThreads), task.rows.maximum, 1},
                    args::HandoffArgs{view(task.x), view(task.rows), view(task.choices.ids),
                                      view(task.choices.weights), task.slot_of_expert, task.slots,
                                      task.host.rows, task.host.x, task.host.ids, task.host.weights,
                                      task.width, task.choices.top_k, task.empty_slot});
}

// Kernels read matrices as the file has them, so only the padding goes.
void record(Recorder& recorder, const gpu::Arrangement& task) {
  const uint64_t row_bytes = stored_bytes(task.layout.type, task.layout.columns);
  const uint64_t bytes = row_bytes * task.layout.rows;
  record_copy(recorder, task.out, task.rows,
              {bytes, task.count, bytes, row_bytes * gpu::kTileRows * task.layout.tiles()});
}

}  // namespace hf2q::portable
