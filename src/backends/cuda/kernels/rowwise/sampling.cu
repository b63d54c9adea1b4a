// A block answers one request, in a few passes over the logits.
//
// Top-p needs no threshold. The winner among more tokens than the nucleus holds is also the winner
// within it, if it belongs to it, and one pass tells whether it does. If not, it leaves the running
// with every token that is no likelier, and the rest compete again under the same noise.
#include "backends/cuda/kernels/rank.cuh"
#include "backends/cuda/kernels/rowwise/logits.cuh"

namespace hf2q::cuda {
namespace {

// The noise lies between -2.82 and 16.64, so a token this far below the best can never win.
constexpr float kReach = 20;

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

// Whole quads compete first.
__device__ Token likeliest(const Logits& logits) {
  Contest contest;
  bool is_spoilt = false;
  logits.each_quad([&](Token first, float4 quad) {
    const float peak = largest(quad);
    contest.enter(first, peak);
    is_spoilt |= !(peak < INFINITY);
  });
  const Token first = __syncthreads_or(is_spoilt) ? kNoToken : contest.winner();
  if (first == kNoToken) return kNoToken;
  const float4 quad = logits.quad_at(first);
  const float peak = largest(quad);
  __syncthreads();  // the caller may change the logits
  return first + (quad.x == peak ? 0 : quad.y == peak ? 1 : quad.z == peak ? 2 : 3);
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

// The log of the sum of exp(logit).
__device__ float log_sum_exp(const Logits& logits, float peak) {
  float sum = 0;
  logits.each([&](Token, float logit) { sum += __expf(logit - peak); });
  return peak + logf(block_reduce(sum, Sum()));
}

// The best of the tokens that rank below `taken`, and that `Logits::each` shows to the same thread.
// The whole block looks through them.
__device__ Token next_of_same_thread(const Logits& logits, Token taken) {
  const float bar = logits.values[taken];
  const Token first = taken % (4 * kLogitThreads) / 4 * 4;
  Contest contest;
  for (int i = threadIdx.x; first + i / 4 * 4 * kLogitThreads < logits.count; i += kLogitThreads) {
    const Token token = first + i / 4 * 4 * kLogitThreads + i % 4;
    const float logit = token < logits.count ? logits.values[token] : -INFINITY;
    if (logit < bar || (logit == bar && token > taken)) contest.enter(token, logit);
  }
  return contest.winner();
}

// Writes the likeliest `count` tokens, and returns the log of the sum of exp(logit). Each thread
// holds its best token that has not been written yet.
__device__ float write_top_logprobs(const Logits& logits, int count, TokenLogprob* top) {
  Contest own;
  logits.each([&](Token token, float logit) { own.enter(token, logit); });
  Token winner = own.winner();
  const float total = log_sum_exp(logits, logits.values[max(winner, 0)]);
  for (int rank = 0; rank < count; ++rank) {
    if (winner == kNoToken) {
      if (threadIdx.x == 0) top[rank] = {};
      continue;
    }
    const Token next = next_of_same_thread(logits, winner);
    if (own.token == winner) {
      top[rank] = {winner, own.score - total};
      own = next == kNoToken ? Contest() : Contest{logits.values[next], next};
    }
    winner = own.winner();
  }
  return total;
}

// A warp takes 32 words at a time, so that both its loads and its stores are coalesced.
__device__ void apply_mask(const SampleTask& task, float* values, int vocabulary) {
  for (int first = warp_index() * kWarp; first < task.mask_words; first += kLogitThreads) {
    const int word = first + lane_index();
    const uint32_t own = word < task.mask_words ? task.mask[word] : kAllLanes;
    for (int i = 0; i < kWarp; ++i) {
      const Token token = (first + i) * kWarp + lane_index();
      const bool is_allowed = (__shfl_sync(kAllLanes, own, i) >> lane_index() & 1) != 0;
      if (!is_allowed && token < vocabulary) values[token] = -INFINITY;
    }
  }
}

__device__ Token choose(const SampleTask& task, float* values, int vocabulary) {
  const Logits logits = {values, vocabulary};
  Token best = likeliest(logits);
  if (best == kNoToken) return kNoToken;
  if (task.forced != kNoToken) return task.forced;
  if (task.adjustment_count + task.mask_words > 0) {
    for (int i = threadIdx.x; i < task.adjustment_count; i += kLogitThreads) {
      const LogitAdjustment adjustment = task.adjustments[i];
      float& logit = values[adjustment.token];
      if (task.top_logprobs != kNoLogprobs) task.unadjusted[i] = logit;
      logit = adjustment.applied_to(logit);
    }
    __syncthreads();
    apply_mask(task, values, vocabulary);
    __syncthreads();
    best = likeliest(logits);
    if (best == kNoToken) return kNoTokenAllowed;
  }
  return task.params.temperature == 0 ? best : sample(logits, task.params, values[best]);
}

// The model's own logit of a token that has been sampled.
__device__ float unadjusted_logit(const SampleTask& task, const float* values, Token token) {
  __shared__ float found;
  if (threadIdx.x == 0) found = values[token];
  __syncthreads();
  for (int i = threadIdx.x; i < task.adjustment_count; i += kLogitThreads) {
    if (task.adjustments[i].token == token) found = task.unadjusted[i];
  }
  __syncthreads();
  return found;
}

__global__ void __launch_bounds__(kLogitThreads)
    sample_tokens(const __grid_constant__ Sampling all) {
  // It lies in host memory, so it is read only once.
  __shared__ __align__(16) std::byte stored[sizeof(SampleTask)];
  const int output = blockIdx.x;
  if (threadIdx.x == 0) *reinterpret_cast<SampleTask*>(stored) = all.tasks[output];
  __syncthreads();
  const SampleTask& task = *reinterpret_cast<const SampleTask*>(stored);
  await_inputs();

  float* const values = all.logits.row(output);
  Sample& result = all.samples[output];
  const bool scores = task.top_logprobs != kNoLogprobs;
  const float total =
      scores ? write_top_logprobs({values, all.vocabulary}, task.top_logprobs, result.top.data())
             : 0;
  const float forced_logit = values[max(task.forced, 0)];
  __syncthreads();
  for (int i = threadIdx.x; i < all.suppressed_count; i += kLogitThreads) {
    values[all.suppressed[i]] = -INFINITY;
  }
  __syncthreads();

  const Token token = choose(task, values, all.vocabulary);
  if (scores && token >= 0) {
    const float logit =
        task.forced != kNoToken ? forced_logit : unadjusted_logit(task, values, token);
    if (threadIdx.x == 0) result.logprob = logit - total;
  }
  if (threadIdx.x == 0) all.tokens[output] = result.token = token;
}

__global__ void forward_tokens(const Forwarding task) {
  await_inputs();
  for (int row = threadIdx.x; row < task.rows; row += blockDim.x) {
    const Token token = task.tokens[row];
    if (is_pending(token)) task.tokens[row] = max(task.sampled[sampling_output(token)], 0);
  }
}

}  // namespace

void enqueue(Queue& queue, const Sampling& task) {
  launch(queue, sample_tokens, task.outputs, kLogitThreads, 0, task);
}

// Other kernels read the step before they await their inputs.
void enqueue(Queue& queue, const Forwarding& task) {
  launch(queue, forward_tokens, 1, 256, 0, task);
  queue.ends_with_kernel = false;
}

}  // namespace hf2q::cuda
