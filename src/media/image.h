// A picture in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace hf2q {

// In pixels, patches or tokens.
struct ImageSize {
  int width = 0;
  int height = 0;

  int64_t area() const { return int64_t{width} * height; }
  ImageSize operator*(int factor) const { return {width * factor, height * factor}; }
  bool operator==(const ImageSize&) const = default;
};

constexpr int kColours = 3;

struct RgbImage {
  explicit RgbImage(ImageSize size) : size(size), bytes(size.area() * kColours) {}

  uint8_t* at(int x, int y) { return &bytes[offset(x, y)]; }
  const uint8_t* at(int x, int y) const { return &bytes[offset(x, y)]; }
  size_t offset(int x, int y) const { return (size_t{1} * y * size.width + x) * kColours; }

  ImageSize size;
  std::vector<uint8_t> bytes;  // [height, width, colours]
};

}  // namespace hf2q
