// Elementwise ops that read one row.
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

struct CopyQuad {
  const Copying& op;
  Place place;

  __device__ float4 compute() const {
    const float* x = op.x.row(op.source_rows != nullptr ? op.source_rows[place.row] : place.row);
    const auto at = [&](int i) { return x[(place.channel + i) % op.x_width]; };
    return {at(0), at(1), at(2), at(3)};
  }
};

struct NumberQuad {
  const Numbering& op;
  Place place;

  __device__ float4 compute() const { return {static_cast<float>(op.tokens[place.row] + 1)}; }
};

struct ChooseQuad {
  const Choosing& op;
  Place place;

  __device__ float4 compute() const {
    const Floats from = op.marks[place.row] ? op.chosen : op.other;
    return from ? place.load(from) : float4{};
  }
};

struct StandardizeQuad {
  const Standardizing& op;
  Place place;

  __device__ float4 compute() const {
    return map_quads([](float x, float mean, float scale) { return (x - mean) * scale; },
                     place.load(op.x), load_quad(op.mean, place.channel, place.width),
                     load_quad(op.scale, place.channel, place.width));
  }
};

struct ClampQuad {
  const Clamping& op;
  Place place;

  // The comparisons let a NaN through.
  __device__ float4 compute() const {
    return map_quads(
        [&](float x) { return x < op.lowest    ? op.lowest
                              : x > op.highest ? op.highest
                                               : x; },
        place.load(op.x));
  }
};

struct ActivateQuad {
  const Activating& op;
  Place place;

  __device__ float activate(float x) const {
    constexpr float kSqrtHalf = 0.7071067812F;
    if (op.activation == Activation::kGeluErf) return 0.5F * x * (1 + erff(x * kSqrtHalf));
    if (op.activation == Activation::kTanh) return tanhf(x);
    return apply_gating({op.activation}, x, 1);
  }

  __device__ float4 compute() const {
    return map_quads([&](float x) { return activate(x); }, place.load(op.x));
  }
};

struct CapQuad {
  const Capping& op;
  Place place;

  __device__ float4 compute() const {
    return map_quads([&](float x) { return op.cap * tanhf(x / op.cap); }, place.load(op.x));
  }
};

struct GateQuad {
  const Gate& op;
  Place place;

  __device__ float4 compute() const {
    const float4 up = place.load(op.up);
    const float4 gate =
        op.serves_whole_row ? float4{1, 1, 1, 1} * *op.gate.row(place.row) : place.load(op.gate);
    return map_quads([&](float g, float u) { return apply_gating(op.gating, g, u); }, gate, up);
  }
};

}  // namespace

void enqueue(Queue& queue, const Copying& op, const Target& target) {
  enqueue_quads<CopyQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Numbering& op, const Target& target) {
  enqueue_quads<NumberQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Choosing& op, const Target& target) {
  enqueue_quads<ChooseQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Standardizing& op, const Target& target) {
  enqueue_quads<StandardizeQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Clamping& op, const Target& target) {
  enqueue_quads<ClampQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Activating& op, const Target& target) {
  enqueue_quads<ActivateQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Capping& op, const Target& target) {
  enqueue_quads<CapQuad>(queue, op, target);
}
void enqueue(Queue& queue, const Gate& op, const Target& target) {
  enqueue_quads<GateQuad>(queue, op, target);
}

}  // namespace hf2q::cuda
