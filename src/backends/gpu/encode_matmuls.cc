// Tasks that read matrices, and the routing that chooses among them.
#include <algorithm>
#include <cmath>

#include "backends/gpu/encoder.h"
#include "graph/expert_use.h"

namespace hf2q::gpu {
namespace {

bool sorting_pays(const Experts& op, int tokens, const Thresholds& thresholds) {
  const uint64_t expert_bytes =
      op.gate.row_bytes() * (op.gate.rows + op.up.rows) + op.down.rows * op.down.row_bytes();
  const int pairs = tokens * op.ids.width;
  if (tokens <= kGemvTokens && expert_bytes * pairs < thresholds.sorted_expert_bytes) return false;
  if (tokens > thresholds.max_gemv_rows) return true;
  const double distinct = expected_distinct_experts(op, tokens);
  return std::llround((pairs - distinct) * static_cast<double>(expert_bytes)) >=
         thresholds.max_repeated_expert_bytes;
}

}  // namespace

void Encoder::encode(const Embed& op) {
  const Operand<int32_t> keys = op.axis == kByToken
                                    ? step().tokens
                                    : step().positions + int64_t{op.axis} * bound_.limits.rows;
  queue_.dispatch(
      Lookup{matrix(op.table), keys.address(), rows_of(op.out), op.scale, floats(op.out)});
}

MatmulOutput Encoder::output_of(const Matmul& matmul, int groups) const {
  return {.weight = matrix(matmul.weight, groups),
          .up = matrix(matmul.up),
          .gating = matmul.gating,
          .bias = vector(matmul.bias),
          .addends = {floats(matmul.addend)},
          .out = floats(matmul.out)};
}

void Encoder::stream(Gemv matmul) {
  matmul.is_invariant = shape_.is_lone_chunk();
  if (matmuls_.is_full()) flush_matmuls();
  matmuls_.add(matmul);
}

bool Encoder::can_stream(const Gemv& into, const Gemv& out_of) const {
  return bound_.driver.gemv_passes(into) > 0 && bound_.driver.gemv_passes(out_of) > 0;
}

bool Encoder::is_pending(const Value& value) const {
  const float* array = floats(value).data - value.offset;
  return std::any_of(matmuls_.items.begin(), matmuls_.items.begin() + matmuls_.count,
                     [&](const Gemv& matmul) {
                       return matmul.output.out.data == array || matmul.input.normed.data == array;
                     });
}

void Encoder::flush_matmuls() {
  if (matmuls_.count > 0) queue_.dispatch(Gemvs{matmuls_.take(), bound_.workspace.partials()});
}

void Encoder::encode(const Projection& task) {
  Gemv gemv = {.rows = rows_of(task.x), .groups = task.groups, .input = {.x = floats(task.x)}};
  if (task.norm) {
    gemv.input = {floats(task.x), true, task.norm->epsilon, vector(task.norm->weight),
                  floats(task.normed)};
  }
  gemv.input.group_stride = task.x.width / task.groups;
  int64_t weights = 0;
  for (const Matmul& matmul : task.matmuls) {
    gemv.output = output_of(matmul, task.groups);
    const int64_t passes = bound_.driver.gemv_passes(gemv);
    weights += (passes - 1) * (matmul.weight.rows + matmul.up.rows) * matmul.weight.columns();
    const bool is_large = weights > thresholds_.max_restreamed_weights ||
                          gemv.rows.maximum > thresholds_.max_gemv_rows;
    if (passes == 0 || (is_large && !shape_.is_lone_chunk())) {
      return encode_gemm(task, gemv.input);
    }
  }
  for (const Matmul& matmul : task.matmuls) {
    gemv.output = output_of(matmul, task.groups);
    stream(gemv);
    gemv.input.normed = {};
  }
}

void Encoder::encode_gemm(const Projection& task, const MatmulInput& input) {
  const Count rows = rows_of(task.x);
  const int slots = round_up(rows.maximum, PackedActivations::kSlotAlignment);
  int64_t weights = 0;
  for (const Matmul& matmul : task.matmuls)
    weights += int64_t{matmul.weight.rows + matmul.up.rows} * task.columns();
  const int runs = ceil_div(rows.maximum, kFewSlots);
  const bool has_few = runs == 1 || (rows.maximum <= kManySlots &&
                                     runs * weights <= thresholds_.max_few_slot_weights);
  Gemms gemm = {.packed_x = bound_.workspace.packed_activations(slots),
                .rows = rows,
                .groups = task.groups,
                .run_slots = has_few ? kFewSlots : kManySlots,
                .partials = bound_.workspace.partials()};
  for (const Matmul& matmul : task.matmuls) {
    const MatmulOutput output = output_of(matmul, task.groups);
    if (output.is_all_f32()) gemm.packed_x.remainder_units = task.groups * output.weight.units();
  }
  queue_.dispatch(Narrowing{.input = input,
                            .rows = rows,
                            .columns = task.columns(),
                            .groups = task.groups,
                            .packed_x = gemm.packed_x});
  for (const Matmul& matmul : task.matmuls) {
    gemm.matmuls[gemm.count++] = output_of(matmul, task.groups);
    if (gemm.count < kMatmulsPerLaunch && &matmul != &task.matmuls.back()) continue;
    queue_.dispatch(gemm);
    gemm.count = 0;
  }
}

void Encoder::encode(const Routing& task) {
  const Route& op = task.route;
  queue_.dispatch(ExpertChoice{.logits = floats(op.logits),
                               .rows = rows_of(op.ids),
                               .experts = op.logits.width,
                               .scoring = op.scoring,
                               .bias = vector(op.bias),
                               .table = bound_.weights.table(op.table),
                               .tokens = step().tokens.address(),
                               .normalize = op.normalize,
                               .scale = op.scale,
                               .expert_scales = vector(op.expert_scales),
                               .groups = op.groups,
                               .top_groups = op.top_groups,
                               .choices = {indices(op.ids), floats(op.weights), op.top_k},
                               .status = (step().statuses + task.status).address(),
                               .non_finite_bit = kNonFiniteScore,
                               .out_of_range_bit = kExpertOutOfRange});
}

Addends Encoder::addends_of(const ExpertSum& task) const {
  return {floats(task.addends[0]), floats(task.addends[1]), floats(task.addend_gate)};
}

void Encoder::encode(const ExpertSum& task) {
  const Experts& op = task.experts;
  encode_experts(task,
                 {.count = op.down.count(),
                  .matrices = {matrix(op.gate), matrix(op.up), matrix(op.down)},
                  .biases = {vector(op.gate_bias), vector(op.up_bias), vector(op.down_bias)}},
                 indices(op.ids));
}

void Encoder::encode_experts(const ExpertSum& task, const ExpertStack& stack, Indices ids) {
  const Experts& op = task.experts;
  const Count rows = rows_of(op.out);
  const Choices choices = {ids, floats(op.weights), op.ids.width};
  const auto& [gate, up, down] = stack.matrices;
  const auto& [gate_bias, up_bias, down_bias] = stack.biases;
  const Floats hidden = {bound_.workspace.expert_hidden.address(), op.gate.rows};
  const Gemv into = {.kind = Gemv::Kind::kIntoExperts,
                     .rows = rows,
                     .choices = choices,
                     .input = {.x = floats(op.x)},
                     .output = {.weight = gate,
                                .up = up,
                                .gating = op.gating,
                                .bias = gate_bias,
                                .up_bias = up_bias,
                                .out = hidden}};
  const Gemv out_of = {
      .kind = Gemv::Kind::kOutOfExperts,
      .rows = rows,
      .choices = choices,
      .input = {.x = hidden},
      .output = {
          .weight = down, .bias = down_bias, .addends = addends_of(task), .out = floats(op.out)}};
  const bool sorts = !shape_.is_lone_chunk() && sorting_pays(op, rows.maximum, thresholds_);
  if (sorts || !can_stream(into, out_of)) {
    return encode_sorted(into, out_of, stack.count);
  }
  if (is_pending(op.x)) flush_matmuls();
  for (const Gemv& half : {into, out_of}) {
    stream(half);
    flush_matmuls();
  }
}

void Encoder::encode_sorted(Gemv into, Gemv out_of, int experts) {
  const Workspace& workspace = bound_.workspace;
  const Count rows = into.rows;
  const MatmulOutput last = out_of.output;
  const Floats results = {workspace.expert_results.address(), last.weight.rows};
  into.kind = Gemv::Kind::kSortedInto;
  out_of.kind = Gemv::Kind::kSortedOutOf;
  out_of.output = {.weight = last.weight, .bias = last.bias, .out = results};

  const int pairs = rows.maximum * into.choices.top_k;
  // Both how sorted pairs stream and how tiles split their sums depend on the number of runs.
  const bool streams = !shape_.is_lone_chunk() &&
                       pairs <= experts * thresholds_.gemv_pairs_per_expert &&
                       can_stream(into, out_of);
  const bool has_few = pairs <= experts * kFewSlots * 3 / 4;
  const int run_slots = streams ? kGemvTokens : has_few ? kFewSlots : kManySlots;
  const SortedPairs sorted = workspace.sorted_pairs(max_runs(pairs, experts, run_slots));
  flush_matmuls();
  queue_.dispatch(PairSorting{into.choices, rows, experts, run_slots, sorted});
  for (Gemv half : {into, out_of}) {
    half.sorted = sorted;
    if (streams) {
      queue_.dispatch(Gemvs{{&half, 1}, workspace.partials()});
    } else {
      encode_gemm(half, max_slots(pairs, experts), run_slots);
    }
  }
  queue_.dispatch(
      ExpertTotal{results, into.choices, rows, last.weight.rows, last.addends, last.out});
}

void Encoder::encode_gemm(const Gemv& sorted, int slots, int run_slots) {
  const MatmulOutput& output = sorted.output;
  PackedActivations packed_x = bound_.workspace.packed_activations(slots);
  packed_x.remainder_units = output.is_all_f32() ? output.weight.units() : 0;
  queue_.dispatch(Narrowing{.input = sorted.input,
                            .rows = sorted.rows,
                            .columns = output.weight.columns,
                            .pairs_per_row = sorted.choices.top_k,
                            .x_has_pairs = sorted.kind == Gemv::Kind::kSortedOutOf,
                            .slot_of_pair = sorted.sorted.slot_of_pair,
                            .packed_x = packed_x});
  queue_.dispatch(
      Gemms{.packed_x = packed_x,
            .rows = sorted.rows,
            .run_slots = run_slots,
            .sorted = sorted.sorted,
            .partials = shape_.is_lone_chunk() ? Partials() : bound_.workspace.partials(),
            .count = 1,
            .matmuls = {output}});
}

}  // namespace hf2q::gpu
