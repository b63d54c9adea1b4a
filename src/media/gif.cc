#include <gif_lib.h>

#include <algorithm>
#include <memory>
#include <span>

#include "base/error.h"
#include "media/codecs.h"

namespace hf2q {
namespace {

// A file that has been read up to the pixels of its first frame.
class FirstFrame {
 public:
  explicit FirstFrame(std::string_view file) : unread_(file) {
    int error = 0;
    gif_.reset(DGifOpen(&unread_, read_bytes, &error));
    if (!gif_) throw InputError("{}", GifErrorString(error));
    for (GifRecordType type = next_record(); type != IMAGE_DESC_RECORD_TYPE; type = next_record()) {
      if (type != EXTENSION_RECORD_TYPE) throw InputError("it has no frame");
      read_extension();
    }
    check(DGifGetImageDesc(gif_.get()));
    if (gif_->Image.Width <= 0 || gif_->Image.Height <= 0) throw InputError("its frame is empty");
  }

  // The screen, which grows for a frame that overhangs it.
  ImageSize size() const {
    const GifImageDesc& frame = gif_->Image;
    return {std::max(gif_->SWidth, frame.Left + frame.Width),
            std::max(gif_->SHeight, frame.Top + frame.Height)};
  }

  RgbImage pixels() {
    const GifImageDesc& frame = gif_->Image;
    const ColorMapObject* palette = frame.ColorMap ? frame.ColorMap : gif_->SColorMap;
    if (!palette) throw InputError("it has no palette");
    RgbImage image(size());
    std::fill(image.bytes.begin(), image.bytes.end(), 255);
    std::vector<GifPixelType> indices(frame.Width);
    for (const int y : stored_rows()) {
      check(DGifGetLine(gif_.get(), indices.data(), frame.Width));
      for (int x = 0; x < frame.Width; ++x) {
        if (indices[x] == transparent_) continue;
        if (indices[x] >= palette->ColorCount) throw InputError("a pixel is not in its palette");
        const GifColorType& colour = palette->Colors[indices[x]];
        const uint8_t rgb[] = {colour.Red, colour.Green, colour.Blue};
        std::copy_n(rgb, kColours, image.at(frame.Left + x, frame.Top + y));
      }
    }
    return image;
  }

 private:
  struct Closer {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  static int read_bytes(GifFileType* gif, GifByteType* bytes, int wanted) {
    auto& unread = *static_cast<std::string_view*>(gif->UserData);
    const size_t count = unread.copy(reinterpret_cast<char*>(bytes), wanted);
    unread.remove_prefix(count);
    return static_cast<int>(count);
  }

  void check(int result) const {
    if (result == GIF_OK) return;
    const char* cause = GifErrorString(gif_->Error);
    throw InputError("{}", cause ? cause : "its data is damaged");
  }

  GifRecordType next_record() {
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    check(DGifGetRecordType(gif_.get(), &type));
    return type;
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;  // a length, and that many bytes
    check(DGifGetExtension(gif_.get(), &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block) {
      GraphicsControlBlock control;
      check(DGifExtensionToGCB(block[0], block + 1, &control));
      transparent_ = control.TransparentColor;
    }
    while (block) check(DGifGetExtensionNext(gif_.get(), &block));
  }

  // The frame's rows, in the order of the file.
  std::vector<int> stored_rows() const {
    struct Pass {
      int first;
      int step;
    };
    static constexpr Pass kPlain[] = {{0, 1}};
    static constexpr Pass kInterlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};
    using Passes = std::span<const Pass>;
    std::vector<int> rows;
    for (const Pass pass : gif_->Image.Interlace ? Passes(kInterlaced) : Passes(kPlain)) {
      for (int y = pass.first; y < gif_->Image.Height; y += pass.step) rows.push_back(y);
    }
    return rows;
  }

  std::string_view unread_;
  std::unique_ptr<GifFileType, Closer> gif_;
  int transparent_ = NO_TRANSPARENT_COLOR;
};

ImageHeader read_header(std::string_view file) { return {FirstFrame(file).size()}; }

RgbImage read_pixels(std::string_view file) { return FirstFrame(file).pixels(); }

}  // namespace

ImageCodec gif_codec() { return {"GIF", read_header, read_pixels}; }

}  // namespace hf2q
