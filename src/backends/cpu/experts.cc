#include "backends/cpu/experts.h"

#include <cmath>
#include <numeric>

#include "base/read_ahead.h"

namespace hf2q::cpu {
namespace {

constexpr int32_t kLeftOut = -1;

// The matrices of a stack, found without going back to its tensor for each.
class Stack {
 public:
  Stack(const Matrix& matrix, const Vector& bias)
      : first_(weight_rows(matrix)),
        step_(matrix ? (matrix.tensor_row(0, 1) - matrix.tensor_row(0, 0)) * first_.row_bytes : 0),
        bias_(bias.values().data()) {}

  const float* bias(int index) const {
    return bias_ ? bias_ + int64_t{index} * first_.rows : nullptr;
  }

  WeightRows operator[](int index) const {
    WeightRows rows = first_;
    rows.data += index * step_;
    return rows;
  }

 private:
  WeightRows first_;
  size_t step_;
  const float* bias_;
};

}  // namespace

FusedMoe::FusedMoe(Processor& processor, const Experts& op, int max_rows)
    : processor_(&processor),
      op_(&op),
      top_k_(op.ids.width),
      starts_(processor.scratch.claim<int32_t>(op.gate.count() + 1)),
      row_of_place_(processor.scratch.claim<int32_t>(int64_t{max_rows} * top_k_)),
      place_of_choice_(processor.scratch.claim<int32_t>(int64_t{max_rows} * top_k_)),
      hidden_(processor.scratch.claim<float>(int64_t{max_rows} * top_k_ * op.gate.rows)),
      results_(processor.scratch.claim<float>(int64_t{max_rows} * top_k_ * op.down.rows)),
      input_bytes_(processor, max_rows,
                   takes_bytes(op.gate) || takes_bytes(op.up) ? op.x.width : 0),
      hidden_bytes_(processor, max_rows * top_k_, takes_bytes(op.down) ? op.gate.rows : 0),
      queue_(processor, op.gate.count(), int64_t{max_rows} * top_k_) {}

void FusedMoe::run(const ExpertArrays& arrays) {
  const Array hidden = {hidden_.get(), op_->gate.rows};
  const Array results = {results_.get(), op_->down.rows};
  sort_choices(arrays);
  if (processor_->reads_ahead) read_chosen_ahead();
  run_gate_and_up(arrays, hidden);
  run_down(starts_.get()[op_->gate.count()], hidden, results);
  sum_results(arrays, results);
}

void FusedMoe::sort_choices(const ExpertArrays& arrays) const {
  const std::span<int32_t> starts(starts_.get(), op_->gate.count() + 1);
  const auto expert = [&](int choice) {
    return arrays.ids[choice / top_k_ * arrays.id_stride + choice % top_k_];
  };
  const int choices = arrays.rows * top_k_;
  std::fill(starts.begin(), starts.end(), 0);
  for (int choice = 0; choice < choices; ++choice) {
    if (expert(choice) >= 0) ++starts[expert(choice)];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  // Each expert's run is filled from its end, which leaves `starts` at the beginnings.
  for (int choice = choices - 1; choice >= 0; --choice) {
    const int32_t place = expert(choice) >= 0 ? --starts[expert(choice)] : kLeftOut;
    if (place != kLeftOut) row_of_place_.get()[place] = choice / top_k_;
    place_of_choice_.get()[choice] = place;
  }
}

TokenRange FusedMoe::choices_of(int expert) const {
  const int32_t* const starts = starts_.get();
  return {nullptr, starts[expert], starts[expert + 1] - starts[expert]};
}

// The disk then has all the requests at once, in the order of their use. Left to page faults, it
// would read a little at a time, and much of that from experts that were not chosen. But a prefill
// chooses most, and for that its own sequential read-ahead is faster.
void FusedMoe::read_chosen_ahead() const {
  const int experts = op_->gate.count();
  if (starts_.get()[experts] > experts) return;
  processor_->threads.for_each(2 * int64_t{experts}, [&](int64_t index, int /*worker*/) {
    const int expert = static_cast<int>(index % experts);
    if (choices_of(expert).count == 0) return;
    const auto request = [&](const Matrix& matrix) {
      if (matrix) read_ahead({matrix.row(0, expert).data(), matrix.rows * matrix.row_bytes()});
    };
    if (index >= experts) return request(op_->down);
    request(op_->gate);
    request(op_->up);
  });
}

void FusedMoe::run_gate_and_up(const ExpertArrays& arrays, Array hidden) {
  processor_->for_rows(arrays.rows, op_->x.width, [&](int row, int /*worker*/) {
    input_bytes_.set(row, arrays.rows, arrays.x.row(row));
  });
  const Stack gates(op_->gate, op_->gate_bias);
  const Stack ups(op_->up, op_->up_bias);
  for (int expert = 0; expert < op_->gate.count(); ++expert) {
    const TokenRange places = choices_of(expert);
    if (places.count == 0) continue;
    queue_.add({.weight = gates[expert],
                .up = ups[expert],
                .scale = op_->gate.scale(expert),
                .up_scale = op_->up.scale(expert),
                .gating = op_->gating,
                .input = input_bytes_.input(arrays.x, arrays.rows),
                .tokens = {row_of_place_.get(), places.first, places.count},
                .bias = gates.bias(expert),
                .up_bias = ups.bias(expert),
                .out = {hidden.row(places.first), hidden.stride}});
  }
  queue_.run();
}

void FusedMoe::run_down(int choices, Array hidden, Array results) {
  processor_->for_rows(choices, hidden.stride, [&](int place, int /*worker*/) {
    hidden_bytes_.set(place, choices, hidden.row(place));
  });
  const Stack downs(op_->down, op_->down_bias);
  for (int expert = 0; expert < op_->down.count(); ++expert) {
    const TokenRange places = choices_of(expert);
    if (places.count == 0) continue;
    queue_.add({.weight = downs[expert],
                .scale = op_->down.scale(expert),
                .input = hidden_bytes_.input(hidden, choices),
                .tokens = places,
                .bias = downs.bias(expert),
                .out = {results.row(places.first), results.stride}});
  }
  queue_.run();
}

void FusedMoe::sum_results(const ExpertArrays& arrays, Array results) const {
  const Kernels& kernels = processor_->kernels;
  const int width = op_->down.rows;
  processor_->for_rows(arrays.rows, int64_t{top_k_} * width, [&](int row, int /*worker*/) {
    float* const out = arrays.out.row(row);
    const float* sum = nullptr;
    for (int k = 0; k < top_k_; ++k) {
      const int32_t place = place_of_choice_.get()[row * top_k_ + k];
      if (place == kLeftOut) continue;
      kernels.scale_add(results.row(place), arrays.weights.row(row)[k], sum, out, width);
      sum = out;
    }
    if (sum == nullptr) std::fill_n(out, width, 0.0F);
    const auto& [first, second] = arrays.addends;
    const float gate =
        arrays.addend_gate.data ? 1 / (1 + std::exp(-*arrays.addend_gate.row(row))) : 1;
    if (first.data) kernels.scale_add(first.row(row), gate, out, out, width);
    if (second.data) kernels.scale_add(second.row(row), 1, out, out, width);
  });
}

}  // namespace hf2q::cpu
