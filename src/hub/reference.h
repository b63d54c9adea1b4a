// A model on the Hub, as people type it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hf2q::hub {

struct ModelReference {
  std::string repo;               // "owner/name"
  std::string revision = "main";  // a branch, tag or commit
  std::string quant;              // in lower case; empty if none was named
  std::string file;               // the GGUF that a URL points at, if it does

  bool operator==(const ModelReference&) const = default;
};

// Reads `owner/name[@REVISION][:QUANT]`, or the huggingface.co URL of a repository, a revision or a
// GGUF. Gives nothing for text that looks like a path. Any other URL is an InputError.
std::optional<ModelReference> parse_model_reference(std::string_view text);

// Forty hexadecimal digits.
bool is_commit(std::string_view revision);

// Names from users and servers become paths. Throws an InputError, which calls it `what`, unless
// `name` stays below the folder that it is appended to.
void require_relative_name(std::string_view name, std::string_view what);

}  // namespace hf2q::hub
