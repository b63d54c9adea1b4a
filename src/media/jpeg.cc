#include <csetjmp>
#include <cstdio>

// jpeglib.h needs <cstdio> before it, and jerror.h needs jpeglib.h.
#include <jpeglib.h>
// clang-format off
#include <jerror.h>
// clang-format on

#include "base/error.h"
#include "media/codecs.h"
#include "media/orientation.h"

namespace hf2q {
namespace {

constexpr int kExifMarker = JPEG_APP0 + 1;

// Progressive files have about ten. Each passes over the whole picture, however few its bytes.
constexpr int kMaxScans = 100;

// The library only warns of these, and paints what it could not read grey.
bool loses_pixels(int warning) {
  return warning == JWRN_JPEG_EOF || warning == JWRN_HIT_MARKER || warning == JWRN_HUFF_BAD_CODE ||
         warning == JWRN_MUST_RESYNC;
}

// Adobe's programs, which make these files, store each ink inverted.
void inks_to_colours(const uint8_t* inks, uint8_t* colours, int pixels) {
  for (int pixel = 0; pixel < pixels; ++pixel, inks += 4) {
    for (int ink = 0; ink < kColours; ++ink) {
      *colours++ = static_cast<uint8_t>((inks[ink] * inks[3] + 127) / 255);
    }
  }
}

class JpegReader {
 public:
  explicit JpegReader(std::string_view file) : file_(file) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    progress_.progress_monitor = on_progress;
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  ImageHeader header() {
    guarded([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.progress = &progress_;
      jpeg_mem_src(&jpeg_, reinterpret_cast<const uint8_t*>(file_.data()), file_.size());
      jpeg_save_markers(&jpeg_, kExifMarker, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
    });
    ImageHeader found{{static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)}};
    for (auto* marker = jpeg_.marker_list; marker && found.exif.empty(); marker = marker->next) {
      const std::string_view data(reinterpret_cast<char*>(marker->data), marker->data_length);
      if (data.starts_with(kExifSignature)) found.exif = data;
    }
    return found;
  }

  RgbImage pixels() {
    RgbImage image(header().size);
    const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
    if (!has_inks) jpeg_.out_color_space = JCS_RGB;
    std::vector<uint8_t> inks(size_t{4} * image.size.width);
    guarded([&] {
      jpeg_start_decompress(&jpeg_);
      for (int y = 0; y < image.size.height; ++y) {
        JSAMPROW row = has_inks ? inks.data() : image.at(0, y);
        jpeg_read_scanlines(&jpeg_, &row, 1);
        if (has_inks) inks_to_colours(row, image.at(0, y), image.size.width);
      }
    });
    return image;
  }

 private:
  // libjpeg fails by jumping back here, so `calls` may hold nothing that has a destructor.
  template <typename Calls>
  void guarded(Calls calls) {
    if (setjmp(jump_) != 0) throw InputError("{}", complaint_);
    calls();
  }

  static JpegReader& reader_of(j_common_ptr jpeg) {
    return *static_cast<JpegReader*>(jpeg->client_data);
  }

  [[noreturn]] void fail(const char* complaint) {
    complaint_ = complaint;
    std::longjmp(jump_, 1);
  }

  static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    reader_of(jpeg).fail(message);
  }

  static void on_message(j_common_ptr jpeg, int /*level*/) {
    if (loses_pixels(jpeg->err->msg_code)) on_error(jpeg);
  }

  static void on_progress(j_common_ptr jpeg) {
    JpegReader& reader = reader_of(jpeg);
    if (reader.jpeg_.input_scan_number > kMaxScans) reader.fail("it has too many scans");
  }

  std::string_view file_;
  std::string complaint_;
  std::jmp_buf jump_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  jpeg_decompress_struct jpeg_{};
};

}  // namespace

ImageCodec jpeg_codec() {
  return {"JPEG", [](std::string_view file) { return JpegReader(file).header(); },
          [](std::string_view file) { return JpegReader(file).pixels(); }};
}

}  // namespace hf2q
