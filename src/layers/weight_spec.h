// A weight, declared once: its name in a GGUF, where it comes from in a checkpoint, and its shape.
#pragma once

#include <string>
#include <vector>

#include "quant/tensor.h"

namespace hf2q {

// What a weight does. Quantization policy reads this and the layer number, never a name.
enum class Role {
  kVector,     // a norm, bias, scale or filter: always F32
  kRouter,     // a matrix that is written as F32
  kPositions,  // an encoder's table of positions or segments: F32 as well
  kTable,      // I32
  kEmbedding,
  kLayerEmbedding,  // Gemma's per-layer table
  kOutput,
  kQuery,
  kKey,
  kValue,
  kQueryKeyValue,
  kAttentionOutput,
  kAttentionOther,  // latent, compressor, indexer, DeltaNet and Mamba matrices
  kMixing,          // hyper-connections
  kGate,
  kUp,
  kDown,
  kSharedGate,
  kSharedUp,
  kSharedDown,
  kExpertGate,
  kExpertUp,
  kExpertGateUp,
  kExpertDown,
  kOther,
};

enum class ValueMap { kIdentity, kAddOne, kNegativeExp };

// One way in which a checkpoint may hold a weight, and the closed set of transforms that convert
// it. Leading dimensions of size 1 do not count when shapes are compared.
struct Source {
  // A name with "{e}" in it stands for one matrix per expert, to be stacked.
  std::string name;
  // Each source matrix has `parts` times the rows, and this weight is run number `part`.
  int part = 0;
  int parts = 1;
  // Only if the tensor has another shape than those say. Its values are then read in their stored
  // order, unless there are strides: for each axis of the usual shape, how far apart they lie.
  Shape stored;
  Shape strides;
  int64_t offset = 0;  // of the first value, with strides
};

struct Transform {
  // Row i of the result is row row_order[i] of the source, counted from where its part starts, and
  // likewise for columns. Empty means unchanged. The entries of a one-dimensional weight are its
  // rows.
  std::vector<int> row_order;
  std::vector<int> column_order;
  ValueMap map = ValueMap::kIdentity;
};

struct WeightSpec {
  std::string name;             // in the GGUF, in full
  std::vector<Source> sources;  // a checkpoint must hold exactly one of them
  Shape shape;
  Role role = Role::kVector;
  Transform transform;
  int layer = -1;
};

// Where a model's constructor gets its weights: a file, random numbers, or the converter's plan.
class WeightProvider {
 public:
  virtual ~WeightProvider() = default;

  // Whether an optional weight is there.
  virtual bool has(const WeightSpec& spec) = 0;

  // A tensor of exactly the spec's shape, and F32 for Role::kVector; or an InputError that names
  // the weight. It needs a buffer only if the model is going to be recorded.
  virtual Tensor provide(const WeightSpec& spec) = 0;

  // A weight that files may hold though the model does not use it.
  virtual void ignore(const WeightSpec& spec) = 0;
};

}  // namespace hf2q
