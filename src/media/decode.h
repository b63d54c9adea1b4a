// Reads PNG, JPEG, WebP and GIF files as a viewer shows them: upright, and on white where they are
// transparent. The first bytes decide the format. Anything else, and a file that is corrupt, cut
// short or too large, is an InputError.
#pragma once

#include <string_view>

#include "media/image.h"

namespace hf2q {

constexpr int64_t kMaxImagePixels = int64_t{8192} * 8192;
constexpr int kLongestImageSide = 65535;

// At most, while a file is decoded, turned upright and resized. A progressive JPEG takes most.
constexpr int64_t kDecodingBytesPerPixel = 10;

// Reads only the header.
ImageSize measure_image(std::string_view file);

RgbImage decode_image(std::string_view file);

}  // namespace hf2q
