#include "cli/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/json.h"
#include "base/strings.h"

namespace hf2q {
namespace {

std::string label(const std::string& key) { return replace_all(key, "_", " "); }

// Each line starts with a line break and `indent`, and all columns but the last are padded.
std::string align(const std::vector<std::vector<std::string>>& lines, std::string_view indent) {
  std::vector<size_t> widths;
  for (const auto& cells : lines) {
    widths.resize(cells.size());
    for (size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
  }
  std::string text;
  for (const auto& cells : lines) {
    text += fmt::format("\n{}", indent);
    for (size_t i = 0; i + 1 < cells.size(); ++i) {
      text += fmt::format("{:{}}  ", cells[i], widths[i]);
    }
    text += cells.back();
  }
  return text;
}

}  // namespace

void Report::text(std::string_view key, std::string_view value) {
  fields_.push_back({std::string(key), json_quote(value), printable(value)});
}

void Report::flag(std::string_view key, bool value) {
  fields_.push_back({std::string(key), value ? "true" : "false", value ? "yes" : "no"});
}

void Report::count(std::string_view key, int64_t value) {
  fields_.push_back({std::string(key), std::to_string(value), std::to_string(value)});
}

void Report::number(std::string_view key, double value, int decimals) {
  fields_.push_back({std::string(key), std::isfinite(value) ? fmt::format("{}", value) : "null",
                     fmt::format("{:.{}f}", value, decimals)});
}

void Report::bytes(std::string_view key, uint64_t value) {
  fields_.push_back({std::string(key), std::to_string(value), format_bytes(value)});
}

void Report::rows(std::string_view key, const std::vector<Report>& rows) {
  fields_.emplace_back(table(rows, "    ")).key = key;
}

Report::Field Report::table(const std::vector<Report>& rows, std::string_view indent) {
  std::vector<std::string> objects;
  std::vector<std::vector<std::string>> lines(rows.empty() ? 0 : 1);
  for (const Report& row : rows) {
    objects.push_back(row.json());
    lines.emplace_back();
    for (const Field& field : row.fields_) {
      if (lines.size() == 2) lines.front().push_back(label(field.key));
      lines.back().push_back(field.shown);
    }
  }
  return {.json = "[" + join(objects, ",") + "]", .shown = align(lines, indent)};
}

std::string Report::json() const {
  std::vector<std::string> members;
  for (const Field& field : fields_) members.push_back(json_quote(field.key) + ":" + field.json);
  return "{" + join(members, ",") + "}";
}

void Report::print(bool as_json) const {
  std::vector<std::vector<std::string>> lines;
  for (const Field& field : fields_) lines.push_back({label(field.key), field.shown});
  std::puts((as_json ? json() : align(lines, "").substr(1)).c_str());
  std::fflush(stdout);
}

void Report::print_rows(const std::vector<Report>& rows, bool as_json) {
  const Field field = table(rows, "");
  if (as_json || !rows.empty()) std::puts((as_json ? field.json : field.shown.substr(1)).c_str());
  std::fflush(stdout);
}

}  // namespace hf2q
