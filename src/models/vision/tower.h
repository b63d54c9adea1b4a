// A kind of vision tower, and the parts that all kinds share. GGUF keys here leave out "clip.".
#pragma once

#include <vector>

#include "layers/encoder.h"
#include "media/resize.h"
#include "models/family.h"
#include "models/projector.h"

namespace hf2q {

struct Tower {
  Projector projector;  // without its graph
  // From the patches' values and their positions' embeddings to the graph's features.
  std::function<void(Value patches, Value positions)> forward;
};

struct TowerFamily {
  std::string_view type_key;
  std::string_view type;
  std::vector<std::string_view> model_types;      // in config.json
  std::vector<std::string_view> architectures;    // of the text models that it serves
  std::vector<std::string_view> tensor_prefixes;  // in a checkpoint, after "model."
  void (*describe)(Describer&, const HfConfig& vision);
  void (*describe_processor)(Describer&, const HfConfig& vision, const HfConfig& processor);
  Tower (*build)(const Settings&, const Binder&);
  ImageUse (*use)(const Settings&, const Settings& text_model);
};

TowerFamily gemma4_tower();
TowerFamily gemma4_unified_tower();
TowerFamily qwen_tower();
TowerFamily smolvlm_tower();

// What Gemma 4's two kinds share. `positions` is [2, count, width], for columns and for rows.
Projector gemma4_projector(const Settings& settings, const PatchLayout& layout,
                           const Matrix& positions);

constexpr Bounds kSide = {1, 32};  // of a patch, or of a token in patches

struct TowerShape {
  explicit TowerShape(const Settings& settings);

  AttentionShape attention;
  int layers;
  int hidden;
  int output_width;
  float epsilon;
};

// The patch's side and the colours' scale, from a file. Each tower adds the rest.
PatchLayout read_patch_layout(const Settings& settings);

// A convolution whose steps do not overlap, so a matmul with each patch. Its name is in full.
Matrix patch_kernel(const Binder& binder, Declaration weight, int width, const PatchLayout& layout);

// Adds a multiple of a table's row to `sum`.
void add_row(const Matrix& table, int row, int index, float factor, std::span<float> sum);

// The widths of a tower with blocks, and its patch's side.
void describe_tower_sizes(Describer& describer, const HfConfig& vision);

// These refuse a config that gives the key another value.
void require_integer(const HfConfig& config, std::string_view key, int value);
void require_tanh_gelu(const HfConfig& vision, std::string_view key);

// The side of a patch or a token, within kSide.
int side_of(const HfConfig& vision, std::string_view key, int usual);
int patch_side_of(const HfConfig& vision);

// Refuses RoPE settings that a GGUF cannot hold: any but the usual ones, with this base.
void require_axial_rope(const HfConfig& vision, double base);

// Stores how a processor scales colours, or these defaults, and refuses steps that we do not take.
void describe_colours(Describer& describer, const HfConfig& processor, bool normalizes, double mean,
                      double deviation, Filter filter = Filter::kBicubic);

}  // namespace hf2q
