// Cameras store pixels as the sensor lay, and say in EXIF data how to turn them.
#pragma once

#include <string_view>

#include "media/image.h"

namespace hf2q {

class Orientation {
 public:
  // EXIF data that is absent or damaged leaves a picture as it is stored, as viewers do.
  explicit Orientation(std::string_view exif);

  ImageSize upright(ImageSize stored) const;
  RgbImage upright(RgbImage stored) const;

 private:
  // From an upright pixel to the stored one: swap its coordinates, then mirror them.
  bool swaps_ = false;
  bool mirrors_x_ = false;
  bool mirrors_y_ = false;
};

// What EXIF data starts with in a JPEG file, and sometimes in others.
constexpr std::string_view kExifSignature("Exif\0\0", 6);

}  // namespace hf2q
