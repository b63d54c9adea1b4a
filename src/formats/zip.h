// The directory of a ZIP or ZIP64 archive whose entries are not compressed.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

namespace hf2q {

struct ZipEntry {
  uint64_t offset = 0;  // of its data in the archive
  uint64_t size = 0;
};

// By name. Every entry lies inside `archive`; anything else is an InputError.
std::map<std::string, ZipEntry> read_zip_directory(std::span<const std::byte> archive);

}  // namespace hf2q
