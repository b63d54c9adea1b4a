// Tasks that pick the best few of many: experts, and rows to attend to.
#include <atomic>
#include <limits>
#include <numeric>

#include "backends/cpu/tasks/key_blocks.h"
#include "backends/cpu/tasks/scalar.h"
#include "backends/cpu/tasks/tasks.h"

namespace hf2q::cpu {
namespace {

// Moves the places of the `count` highest scores to the front of `order`, best first and ties to
// the lower place. A NaN has no rank, so it is made the lowest score.
void rank(std::span<float> scores, int count, int32_t* order) {
  for (float& score : scores) {
    if (std::isnan(score)) score = -std::numeric_limits<float>::infinity();
  }
  std::iota(order, order + scores.size(), 0);
  std::partial_sort(order, order + count, order + scores.size(), [&](int32_t a, int32_t b) {
    return scores[a] > scores[b] || (scores[a] == scores[b] && a < b);
  });
}

class Router {
 public:
  Router(const Routing& task, Machine& machine)
      : op_(task.route),
        machine_(machine),
        status_(machine.statuses[task.status]),
        experts_(op_.logits.width),
        scores_(machine.claim_per_worker<float>(experts_)),
        biased_scores_(machine.claim_per_worker<float>(experts_)),
        group_sums_(machine.claim_per_worker<float>(op_.groups)),
        order_(machine.claim_per_worker<int32_t>(experts_)) {}

  void operator()() const {
    std::atomic<uint32_t> status = 0;
    machine_.for_rows(machine_.rows(op_.ids), int64_t{8} * experts_, [&](int row, int worker) {
      uint32_t faults = score(row, scores_.get(worker));
      if (op_.table) {
        faults |= look_up(row);
      } else {
        choose(row, worker);
      }
      weigh(row, scores_.get(worker));
      if (faults != 0) status |= faults;
    });
    status_ = status;
  }

 private:
  uint32_t score(int row, float* scores) const {
    const float* const logits = machine_.row(op_.logits, row);
    const auto is_finite = [](float logit) { return std::isfinite(logit); };
    const bool sound = std::all_of(logits, logits + experts_, is_finite);
    for (int i = 0; i < experts_; ++i) scores[i] = sound ? logits[i] : 0;
    switch (op_.scoring) {
      case Scoring::kSoftmax: machine_.kernels.softmax(scores, experts_); break;
      case Scoring::kSigmoid:
        machine_.kernels.gate({.activation = Activation::kSigmoid}, scores, nullptr, scores,
                              experts_);
        break;
      case Scoring::kSqrtSoftplus:
        for (int i = 0; i < experts_; ++i) scores[i] = std::sqrt(softplus(scores[i]));
    }
    return sound ? 0 : kNonFiniteScore;
  }

  uint32_t look_up(int row) const {
    const std::span<int32_t> ids(machine_.index_row(op_.ids, row), op_.top_k);
    const std::span<const std::byte> entry = op_.table.row(machine_.step().tokens[row]);
    std::copy(entry.begin(), entry.end(), std::as_writable_bytes(ids).begin());
    const auto out_of_range = [&](int32_t id) { return id < 0 || id >= experts_; };
    if (std::none_of(ids.begin(), ids.end(), out_of_range)) return 0;
    std::fill(ids.begin(), ids.end(), 0);
    return kExpertOutOfRange;
  }

  void choose(int row, int worker) const {
    float* const biased = biased_scores_.get(worker);
    machine_.kernels.scale_add(scores_.get(worker), 1, op_.bias.values().data(), biased, experts_);
    if (op_.groups > 1) keep_best_groups(biased, worker);
    rank(std::span(biased, experts_), op_.top_k, order_.get(worker));
    std::copy_n(order_.get(worker), op_.top_k, machine_.index_row(op_.ids, row));
  }

  void keep_best_groups(float* biased, int worker) const {
    const int size = experts_ / op_.groups;
    float* const sums = group_sums_.get(worker);
    int32_t* const order = order_.get(worker);
    for (int group = 0; group < op_.groups; ++group) {
      const std::span<float> own(biased + group * size, size);
      rank(own, 2, order);
      sums[group] = own[order[0]] + own[order[1]];
    }
    rank(std::span(sums, op_.groups), op_.top_groups, order);
    for (int i = op_.top_groups; i < op_.groups; ++i) {
      std::fill_n(biased + order[i] * size, size, -std::numeric_limits<float>::infinity());
    }
  }

  void weigh(int row, const float* scores) const {
    const int32_t* const ids = machine_.index_row(op_.ids, row);
    float* const weights = machine_.row(op_.weights, row);
    float total = 0;
    for (int k = 0; k < op_.top_k; ++k) total += scores[ids[k]];
    const float divisor = op_.normalize ? total + 1e-20F : 1;
    const std::span<const float> scales = op_.expert_scales.values();
    for (int k = 0; k < op_.top_k; ++k) {
      weights[k] = scores[ids[k]] / divisor * (scales.empty() ? 1 : scales[ids[k]]) * op_.scale;
    }
  }

