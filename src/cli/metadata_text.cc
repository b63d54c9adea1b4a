#include "cli/metadata_text.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "cli/command.h"
#include "formats/gguf_format.h"

namespace hf2q {
namespace {

// In ValueType's order, but for the number that means "array".
const std::vector<std::string> kTypeNames = {"u8",  "i8",   "u16",    "i16", "u32", "i32",
                                             "f32", "bool", "string", "u64", "i64", "f64"};

std::string type_name(const MetadataEntry& entry) {
  const auto number = static_cast<uint32_t>(entry.type);
  return kTypeNames[number > gguf::kArrayType ? number - 1 : number] + (entry.is_array ? "[]" : "");
}

// With a key and a type, and no value yet.
MetadataEntry entry_named(std::string_view name, const Metadata& metadata) {
  if (const MetadataEntry* old = metadata.find(name)) return {old->key, old->type, old->is_array};
  const size_t colon = name.rfind(':');
  if (colon == name.npos) {
    std::vector<std::string> keys;
    for (const MetadataEntry& entry : metadata.entries()) keys.push_back(entry.key);
    throw UsageError(
        "the file has no key {0}, and a new one needs a type, as in {0}:string=VALUE{1}", name,
        did_you_mean(name, keys));
  }
  std::string_view type = name.substr(colon + 1);
  const bool is_array = type.ends_with("[]");
  if (is_array) type.remove_suffix(2);
  const auto place =
      static_cast<uint32_t>(choice_of("a key's TYPE", std::string(type), kTypeNames));
  return {std::string(name.substr(0, colon)),
          static_cast<ValueType>(place < gguf::kArrayType ? place : place + 1), is_array};
}

bool holds_integer(const MetadataEntry& entry, const Json& value) {
  if (!value.is_number_integer()) return false;
  const bool is_signed = type_name(entry).starts_with('i');
  const uint64_t maximum = UINT64_MAX >> (64 - 8 * gguf::value_size(entry.type) + is_signed);
  if (value.is_number_unsigned()) return value.get<uint64_t>() <= maximum;
  return is_signed && value.get<int64_t>() >= -static_cast<int64_t>(maximum) - 1;
}

// False if the entry's type cannot hold it.
bool append(MetadataEntry& entry, const Json& value) {
  if (entry.type == ValueType::kString) {
    if (!value.is_string()) return false;
    entry.strings.push_back(value.get<std::string>());
  } else if (entry.type == ValueType::kBool) {
    if (!value.is_boolean()) return false;
    entry.integers.push_back(value.get<bool>());
  } else if (entry.type == ValueType::kF64) {
    if (!value.is_number()) return false;
    entry.reals.push_back(value.get<double>());
  } else if (entry.type == ValueType::kF32) {
    if (!value.is_number() || std::abs(value.get<double>()) > std::numeric_limits<float>::max())
      return false;
    entry.reals.push_back(value.get<float>());
  } else {
    if (!holds_integer(entry, value)) return false;
    entry.integers.push_back(value.get<int64_t>());
  }
  return true;
}

bool fill(MetadataEntry& entry, std::string_view text) {
  if (entry.type == ValueType::kString && !entry.is_array) return append(entry, text);
  Json value;
  try {
    value = parse_json(text, "the value");
  } catch (const InputError&) {
    return false;
  }
  if (!entry.is_array) return append(entry, value);
  return value.is_array() && std::all_of(value.begin(), value.end(),
                                         [&](const Json& one) { return append(entry, one); });
}

}  // namespace

MetadataEntry parse_assignment(std::string_view text, const Metadata& metadata) {
  const size_t equals = text.find('=');
  if (equals == text.npos || equals == 0 || text.starts_with(':') ||
      valid_utf8_prefix(text) < text.size()) {
    throw UsageError("--set takes KEY=VALUE or KEY:TYPE=VALUE in UTF-8, not \"{}\"", text);
  }
  MetadataEntry entry = entry_named(text.substr(0, equals), metadata);
  if (!fill(entry, text.substr(equals + 1))) {
    throw UsageError("{} is of type {}, which cannot hold \"{}\"", entry.key, type_name(entry),
                     text.substr(equals + 1));
  }
  return entry;
}

std::string describe_entry(const MetadataEntry& entry) {
  constexpr size_t kLongest = 60;
  std::vector<std::string> values;
  for (const int64_t value : entry.integers) {
    values.push_back(entry.type == ValueType::kBool  ? fmt::format("{}", value != 0)
                     : entry.type == ValueType::kU64 ? std::to_string(static_cast<uint64_t>(value))
                                                     : std::to_string(value));
  }
  for (const double value : entry.reals) values.push_back(fmt::format("{:.7g}", value));
  for (const std::string& value : entry.strings) values.push_back(json_quote(value));
  std::string text = join(values, ", ");
  if (text.size() > kLongest) {
    size_t end = kLongest;
    while ((text[end] & 0xC0) == 0x80) --end;  // to the start of a character
    text = text.substr(0, end) + "...";
  }
  return fmt::format("{} {}", type_name(entry), text);
}

}  // namespace hf2q
