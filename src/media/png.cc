#include <png.h>

#include <cstring>

#include "base/error.h"
#include "media/codecs.h"

namespace hf2q {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view file)
      : unread_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw Error("cannot start libpng");
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // the caller has its own
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, kCompressedText, 2);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  ImageHeader header() {
    guarded([&] { png_read_info(png_, info_); });
    png_uint_32 exif_size = 0;
    png_bytep exif = nullptr;
    png_get_eXIf_1(png_, info_, &exif_size, &exif);
    return {{static_cast<int>(png_get_image_width(png_, info_)),
             static_cast<int>(png_get_image_height(png_, info_))},
            std::string(exif, exif + exif_size)};
  }

  RgbImage pixels() {
    const ImageSize size = header().size;
    std::vector<uint8_t> rgba(4 * size.area());
    std::vector<png_bytep> rows;
    for (int64_t y = 0; y < size.height; ++y) rows.push_back(&rgba[4 * y * size.width]);
    guarded([&] {
      png_set_expand(png_);  // palettes, depths below 8, and a colour that means "transparent"
      png_set_strip_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      png_read_image(png_, rows.data());
    });
    return on_white(size, rgba);
  }

 private:
  // A small file could unpack to gigabytes of these chunks, and nothing here reads them.
  static constexpr png_byte kCompressedText[] = "zTXt\0iTXt";

  // libpng fails by jumping back here, so `calls` may hold nothing that has a destructor.
  template <typename Calls>
  void guarded(Calls calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw InputError("{}", complaint_);
    calls();
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->complaint_ = message;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  static void on_read(png_structp png, png_bytep bytes, size_t size) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (size > unread.size()) png_error(png, "the file is cut short");
    std::memcpy(bytes, unread.data(), size);
    unread.remove_prefix(size);
  }

  std::string_view unread_;
  std::string complaint_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

ImageCodec png_codec() {
  return {"PNG", [](std::string_view file) { return PngReader(file).header(); },
          [](std::string_view file) { return PngReader(file).pixels(); }};
}

}  // namespace hf2q