  const Route& op_;
  Machine& machine_;
  uint32_t& status_;
  int experts_;
  Scratch<float> scores_;
  Scratch<float> biased_scores_;
  Scratch<float> group_sums_;
  Scratch<int32_t> order_;
};

// Takes as many rows at a time as there are threads. All threads share their scoring, so one long
// sequence keeps them busy too.
class RowSelector {
 public:
  RowSelector(const SelectRows& op, Machine& machine)
      : op_(op),
        machine_(machine),
        heads_(op.head_weights.width),
        max_keys_(round_up(visible_rows(op.keys, machine.limits.context).end, kBlockRows)),
        scores_(machine.claim_per_worker<float>(max_keys_)),
        order_(machine.claim_per_worker<int32_t>(max_keys_)),
        head_scores_(machine.claim_per_worker<float>(int64_t{heads_} * kBlockRows)),
        queries_(machine.claim_per_worker<const float*>(heads_)) {
    machine.pool(op.keys).read_in_runs_of(op.keys.spec.width);
  }

  void operator()() const {
    const int all_rows = machine_.rows(op_.out);
    for (int first = 0; first < all_rows; first += machine_.threads.size()) {
      const int rows = std::min(machine_.threads.size(), all_rows - first);
      int blocks = 0;
      for (int i = 0; i < rows; ++i) blocks = std::max(blocks, blocks_to_score(first + i));
      machine_.for_rows(
          rows * blocks, int64_t{heads_} * op_.keys.spec.width, [&](int i, int worker) {
            score_block(first + i / blocks, i % blocks, scores_.get(i / blocks), worker);
          });
      machine_.for_rows(rows, int64_t{blocks} * kBlockRows * 8, [&](int i, int worker) {
        select(first + i, scores_.get(i), order_.get(worker));
      });
    }
  }

 private:
  KeyRange keys_of(int row) const { return visible_rows(op_.keys, machine_.step().index(row)); }

  int blocks_to_score(int row) const {
    const int count = keys_of(row).end - keys_of(row).first;
    return count <= op_.top_k ? 0 : ceil_div(count, kBlockRows);
  }

  void score_block(int row, int block_number, float* row_scores, int worker) const {
    if (block_number >= blocks_to_score(row)) return;
    const Step& step = machine_.step();
    const KeyRange range = keys_of(row);
    const int first = range.first + block_number * kBlockRows;
    const SequenceRows keys = machine_.pool(op_.keys).sequence(step, step.chunk_of_row[row]);
    RowBlock block = {.type = op_.keys.spec.type,
                      .width = op_.keys.spec.width,
                      .upcoming = keys.row(range.row(first + kBlockRows))};
    point_at(keys, range, first, block);

    const float** const queries = queries_.get(worker);
    for (int h = 0; h < heads_; ++h) queries[h] = machine_.row(op_.queries, row) + h * block.width;
    const float* head_scores = head_scores_.get(worker);
    machine_.kernels.score_rows(block, queries, heads_, head_scores_.get(worker));

    float sums[kBlockRows] = {};
    for (int h = 0; h < heads_; ++h, head_scores += kBlockRows) {
      const float weight = machine_.row(op_.head_weights, row)[h];
      for (int i = 0; i < kBlockRows; ++i) sums[i] += weight * std::max(0.0F, head_scores[i]);
    }
    std::copy_n(sums, kBlockRows, row_scores + block_number * kBlockRows);
  }

  void select(int row, float* scores, int32_t* order) const {
    const KeyRange range = keys_of(row);
    const int count = range.end - range.first;
    const int kept = std::min(count, op_.top_k);
    if (kept < count) {
      rank(std::span(scores, count), kept, order);
      std::sort(order, order + kept);
    } else {
      std::iota(order, order + kept, 0);
    }
    const int ratio = op_.lists_tokens ? op_.keys.spec.retention.tokens_per_row : 1;
    const int tail = (machine_.step().index(row) + 1) % ratio;
    int32_t* const out = machine_.index_row(op_.out, row);
    for (int i = 0; i < kept; ++i)
      std::iota(out + i * ratio, out + (i + 1) * ratio, (range.first + order[i]) * ratio);
    std::iota(out + kept * ratio, out + kept * ratio + tail, range.end * ratio);
    std::fill(out + kept * ratio + tail, out + op_.out.width, -1);
  }

  const SelectRows& op_;
  Machine& machine_;
  int heads_;
  int max_keys_;
  Scratch<float> scores_;  // a copy for each of the rows in hand
  Scratch<int32_t> order_;
  Scratch<float> head_scores_;
  Scratch<const float*> queries_;
};

}  // namespace

Action prepare(const Routing& task, Machine& machine) { return Router(task, machine); }

Action prepare(const SelectRows& op, Machine& machine) { return RowSelector(op, machine); }

}  // namespace hf2q::cpu
