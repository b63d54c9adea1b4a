// A Step on the device. It goes there in one copy, to places that never change, so a captured graph
// can replay any step that fits its shape. The statuses and the sampled tokens come back in
// another.
#pragma once

#include <span>

#include "backends/cuda/resources.h"
#include "graph/backend.h"

namespace hf2q::cuda {

// Each token of a chunk this short attends by itself, with the keys shared out among blocks.
constexpr int kShortChunk = 8;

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
};

struct StepArrays {
  struct Counts {
    int32_t rows;
    int32_t outputs;
    int32_t chunks;
    int32_t short_rows;
    int32_t long_chunks;
  };

  uint32_t* statuses = nullptr;
  Token* sampled = nullptr;
  uint64_t result_bytes = 0;  // of the two above

  Counts* counts = nullptr;
  Token* tokens = nullptr;
  Indices positions;  // a row for each axis
  int32_t* lookahead = nullptr;
  bool* is_supplied = nullptr;
  int32_t* save_slots = nullptr;
  Span* places = nullptr;
  Span* short_rows = nullptr;
  Span* long_chunks = nullptr;
  Chunk* chunks = nullptr;
  int32_t* output_rows = nullptr;
  SampleParams* sample_params = nullptr;
  int32_t* origins = nullptr;  // [groups, the most chunks], into `pages`
  uint64_t fixed_bytes = 0;    // of all the above

  int32_t* pages = nullptr;  // of all groups in turn
  uint64_t bytes = 0;

  StepArrays(const StateLayout& state, const Limits& limits, const StepNeeds& needs,
             std::byte* start);
};

class StepBuffer {
 public:
  StepBuffer(const StateLayout& state, const Limits& limits, const StepNeeds& needs);

  // The step before must have been drained.
  StepShape upload(Queue& queue, const Step& step);

  void download_results(Queue& queue);

  const StepArrays& host() const { return host_; }
  const StepArrays& device() const { return device_; }
  StepView view() const;

 private:
  StepShape pack_rows(const Step& step);
  uint64_t pack_pages(const Step& step);

  Limits limits_;
  StepNeeds needs_;
  PinnedMemory host_memory_;
  StepArrays host_;
  DeviceMemory device_memory_;
  StepArrays device_;
};

}  // namespace hf2q::cuda
