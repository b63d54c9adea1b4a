#include "media/decode.h"

#include "base/error.h"
#include "media/codecs.h"
#include "media/orientation.h"

namespace hf2q {
namespace {

ImageCodec codec_of(std::string_view file) {
  if (file.starts_with("\x89PNG")) return png_codec();
  if (file.starts_with("\xFF\xD8\xFF")) return jpeg_codec();
  if (file.starts_with("GIF8")) return gif_codec();
  if (file.starts_with("RIFF") && file.size() >= 12 && file.substr(8, 4) == "WEBP") {
    return webp_codec();
  }
  throw InputError("it is {}", file.empty() ? "empty" : "not a PNG, JPEG, WebP or GIF image");
}

template <typename Result>
Result read(const ImageCodec& codec, Result (*part)(std::string_view), std::string_view file) {
  try {
    return part(file);
  } catch (const InputError& error) {
    throw InputError("it is not a readable {} image: {}", codec.name, error.what());
  }
}

ImageHeader checked_header(const ImageCodec& codec, std::string_view file) {
  ImageHeader header = read(codec, codec.read_header, file);
  const ImageSize size = header.size;
  if (size.area() > kMaxImagePixels || std::max(size.width, size.height) > kLongestImageSide) {
    throw InputError("it has {} x {} pixels, and the limit is {} in all and {} on a side",
                     size.width, size.height, kMaxImagePixels, kLongestImageSide);
  }
  return header;
}

}  // namespace

ImageSize measure_image(std::string_view file) {
  const ImageHeader header = checked_header(codec_of(file), file);
  return Orientation(header.exif).upright(header.size);
}

RgbImage decode_image(std::string_view file) {
  const ImageCodec codec = codec_of(file);
  const Orientation orientation(checked_header(codec, file).exif);
  return orientation.upright(read(codec, codec.read_pixels, file));
}

RgbImage on_white(ImageSize size, const std::vector<uint8_t>& rgba) {
  RgbImage image(size);
  for (int64_t pixel = 0; pixel < size.area(); ++pixel) {
    const int opacity = rgba[4 * pixel + 3];
    for (int colour = 0; colour < kColours; ++colour) {
      const int mixed = rgba[4 * pixel + colour] * opacity + 255 * (255 - opacity);
      image.bytes[kColours * pixel + colour] = static_cast<uint8_t>((mixed + 127) / 255);
    }
  }
  return image;
}

}  // namespace hf2q
