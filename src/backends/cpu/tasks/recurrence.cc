// Tasks that sum up earlier tokens: over a short history, or in a recurrent state.
#include "backends/cpu/tasks/scalar.h"
#include "backends/cpu/tasks/tasks.h"

namespace hf2q::cpu {
namespace {

// An input's rows for earlier tokens of a sequence: from this step, or else from its history.
class History {
 public:
  History(const Value& x, const PagedState& rows, Machine& machine)
      : x_(x), rows_(rows), machine_(machine), as_f32_(machine.claim_per_worker<float>(x.width)) {
    machine.pool(rows).read_in_runs_of(x.width);
  }

  // The input `back` tokens before the one in `row`. It is valid until the worker's next call.
  const float* get(int row, int back, int worker) const {
    const Step& step = machine_.step();
    const int chunk = step.chunk_of_row[row];
    if (row - back >= step.chunks[chunk].first_row) return machine_.row(x_, row - back);
    const std::byte* stored =
        machine_.pool(rows_).sequence(step, chunk).row(step.index(row) - back);
    if (rows_.spec.type == DType::kF32) return reinterpret_cast<const float*>(stored);
    machine_.kernels.upcast(stored, as_f32_.get(worker), x_.width);
    return as_f32_.get(worker);
  }

 private:
  const Value& x_;
  const PagedState& rows_;
  Machine& machine_;
  Scratch<float> as_f32_;
};

class Compressor {
 public:
  Compressor(const Compress& op, Machine& machine)
      : op_(op),
        machine_(machine),
        values_(op.values, op.value_history, machine),
        scores_(op.scores, op.score_history, machine),
        weights_(machine.claim_per_worker<float>(int64_t{op.values.width} * op.ratio)) {}

  void operator()() const {
    machine_.for_rows(machine_.rows(op_.out), op_.values.width, [&](int row, int worker) {
      std::fill_n(machine_.row(op_.out, row), op_.out.width, 0.0F);
      const int tokens = machine_.step().index(row) + 1;
      if (tokens % op_.ratio != 0) return;
      pool(row, op_.overlaps() ? std::min(tokens, 2 * op_.ratio) : op_.ratio, worker);
    });
  }

 private:
  // Pools the last `count` tokens.
  void pool(int row, int count, int worker) const {
    const int width = op_.out.width;
    const auto first_channel = [&](int back) {
      return op_.overlaps() && back < op_.ratio ? width : 0;
    };
    float* const weights = weights_.get(worker);  // [width, count]
    for (int back = 0; back < count; ++back) {
      const int place_in_block = op_.ratio - 1 - back % op_.ratio;
      const float* const bias = op_.position_bias.values().data() +
                                place_in_block * op_.scores.width + first_channel(back);
      const float* const scores = scores_.get(row, back, worker) + first_channel(back);
      for (int i = 0; i < width; ++i) weights[i * count + back] = scores[i] + bias[i];
    }
    for (int i = 0; i < width; ++i) machine_.kernels.softmax(weights + i * count, count);
    float* const out = machine_.row(op_.out, row);
    for (int back = 0; back < count; ++back) {
      const float* const values = values_.get(row, back, worker) + first_channel(back);
      for (int i = 0; i < width; ++i) out[i] += weights[i * count + back] * values[i];
    }
  }

  const Compress& op_;
  Machine& machine_;
  History values_;
  History scores_;
  Scratch<float> weights_;
};

// A slot is [value_heads, strips, a strip's state]. A worker takes one strip through one chunk.
class DeltaRule {
 public:
  DeltaRule(const GatedDelta& op, Machine& machine)
      : op_(op),
        machine_(machine),
        strips_per_head_(ceil_div(op.value_dim(), kDeltaStrip)),
        strips_(op.value_heads() * strips_per_head_),
        strip_size_(int64_t{op.key_dim()} * kDeltaStrip),
        unsaved_(machine.claim_per_worker<float>(strip_size_)) {
    machine.pool(op.state).set_slot_size(strips_ * strip_size_);
  }

  void operator()() const {
    const std::vector<Chunk>& chunks = machine_.step().chunks;
    machine_.for_rows(static_cast<int>(chunks.size()) * strips_, strip_size_,
                      [&](int i, int worker) {
                        run_strip(chunks[i / strips_], i % strips_, unsaved_.get(worker));
                      });
  }

