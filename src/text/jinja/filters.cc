// Filters of single values. Those that walk a sequence are in sequence_filters.cc.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.h"
#include "text/jinja/builtins.h"
#include "text/jinja/operators.h"
#include "text/jinja/print.h"

namespace hf2q::jinja {
namespace {

using Kind = Value::Kind;

Value call_method(std::string_view name, Text text, Budget& budget) {
  Call call{budget, std::move(text)};
  return (*find_string_method(name))(call);
}

Value fall_back(Call& call) {
  const auto [fallback, if_false] = call.take("default_value", "boolean");
  if (if_false.is_true() ? call.subject.is_true() : call.subject.is_defined()) return call.subject;
  return fallback.is_defined() ? fallback : Text();
}

Value stringify(Call& call) { return to_str(call.subject); }

Value count(Call& call) { return Value::integer(length(call.subject)); }

// A width is a string, or a number of spaces.
Text indentation(const Value& width, Budget& budget) {
  if (width.is(Kind::kText)) return width.as_text();
  return arithmetic("*", Value::markup(" "), width, budget).as_text();
}

Value tojson(Call& call) {
  const auto [ensure_ascii, indent, separators, sort_keys] =
      call.take("ensure_ascii", "indent", "separators", "sort_keys");
  JsonStyle style{.ensure_ascii = ensure_ascii.is_true(), .sort_keys = sort_keys.is_true()};
  if (indent.is_given()) {
    style.indent = indentation(indent, call.budget).bytes();
    style.item_separator = ',';
  }
  if (separators.is_given()) {
    if (separators.as_list().size() != 2) separators.reject("two separators");
    style.item_separator = separators.as_list()[0].as_bytes();
    style.key_separator = separators.as_list()[1].as_bytes();
  }
  return to_json(call.subject, style);
}

Value indent(Call& call) {
  const auto [width, first, blank] = call.take("width", "first", "blank");
  const Text margin = indentation(width.is_given() ? width : Value::integer(4), call.budget);
  Text text = call.subject.as_text();
  text.append("\n");
  const Value lines = call_method("splitlines", std::move(text), call.budget);
  Text out;
  for (const Value& line : lines.as_list()) {
    const bool is_first = &line == lines.as_list().data();
    if (!is_first) out.append("\n");
    if (is_first ? first.is_true() : line.is_true() || blank.is_true()) out.append(margin);
    out.append(line.as_text());
  }
  return out;
}

// Unlike the method, the filter starts a word only after white space, a dash or a bracket.
Value title(Call& call) {
  const Text text = to_str(call.subject);
  Text out;
  for (size_t begin = 0; begin < text.size();) {
    const size_t last = text.bytes().find_first_of("-({[< \t\n\r\v\f", begin);
    const size_t end = last == std::string::npos ? text.size() : last + 1;
    out.append(call_method("capitalize", text.slice(begin, end), call.budget).as_text());
    begin = end;
  }
  return out;
}

Value escape(Call& call) {
  constexpr std::string_view kSpecial = "&<>'\"";
  constexpr std::string_view kEntities[] = {"&amp;", "&lt;", "&gt;", "&#39;", "&#34;"};
  const Text text = to_str(call.subject);
  Text out;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view byte = std::string_view(text.bytes()).substr(at, 1);
    const size_t special = kSpecial.find(byte);
    out.append(special == kSpecial.npos ? byte : kEntities[special], text.is_plain(at));
  }
  return out;
}

std::optional<double> read_number(const Value& value) {
  if (!value.is_defined()) value.reject("a number");
  if (value.is_number()) return value.as_real();
  if (!value.is(Kind::kText)) return std::nullopt;
  const std::string& text = value.as_bytes();
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const size_t used = end - text.c_str();
  if (used == 0 || used + trailing_space(text) != text.size()) return std::nullopt;
  return number;
}

Value to_integer(Call& call) {
  const auto [fallback] = call.take("default");
  if (call.subject.is_whole()) return Value::integer(call.subject.as_integer());
  const std::optional<double> number = read_number(call.subject);
  if (number && std::abs(*number) < 0x1p96) return Value::integer(static_cast<Integer>(*number));
  return fallback.is_defined() ? fallback : Value::integer(0);
}

Value to_real(Call& call) {
  const auto [fallback] = call.take("default");
  if (const std::optional<double> number = read_number(call.subject)) return Value::real(*number);
  return fallback.is_defined() ? fallback : Value::real(0);
}

Value absolute(Call& call) {
  const Value sign = Value::integer(call.subject.as_real() < 0 ? -1 : 1);
  return arithmetic("*", call.subject, sign, call.budget);
}

Value round(Call& call) {
  const auto [precision] = call.take("precision");
  const Integer digits = precision.is_given() ? precision.as_integer() : 0;
  if (digits < 0 || digits > 100) precision.reject("a precision from 0 to 100");
  if (call.subject.is_whole()) return call.subject;
  const std::string text = fmt::format("{:.{}f}", call.subject.as_real(), static_cast<int>(digits));
  return Value::real(std::strtod(text.c_str(), nullptr));
}

Value format(Call& call) {
  return percent_format(to_str(call.subject), std::exchange(call.positional, {}));
}

constexpr Builtin kFilters[] = {
    {"default", fall_back}, {"d", fall_back},   {"string", stringify}, {"safe", stringify},
    {"length", count},      {"count", count},   {"tojson", tojson},    {"indent", indent},
    {"title", title},       {"escape", escape}, {"e", escape},         {"int", to_integer},
    {"float", to_real},     {"abs", absolute},  {"round", round},      {"format", format},
};

// Filters that are a string method, applied to the value as a string.
const Builtin* find_method_filter(std::string_view name) {
  if (name == "trim") return find_string_method("strip");
  const bool same = name == "upper" || name == "lower" || name == "capitalize" || name == "replace";
  return same ? find_string_method(name) : nullptr;
}

}  // namespace

Value apply_filter(std::string_view name, Call& call) {
  if (const Builtin* filter = find_builtin(kFilters, name)) return (*filter)(call);
  if (const Builtin* filter = find_sequence_filter(name)) return (*filter)(call);
  const Builtin* method = find_method_filter(name);
  if (!method) throw InputError("there is no filter named '{}'", name);
  if (!call.subject.is(Kind::kText)) call.subject = to_str(call.subject);
  return (*method)(call);
}

}  // namespace hf2q::jinja
