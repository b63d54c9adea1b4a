// A block takes a section of one row into shared memory, and puts it through each step in turn.
#include <numeric>

#include "backends/cuda/kernels/codes.cuh"
#include "quant/small_float.h"

namespace hf2q::cuda {
namespace {

// The kernel lasts so short a time that it gains by leaving out the steps that a launch lacks. The
// first two variants then fit the 32 registers that a GEMV leaves them.
enum class Variant {
  kPlain,      // see is_plain
  kGatedNorm,  // see is_gated_norm
  kGeneral,
};

struct Plan : RowSteps {
  int section = 0;  // channels for each block

  // The gate or the addend, if there is one.
  template <Variant kVariant>
  constexpr const Floats& operand() const {
    if (kVariant == Variant::kPlain) return addend;
    return kVariant == Variant::kGatedNorm || gate ? gate : addend;
  }

  // Shared memory holds the rotation's table, the section, its operand and the norm's weight.
  constexpr int values_at() const { return 2 * rope.pairs; }
  constexpr int operand_at() const { return values_at() + section; }
  template <Variant kVariant>
  constexpr int weight_at() const {
    return operand_at() + (operand<kVariant>() ? section : 0);
  }
  constexpr bool runs_share_weights() const { return norm.weights == norm.width; }
  constexpr int shared_bytes() const {
    return 4 * (weight_at<Variant::kGeneral>() + (runs_share_weights() ? norm.width : section));
  }
};

struct PipelineLaunch {
  StepView step;
  int block_ends[kPipelinesPerLaunch] = {};
  Plan plans[kPipelinesPerLaunch];
};

struct Section {
  float* values;
  int first;
  int size;
};

// Each thread scales the entries of the rotation's table that it wrote.
__device__ void apply_temperature(const RowSteps::Rotation& rope, int position) {
  const int periods = position / rope.temperature_period;
  const float factor = 1 + rope.temperature_gain * log1pf(static_cast<float>(periods));
#pragma unroll 1
  for (int i = threadIdx.x; i < rope.pairs; i += blockDim.x) {
    float2& turn = shared_memory<float2>()[i];
    turn = {turn.x * factor, turn.y * factor};
  }
}

// What does not depend on the kernels before this one.
template <Variant kVariant>
__device__ void load_constants(const Plan& plan, const StepView& step, int row,
                               const Section& section) {
  float* shared = shared_memory<float>();
  const int first = plan.runs_share_weights() ? 0 : section.first;
  const int weights = min(plan.norm.weights - first, plan.section);
  for (int i = threadIdx.x; i < weights && plan.norm.weight != nullptr; i += blockDim.x) {
    copy_async(shared + plan.weight_at<kVariant>() + i, plan.norm.weight + first + i);
  }
  for (int i = threadIdx.x; kVariant != Variant::kGatedNorm && i < plan.rope.pairs;
       i += blockDim.x) {
    const int axis = plan.rope.axes != nullptr ? static_cast<int>(plan.rope.axes[i]) : 0;
    const auto position =
        static_cast<float>(step.positions.row(axis)[row] + plan.rope.position_offset);
    float sine;
    float cosine;
    sincosf(position * plan.rope.frequencies[i], &sine, &cosine);
    shared_memory<float2>()[i] = {cosine * plan.rope.magnitude, sine * plan.rope.magnitude};
  }
  if (kVariant == Variant::kGeneral && plan.rope.temperature_gain != 0) {
    apply_temperature(plan.rope, step.positions.row(0)[row]);
  }
}

template <Variant kVariant>
__device__ void load_inputs(const Plan& plan, int row, const Section& section) {
  const RowSteps::Picking& pick = plan.pick;
  const float* x = plan.x.row(row);
  for (int i = threadIdx.x; i < section.size; i += blockDim.x) {
    const int channel = section.first + i;
    const float* from = x + channel;
    if (kVariant != Variant::kGatedNorm && pick.width > 0) {
      const int run = channel / (pick.width + pick.tail_width);
      const int within = channel - run * (pick.width + pick.tail_width);
      from = within < pick.width
                 ? x + (run * pick.period + pick.offset + within)
                 : pick.tail.row(row) + (run * pick.tail_period + within - pick.width);
    }
    copy_async(section.values + i, from);
  }
  if (plan.operand<kVariant>()) {
    const float* operand = plan.operand<kVariant>().row(row) + section.first;
    float* to = shared_memory<float>() + plan.operand_at();
    for (int i = threadIdx.x; i < section.size; i += blockDim.x) copy_async(to + i, operand + i);
  }
  end_copy_group();
  await_copies<0>();
  __syncthreads();
}

// A section that is one run takes the whole block. Otherwise each run takes a warp.
template <Variant kVariant>
__device__ void normalize(const Plan& plan, const Section& section) {
  const RowSteps::Norm norm = plan.norm;
  const float* weight = shared_memory<float>() + plan.weight_at<kVariant>();
  const int size = min(section.size, norm.end - section.first);
  const bool is_whole = size == norm.width;
  const int team = is_whole ? blockDim.x : kWarp;
  const int member = is_whole ? threadIdx.x : lane_index();
  for (int first = is_whole ? 0 : warp_index() * norm.width; first < size;
       first += blockDim.x / kWarp * norm.width) {
    float* run = section.values + first;
    const float* own_weight = plan.runs_share_weights() ? weight : weight + first;
    float squares = 0;
    for (int i = member; i < norm.width; i += team) squares += run[i] * run[i];
    squares = is_whole ? block_reduce(squares, Sum()) : warp_reduce(squares, Sum());
    const float factor = rsqrtf(squares / norm.width + norm.epsilon);
    for (int i = member; i < norm.width; i += team) {
      run[i] = run[i] * factor * (norm.weight != nullptr ? own_weight[i] : 1);
    }
  }
  __syncthreads();
}

__device__ void rotate(const RowSteps::Rotation rope, const Section& section) {
  const bool is_adjacent = rope.pairing == Pairing::kAdjacent;
  const int gap = is_adjacent ? 1 : rope.pairs;
  for (int first = warp_index() * rope.width; first < section.size;
       first += blockDim.x / kWarp * rope.width) {
    for (int i = lane_index(); i < rope.pairs; i += kWarp) {
      float* pair = section.values + first + rope.first_channel + (is_adjacent ? 2 * i : i);
      const float2 turn = shared_memory<float2>()[i];
      const float2 old = {pair[0], pair[gap]};
      pair[0] = old.x * turn.x - old.y * turn.y;
      pair[gap] = old.x * turn.y + old.y * turn.x;
    }
  }
  __syncthreads();
}

// Channels within a warp's reach meet in registers, and the others in shared memory.
__device__ void apply_hadamard(int width, const Section& section) {
#pragma unroll 1
  for (int i = threadIdx.x; i < round_up(section.size, kWarp); i += blockDim.x) {
    float value = i < section.size ? section.values[i] : 0;
#pragma unroll
    for (int gap = 1; gap < kWarp; gap *= 2) {
      const float partner = __shfl_xor_sync(kAllLanes, value, gap);
      if (gap < width) value = (i & gap) == 0 ? value + partner : partner - value;
    }
    if (i < section.size) section.values[i] = value * rsqrtf(width);
  }
  __syncthreads();
  for (int gap = kWarp; gap < width; gap *= 2) {
#pragma unroll 1
    for (int i = threadIdx.x; i < section.size / 2; i += blockDim.x) {
      float* pair = section.values + 2 * i - (i & (gap - 1));
      const float2 old = {pair[0], pair[gap]};
      pair[0] = old.x + old.y;
      pair[gap] = old.x - old.y;
    }
    __syncthreads();
  }
}

__device__ void round_blocks(const RowSteps::Rounding round, const Section& section) {
  const bool is_e4m3 = round.format == SmallFloat::kE4M3;
  const int blocks = round.width / round.block;
  for (int index = warp_index(); index < section.size / round.period * blocks;
       index += blockDim.x / kWarp) {
    float* block = section.values + index / blocks * round.period + index % blocks * round.block;
    float peak = is_e4m3 ? 1e-4F : 6 * 0x1p-126F;
    for (int i = lane_index(); i < round.block; i += kWarp) peak = fmaxf(peak, fabsf(block[i]));
    peak = __uint_as_float(__reduce_max_sync(kAllLanes, __float_as_uint(peak)));
    const float scale =
        e8m0_to_float(float_to_e8m0_up(peak / (is_e4m3 ? kLargestE4M3 : kLargestE2M1)));
    for (int i = lane_index(); i < round.block; i += kWarp) {
      const float value = block[i] / scale;
      block[i] = scale * (is_e4m3 ? e4m3_to_float(float_to_e4m3(value))
                                  : e2m1_to_float(float_to_e2m1(value)));
    }
  }
  __syncthreads();
}

// A thread takes the channels that it will write, so no barrier follows.
__device__ void apply_gate(const Plan& plan, const Section& section) {
  const float* gate = shared_memory<float>() + plan.operand_at();
#pragma unroll 1
  for (int i = threadIdx.x; i < section.size; i += blockDim.x) {
    section.values[i] = apply_gating(plan.gating, gate[i], section.values[i]);
  }
}

// Calls write(channel, value) for each channel of the section.
template <int kUnrolled, typename Write>
__device__ void for_results(const Plan& plan, const Section& section, Write write) {
  const float* addend = plan.addend ? shared_memory<float>() + plan.operand_at() : nullptr;
  const float factor = plan.factor;
#pragma unroll kUnrolled
  for (int i = threadIdx.x; i < section.size; i += blockDim.x) {
    write(section.first + i,
          (addend != nullptr ? section.values[i] + addend[i] : section.values[i]) * factor);
  }
}

template <typename Element>
__device__ void write_results(const Plan& plan, const Section& section, Element* out) {
  for_results<4>(plan, section, [=](int channel, float value) { out[channel] = value; });
}

__device__ void write_gated(const Plan& plan, const Section& section, float* out) {
  const float* gate = shared_memory<float>() + plan.operand_at();
#pragma unroll 1
  for (int i = threadIdx.x; i < section.size; i += blockDim.x) {
    out[section.first + i] =
        apply_gating<true>(plan.gating, gate[i], section.values[i]) * plan.factor;
  }
}

// The row of `out` or of the pool that a row's result goes to; negative if it has none.
template <Variant kVariant>
__device__ int destination(const Plan& plan, const StepView& step, int row) {
  if (row >= *plan.rows.actual) return -1;
  if (kVariant == Variant::kGatedNorm || !plan.pool) return row;
  const Span place = step.places[row];
  if ((place.past + 1) % plan.pool.tokens_per_row != 0) return -1;
  return plan.pool.locate(place.chunk, place.past / plan.pool.tokens_per_row);
}

template <Variant kVariant>
__global__ void __launch_bounds__(1024, kVariant == Variant::kGeneral ? 1 : 2)
    run_pipelines(const __grid_constant__ PipelineLaunch all) {
  constexpr bool kIsGeneral = kVariant == Variant::kGeneral;
  let_next_kernel_start();
  int index = 0;
  while (blockIdx.y >= all.block_ends[index]) ++index;
  const Plan& plan = all.plans[index];
  const int first = (blockIdx.y - (index > 0 ? all.block_ends[index - 1] : 0)) * plan.section;
  const Section section = {shared_memory<float>() + plan.values_at(), first,
                           min(plan.section, plan.width - first)};
  const int row = blockIdx.x;
  const int target = destination<kVariant>(plan, all.step, row);
  if (target >= 0) load_constants<kVariant>(plan, all.step, row, section);
  await_inputs();
  if (target < 0) return;

  load_inputs<kVariant>(plan, row, section);
  if (plan.norm.width > 0) normalize<kVariant>(plan, section);
  if (kVariant == Variant::kGatedNorm) return write_gated(plan, section, plan.out.row(row));
  if (plan.rope.width > 0) rotate(plan.rope, section);
  if (kIsGeneral && plan.hadamard_width > 0) apply_hadamard(plan.hadamard_width, section);
  if (kIsGeneral && plan.round.width > 0) round_blocks(plan.round, section);
  if (kIsGeneral && plan.gate) apply_gate(plan, section);

  const int64_t start = int64_t{target} * plan.width;
  if (!plan.pool) {
    write_results(plan, section, plan.out.row(row));
  } else if (kIsGeneral && plan.pool.bits < 16) {
    for_results<1>(plan, section, [&](int channel, float value) {
      store_codes(plan.pool, target, channel, value);
    });
  } else if (plan.pool.bits == 16) {
    write_results(plan, section, reinterpret_cast<half*>(plan.pool.data) + start);
  } else {
    write_results(plan, section, reinterpret_cast<float*>(plan.pool.data) + start);
  }
}

bool has_rare_steps(const RowSteps& steps) {
  return steps.hadamard_width > 0 || steps.round.width > 0 || steps.pool.bits < 16 ||
         steps.rope.temperature_gain != 0;
}

bool is_plain(const RowSteps& steps) { return !has_rare_steps(steps) && !steps.gate; }

// As after DeltaNet.
bool is_gated_norm(const RowSteps& steps) {
  return !has_rare_steps(steps) && steps.gate && is_usual(steps.gating) && steps.pick.width == 0 &&
         steps.rope.width == 0 && !steps.pool;
}

// A section is a whole number of each step's runs, and near `wanted` channels if they allow it.
Plan plan_of(const RowSteps& steps, int wanted) {
  int tied = steps.pool.bits < 16 ? kCodeBlock : 1;
  for (const int width :
       {steps.norm.width, steps.rope.width, steps.hadamard_width, steps.round.period}) {
    if (width > 0) tied = std::lcm(tied, width);
  }
  return {steps, std::min(std::max(wanted / tied, 1) * tied, steps.width)};
}

}  // namespace

bool fits_in_a_block(const RowSteps& steps, bool has_operand) {
  const Plan plan = plan_of(steps, 1);
  return plan.shared_bytes() + (has_operand ? 4 * plan.section : 0) + 1024 <= kPortableSharedBytes;
}

void enqueue(Queue& queue, const RowPipelines& task) {
  const auto& [step, pipelines] = task;
  int rows = 0;
  int64_t channels = 0;
  for (const RowSteps& steps : pipelines) {
    rows = std::max(rows, steps.rows.maximum);
    channels += int64_t{steps.rows.maximum} * steps.width;
  }
  // Sections are short until there are enough of them to fill the device. A short chunk keeps a
  // single token's, since they decide the order in which a norm adds up.
  const int64_t share = rows <= kShortChunk ? 0 : channels / (4 * queue.device.sm_count);
  const auto wanted =
      static_cast<int>(std::clamp<int64_t>(round_up<int64_t>(share, 512), 512, 4096));
  const bool has_few_rows = rows < queue.device.sm_count;

  PipelineLaunch all = {step};
  int blocks = 0;
  int section = 0;
  int shared_bytes = 0;
  for (size_t i = 0; i < pipelines.size(); ++i) {
    const Plan& plan = all.plans[i] = plan_of(pipelines[i], wanted);
    all.block_ends[i] = blocks += ceil_div(plan.width, plan.section);
    section = std::max(section, plan.section);
    shared_bytes = std::max(shared_bytes, plan.shared_bytes());
  }
  const auto kernel = std::ranges::all_of(pipelines, is_plain) ? run_pipelines<Variant::kPlain>
                      : std::ranges::all_of(pipelines, is_gated_norm)
                          ? run_pipelines<Variant::kGatedNorm>
                          : run_pipelines<Variant::kGeneral>;
  launch(queue, kernel, dim3(rows, blocks), has_few_rows && section > 2 * wanted ? 512 : 256,
         shared_bytes, all);
}

}  // namespace hf2q::cuda
