// What was typed in earlier chats: a JSON string on each line, in a file that only its owner can
// read. Entries are appended, so chats may run side by side. A file that cannot be used costs a
// warning, and never the chat.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hf2q::chat {

constexpr int kHistoryEntries = 1000;

class HistoryFile {
 public:
  explicit HistoryFile(std::filesystem::path path) : path_(std::move(path)) {}

  // The latest entries, oldest first. Drops the others from a file that has grown long.
  std::vector<std::string> load();

  void append(const std::string& entry);

 private:
  void write(const std::vector<std::string>& entries, int mode);

  std::filesystem::path path_;
  bool has_failed_ = false;
};

}  // namespace hf2q::chat
