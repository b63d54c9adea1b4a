// A block samples one token, in a few passes over the logits.
//
// Top-p needs no threshold. The winner among more tokens than the nucleus holds is also the winner
// within it, if it belongs to it, and one pass tells whether it does. If not, it leaves the running
// with every token that is no likelier, and the rest compete again under the same noise.
#include "backends/cuda/kernels/rank.cuh"
#include "backends/cuda/kernels/rowwise/sampling.h"

namespace hf2q::cuda {
namespace {

constexpr int kThreads = 1024;

// The noise lies between -2.82 and 16.64, so a token this far below the best can never win.
constexpr float kReach = 20;

struct Logits {
  const float* values;
  int count;

  // Shows each token and its logit to one thread. A few tokens past the last come with -infinity.
  template <typename Visit>
  __device__ void each(Visit visit) const {
    constexpr int kBatch = 4;
    for (int first = 4 * threadIdx.x; first < count; first += 4 * kBatch * kThreads) {
      float4 quads[kBatch];
#pragma unroll
      for (int i = 0; i < kBatch; ++i)
        quads[i] = load_quad(values, first + 4 * i * kThreads, count);
#pragma unroll
      for (int i = 0; i < kBatch; ++i) {
        const float logits[4] = {quads[i].x, quads[i].y, quads[i].z, quads[i].w};
#pragma unroll
        for (int j = 0; j < 4; ++j) {
          const Token token = first + 4 * i * kThreads + j;
          visit(token, token < count ? logits[j] : -INFINITY);
        }
      }
    }
  }
};

// The best of the tokens that a thread is shown, which come in rising order.
struct Contest {
  float score = -INFINITY;
  Token token = kNoToken;

  __device__ void enter(Token entrant, float its_score) {
    if (its_score > score) *this = {its_score, entrant};
  }

  // Over the whole block, with ties to the lower id.
  __device__ Token winner() const {
    const auto rank =
        static_cast<unsigned long long>(ordered_bits(score)) << 32 | ~static_cast<uint32_t>(token);
    return static_cast<Token>(~static_cast<uint32_t>(block_reduce(rank, Max())));
  }
};

__device__ Token likeliest(const Logits& logits) {
  Contest contest;
  bool is_spoilt = false;
  logits.each([&](Token token, float logit) {
    contest.enter(token, logit);
    is_spoilt |= !(logit < INFINITY);
  });
  return __syncthreads_or(is_spoilt) ? kNoToken : contest.winner();
}

__device__ Token sample(const Logits& logits, const SampleParams& params, float best) {
  float min_kept = -INFINITY;
  if (params.top_k > 0 && params.top_k < logits.count) {
    min_kept =
        from_ordered_bits(kth_largest(params.top_k, [&](auto visit) {
                            logits.each([&](Token, float logit) { visit(ordered_bits(logit)); });
                          }).key);
  }
  const float cooling = 1 / fmaxf(params.temperature, 1e-30F);
  const float lowest = fminf(fmaxf(logf(params.min_p), -kReach), 0);
  float beaten = -INFINITY;
  while (true) {
    Contest contest;
    logits.each([&](Token token, float logit) {
      const float scaled = (logit - best) * cooling;
      if (logit < min_kept || logit <= beaten || scaled < lowest) return;
      contest.enter(token, scaled - __logf(-logf(uniform_noise(params.key, token))));
    });
    const Token winner = contest.winner();
    beaten = logits.values[winner];
    if (params.top_p >= 1 || beaten == best) return winner;

    float total = 0;
    float likelier = 0;
    logits.each([&](Token, float logit) {
      const float mass = logit < min_kept ? 0 : __expf((logit - best) * cooling);
      total += mass;
      if (logit > beaten) likelier += mass;
    });
    total = block_reduce(total, Sum());
    if (block_reduce(likelier, Sum()) < params.top_p * total) return winner;
  }
}

__global__ void __launch_bounds__(kThreads) sample_tokens(const __grid_constant__ SampleArgs task) {
  let_next_kernel_start();
  const int output = blockIdx.x;
  const bool is_present = output < *task.outputs.actual;
  const SampleParams params = task.sample_params[output];
  await_inputs();
  if (!is_present) return;
  float* const values = task.logits.row(output);
  for (int i = threadIdx.x; i < task.hidden.stride; i += kThreads) {
    task.hidden.row(output)[i] = values[task.suppressed[i]];
    values[task.suppressed[i]] = -INFINITY;
  }
  __syncthreads();

  const Logits logits = {values, task.vocabulary};
  Token token = likeliest(logits);
  if (token != kNoToken && params.temperature != 0)
    token = sample(logits, params, logits.values[token]);
  if (threadIdx.x == 0) task.tokens[output] = token;

  __syncthreads();
  for (int i = threadIdx.x; i < task.hidden.stride; i += kThreads) {
    values[task.suppressed[i]] = task.hidden.row(output)[i];
  }
}

}  // namespace

void enqueue(Queue& queue, const SampleArgs& task) {
  launch(queue, sample_tokens, task.outputs.maximum, kThreads, 0, task);
}

}  // namespace hf2q::cuda
