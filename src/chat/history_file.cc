#include "chat/history_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/log.h"

namespace hf2q::chat {

std::vector<std::string> HistoryFile::load() {
  std::vector<std::string> entries;
  std::ifstream file(path_);
  for (std::string line; std::getline(file, line);) {
    const Json entry = Json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (entry.is_string()) entries.push_back(entry.get<std::string>());
  }
  const ptrdiff_t surplus = std::ssize(entries) - kHistoryEntries;
  if (surplus > 0) entries.erase(entries.begin(), entries.begin() + surplus);
  if (surplus > kHistoryEntries) write(entries, O_TRUNC);
  return entries;
}

void HistoryFile::append(const std::string& entry) { write({entry}, O_APPEND); }

void HistoryFile::write(const std::vector<std::string>& entries, int mode) {
  if (has_failed_) return;
  std::string lines;
  for (const std::string& entry : entries) lines += json_quote(entry) + "\n";
  std::error_code ignored;  // opening fails too, and says why
  std::filesystem::create_directories(path_.parent_path(), ignored);
  constexpr mode_t kOwnerOnly = S_IRUSR | S_IWUSR;
  const int file = open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, kOwnerOnly);
  // A link to /dev/null is the usual way to keep no history, and a device's mode is not ours to
  // set.
  const bool is_regular = std::filesystem::is_regular_file(path_, ignored);
  has_failed_ = file < 0 || (is_regular && fchmod(file, kOwnerOnly) != 0) ||
                ::write(file, lines.data(), lines.size()) != std::ssize(lines);
  if (has_failed_)
    log::warning("no history is kept in {}: {}", path_.string(), system_error_text());
  if (file >= 0) close(file);
}

}  // namespace hf2q::chat
