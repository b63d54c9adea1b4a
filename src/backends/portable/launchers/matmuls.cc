// Launches that read matrices, and the routing that chooses among them.
#include <algorithm>
#include <cmath>

#include "backends/portable/launchers/views.h"

namespace hf2q::portable {
namespace {

using gpu::Gemv;

constexpr int kPieceColumns = 32;
constexpr int kRunsInUnit = gpu::kUnitColumns / 16;

constexpr int kMaxTeamRows = 16;

// More would not leave x in registers.
constexpr int kMaxGemvTokens = 2;
static_assert(kMaxTeamRows / 2 * kMaxGemvTokens <= args::kMaxTeamQuads);

// About how many threads a GPU runs at once.
int resident_threads(const Traits& traits) {
  return traits.info.memory == MemoryKind::kDiscrete ? 80 << 10 : 24 << 10;
}

args::Matrix matrix_of(const Recorder& recorder, const gpu::Weights& weights) {
  if (!weights) return {};
  return {.data = bytes(weights.data),
          .table = recorder.library().table(weights.type),
          .factors = weights.factors,
          .rows = weights.rows,
          .columns = weights.columns,
          .row_bytes = static_cast<int>(stored_bytes(weights.type, weights.columns)),
          .stack_rows = weights.stack_rows,
          .scale = weights.scale};
}

args::MatmulInput input_of(const Recorder& recorder, const gpu::MatmulInput& input) {
  const bool has_weight = input.norm_weight != nullptr;
  return {.x = view(input.x),
          .normalize = input.normalize,
          .epsilon = input.epsilon,
          .norm_weight = has_weight ? input.norm_weight : recorder.library().quad_of_ones(),
          .norm_step = has_weight,
          .normed = view(input.normed),
          .group_stride = input.group_stride};
}

args::Choices choices_of(const gpu::Choices& choices) {
  return {view(choices.ids), view(choices.weights), choices.top_k};
}

args::Addends addends_of(const gpu::Addends& addends) {
  return {view(addends.first), view(addends.second), view(addends.gate)};
}

args::SortedPairs pairs_of(const gpu::SortedPairs& sorted) {
  return {sorted.slot_of_pair, sorted.pair_of_slot, same_layout<args::SlotRun>(sorted.runs),
          sorted.run_count};
}

// One dispatch's share of a matmul. A gate and an `up` that one kernel cannot take together go in
// two, and the gate's sums wait in `out`.
struct Pass {
  gpu::Weights weight;
  gpu::Weights up;
  args::Epilogue epilogue;
};

std::vector<Pass> passes_of(const gpu::MatmulOutput& output, bool can_pair) {
  const args::Floats out = view(output.out);
  args::Epilogue last = {.role = output.up           ? args::Role::kGateAndUp
                                 : output.is_gated() ? args::Role::kGate
                                                     : args::Role::kPlain,
                         .gating = view(output.gating),
                         .bias = output.bias,
                         .up_bias = output.up_bias,
                         .addends = addends_of(output.addends),
                         .out = out};
  if (!output.up || can_pair) return {{output.weight, output.up, last}};
  last.role = args::Role::kUp;
  last.bias = output.up_bias;
  return {{output.weight, {}, {.role = args::Role::kPlain, .bias = output.bias, .out = out}},
          {output.up, {}, last}};
}

// Calls dispatch(matmul, pass) for every first pass, and then for every second.
template <typename Matmuls, typename Passes, typename Dispatcher>
void in_two_rounds(Recorder& recorder, const Matmuls& matmuls, Passes passes_for,
                   Dispatcher dispatch) {
  for (const size_t round : {0, 1}) {
    recorder.side_by_side([&] {
      for (const auto& matmul : matmuls) {
        const std::vector<Pass> passes = passes_for(matmul);
        if (round < passes.size()) dispatch(matmul, passes[round]);
      }
    });
  }
}

struct Team {
  int threads = 0;
  int rows = 0;
};

// Larger teams waste more at the end of a row, and smaller ones read x more often or leave the GPU
// idle. The choice must not depend on the number of tokens.
Team team_for(const Traits& traits, int pieces, int64_t all_rows, int rows_at_a_time) {
  const double resident = resident_threads(traits);
  const auto team_of = [&](int threads) {
    const auto turns = static_cast<int>(
        std::lround(static_cast<double>(all_rows * threads) / resident / rows_at_a_time));
    return Team{threads, std::clamp(turns * rows_at_a_time, rows_at_a_time, kMaxTeamRows)};
  };
  const auto cost = [&](int threads) {
    constexpr double kReadingX = 3;  // in rows, as is the next
    constexpr double kStarting = 3;
    const int rows = team_of(threads).rows;
    const double waves = std::max(1.0, static_cast<double>(all_rows * threads) / rows / resident);
    return waves * (kStarting + ceil_div(pieces, threads) * (kReadingX + rows));
  };
  constexpr std::array kSizes = {128, 64, 32, 16, 8};
  return team_of(*std::ranges::min_element(kSizes, {}, cost));
}

void dispatch_gemv(Recorder& recorder, const Gemv& gemv, const Pass& pass) {
  const gpu::Weights& weight = pass.weight;
  const bool is_ragged = weight.columns % kPieceColumns != 0 || !has_quads(gemv.input.x);
  const Variant variant = recorder.library().variant(gemv_use(weight.type, is_ragged),
                                                     gemv_variants(recorder.traits()));
  // A piece of floats takes more registers.
  const DTypeInfo& type = info(weight.type);
  const int rows =
      type.block_size > 1 ? variant.rows : std::min(variant.rows, 8 / type.block_bytes);
  const int top_k = gemv.choices.top_k;
  const bool is_dense = gemv.kind == Gemv::Kind::kDense;
  const bool sums_experts = gemv.kind == Gemv::Kind::kOutOfExperts;
  const int tokens = gemv.is_sorted() ? kMaxGemvTokens
                     : is_dense       ? std::min(gemv.rows.maximum, kMaxGemvTokens)
                                      : 1;

  const int all_rows = weight.rows + pass.up.rows;
  const int matrices = is_dense ? gemv.groups : sums_experts ? 1 : top_k;
  const Team team = team_for(recorder.traits(),
                             ceil_div(weight.columns, kPieceColumns) * (sums_experts ? top_k : 1),
                             int64_t{all_rows} * matrices, rows);
  const int blocks = ceil_div(all_rows, args::kThreads / team.threads * team.rows);
  const int batches = ceil_div(gemv.is_sorted() ? gpu::kGemvTokens : gemv.rows.maximum, tokens);
  const args::GemvInput input = sums_experts           ? args::GemvInput::kWeightedPairs
                                : gemv.input.normalize ? args::GemvInput::kNormed
                                                       : args::GemvInput::kPlain;
  recorder.dispatch(
      {"gemv",
       {static_cast<int>(weight.type), is_ragged, rows, tokens, static_cast<int>(input)},
       args::kThreads},
      {batches, blocks, gemv.is_sorted() ? gemv.sorted.run_count : matrices},
      args::GemvArgs{.kind = static_cast<args::GemvKind>(gemv.kind),
                     .rows = view(gemv.rows),
                     .blocks = blocks,
                     .row_threads = team.threads,
                     .team_rows = team.rows,
                     .choices = choices_of(gemv.choices),
                     .sorted = pairs_of(gemv.sorted),
                     .input = input_of(recorder, gemv.input),
                     .weight = matrix_of(recorder, weight),
                     .up = matrix_of(recorder, pass.up),
                     .epilogue = pass.epilogue});
}

args::PackedActivations packed_of(const gpu::PackedActivations& packed, int columns) {
  return {bytes(packed.data), packed.scales, packed.slots,
          kRunsInUnit * ceil_div(columns, gpu::kUnitColumns), kRunsInUnit * packed.remainder_units};
}

void dispatch_gemm(Recorder& recorder, const gpu::Gemms& task, const gpu::MatmulOutput& output,
                   const Pass& pass) {
  const gpu::Weights& weight = pass.weight;
  const bool is_ragged = weight.columns % kPieceColumns != 0 || weight.rows % 4 != 0 ||
                         !has_quads(output.out) || !has_quads(output.addends.first);
  Variant variant = recorder.library().variant(gemm_use(weight.type, is_ragged),
                                               gemm_variants(recorder.traits()));
  if (task.run_slots == gpu::kFewSlots) variant = {variant.matrix_side, 64, gpu::kFewSlots};
  const bool is_sorted = task.sorted.runs != nullptr;
  const int run_blocks = ceil_div(is_sorted ? task.run_slots : task.rows.maximum, variant.slots);
  recorder.add_work(1.0 * weight.rows * weight.columns * task.groups * task.packed_x.slots);
  recorder.dispatch(
      {fmt::format("gemm_{}x{}_m{}", variant.rows, variant.slots, variant.matrix_side),
       {static_cast<int>(weight.type), is_ragged},
       args::kThreads},
      {run_blocks * (is_sorted ? task.sorted.run_count : 1), ceil_div(weight.rows, variant.rows),
       task.groups},
      args::GemmArgs{packed_of(task.packed_x, weight.columns), view(task.rows), run_blocks,
                     pairs_of(task.sorted), matrix_of(recorder, weight), pass.epilogue});
}

}  // namespace

void record(Recorder& recorder, const gpu::Lookup& task) {
  const gpu::Weights& table = task.table;
  const bool is_ragged = table.columns % kPieceColumns != 0 || !has_quads(task.out);
  recorder.dispatch({"lookup", {static_cast<int>(table.type), is_ragged}, args::kThreads},
                    {ceil_div(table.columns, kPieceColumns * args::kThreads), task.rows.maximum, 1},
                    args::LookupArgs{matrix_of(recorder, table), task.tokens, view(task.rows),
                                     task.scale, view(task.out)});
}

void record(Recorder& recorder, const gpu::Gemvs& task) {
  static_assert(static_cast<int>(Gemv::Kind::kSortedOutOf) ==
                static_cast<int>(args::GemvKind::kSortedOutOf));
  in_two_rounds(
      recorder, task.matmuls,
      [](const Gemv& gemv) {
        return passes_of(gemv.output, gemv.output.weight.type == gemv.output.up.type);
      },
      [&](const Gemv& gemv, const Pass& pass) { dispatch_gemv(recorder, gemv, pass); });
}

void record(Recorder& recorder, const gpu::Narrowing& task) {
  const bool is_ragged =
      task.columns % 4 != 0 || !has_quads(task.input.x) || !has_quads(task.input.normed);
  const int rows_per_token = task.x_has_pairs ? task.pairs_per_row : 1;
  recorder.dispatch({"narrow", {is_ragged}, args::kThreads}, {rows_per_token, task.rows.maximum, 1},
                    args::NarrowArgs{.input = input_of(recorder, task.input),
                                     .rows = view(task.rows),
                                     .columns = task.columns,
                                     .groups = task.groups,
                                     .rows_per_token = rows_per_token,
                                     .slots_per_row = task.pairs_per_row / rows_per_token,
                                     .slot_of_pair = task.slot_of_pair,
                                     .packed_x = packed_of(task.packed_x, task.columns)});
}

void record(Recorder& recorder, const gpu::Gemms& task) {
  in_two_rounds(
      recorder, std::span(task.matmuls).first(task.count),
      [](const gpu::MatmulOutput& output) { return passes_of(output, false); },
      [&](const gpu::MatmulOutput& output, const Pass& pass) {
        dispatch_gemm(recorder, task, output, pass);
      });
}

void record(Recorder& recorder, const gpu::ExpertChoice& task) {
  static_assert(static_cast<int>(Scoring::kSqrtSoftplus) ==
                static_cast<int>(args::Scoring::kSqrtSoftplus));
  recorder.dispatch({"route", {}, args::kWideThreads}, {task.rows.maximum, 1, 1},
                    args::RouteArgs{.logits = view(task.logits),
                                    .rows = view(task.rows),
                                    .experts = task.experts,
                                    .scoring = static_cast<args::Scoring>(task.scoring),
                                    .bias = task.bias,
                                    .table = task.table,
                                    .tokens = task.tokens,
                                    .normalize = task.normalize,
                                    .scale = task.scale,
                                    .expert_scales = task.expert_scales,
                                    .groups = task.groups,
                                    .top_groups = task.top_groups,
                                    .choices = choices_of(task.choices),
                                    .status = task.status,
                                    .non_finite_bit = task.non_finite_bit,
                                    .out_of_range_bit = task.out_of_range_bit});
}

void record(Recorder& recorder, const gpu::PairSorting& task) {
  recorder.dispatch({"sort_pairs", {}, args::kWideThreads}, {task.experts, 1, 1},
                    args::SortPairsArgs{choices_of(task.choices), view(task.rows), task.experts,
                                        task.run_slots, pairs_of(task.sorted)});
}

void record(Recorder& recorder, const gpu::ExpertTotal& task) {
  args::Choices choices = choices_of(task.choices);
  // Lavapipe reads the first weight even in a loop that has no turns.
  if (choices.top_k == 0) choices.weights = view(task.parts);
  dispatch_channels(recorder, "sum_experts",
                    args::SumExpertsArgs{view(task.parts), choices, addends_of(task.addends),
                                         view(gpu::Target{task.out, task.rows, task.width})});
}

}  // namespace hf2q::portable
