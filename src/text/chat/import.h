// Finds a checkpoint's chat template.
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

}  // namespace hf2q
