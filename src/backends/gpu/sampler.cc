#include "backends/gpu/sampler.h"

#include <algorithm>

namespace hf2q::gpu {
namespace {

// Growing may wait for the device, so it starts with room for a few masks.
constexpr uint64_t kMinRequestBytes = 1 << 20;

}  // namespace

Sampler::Sampler(Driver& driver, const Schedule& schedule, const Workspace& workspace,
                 const Rows& rows)
    : driver_(driver),
      schedule_(schedule),
      workspace_(workspace),
      rows_(rows),
      samples_(driver.allocate(sizeof(Sample) * rows.outputs, Heap::kHost)),
      logits_(driver.allocate(sizeof(float) * schedule.logits.width * rows.outputs, Heap::kHost)) {
  make_room(kMinRequestBytes);
}

void Sampler::make_room(uint64_t bytes) {
  requests_ = driver_.allocate(bytes, Heap::kHost);
  request_bytes_ = bytes;
}

void Sampler::enqueue(CommandQueue& queue, Operand<float> logits,
                      std::span<const SampleRequest> requests) {
  prepare(requests);
  keep_logits(queue, logits, requests);
  enqueue(queue, logits, 0, static_cast<int>(requests.size()));
}

void Sampler::prepare(std::span<const SampleRequest> requests) {
  count_ = requests.size();
  if (const uint64_t bytes = pack(requests, nullptr); bytes > request_bytes_) make_room(2 * bytes);
  pack(requests, requests_.get());
}

void Sampler::enqueue(CommandQueue& queue, Operand<float> logits, int first, int count) {
  if (count == 0) return;
  const int vocabulary = schedule_.logits.width;
  queue.dispatch(Sampling{.logits = {logits.address(), vocabulary},
                          .vocabulary = vocabulary,
                          .outputs = count,
                          .tasks = (Operand<SampleTask>{requests_.get()} + first).address(),
                          .suppressed = workspace_.suppressed_tokens.address(),
                          .suppressed_count = static_cast<int>(schedule_.suppressed_tokens.size()),
                          .samples = (Operand<Sample>{samples_.get()} + first).address(),
                          .tokens = (rows_.tokens + first).address()});
}

// Neighbouring rows go in one copy.
void Sampler::keep_logits(CommandQueue& queue, Operand<float> logits,
                          std::span<const SampleRequest> requests) {
  const int64_t width = schedule_.logits.width;
  for (int first = 0, end = 0; first < std::ssize(requests); first = end + 1) {
    for (end = first; end < std::ssize(requests) && requests[end].keep_logits;) ++end;
    if (end == first) continue;
    queue.copy((Operand<float>{logits_.get()} + first * width).as(), (logits + first * width).as(),
               {sizeof(float) * width * (end - first)});
  }
}

// Returns the bytes that they take. Without a buffer, it only measures.
uint64_t Sampler::pack(std::span<const SampleRequest> requests, const Buffer* buffer) {
  Carver carver(buffer);
  const Operand<SampleTask> tasks = carver.take<SampleTask>(requests.size());
  for (size_t i = 0; i < requests.size(); ++i) {
    const SampleRequest& request = requests[i];
    const auto adjustments = carver.take<LogitAdjustment>(request.adjustments.size());
    const auto unadjusted = carver.take<float>(request.adjustments.size());
    const auto mask = carver.take<uint32_t>(request.mask.size());
    if (buffer == nullptr) continue;
    std::ranges::copy(request.adjustments, adjustments.host());
    std::ranges::copy(request.mask, mask.host());
    tasks.host()[i] = {.params = request.params,
                       .adjustments = adjustments.address(),
                       .unadjusted = unadjusted.address(),
                       .mask = mask.address(),
                       .adjustment_count = static_cast<int>(request.adjustments.size()),
                       .mask_words = static_cast<int>(request.mask.size()),
                       .forced = request.forced,
                       .top_logprobs = request.top_logprobs};
  }
  return carver.used();
}

std::span<const Sample> Sampler::samples() const {
  return {Operand<Sample>{samples_.get()}.host(), count_};
}

std::span<const float> Sampler::logits() const {
  return {Operand<float>{logits_.get()}.host(), count_ * schedule_.logits.width};
}

}  // namespace hf2q::gpu
