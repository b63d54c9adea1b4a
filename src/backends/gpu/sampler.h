// Samples a step's outputs on the device, and brings the results to the host.
//
// The kernel reads its requests from host memory and writes its samples there, which spares two
// copies in every step. A mask or a list of penalties is read once, so copying it would gain
// nothing.
#pragma once

#include <memory>
#include <span>

#include "backends/gpu/driver.h"
#include "backends/gpu/workspace.h"

namespace hf2q::gpu {

class Sampler {
 public:
  // The most outputs, and where their tokens go.
  struct Rows {
    int outputs = 0;
    Operand<Token> tokens;
  };

  // The references must outlive this.
  Sampler(Driver& driver, const Schedule& schedule, const Workspace& workspace, const Rows& rows);

  // The samples before must have been waited for.
  void enqueue(CommandQueue& queue, Operand<float> logits, std::span<const SampleRequest> requests);

  // The same in parts, for several steps: first all requests, and then each step's share of them.
  void prepare(std::span<const SampleRequest> requests);
  void enqueue(CommandQueue& queue, Operand<float> logits, int first, int count);

  // Once the queue has got that far.
  std::span<const Sample> samples() const;
  std::span<const float> logits() const;

 private:
  void make_room(uint64_t bytes);
  void keep_logits(CommandQueue& queue, Operand<float> logits,
                   std::span<const SampleRequest> requests);
  uint64_t pack(std::span<const SampleRequest> requests, const Buffer* buffer);

  Driver& driver_;
  const Schedule& schedule_;
  const Workspace& workspace_;
  const Rows rows_;
  const std::unique_ptr<Buffer> samples_;
  const std::unique_ptr<Buffer> logits_;
  std::unique_ptr<Buffer> requests_;  // it grows with what they hold
  uint64_t request_bytes_ = 0;
  size_t count_ = 0;
};

}  // namespace hf2q::gpu
