#include "server/json/field.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/work_scope.h"
#include "server/http/error.h"

namespace hf2q::server {
namespace {

// A parsed value takes up to 30 times the bytes of its text.
constexpr size_t kMaxValues = 4'000'000;

void throw_bad_field(const std::string& path, std::string_view complaint, std::string code) {
  throw HttpError(400, fmt::format("{} {}", path, complaint), std::move(code), path);
}

}  // namespace

Field parse_object(std::string_view text, std::string_view what) {
  const JsonSize size(text);
  if (size.values > kMaxValues) {
    throw HttpError(400, fmt::format("{} holds more than {} JSON values", what, kMaxValues));
  }
  reserve_until_done(size.memory_bytes());
  Json root;
  try {
    root = parse_json(text, what);
  } catch (const InputError& error) {
    throw HttpError(400, error.what());
  }
  if (!root.is_object()) throw HttpError(400, fmt::format("{} must be a JSON object", what));
  return Field::of_request(std::move(root), throw_bad_field);
}

Field try_parse_object(std::string_view text) {
  try {
    return parse_object(text, "");
  } catch (const HttpError&) {
    return {};
  }
}

}  // namespace hf2q::server
