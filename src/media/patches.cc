#include "media/patches.h"

#include <algorithm>
#include <cmath>

#include "media/tiles.h"

namespace hf2q {
namespace {

// The image processors round in these very steps. Any other order of them moves some sizes by one.
class GridFitter {
 public:
  GridFitter(ImageSize picture, const PatchLayout& layout)
      : picture_(picture),
        pixels_(static_cast<double>(picture.area())),
        side_(layout.token_side()),
        maximum_(static_cast<double>(layout.max_pixels)),
        minimum_(std::min(static_cast<double>(layout.min_pixels), maximum_)) {}

  ImageSize nearest() const {
    const ImageSize grid = sides([&](double length) { return std::nearbyint(length / side_); });
    const double covered = static_cast<double>(grid.area()) * side_ * side_;
    if (covered > maximum_) {
      const double shrink = std::sqrt(pixels_ / maximum_);
      return sides([&](double length) { return std::floor(length / shrink / side_); });
    }
    if (covered >= minimum_) return grid;
    const double grow = std::sqrt(minimum_ / pixels_);
    return sides([&](double length) { return std::ceil(length * grow / side_); });
  }

  ImageSize largest() const {
    const double scale = std::sqrt(maximum_ / pixels_);
    const ImageSize grid = sides([&](double length) { return std::floor(scale * length / side_); });
    if (grid.area() > 0) return grid;
    return {picture_.width / picture_.height, picture_.height / picture_.width};
  }

 private:
  template <typename Tokens>
  ImageSize sides(Tokens tokens) const {
    return {static_cast<int>(tokens(picture_.width)), static_cast<int>(tokens(picture_.height))};
  }

  ImageSize picture_;
  double pixels_;
  double side_;
  double maximum_;
  double minimum_;
};

}  // namespace

ImageSize token_grid(ImageSize picture, const PatchLayout& layout) {
  if (layout.fit == ImageFit::kTiles) return tile_grid(picture, layout) * layout.tile_side;
  const GridFitter fitter(picture, layout);
  ImageSize grid = layout.fit == ImageFit::kNearest ? fitter.nearest() : fitter.largest();
  // A sliver is one token thick, and then only as long as the bound allows.
  int& shorter = grid.width < grid.height ? grid.width : grid.height;
  int& longer = grid.width < grid.height ? grid.height : grid.width;
  shorter = std::clamp(shorter, 1, layout.max_tokens());
  longer = std::clamp(longer, 1, layout.max_tokens() / shorter);
  return grid;
}

std::vector<PatchPlace> patches_in_order(ImageSize tokens, const PatchLayout& layout) {
  const int side = layout.merge_side;
  std::vector<PatchPlace> places;
  for (int token = 0; token < tokens.area(); ++token) {
    for (int patch = 0; patch < side * side; ++patch) {
      places.push_back({.x = token % tokens.width * side + patch % side,
                        .y = token / tokens.width * side + patch / side});
    }
  }
  return places;
}

void read_patch(const RgbImage& image, PatchPlace patch, const PatchLayout& layout,
                std::span<float> values) {
  const int side = layout.patch_side;
  auto value = values.begin();
  for (int colour = 0; colour < kColours; ++colour) {
    for (int y = patch.y * side; y < (patch.y + 1) * side; ++y) {
      for (int x = patch.x * side; x < (patch.x + 1) * side; ++x) {
        const float level = static_cast<float>(image.at(x, y)[colour]) / 255;
        *value++ = (level - layout.mean[colour]) / layout.deviation[colour];
      }
    }
  }
}

}  // namespace hf2q
