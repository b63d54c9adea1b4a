#include "backends/gpu/offload/expert_cache.h"

#include <algorithm>
#include <cmath>

#include "base/interrupt.h"
#include "base/log.h"

namespace hf2q::gpu {
namespace {

// A slot is of no use while it waits for its expert.
constexpr size_t kMaxWaitingSwaps = 8;

void publish(Operand<int32_t> table, int expert, int32_t slot) {
  __atomic_store_n(table.host() + expert, slot, __ATOMIC_RELEASE);
}

// The passes of a layer that runs several times share its slots.
const Tensor* key_of(const Task& task) {
  return std::get<ExpertSum>(task).experts.down.tensor.get();
}

}  // namespace

ExpertCache::Layout::Layout(const Driver& driver, std::span<const Task* const> tasks, double share,
                            const Buffers* buffers)
    : carver(driver.max_buffer_bytes(), buffers) {
  for (const Task* task : tasks) {
    const Experts& op = std::get<ExpertSum>(*task).experts;
    // With the empty slot, a stack is no higher than the one that scratch was sized for.
    const int stack = static_cast<int>(share * op.down.count());
    if (stack < 2 || layers.contains(key_of(*task))) continue;
    Layer& layer = layers[key_of(*task)] = {
        .op = &op,
        .slot_count = stack - 1,
        .planes = {{{op.gate, op.gate_bias}, {op.up, op.up_bias}, {op.down, op.down_bias}}}};
    uint64_t packed = 0;
    for (Plane& plane : layer.planes) {
      const Matrix& source = plane.source;
      if (!source) continue;
      plane.stride = arranged_bytes(driver, source, source.rows);
      plane.matrices = carver.take(plane.stride * stack);
      if (!source.tensor->scales.empty()) plane.factors = carver.take<float>(stack);
      if (plane.bias) plane.biases = carver.take<float>(int64_t{stack} * source.rows);
      packed += packed_bytes(source, source.rows);
    }
    expert_bytes = std::max(expert_bytes, packed);
  }
  arrival = carver.take(expert_bytes);
}

double ExpertCache::share_for(const Driver& driver, std::span<const Task* const> tasks,
                              uint64_t budget) {
  const auto fits = [&](double share) {
    return Layout(driver, tasks, share, nullptr).carver.used() <= budget;
  };
  if (fits(1)) return 1;
  double share = 0;
  for (int halvings = 1; halvings <= 12; ++halvings) {
    const double more = share + std::ldexp(1.0, -halvings);
    if (fits(more)) share = more;
  }
  return share;
}

uint64_t ExpertCache::device_bytes(const Driver& driver, std::span<const Task* const> tasks,
                                   uint64_t budget) {
  return Layout(driver, tasks, share_for(driver, tasks, budget), nullptr).carver.used();
}

ExpertCache::ExpertCache(Driver& driver, std::span<const Task* const> tasks, uint64_t budget)
    : driver_(driver),
      share_(share_for(driver, tasks, budget)),
      memory_(allocate_measured(driver, Layout(driver, tasks, share_, nullptr).carver)),
      layout_(driver, tasks, share_, &memory_),
      staging_(driver.allocate(layout_.expert_bytes, Heap::kHost)) {
  const auto carve = [&](Carver carver) {
    for (auto& [key, layer] : layout_.layers) {
      layer.table = carver.take<int32_t>(layer.op->down.count());
    }
    return carver.used();
  };
  tables_ = driver.allocate(carve(Carver()), Heap::kHost);
  carve(Carver(tables_.get()));
}

ExpertCache::~ExpertCache() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
  log::debug("the expert cache had {} of the {} experts that small steps chose", hits_, uses_);
}

