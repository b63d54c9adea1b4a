// A Step on the device. It goes there in one copy, to places that never change, so a captured graph
// can replay any step that fits its shape. The routers' statuses come back in another.
#pragma once

#include <span>
#include <vector>

#include "backends/gpu/driver.h"

namespace hf2q::gpu {

// Bounds on a step, by which grids are sized.
struct StepShape {
  int rows = 0;
  int outputs = 0;
  int chunks = 0;
  int longest_chunk = 0;
  int short_rows = 0;  // in short chunks
  int long_chunks = 0;

  // Such a step adds up each token's sums in the order that a step of that token alone does, so
  // verifying a draft gives the very bits of plain decoding.
  bool is_lone_chunk() const { return chunks == 1 && rows <= kShortChunk; }
};

// Every step pays for the size of its copy, so it has only what the graph reads.
struct StepNeeds {
  explicit StepNeeds(const Graph& graph);

  size_t statuses = 0;
  int axes = 1;
  bool lookahead = false;
  bool supplied = false;
  int in_flight = 2;  // the most steps that are queued at once
};

struct StepCounts {
  int32_t rows;
  int32_t outputs;
  int32_t chunks;
  int32_t short_rows;
  int32_t long_chunks;
};

struct StepArrays {
  // With a null `buffer`, only the sizes mean anything.
  StepArrays(const StateLayout& state, const Limits& limits, const StepNeeds& needs,
             const Buffer* buffer);

  Operand<uint32_t> statuses;
  Operand<StepCounts> counts;
  Operand<Token> tokens;
  Operand<int32_t> positions;  // [axes, the most rows]
  Operand<int32_t> lookahead;
  Operand<bool> is_supplied;
  Operand<int32_t> save_slots;
  Operand<Span> places;
  Operand<Span> short_rows;
  Operand<Span> long_chunks;
  Operand<Chunk> chunks;
  Operand<int32_t> output_rows;
  Operand<int32_t> origins;  // [groups, the most chunks], into `pages`
  Operand<int32_t> pages;    // of all groups in turn
  uint64_t bytes = 0;
};

class StepBuffer {
 public:
  StepBuffer(Driver& driver, const StateLayout& state, const Limits& limits,
             const StepNeeds& needs);

  // Fewer than `StepNeeds::in_flight` may be under way.
  StepShape upload(CommandQueue& queue, const Step& step);

  // They can be read once the queue has got that far.
  void download_statuses(CommandQueue& queue);
  std::span<const uint32_t> statuses() const;

  const StepArrays& device() const { return device_.arrays; }
  StepView view() const;

 private:
  struct Copy {
    Copy(Driver& driver, Heap heap, const StateLayout& state, const Limits& limits,
         const StepNeeds& needs);

    std::unique_ptr<Buffer> buffer;
    StepArrays arrays;
  };

  StepShape pack_rows(const Step& step, const StepArrays& to) const;
  uint64_t pack_pages(const Step& step, const StepArrays& to) const;

  Limits limits_;
  StepNeeds needs_;
  Copy device_;
  std::vector<Copy> staged_;  // in turn, since the last steps' may not have been copied yet
  size_t turn_ = 0;
  std::unique_ptr<Buffer> statuses_;
};

}  // namespace hf2q::gpu