 private:
  void run_strip(const Chunk& chunk, int strip, float* unsaved) const {
    const auto state_in = [&](int32_t slot) {
      return slot == kNoSlot ? unsaved : machine_.pool(op_.state).slot(slot) + strip * strip_size_;
    };
    const int head = strip / strips_per_head_;
    const int within_head = strip % strips_per_head_ * kDeltaStrip;
    const int channel = head * op_.value_dim() + within_head;
    const int channels = std::min(kDeltaStrip, op_.value_dim() - within_head);
    const int key_dim = op_.key_dim();
    const int key_channel = op_.key_head(head) * key_dim;

    const auto update = op_.skip ? machine_.kernels.update_scan : machine_.kernels.update_delta;
    if (chunk.slot == kNoSlot) std::fill_n(unsaved, strip_size_, 0.0F);
    const float* state = state_in(chunk.slot);
    const Array queries = machine_.array(op_.queries.slice(key_channel, key_dim));
    const Array keys = machine_.array(op_.keys.slice(key_channel, key_dim));
    const Array values = machine_.array(op_.values.slice(channel, channels));
    const Array out = machine_.array(op_.out.slice(channel, channels));
    const int end = chunk.first_row + chunk.length;
    for (int row = chunk.first_row; row < end; ++row) {
      if (row + 1 < end) {
        for (const Array& array : {queries, keys}) prefetch(array.row(row + 1), key_dim);
        for (const Array& array : {values, out}) prefetch(array.row(row + 1), channels);
      }
      float* const next_state = state_in(machine_.step().save_slots[row]);
      const float* const decays = machine_.row(op_.decay, row);
      float step = 0;
      float decay = 1;
      if (op_.decays_by_channel()) {
        machine_.kernels.decay_channels(state, decays + key_channel, key_dim, channels, next_state);
        state = next_state;
      } else {
        step = softplus(decays[head] + op_.decay_bias.values()[head]);
        decay = std::exp(op_.decay_rate.values()[head] * step);
      }
      update({
          .query = queries.row(row),
          .key = keys.row(row),
          .key_dim = key_dim,
          .values = values.row(row),
          .channels = channels,
          .decay = decay,
          .strength = op_.skip ? step : 1 / (1 + std::exp(-machine_.row(op_.strength, row)[head])),
          .state = state,
          .next_state = next_state,
          .out = out.row(row),
          .skip = op_.skip ? op_.skip.values()[head] : 0,
      });
      state = next_state;
    }
  }

  // Rows lie too far apart for the processor to see the pattern.
  static void prefetch(const float* values, int count) {
    for (int i = 0; i < count; i += kCacheLine / sizeof(float)) __builtin_prefetch(values + i);
  }

  const GatedDelta& op_;
  Machine& machine_;
  int strips_per_head_;
  int strips_;
  int64_t strip_size_;
  Scratch<float> unsaved_;
};

}  // namespace

Action prepare(const CausalConv& op, Machine& machine) {
  const int width = op.x.width;
  const int taps = op.history.spec.retention.window;
  const std::span<const float> filter = op.filter.values();
  std::vector<float> by_tap(filter.size());  // [taps, width]
  for (size_t i = 0; i < filter.size(); ++i) by_tap[i % taps * width + i / taps] = filter[i];

  return [&op, &machine, width, taps, by_tap, history = History(op.x, op.history, machine)] {
    // A decode has too few rows to share out, and would wait for all the filter on one thread.
    constexpr int kStrip = 1024;
    const int rows = machine.rows(op.out);
    const int strips = rows < machine.threads.size() ? ceil_div(width, kStrip) : 1;
    machine.for_rows(rows * strips, int64_t{taps} * width / strips, [&](int index, int worker) {
      const int row = index / strips;
      const int first = index % strips * kStrip;
      const int count = strips == 1 ? width : std::min(kStrip, width - first);
      float* const out = machine.row(op.out, row) + first;
      std::fill_n(out, count, 0.0F);
      for (int back = std::min(taps - 1, machine.step().index(row)); back >= 0; --back) {
        const float* const weights = by_tap.data() + (taps - 1 - back) * width + first;
        const float* const x = history.get(row, back, worker) + first;
        machine.kernels.add_matmuls(weights, x, out, count);
        for (int i = 0, run = 0; op.dynamic_taps && i < count; i += run) {
          const int head = (first + i) / op.head_dim();
          run = std::min((head + 1) * op.head_dim() - first, count) - i;
          machine.kernels.scale_add(x + i, machine.row(op.dynamic_taps, row)[head * taps + back],
                                    out + i, out + i, run);
        }
      }
      if (op.bias) machine.kernels.scale_add(out, 1, op.bias.values().data() + first, out, count);
      machine.kernels.gate({op.activation}, out, nullptr, out, count);
    });
  };
}

Action prepare(const Compress& op, Machine& machine) { return Compressor(op, machine); }

Action prepare(const GatedDelta& op, Machine& machine) { return DeltaRule(op, machine); }

}  // namespace hf2q::cpu
