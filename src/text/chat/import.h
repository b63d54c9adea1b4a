// Chat templates from files: a checkpoint's, or one that a user gives in its place.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace hf2q {

struct FoundTemplate {
  std::string source;  // Jinja
  std::string origin;  // for people: which file won
};

// Looks where transformers does, in its order.
std::optional<FoundTemplate> find_chat_template(const std::filesystem::path& folder);

// DeepSeek-V4's template: ours, with the format's fixed passages read as string constants from
// `encoding/encoding_dsv4.py`, which is never run. Nothing if the folder lacks that file.
std::optional<FoundTemplate> template_from_encoding_script(const std::filesystem::path& folder);

// Throws an InputError, which names the file, unless it parses as Jinja.
std::string read_template(const std::string& path);

}  // namespace hf2q
