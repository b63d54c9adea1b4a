// What each file format provides. Sizes and pixels are as stored, before any EXIF orientation.
#pragma once

#include <string>
#include <string_view>

#include "media/image.h"

namespace hf2q {

struct ImageHeader {
  ImageSize size;
  std::string exif;  // empty if there is none
};

// Both functions throw an InputError with the library's complaint.
struct ImageCodec {
  std::string_view name;
  ImageHeader (*read_header)(std::string_view file);
  RgbImage (*read_pixels)(std::string_view file);
};

ImageCodec png_codec();
ImageCodec jpeg_codec();
ImageCodec webp_codec();
ImageCodec gif_codec();  // of an animation, the first frame

// Lays pixels with a fourth byte of opacity over a white page.
RgbImage on_white(ImageSize size, const std::vector<uint8_t>& rgba);

}  // namespace hf2q
