// The image processor resizes twice, and rounds in these very steps.
#include "media/tiles.h"

#include <algorithm>
#include <cmath>

#include "media/resize.h"

namespace hf2q {
namespace {

// The size with this longer side and the picture's proportions, rounded down.
ImageSize with_longer_side(ImageSize picture, int side) {
  const double ratio = static_cast<double>(picture.width) / picture.height;
  if (picture.width >= picture.height) return {side, static_cast<int>(side / ratio)};
  return {static_cast<int>(side * ratio), side};
}

ImageSize first_size(ImageSize picture, int longer_side) {
  ImageSize size = with_longer_side(picture, longer_side);
  int& shorter = picture.width >= picture.height ? size.height : size.width;
  shorter = std::max(1, shorter + shorter % 2);
  return size;
}

RgbImage crop(const RgbImage& picture, int left, int top, int side) {
  RgbImage tile({side, side});
  for (int y = 0; y < side; ++y) {
    std::copy_n(picture.at(left, top + y), side * kColours, tile.at(0, y));
  }
  return tile;
}

}  // namespace

int tiles_on_longer_side(const PatchLayout& layout) {
  const int views = layout.max_tokens() / layout.max_view_tokens();
  return static_cast<int>(std::sqrt(std::max(1, views - 1)));
}

ImageSize tile_grid(ImageSize picture, const PatchLayout& layout) {
  const int side = layout.tile_pixels;
  const int longer = tiles_on_longer_side(layout);
  const ImageSize size = with_longer_side(first_size(picture, longer * side), longer * side);
  const auto tiles = [&](int length) { return std::clamp((length + side - 1) / side, 1, longer); };
  return {tiles(size.width), tiles(size.height)};
}

std::vector<RgbImage> cut_into_tiles(RgbImage picture, ImageSize tiles, const PatchLayout& layout) {
  const int side = layout.tile_pixels;
  const ImageSize scaled = first_size(picture.size, std::max(tiles.width, tiles.height) * side);
  picture = resize_image(std::move(picture), scaled, Filter::kLanczos);
  picture = resize_image(std::move(picture), tiles * side, Filter::kLanczos);

  std::vector<RgbImage> views;
  for (int tile = 0; tiles.area() > 1 && tile < tiles.area(); ++tile) {
    views.push_back(crop(picture, tile % tiles.width * side, tile / tiles.width * side, side));
  }
  views.push_back(resize_image(std::move(picture), {side, side}, Filter::kLanczos));
  return views;
}

}  // namespace hf2q
