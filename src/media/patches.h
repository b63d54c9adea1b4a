// How a vision tower meets a picture: as a grid of square patches, which it later merges into
// tokens, a square of patches to each.
#pragma once

#include <array>
#include <span>

#include "media/image.h"

namespace hf2q {

enum class ImageFit {
  kNearest,  // the nearest whole grid, scaled only if its area is out of bounds
  kLargest,  // the largest grid within bounds, however small the picture
  kTiles,    // whole square tiles, each encoded by itself; see `media/tiles.h`
};

struct PatchLayout {
  int patch_side = 0;  // in pixels
  int merge_side = 0;  // in patches

  ImageFit fit = ImageFit::kNearest;
  int64_t min_pixels = 0;
  int64_t max_pixels = 0;

  // A value is (byte / 255 - mean) / deviation.
  std::array<float, kColours> mean = {};
  std::array<float, kColours> deviation = {};
  int tile_side = 0;    // in tokens
  int tile_pixels = 0;  // on a side; any beyond the last whole token are not read

  int token_side() const { return patch_side * merge_side; }  // in pixels
  int token_pixels() const { return token_side() * token_side(); }
  int patches_per_token() const { return merge_side * merge_side; }
  int patch_values() const { return kColours * patch_side * patch_side; }
  int max_tokens() const { return static_cast<int>(max_pixels / token_pixels()); }

  // The most that a tower makes in one run.
  int max_view_tokens() const {
    return fit == ImageFit::kTiles ? tile_side * tile_side : max_tokens();
  }
};

// The tokens that a picture of this size becomes: at least one, and at most `max_tokens`. With
// tiles, it is the grid that they cover, which is at least one tile.
ImageSize token_grid(ImageSize picture, const PatchLayout& layout);

struct PatchPlace {
  int x = 0;
  int y = 0;
};

// Tokens go row by row, and so do the patches within each.
std::vector<PatchPlace> patches_in_order(ImageSize tokens, const PatchLayout& layout);

// Fills `values` [colours, patch_side, patch_side].
void read_patch(const RgbImage& image, PatchPlace patch, const PatchLayout& layout,
                std::span<float> values);

}  // namespace hf2q
