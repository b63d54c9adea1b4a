#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace hf2q {
namespace {

struct OpenFile {
  explicit OpenFile(const std::filesystem::path& path) {
    if (stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) {
      throw InputError("{} is a folder, not a file", path.string());
    }
    // Linux cannot open stdin again if it is a socket, as under Node and ssh.
    descriptor = path == "/dev/stdin" && S_ISSOCK(status.st_mode)
                     ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                     : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw InputError("cannot open {}: {}", path.string(), system_error_text());
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor >= 0) close(descriptor);
  }

  int descriptor = -1;
  struct stat status {};
};

void refuse_lfs_pointer(const std::filesystem::path& path, std::string_view start) {
  if (start.starts_with("version https://git-lfs")) {
    throw InputError("{} is a Git LFS pointer, not the file itself; run `git lfs pull` there",
                     path.string());
  }
}

std::string utf16_to_utf8(const std::filesystem::path& path, std::string_view bytes,
                          bool big_endian) {
  const auto unit = [&](size_t at) -> char32_t {
    if (at + 2 > bytes.size()) throw InputError("{} is cut-off UTF-16 text", path.string());
    const auto first = static_cast<uint8_t>(bytes[at]);
    const auto second = static_cast<uint8_t>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string out;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code < 0xE000) {
      at += 2;
      if (code >= 0xDC00 || (unit(at) & 0xFC00) != 0xDC00) {
        throw InputError("{} is not valid UTF-16 text near byte {}", path.string(), at);
      }
      code = 0x10000 + ((code - 0xD800) << 10) + (unit(at) - 0xDC00);
    }
    append_utf8(out, code);
  }
  return out;
}

}  // namespace

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {
  OpenFile file(path_);
  size_ = static_cast<uint64_t>(file.status.st_size);
  std::array<char, 32> start{};
  if (pread(file.descriptor, start.data(), start.size(), 0) > 0) {
    refuse_lfs_pointer(path_, {start.data(), start.size()});
  }
  descriptor_ = std::exchange(file.descriptor, -1);
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::read_at(uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw InputError("cannot read {}: {}", path_.string(), system_error_text());
    if (count == 0) throw InputError("{} is cut short before byte {}", path_.string(), offset);
    bytes = bytes.subspan(static_cast<size_t>(count));
    offset += static_cast<uint64_t>(count);
  }
}

std::string read_text_file(const std::filesystem::path& path) {
  const OpenFile file(path);
  std::string bytes;
  std::array<char, 1 << 16> chunk;
  while (const ssize_t count = read(file.descriptor, chunk.data(), chunk.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw InputError("cannot read {}: {}", path.string(), system_error_text());
    bytes.append(chunk.data(), static_cast<size_t>(count));
  }
  std::string_view text = bytes;
  refuse_lfs_pointer(path, text);
  if (consume_prefix(text, "\xFF\xFE")) return utf16_to_utf8(path, text, false);
  if (consume_prefix(text, "\xFE\xFF")) return utf16_to_utf8(path, text, true);
  consume_prefix(text, "\xEF\xBB\xBF");
  if (const size_t valid = valid_utf8_prefix(text); valid < text.size()) {
    throw InputError("{} is not UTF-8 text at byte {}; save it as UTF-8", path.string(), valid);
  }
  return std::string(text);
}

}  // namespace hf2q
