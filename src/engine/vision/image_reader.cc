#include "engine/vision/image_reader.h"

#include <openssl/evp.h>

#include "base/work_scope.h"
#include "loader/model_identity.h"
#include "loader/projector_file.h"
#include "media/decode.h"
#include "media/resize.h"
#include "media/tiles.h"

namespace hf2q {
namespace {

template <typename Read>
auto naming(const std::string& name, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw ImageError(name, error.what());
  }
}

// What the tower is run on, one after another.
std::vector<RgbImage> views_of(RgbImage picture, ImageSize grid, const PatchLayout& layout) {
  if (layout.fit == ImageFit::kTiles) {
    const ImageSize tiles = {grid.width / layout.tile_side, grid.height / layout.tile_side};
    return cut_into_tiles(std::move(picture), tiles, layout);
  }
  std::vector<RgbImage> whole;
  whole.push_back(resize_image(std::move(picture), grid * layout.token_side()));
  return whole;
}

}  // namespace

ImageReader::ImageReader(std::shared_ptr<const ProjectorFile> file)
    : file_(std::move(file)), identity_(identify(file_->gguf)) {}

const ImageTokens& ImageReader::tokens() const { return file_->tokens; }

ImagePart ImageReader::measure(std::string name, std::string file, ImageDetail detail) const {
  const Projector& projector = file_->projector;
  PatchLayout layout = projector.layout;
  if (detail == ImageDetail::kLow) {
    layout.max_pixels = std::max<int64_t>(layout.max_pixels / 4, layout.token_pixels());
  }
  const ImageSize grid = token_grid(naming(name, [&] { return measure_image(file); }), layout);
  if (std::max(grid.width, grid.height) > projector.longest_side) {
    throw ImageError(name, fmt::format("it comes to {} x {} tokens, and the model has positions "
                                       "for {} on a side",
                                       grid.width, grid.height, projector.longest_side));
  }
  return {.name = std::move(name),
          .file = std::make_shared<const std::string>(std::move(file)),
          .columns = grid.width,
          .rows = grid.height};
}

std::vector<PromptImage> ImageReader::prepare(std::span<const PlacedImage> images) const {
  const Projector& projector = file_->projector;
  std::vector<PromptImage> prepared;
  for (const PlacedImage& placed : images) {
    const ImagePart& part = placed.part;
    const ImageSize grid = {part.columns, part.rows};
    const ImageSize size = grid * projector.layout.token_side();
    throw_if_cancelled();
    const PatchLayout& layout = projector.layout;
    const ImageSize view =
        layout.fit == ImageFit::kTiles ? ImageSize{layout.tile_side, layout.tile_side} : grid;
    reserve_until_done(kColours * std::ssize(placed.starts) * view.area() * layout.token_pixels());
    const MemoryReservation decoding(kDecodingBytesPerPixel *
                                     std::max(size.area(), measure_image(*part.file).area()));
    auto start = placed.starts.begin();
    for (RgbImage& pixels :
         views_of(naming(part.name, [&] { return decode_image(*part.file); }), grid, layout)) {
      const ImageKey key = key_of(pixels);
      prepared.push_back({*start++, std::make_shared<PreparedImage>(PreparedImage{
                                        std::move(pixels), view, projector.use, key})});
    }
  }
  return prepared;
}

ImageKey ImageReader::key_of(const RgbImage& pixels) const {
  std::string bytes = fmt::format("{} {} ", identity_, pixels.size.width);
  bytes.append(pixels.bytes.begin(), pixels.bytes.end());
  ImageKey key;
  HF2Q_CHECK(EVP_Digest(bytes.data(), bytes.size(), reinterpret_cast<uint8_t*>(key.data()), nullptr,
                        EVP_sha256(), nullptr) == 1);
  return key;
}

}  // namespace hf2q
