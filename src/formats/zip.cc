#include "formats/zip.h"

#include "formats/byte_reader.h"

namespace hf2q {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::string_view kLocalHeader = "PK\3\4";
constexpr std::string_view kDirectoryEntry = "PK\1\2";
constexpr std::string_view kEnd = "PK\5\6";
constexpr std::string_view kEnd64 = "PK\6\6";
constexpr std::string_view kEnd64Locator = "PK\6\7";

// A reader placed after the signature of the record at `offset`.
ByteReader open_record(Bytes archive, uint64_t offset, std::string_view signature) {
  ByteReader reader(archive);
  reader.skip(offset);
  if (reader.text(signature.size()) != signature) {
    throw InputError("its ZIP directory is damaged at byte {}", offset);
  }
  return reader;
}

struct Directory {
  uint64_t entries = 0;
  uint64_t offset = 0;
};

Directory find_directory(Bytes archive) {
  constexpr size_t kEndBytes = 22;
  constexpr size_t kLocatorBytes = 20;
  constexpr size_t kMaxCommentBytes = 65535;
  const std::string_view text = ByteReader(archive).text(archive.size());
  const size_t tail = text.size() - std::min(text.size(), kEndBytes + kMaxCommentBytes);
  const size_t in_tail = text.substr(tail).rfind(kEnd);
  if (in_tail == std::string_view::npos)
    throw InputError("it is cut short: it has no ZIP directory");
  const size_t end = tail + in_tail;

  Directory directory;
  if (end >= kLocatorBytes && text.substr(end - kLocatorBytes).starts_with(kEnd64Locator)) {
    ByteReader locator = open_record(archive, end - kLocatorBytes, kEnd64Locator);
    locator.skip(4);  // disk
    ByteReader record = open_record(archive, locator.number<uint64_t>(), kEnd64);
    record.skip(28);  // size, versions, disks, entries on this disk
    directory.entries = record.number<uint64_t>();
    record.skip(8);  // the directory's size
    directory.offset = record.number<uint64_t>();
  } else {
    ByteReader record = open_record(archive, end, kEnd);
    record.skip(6);  // disks, entries on this disk
    directory.entries = record.number<uint16_t>();
    record.skip(4);  // the directory's size
    directory.offset = record.number<uint32_t>();
  }
  return directory;
}

// A 32-bit field that is all ones has its value in the ZIP64 extra field, in the same order.
void widen_fields(std::string_view extras, std::initializer_list<uint64_t*> fields) {
  constexpr uint16_t kZip64Tag = 1;
  ByteReader reader(std::as_bytes(std::span(extras)));
  while (reader.left() > 0) {
    const auto tag = reader.number<uint16_t>();
    const std::string_view data = reader.text(reader.number<uint16_t>());
    if (tag != kZip64Tag) continue;
    ByteReader values(std::as_bytes(std::span(data)));
    for (uint64_t* field : fields) {
      if (*field == UINT32_MAX) *field = values.number<uint64_t>();
    }
  }
}

ZipEntry locate_data(Bytes archive, uint64_t header_offset, uint64_t size) {
  ByteReader header = open_record(archive, header_offset, kLocalHeader);
  header.skip(22);  // what the directory repeats
  const uint64_t name_size = header.number<uint16_t>();
  header.skip(name_size + header.number<uint16_t>());
  const ZipEntry entry{header.position(), size};
  header.skip(size);
  return entry;
}

}  // namespace

std::map<std::string, ZipEntry> read_zip_directory(Bytes archive) {
  const Directory directory = find_directory(archive);
  std::map<std::string, ZipEntry> entries;
  uint64_t offset = directory.offset;
  for (uint64_t i = 0; i < directory.entries; ++i) {
    ByteReader record = open_record(archive, offset, kDirectoryEntry);
    record.skip(6);  // versions, flags
    const auto method = record.number<uint16_t>();
    record.skip(8);  // time, checksum
    uint64_t packed_size = record.number<uint32_t>();
    uint64_t size = record.number<uint32_t>();
    const auto name_size = record.number<uint16_t>();
    const auto extras_size = record.number<uint16_t>();
    const auto comment_size = record.number<uint16_t>();
    record.skip(8);  // disk, attributes
    uint64_t header_offset = record.number<uint32_t>();
    const std::string name(record.text(name_size));
    widen_fields(record.text(extras_size), {&size, &packed_size, &header_offset});
    record.skip(comment_size);
    offset = record.position();

    if (method != 0) throw InputError("its entry {} is compressed", name);
    entries[name] = locate_data(archive, header_offset, size);
  }
  return entries;
}

}  // namespace hf2q
