#include "server/protocols/attachments.h"

#include <algorithm>

#include "base/base64.h"
#include "base/error.h"
#include "base/utf8.h"
#include "server/image_sources.h"
#include "server/json/text.h"

namespace hf2q::server {
namespace {

// A string that runs longer than this without a space is encoded data.
constexpr size_t kMaxWordBytes = 1024;

bool is_text_file(std::string_view bytes) {
  return !bytes.starts_with("%PDF") && bytes.find('\0') == bytes.npos &&
         valid_utf8_prefix(bytes) == bytes.size();
}

bool is_opaque(std::string_view key) {
  return key.starts_with("encrypted_") || key == "signature" || key == "cache_control" ||
         key == "id";
}

JsonText readable(const Field& field) {
  if (field.is_array()) {
    JsonText items = json_array();
    for (const Field& item : field.items()) items.push(readable(item));
    return items;
  }
  if (field.is_object()) {
    JsonText members = json_object();
    for (const auto& [key, member] : field.members()) {
      if (member && !is_opaque(key)) members.set(key, readable(member));
    }
    return members;
  }
  const std::string json = field.json_or("null");
  const bool is_encoded =
      json.size() > kMaxWordBytes && json.find(' ') == json.npos && json.find("\\n") == json.npos &&
      std::all_of(json.begin(), json.end(), [](char c) { return (c & 0x80) == 0; });
  return is_encoded ? JsonText("(encoded data)") : JsonText::verbatim(json);
}

}  // namespace

std::optional<std::string> attached_text(const Field& file) {
  if (file["type"].text_or("") == "text") return file["data"].text();
  const std::string encoded = file["file_data"].text_or(file["data"].text_or(""));
  try {
    std::string bytes = is_data_uri(encoded) ? read_data_uri(encoded) : decode_base64(encoded);
    if (!bytes.empty() && is_text_file(bytes)) return bytes;
  } catch (const InputError&) {
    // What does not decode is unreadable too.
  }
  return std::nullopt;
}

std::string describe_item(const Field& item) {
  return fmt::format("[{}: {}]", item["type"].text_or("item_reference"), readable(item).str());
}

}  // namespace hf2q::server
