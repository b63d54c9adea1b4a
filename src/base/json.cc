#include "base/json.h"

#include <charconv>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/error.h"
#include "base/files.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "base/work_scope.h"

namespace hf2q {
namespace {

// Builds a document from parser events. The library's own builder has no depth limit, and searches
// an ordered object once per key, which is quadratic on a vocabulary.
class DocumentBuilder final : public nlohmann::json_sax<Json> {
 public:
  explicit DocumentBuilder(std::string_view what) : what_(what) {}

  Json take() { return std::move(document_); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(value); }
  bool number_unsigned(uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(true); }
  bool start_array(size_t /*size*/) override { return open(false); }

  bool key(std::string& name) override {
    Container& object = open_.back();
    const auto [entry, is_new] = object.index_of_key.try_emplace(name, object.keys.size());
    if (is_new) {
      object.keys.push_back(std::move(name));
      object.values.emplace_back();
    }
    object.current = entry->second;  // a repeated key keeps its place and takes the last value
    return true;
  }

  bool end_object() override {
    Container object = close();
    Json::object_t members;
    members.reserve(object.keys.size());
    for (size_t i = 0; i < object.keys.size(); ++i) {
      members.emplace_back(std::move(object.keys[i]), std::move(object.values[i]));
    }
    return add(std::move(members));
  }

  bool end_array() override { return add(close().values); }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find("] ") + 2);
    throw InputError("{} is not valid JSON: {}", what_,
                     reason.substr(0, reason.find("; last read")));
  }

 private:
  struct Container {
    bool is_object = false;
    Json::array_t values;
    std::vector<std::string> keys;
    std::unordered_map<std::string, size_t> index_of_key;
    size_t current = 0;
  };

  bool add(Json value) {
    poll_.tick();
    if (open_.empty()) {
      document_ = std::move(value);
    } else if (Container& parent = open_.back(); parent.is_object) {
      parent.values[parent.current] = std::move(value);
    } else {
      parent.values.push_back(std::move(value));
    }
    return true;
  }

  bool open(bool is_object) {
    if (open_.size() == kMaxJsonDepth) {
      throw InputError("{} is nested more than {} levels deep", what_, kMaxJsonDepth);
    }
    open_.push_back({.is_object = is_object});
    return true;
  }

  Container close() {
    Container container = std::move(open_.back());
    open_.pop_back();
    return container;
  }

  std::string_view what_;
  std::vector<Container> open_;
  Json document_;
  CancellationPoll poll_;
};

std::string without_python_constants(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  bool in_string = false;
  while (!text.empty()) {
    if (!in_string && consume_prefix(text, "NaN")) {
      out += "null";
    } else if (!in_string && consume_prefix(text, "Infinity")) {
      out += "1.7976931348623157e308";
    } else {
      const std::string_view piece = text.substr(0, in_string && text[0] == '\\' ? 2 : 1);
      if (piece == "\"") in_string = !in_string;
      out += piece;
      text.remove_prefix(piece.size());
    }
  }
  return out;
}

enum class Surrogate { kNone, kHigh, kLow };

constexpr std::string_view kReplacementEscape = "\\ufffd";

// Which half of a UTF-16 pair is escaped at the start of `text`.
Surrogate escaped_surrogate(std::string_view text) {
  if (text.size() < kReplacementEscape.size() || !text.starts_with("\\u")) return Surrogate::kNone;
  unsigned unit = 0;
  std::from_chars(&text[2], &text[2] + 4, unit, 16);
  if (unit < 0xD800 || unit > 0xDFFF) return Surrogate::kNone;
  return unit < 0xDC00 ? Surrogate::kHigh : Surrogate::kLow;
}

// JavaScript cuts a string between UTF-16 units, and other languages between bytes. Empty if `text`
// has no such half. A lone byte stays an error, since it may as well be Latin-1.
std::string without_half_characters(std::string_view text) {
  constexpr size_t kEscape = kReplacementEscape.size();
  std::string repaired;
  size_t copied = 0;
  for (size_t at = 0, size = 0; at < text.size(); at += size) {
    const std::string_view rest = text.substr(at);
    bool is_half = false;
    size = 1;
    if (rest[0] == '\\') {
      const Surrogate unit = escaped_surrogate(rest);
      const bool is_pair =
          unit == Surrogate::kHigh && escaped_surrogate(rest.substr(kEscape)) == Surrogate::kLow;
      is_half = unit != Surrogate::kNone && !is_pair;
      size = is_pair ? 2 * kEscape : is_half ? kEscape : 2;
    } else if ((rest[0] & 0x80) != 0) {
      const Utf8Char next = first_utf8_char(rest);
      size = next.size;
      is_half = next.kind == Utf8Char::Kind::kInvalid && size > 1;
    }
    if (!is_half) continue;
    repaired.append(text.substr(copied, at - copied)).append(kReplacementEscape);
    copied = at + size;
  }
  if (copied > 0) repaired += text.substr(copied);
  return repaired;
}

Json parse_as_it_is(std::string_view text, std::string_view what) {
  DocumentBuilder builder(what);
  Json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace

Json parse_json(std::string_view text, std::string_view what) {
  try {
    return parse_as_it_is(text, what);
  } catch (const InputError&) {
    const std::string repaired = without_half_characters(text);
    if (repaired.empty()) throw;
    return parse_as_it_is(repaired, what);
  }
}

JsonSize::JsonSize(std::string_view text) : bytes(text.size()) {
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') {
      ++i;
    } else if (c == '"') {
      in_string = !in_string;
    } else if (!in_string) {
      const bool opens = c == '[' || c == '{';
      values += opens || c == ',' ? 1 : 0;
      members_and_containers += opens || c == ':' ? 1 : 0;
    }
  }
}

uint64_t JsonSize::memory_bytes() const {
  return 2 * bytes + 96 * values + 192 * members_and_containers;
}

Json read_json_file(const std::filesystem::path& path) {
  return parse_json(without_python_constants(read_text_file(path)), path.string());
}

std::string dump_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_quote(std::string_view text) { return dump_json(Json(text)); }

}  // namespace hf2q
