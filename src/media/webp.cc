#include <webp/decode.h>

#include <cstring>

#include "base/error.h"
#include "media/codecs.h"

namespace hf2q {
namespace {

constexpr size_t kFileHeaderBytes = 12;
constexpr size_t kChunkHeaderBytes = 8;  // a name and a size

const uint8_t* bytes_of(std::string_view file) {
  return reinterpret_cast<const uint8_t*>(file.data());
}

std::string_view exif_chunk(std::string_view file) {
  for (size_t at = kFileHeaderBytes; at + kChunkHeaderBytes <= file.size();) {
    uint32_t size = 0;
    std::memcpy(&size, &file[at + 4], sizeof size);
    if (file.substr(at, 4) == "EXIF") return file.substr(at + kChunkHeaderBytes, size);
    at += kChunkHeaderBytes + size + size % 2;
  }
  return {};
}

ImageHeader read_header(std::string_view file) {
  WebPBitstreamFeatures features;
  if (WebPGetFeatures(bytes_of(file), file.size(), &features) != VP8_STATUS_OK) {
    throw InputError("its header is damaged");
  }
  if (features.has_animation != 0) throw InputError("it is an animation");
  return {{features.width, features.height}, std::string(exif_chunk(file))};
}

RgbImage read_pixels(std::string_view file) {
  const ImageSize size = read_header(file).size;
  std::vector<uint8_t> rgba(4 * size.area());
  if (!WebPDecodeRGBAInto(bytes_of(file), file.size(), rgba.data(), rgba.size(), 4 * size.width)) {
    throw InputError("its data is damaged or cut short");
  }
  return on_white(size, rgba);
}

}  // namespace

ImageCodec webp_codec() { return {"WebP", read_header, read_pixels}; }

}  // namespace hf2q
