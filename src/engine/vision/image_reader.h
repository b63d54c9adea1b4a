// From an image's file to the pixels that a tower takes. This runs on the caller's thread, so a bad
// file is refused before its request is queued. Safe to share between threads.
//
// A header is enough to lay a prompt out. Only the images of a prompt that will run are decoded.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>

#include "base/error.h"
#include "engine/generator.h"
#include "media/image.h"
#include "models/model.h"
#include "text/chat/images.h"

namespace hf2q {

struct ProjectorFile;

// A SHA-256 of the projector's identity and the pixels. Equal keys mean equal rows.
using ImageKey = std::array<uint32_t, 8>;

struct PreparedImage {
  RgbImage pixels;  // resized
  ImageSize grid;   // in tokens
  ImageUse use;
  ImageKey key;

  int tokens() const { return static_cast<int>(grid.area()); }
};

class ImageError : public InputError {
 public:
  ImageError(const std::string& name, std::string_view cause)
      : InputError("{} cannot be used: {}", name, cause), name_(name) {}
  const std::string& name() const { return name_; }

 private:
  std::string name_;
};

enum class ImageDetail {
  kFull,
  kLow,  // at most a quarter of the tokens
};

class ImageReader {
 public:
  explicit ImageReader(std::shared_ptr<const ProjectorFile> file);

  const ImageTokens& tokens() const;

  // Both throw an ImageError.
  ImagePart measure(std::string name, std::string file,
                    ImageDetail detail = ImageDetail::kFull) const;
  std::vector<PromptImage> prepare(std::span<const PlacedImage> images) const;

 private:
  ImageKey key_of(const RgbImage& pixels) const;

  std::shared_ptr<const ProjectorFile> file_;
  std::string identity_;
};

}  // namespace hf2q