void ExpertCache::start(const WeightStore& weights, ThreadPool& threads) {
  for (size_t i = 0; i < memory_.size(); ++i) {
    queue_->clear({memory_[i].get()}, layout_.carver.sizes()[i]);
  }
  for (auto& [key, layer] : layout_.layers) {
    ExpertStack& stack = layer.cached.stack;
    stack.count = layer.slot_count + 1;
    for (size_t i = 0; i < layer.planes.size(); ++i) {
      const Plane& plane = layer.planes[i];
      stack.matrices[i] = weights.matrix(plane.source);
      stack.matrices[i].data = plane.matrices.address();
      stack.matrices[i].factors = plane.factors.address();
      stack.biases[i] = plane.biases.address();
    }
    layer.cached.slot_of_expert = layer.table.address();
    const ExpertSlots& slots = layer.slots.emplace(layer.op->down.count(), layer.slot_count);
    std::ranges::copy(slots.slot_of_expert(), layer.table.host());
    throw_if_interrupted();
    for (int slot = 0; slot < layer.slot_count; ++slot) load(layer, slot, slot, &threads);
  }
  thread_ = std::thread([this] { serve(); });
}

void ExpertCache::load(const Layer& layer, int expert, int slot, ThreadPool* threads) {
  Parcel parcel;
  std::array<float, 3> factors = {};
  for (size_t i = 0; i < layer.planes.size(); ++i) {
    const auto& [source, bias, stride, matrices, slot_factors, biases] = layer.planes[i];
    if (!source) continue;
    parcel.add(driver_, source, expert, 0, source.rows,
               matrices + static_cast<int64_t>(slot * stride));
    factors[i] = source.scale(expert);
    if (slot_factors.buffer != nullptr) {
      queue_->write((slot_factors + slot).as(), &factors[i], {sizeof(float)});
    }
    if (bias) {
      queue_->write((biases + int64_t{slot} * source.rows).as(),
                    &bias.values()[int64_t{expert} * source.rows], {sizeof(float) * source.rows});
    }
  }
  parcel.pack(staging_->host(), threads);
  queue_->copy(layout_.arrival, {staging_.get()}, {parcel.bytes()});
  parcel.arrange(*queue_, layout_.arrival);
  queue_->finish();
}

// After a failure, no expert is entered any more, and so the host computes those that were coming.
void ExpertCache::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_closing_ || !swaps_.empty(); });
    if (is_closing_) return;
    const auto [layer, swap] = swaps_.front();
    lock.unlock();
    try {
      load(*layer, swap.admitted, swap.slot, nullptr);
    } catch (const Error& error) {
      return log::warning("the expert cache has stopped: {}", error.what());
    }
    lock.lock();
    swaps_.pop_front();
    layer->slots.value().end_swap();
    publish(layer->table, swap.admitted, swap.slot);
  }
}

const CachedExperts* ExpertCache::find(const Task& task) const {
  if (!std::holds_alternative<ExpertSum>(task)) return nullptr;
  const auto found = layout_.layers.find(key_of(task));
  return found != layout_.layers.end() ? &found->second.cached : nullptr;
}

void ExpertCache::note_uses(const Task& task, const int32_t* choices, int rows) {
  Layer& layer = layout_.layers.at(key_of(task));
  const std::lock_guard lock(mutex_);
  ExpertSlots& slots = layer.slots.value();
  const std::span chosen(choices, static_cast<size_t>(rows) * layer.op->ids.width);
  slots.note(chosen);
  uses_ += chosen.size();
  hits_ += std::ranges::count_if(chosen, [](int32_t choice) { return choice < 0; });
  if (steps_ended_ < lent_until_ || swaps_.size() >= kMaxWaitingSwaps) return;
  if (const std::optional<ExpertSlots::Swap> swap = slots.begin_swap()) {
    publish(layer.table, swap->evicted, ExpertSlots::kAbsent);
    swaps_.emplace_back(&layer, *swap);
    changed_.notify_all();
  }
}

LentExperts ExpertCache::lend(const Task& task) {
  const Layer& layer = layout_.layers.at(key_of(task));
  const std::lock_guard lock(mutex_);
  lent_until_ = steps_begun_;
  const std::span<const int32_t> slots = layer.slots.value().slot_of_expert();
  LentExperts lent = {{slots.begin(), slots.end()}};
  for (const Plane& plane : layer.planes) {
    if (plane.source) lent.stacks.push_back(plane.matrices);
  }
  return lent;
}

void ExpertCache::begin_step() {
  const std::lock_guard lock(mutex_);
  ++steps_begun_;
}

void ExpertCache::end_step() {
  const std::lock_guard lock(mutex_);
  ++steps_ended_;
}

}  // namespace hf2q::gpu
