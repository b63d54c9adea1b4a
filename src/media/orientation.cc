#include "media/orientation.h"

#include <algorithm>

#include "base/strings.h"

namespace hf2q {
namespace {

constexpr uint64_t kOrientationTag = 0x0112;
constexpr uint64_t kEntryBytes = 12;  // a tag, a type, a count and a value

// EXIF data is a TIFF file. This gives the tag's value in its first directory, or 0.
uint64_t orientation_tag(std::string_view tiff) {
  consume_prefix(tiff, kExifSignature);
  const bool big_endian = tiff.starts_with("MM");
  const auto number = [&](uint64_t at, uint64_t bytes) {
    uint64_t value = 0;
    for (uint64_t i = 0; i < bytes && at + bytes <= tiff.size(); ++i) {
      value = value << 8 | static_cast<uint8_t>(tiff[at + (big_endian ? i : bytes - 1 - i)]);
    }
    return value;
  };
  const uint64_t directory = number(4, 4);
  for (uint64_t index = 0; index < number(directory, 2); ++index) {
    const uint64_t entry = directory + 2 + index * kEntryBytes;
    if (number(entry, 2) == kOrientationTag) return number(entry + 8, 2);
  }
  return 0;
}

}  // namespace

Orientation::Orientation(std::string_view exif) {
  const uint64_t tag = orientation_tag(exif);
  swaps_ = tag >= 5 && tag <= 8;
  mirrors_x_ = tag == 2 || tag == 3 || tag == 7 || tag == 8;
  mirrors_y_ = tag == 3 || tag == 4 || tag == 6 || tag == 7;
}

ImageSize Orientation::upright(ImageSize stored) const {
  return swaps_ ? ImageSize{stored.height, stored.width} : stored;
}

RgbImage Orientation::upright(RgbImage stored) const {
  if (!swaps_ && !mirrors_x_ && !mirrors_y_) return stored;
  RgbImage image(upright(stored.size));
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const int across = swaps_ ? y : x;
      const int down = swaps_ ? x : y;
      std::copy_n(stored.at(mirrors_x_ ? stored.size.width - 1 - across : across,
                            mirrors_y_ ? stored.size.height - 1 - down : down),
                  kColours, image.at(x, y));
    }
  }
  return image;
}

}  // namespace hf2q
