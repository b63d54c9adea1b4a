// Where the user's messages come from: a line editor on a terminal, and else the lines of stdin.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace hf2q::chat {

class Input {
 public:
  virtual ~Input() = default;

  // The next message or command, which is UTF-8 and not blank, or nothing once the input has ended.
  virtual std::optional<std::string> read() = 0;

  // Whether a person is there, who can be asked, and can try again after an error.
  virtual bool is_interactive() const = 0;
};

// Only the line editor uses `history_file`.
std::unique_ptr<Input> open_input(const std::filesystem::path& history_file);

// Appends what stdin has, or gets within a moment, so that the caller can look for Ctrl-C between
// calls. False at the end of the input.
bool poll_stdin(std::string& bytes);

}  // namespace hf2q::chat
