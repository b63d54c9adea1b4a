#include "hub/reference.h"

#include <algorithm>
#include <cctype>

#include "base/digest.h"
#include "base/error.h"
#include "base/strings.h"
#include "base/url_text.h"
#include "hub/gguf_names.h"

namespace hf2q::hub {
namespace {

// Removes and returns what comes before the first `separator`, which is removed too.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), head.size() + 1));
  return head;
}

// An owner, a repository or a quantization. The cache joins names with "--".
bool is_name(std::string_view text) {
  const auto allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  };
  return !text.empty() && text.front() != '.' && text.find("--") == text.npos &&
         std::all_of(text.begin(), text.end(), allowed);
}

std::optional<ModelReference> parse_short_form(std::string_view text) {
  const bool has_quant = text.find(':') != text.npos;
  std::string_view rest = take_until(text, ':');
  const bool has_revision = rest.find('@') != rest.npos;
  const std::string_view repo = take_until(rest, '@');
  std::string_view name = repo;
  const std::string_view owner = take_until(name, '/');
  if (!is_name(owner) || !is_name(name) || (has_quant && !is_name(text))) return std::nullopt;

  ModelReference reference = {.repo = std::string(repo), .quant = ascii_lower(text)};
  if (has_revision) reference.revision = rest;
  require_relative_name(reference.revision, "the revision");
  return reference;
}

// Reads OWNER/NAME[:QUANT], then /tree/REVISION, /blob/REVISION/FILE or /resolve/REVISION/FILE.
ModelReference parse_url_path(std::string_view path, std::string_view url) {
  path = path.substr(0, path.find_first_of("?#"));
  const std::string_view owner = take_until(path, '/');
  const std::string_view name = take_until(path, '/');
  std::optional<ModelReference> reference = parse_short_form(fmt::format("{}/{}", owner, name));
  if (!reference || owner == "datasets" || owner == "spaces") {
    throw InputError("{} is not the URL of a model repository", url);
  }
  const std::string_view view = take_until(path, '/');
  if (view.empty()) return *reference;

  reference->revision = consume_prefix(path, "refs/pr/") ? "refs/pr/" : "";
  reference->revision += percent_decode(take_until(path, '/'));
  reference->file = percent_decode(path);
  const bool is_gguf = (view == "blob" || view == "resolve") && is_gguf_name(reference->file);
  if (!is_gguf && !(view == "tree" && path.empty())) {
    throw InputError("{} is not the URL of a repository, a revision or a GGUF file", url);
  }
  require_relative_name(reference->revision, "the revision");
  if (is_gguf) require_relative_name(reference->file, "the file name");
  return *reference;
}

}  // namespace

std::optional<ModelReference> parse_model_reference(std::string_view text) {
  std::string_view path = text;
  const bool has_scheme = consume_prefix(path, "https://") || consume_prefix(path, "http://");
  for (const char* host : {"huggingface.co/", "www.huggingface.co/", "hf.co/"}) {
    if (consume_prefix(path, host)) return parse_url_path(path, text);
  }
  if (has_scheme) {
    throw InputError(
        "{} is not on huggingface.co; for a mirror, set HF_ENDPOINT and give owner/name", text);
  }
  return is_gguf_name(text) ? std::nullopt : parse_short_form(text);
}

bool is_commit(std::string_view revision) { return is_hash(revision, kSha1Digits); }

void require_relative_name(std::string_view name, std::string_view what) {
  bool valid = !name.empty() && !name.ends_with('/') && name.find('\0') == name.npos;
  for (std::string_view rest = name; valid && !rest.empty();) {
    const std::string_view part = take_until(rest, '/');
    valid = !part.empty() && part != "." && part != "..";
  }
  if (!valid) throw InputError("{} '{}' is not a plain relative name", what, printable(name));
}

}  // namespace hf2q::hub
