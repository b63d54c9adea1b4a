// Launches in which each row of the result can be worked out by itself.
#pragma once

#include <span>
#include <variant>

#include "backends/gpu/launches/views.h"
#include "graph/ops.h"

namespace hf2q::gpu {

struct Target {
  Floats out;
  Count rows;
  int width = 0;
};

// out[r][c] = x[source_rows[r], or r][c % x_width].
struct Copying {
  Floats x;
  int x_width = 0;
  const int32_t* source_rows = nullptr;
};

// The TokenNumber op.
struct Numbering {
  const Token* tokens = nullptr;
};

// out = `chosen` in the rows that are marked, and elsewhere `other`, or zero without it.
struct Choosing {
  const bool* marks = nullptr;
  Floats chosen;
  Floats other;
};

struct Averaging {
  Floats x;
  StepView step;
};

struct Joining {
  Floats x;
  int x_width = 0;
  int count = 0;
  const int32_t* last_rows = nullptr;
};

struct Standardizing {
  Floats x;
  const float* mean = nullptr;
  const float* scale = nullptr;
};

struct Clamping {
  Floats x;
  float lowest = 0;
  float highest = 0;
};

// The KeepLargest, PlaceChannels and BlockConv ops.
struct Keeping {
  Floats x;
  int count = 0;
};

struct Placing {
  Floats x;
  const float* sources = nullptr;
};

struct BlockConvolution {
  Floats x;
  Floats gains;
  const float* filter = nullptr;
  int taps = 0;
  int group = 0;
  const Span* places = nullptr;
  const Chunk* chunks = nullptr;
};

struct Activating {
  Floats x;
  Activation activation = Activation::kGeluErf;
};

struct Capping {
  Floats x;
  float cap = 0;
};

struct Gate {
  Floats gate;
  bool serves_whole_row = false;
  Floats up;
  Gating gating;
};

// A value of this step, and the pool that has its earlier rows.
struct Series {
  Floats x;
  KvPool history;
};

struct Convolution {
  Series input;
  const Span* places = nullptr;
  const Chunk* chunks = nullptr;
  const float* filter = nullptr;
  const float* bias = nullptr;
  Activation activation = Activation::kSilu;
  Floats dynamic_taps;
  int head_dim = 0;  // the channels that share dynamic taps
};

struct Compression {
  Series values;
  Series scores;
  const Span* places = nullptr;
  const Chunk* chunks = nullptr;
  const float* position_bias = nullptr;
  int ratio = 0;
  int overlap_offset = 0;  // where the second halves start, if blocks overlap
};

struct LayerNormArgs {
  Floats x;
  const float* weight = nullptr;
  const float* bias = nullptr;
  float epsilon = 0;
};

struct Clipping {
  Floats x;
  const float* weight = nullptr;
  int width = 0;
  float limit = 0;
  LogScale log_scale;
  const Span* places = nullptr;
};

struct Blending {
  Floats x;
  Floats message;
  Floats forget;
  Floats gain;
};

// A DepthAttend op. Its last source is `current`.
struct DepthAttention {
  Floats blocks;
  Floats current;
  int sources = 0;
  int width = 0;
  const float* queries = nullptr;
  float epsilon = 0;
};

// The GatedRead, GatedWrite and StreamScore ops. A width is that of one stream.
struct StreamReading {
  Floats streams;
  Floats gates;
  int count = 0;
};

struct StreamWriting {
  Floats x;
  int width = 0;
  Floats gates;
  float gain = 1;
  Floats streams;
};

struct StreamScoring {
  Floats keys;
  Floats queries;
  int width = 0;
};

struct Elementwise {
  std::variant<Copying, Numbering, Choosing, Averaging, Joining, LayerNormArgs, Standardizing,
               Clamping, Keeping, Placing, BlockConvolution, Activating, Capping, Gate, Convolution,
               Compression, StreamReading, StreamWriting, StreamScoring, Clipping, Blending,
               DepthAttention>
      op;
  Target target;
};

// A RowPipeline task. A step whose width is 0 is left out.
struct RowSteps {
  // Each run of `width` channels of x is followed by `tail_width` of the tail.
  struct Picking {
    int period = 0;
    int offset = 0;
    int width = 0;
    int tail_period = 0;
    int tail_width = 0;
    Floats tail;
  };
  struct Norm {
    int width = 0;
    float epsilon = 0;
    int end = 0;      // of the channels that it covers
    int weights = 0;  // they repeat after so many channels
    const float* weight = nullptr;
  };
  struct Rotation {
    int width = 0;  // of a head
    int first_channel = 0;
    int pairs = 0;
    Pairing pairing = Pairing::kHalves;
    const float* frequencies = nullptr;
    const float* axes = nullptr;
    float magnitude = 1;
    int position_offset = 0;
    float temperature_gain = 0;
    int temperature_period = 1;
  };
  struct Rounding {
    int width = 0;
    int period = 0;
    int block = 0;
    SmallFloat format = SmallFloat::kE4M3;
  };

  Floats x;
  Count rows;
  int width = 0;  // of the result
  Picking pick;
  Norm norm;
  Rotation rope;
  int hadamard_width = 0;
  Rounding round;
  Floats gate;  // never beside an addend
  Gating gating;
  Floats addend;
  float factor = 1;
  Floats out;
  KvPool pool;
};

constexpr int kPipelinesPerLaunch = 8;

// Up to kPipelinesPerLaunch, which must not depend on each other.
struct RowPipelines {
  StepView step;
  std::span<const RowSteps> pipelines;
};

constexpr int kWidestChainedNorm = 8192;

// Up to kPipelinesPerLaunch norms of whole rows, as between the sublayers of many models, to be run
// in order. Each may read what those before it wrote, but only at the same row and channel. They
// have one width and one count of rows, and all their operands can be read as aligned quads.
struct NormChain {
  std::span<const RowSteps> norms;
};

// Hyper-connections: the HyperSplit and HyperMerge ops.
struct Streams {
  Floats values;
  int count = 0;
  int width = 0;  // of one
  Count rows;
};

struct StreamSplit {
  Streams streams;
  Floats logits;
  const float* base = nullptr;
  const float* scale = nullptr;
  int iterations = 0;
  float epsilon = 0;
  Floats out;
  Floats mixing;
};

struct StreamMerge {
  Streams streams;
  Floats x;
  Floats mixing;
  Floats out;
};

}  // namespace hf2q::gpu
