#include "server/protocols/fields.h"

#include <cstring>

#include "base/log.h"
#include "base/spelling.h"
#include "server/protocols/foreign_fields.h"

namespace hf2q::server {
namespace {

constexpr size_t kMaxListBytes = 512;  // proxies take 4 kB for all of a reply's headers
constexpr size_t kMaxItemBytes = 200;
constexpr size_t kMaxUnknownFields = 1000;

// Objects that group settings, and whose members are checked as the body's own are.
constexpr std::string_view kGroups[] = {"options",   "stream_options", "structured_outputs", "text",
                                        "reasoning", "thinking",       "output_config"};

void check_members(const Field& object, FieldTable table, std::vector<std::string>& unknown) {
  const auto known = object.keys_looked_up();
  for (const auto& [name, field] : object.members()) {
    if (!field || known.contains(name) || is_advisory(name)) continue;
    if (const auto neutral = neutral_values(name, table)) {
      if (field.is_among(*neutral)) continue;
      field.fail(*neutral == "[]" ? "is not supported here"
                                  : fmt::format("is supported here only as one of {}", *neutral),
                 "unsupported_parameter");
    }
    for (const std::string& meant : known) {
      if (is_foreign(name) || !is_near_miss(name, meant)) continue;
      field.fail(fmt::format("is not a known field; did you mean {}?", meant),
                 "unsupported_parameter");
    }
    if (unknown.size() == kMaxUnknownFields) {
      field.fail(
          fmt::format("is past the {} unknown fields that a request may hold", kMaxUnknownFields));
    }
    unknown.push_back(field.path().substr(0, kMaxItemBytes));
  }
}

// Only visible ASCII is safe in a header, and a comma would split the item.
std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char byte : text) {
    const bool is_plain = byte > ' ' && byte < 0x7F && byte != ',';
    encoded += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace

std::vector<Field> spellings(const Field& body, Field::Words names) {
  std::vector<Field> found;
  for (const Field& object : {body, body["options"]}) {
    for (const std::string_view name : names) {
      if (Field field = object[name]) found.push_back(std::move(field));
    }
  }
  return found;
}

Field first_given(std::initializer_list<Field> fields) {
  for (const Field& field : fields) {
    if (field) return field;
  }
  return *fields.begin();
}

std::string id_in_path(const ServerCall& call, std::string_view prefix) {
  const std::string& path = call.http.head().path;
  return path.substr(prefix.size() - (path.starts_with(prefix) ? 0 : std::strlen("/v1")));
}

Field agreed(const std::vector<Field>& fields) {
  for (const Field& other : fields) {
    if (other != fields.front()) fields.front().fail("differs from " + other.path());
  }
  return fields.front();
}

Field spelt(const Field& body, Field::Words names) {
  const std::vector<Field> found = spellings(body, names);
  return found.empty() ? body[*names.begin()] : agreed(found);
}

void check_other_fields(const ServerCall& call, const Field& body, FieldTable table) {
  std::vector<std::string> unknown;
  check_members(body, table, unknown);
  const auto known = body.keys_looked_up();
  for (const std::string_view group : kGroups) {
    if (known.contains(group) && body[group].is_object())
      check_members(body[group], table, unknown);
  }
  report_in_header(call, kIgnoredFieldsHeader, unknown);
  for (const std::string& path : unknown) {
    if (call.logged_names.add(path))
      log::warning("ignoring the unknown field {}", json_quote(path));
  }
}

void report_in_header(const ServerCall& call, std::string_view header,
                      const std::vector<std::string>& items) {
  std::string list;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) list += ", ";
    if (list.size() > kMaxListBytes) {
      list += fmt::format("and {} more", items.size() - i);
      break;
    }
    list += percent_encoded(std::string_view(items[i]).substr(0, kMaxItemBytes));
  }
  if (!list.empty()) call.http.add_header(header, list);
}

void report_changes(const ServerCall& call, const InputChanges& changes) {
  const auto report_count = [&](std::string_view header, size_t count) {
    if (count > 0) call.http.add_header(header, std::to_string(count));
  };
  report_count("x-hf2q-truncated-tokens", changes.truncated_tokens);
  report_count("x-hf2q-summarized-tokens", changes.summarized_tokens);
  report_in_header(call, "x-hf2q-unread-content", changes.unread);
  report_in_header(call, "x-hf2q-relaxed-schemas", changes.relaxed_schemas);
  report_in_header(call, "x-hf2q-windowed-inputs", changes.windowed);
}

}  // namespace hf2q::server
