#include "backends/gpu/offload/streamer.h"

#include <algorithm>

namespace hf2q::gpu {
namespace {

// Long enough that the calls between parcels cost little.
constexpr uint64_t kParcelBytes = 32 << 20;

constexpr int kStagingBuffers = 3;

// With this many the bus stays busy while the device runs a layer.
constexpr uint64_t kMaxArrivalBuffers = 8;

}  // namespace

Streamer::Layout::Layout(const Driver& driver, std::span<const Task* const> tasks,
                         const Buffers* buffers)
    : carver(driver.max_buffer_bytes(), buffers) {
  std::vector<uint64_t> sizes;
  uint64_t largest_task = 0;
  for (const Task* task : tasks) {
    const std::vector<Matrix> all = operands(*task).matrices;
    sizes.resize(std::max(sizes.size(), all.size()));
    uint64_t packed = 0;
    for (size_t i = 0; i < all.size(); ++i) {
      sizes[i] = std::max(sizes[i], arranged_bytes(driver, all[i], all[i].rows) * all[i].count());
      packed += packed_bytes(all[i], all[i].rows) * all[i].count();
    }
    largest_task = std::max(largest_task, packed);
  }
  if (tasks.empty()) return;
  parcel_bytes = round_up<uint64_t>(std::min(largest_task, kParcelBytes), 256);
  for (const uint64_t bytes : sizes) matrices.push_back(carver.take(bytes));
  arrivals.resize(std::min(largest_task / parcel_bytes + 2, kMaxArrivalBuffers));
  for (Operand<>& arrival : arrivals) arrival = carver.take(parcel_bytes);
}

Streamer::Streamer(Driver& driver, std::span<const Task* const> tasks, ThreadPool& threads)
    : driver_(driver),
      threads_(threads),
      memory_(allocate_measured(driver, Layout(driver, tasks, nullptr).carver)),
      layout_(driver, tasks, &memory_),
      staging_(driver.allocate(kStagingBuffers * layout_.parcel_bytes, Heap::kHost)),
      staging_turns_(kStagingBuffers),
      arrival_turns_(layout_.arrivals.size()) {
  for (auto* ring : {&staging_turns_, &arrival_turns_}) {
    for (Turns& turns : *ring) turns = {driver.make_event(), driver.make_event()};
  }
}

uint64_t Streamer::device_bytes(const Driver& driver, std::span<const Task* const> tasks) {
  return Layout(driver, tasks, nullptr).carver.used();
}

void Streamer::stream(CommandQueue& queue, const Task& task, const LentExperts& lent) {
  current_ = operands(task).matrices;
  Parcel parcel;
  for (size_t place = 0; place < current_.size(); ++place) {
    const Matrix& matrix = current_[place];
    const uint64_t stride = arranged_bytes(driver_, matrix, matrix.rows);
    const auto max_rows = static_cast<int>(std::min<uint64_t>(
        layout_.parcel_bytes / packed_bytes(matrix, kTileRows) * kTileRows, matrix.rows));
    copy_lent(queue, place, lent);
    for (int index = 0; index < matrix.count(); ++index) {
      if (!lent.slot_of_expert.empty() && lent.slot_of_expert[index] >= 0) continue;
      for (int first = 0; first < matrix.rows; first += max_rows) {
        const int rows = std::min(max_rows, matrix.rows - first);
        if (parcel.bytes() + packed_bytes(matrix, rows) > layout_.parcel_bytes) {
          send(queue, std::exchange(parcel, {}));
        }
        const uint64_t offset = index * stride + arranged_bytes(driver_, matrix, first);
        parcel.add(driver_, matrix, index, first, rows,
                   layout_.matrices[place] + static_cast<int64_t>(offset));
      }
    }
  }
  if (parcel.bytes() > 0) send(queue, std::move(parcel));
}

// Experts that have neighbouring slots go in one copy.
void Streamer::copy_lent(CommandQueue& queue, size_t place, const LentExperts& lent) const {
  const Matrix& matrix = current_[place];
  const auto stride = static_cast<int64_t>(arranged_bytes(driver_, matrix, matrix.rows));
  const std::vector<int32_t>& slots = lent.slot_of_expert;
  for (int first = 0, end = 0; first < std::ssize(slots); first = end) {
    end = first + 1;
    if (slots[first] < 0) continue;
    while (end < std::ssize(slots) && slots[end] == slots[end - 1] + 1) ++end;
    queue.copy(layout_.matrices[place] + first * stride, lent.stacks[place] + slots[first] * stride,
               {static_cast<uint64_t>((end - first) * stride)});
  }
}

void Streamer::send(CommandQueue& queue, Parcel parcel) {
  const uint64_t turn = sent_++;
  const Turns& staging = staging_turns_[turn % kStagingBuffers];
  const Turns& arrival = arrival_turns_[turn % arrival_turns_.size()];
  const Operand<> staged = {staging_.get(), turn % kStagingBuffers * layout_.parcel_bytes};
  const Operand<> arrived = layout_.arrivals[turn % arrival_turns_.size()];
  {
    const std::lock_guard lock(mutex_);
    unpacked_.emplace_back(parcel, staged.host());
  }
  packing_->await(*staging.emptied);
  packing_->start_host_call(pack_next, this);
  packing_->await_host_call();
  packing_->mark(*staging.filled);

  transfer_->await(*staging.filled);
  transfer_->await(*arrival.emptied);
  transfer_->copy(arrived, staged, {parcel.bytes()});
  transfer_->mark(*staging.emptied);
  transfer_->mark(*arrival.filled);

  queue.await(*arrival.filled);
  parcel.arrange(queue, arrived);
  queue.mark(*arrival.emptied);
}

void Streamer::pack_next(void* streamer) {
  Streamer& self = *static_cast<Streamer*>(streamer);
  std::unique_lock lock(self.mutex_);
  const auto [parcel, out] = std::move(self.unpacked_.front());
  self.unpacked_.pop_front();
  lock.unlock();
  parcel.pack(out, &self.threads_);
}

const std::byte* Streamer::address_of(const Matrix& matrix) const {
  const auto found = std::ranges::find_if(current_, [&](const Matrix& one) {
    return one.tensor == matrix.tensor && one.first_row == matrix.first_row &&
           one.rows == matrix.rows;
  });
  return layout_.matrices.at(found - current_.begin()).address();
}

}  // namespace hf2q::gpu
