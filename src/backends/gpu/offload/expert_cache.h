// Copies of recently used experts in the device's spare memory, with the same share for each layer.
//
// A layer has a stack of slots, which kernels read as they would its experts. The last slot is all
// zeros, and stands in for those that the host computes. A table in host memory gives each
// expert's slot. A slot leaves the table only during the layer's host call, and only if that step
// does not use it. A thread then copies another expert there, and enters it once it has arrived.
#pragma once

#include <array>
#include <condition_variable>
#include <map>
#include <thread>

#include "backends/gpu/offload/expert_slots.h"
#include "backends/gpu/offload/streamer.h"
#include "backends/gpu/weight_store.h"

namespace hf2q::gpu {

// Experts as launches take them. Both arrays are in the order gate, up, down.
struct ExpertStack {
  int count = 0;
  std::array<Weights, 3> matrices;
  std::array<const float*, 3> biases = {};
};

struct CachedExperts {
  ExpertStack stack;
  const int32_t* slot_of_expert = nullptr;
};

class ExpertCache {
 public:
  // The tasks are ExpertSums. It takes at most `budget` bytes of the device's memory.
  ExpertCache(Driver& driver, std::span<const Task* const> tasks, uint64_t budget);
  ~ExpertCache();

  static uint64_t device_bytes(const Driver& driver, std::span<const Task* const> tasks,
                               uint64_t budget);
  uint64_t bytes() const { return layout_.carver.used(); }

  // Fills the slots, and returns once they can be used.
  void start(const WeightStore& weights, ThreadPool& threads);

  // Null for a task that has no slots.
  const CachedExperts* find(const Task& task) const;

  // From the task's host call, with the choices that its Handoff wrote.
  void note_uses(const Task& task, const int32_t* choices, int rows);

  // These stay in their slots until the step that began last has ended.
  LentExperts lend(const Task& task);
  void begin_step();
  void end_step();

 private:
  // What a layer's slots hold of the gate, the up or the down matrices.
  struct Plane {
    Matrix source;
    Vector bias;
    uint64_t stride = 0;
    Operand<> matrices;
    Operand<float> factors;
    Operand<float> biases;
  };

  struct Layer {
    const Experts* op = nullptr;
    int slot_count = 0;
    std::array<Plane, 3> planes;
    CachedExperts cached;
    Operand<int32_t> table;
    std::optional<ExpertSlots> slots;
  };

  struct Layout {
    Layout(const Driver& driver, std::span<const Task* const> tasks, double share,
           const Buffers* buffers);

    Carver carver;
    std::map<const Tensor*, Layer> layers;  // by their down matrices
    uint64_t expert_bytes = 0;              // of the largest, packed
    Operand<> arrival;
  };

  static double share_for(const Driver& driver, std::span<const Task* const> tasks,
                          uint64_t budget);
  void load(const Layer& layer, int expert, int slot, ThreadPool* threads);
  void serve();

  Driver& driver_;
  const double share_;
  const Buffers memory_;
  Layout layout_;
  std::unique_ptr<Buffer> staging_;
  std::unique_ptr<Buffer> tables_;
  const std::unique_ptr<CommandQueue> queue_ = driver_.make_queue();

  std::mutex mutex_;  // for all below, and the layers' slots
  std::condition_variable changed_;
  std::deque<std::pair<Layer*, ExpertSlots::Swap>> swaps_;
  uint64_t uses_ = 0;
  uint64_t hits_ = 0;
  uint64_t steps_begun_ = 0;
  uint64_t steps_ended_ = 0;
  uint64_t lent_until_ = 0;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace hf2q::gpu
