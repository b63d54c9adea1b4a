#include "text/jinja/print.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>

#include "base/utf8.h"

namespace hf2q::jinja {
namespace {

using Kind = Value::Kind;

std::string real_repr(double value) {
  std::string text = fmt::format("{}", value);
  if (text.find_first_of(".en") == std::string::npos) text += ".0";
  return text;
}

// Quotes `text`, with each character replaced by what `escape` gives for it, if anything.
template <typename Escape>
void append_quoted(Text& out, const Text& text, char quote, Escape escape) {
  out.append(std::string_view(&quote, 1));
  size_t copied = 0;
  for (size_t at = 0; at < text.size();) {
    const Utf8Char next = first_utf8_char(std::string_view(text.bytes()).substr(at));
    const std::string escaped = next.code == static_cast<char32_t>(quote) || next.code == '\\'
                                    ? std::string{'\\', text.bytes()[at]}
                                    : escape(static_cast<uint32_t>(next.code));
    if (!escaped.empty()) {
      out.append(text, copied, at);
      out.append(escaped, text.is_plain(at));
      copied = at + next.size;
    }
    at += next.size;
  }
  out.append(text, copied, text.size());
  out.append(std::string_view(&quote, 1));
}

std::string line_escape(uint32_t code) {
  return code == '\n' ? "\\n" : code == '\r' ? "\\r" : code == '\t' ? "\\t" : "";
}

std::string repr_escape(uint32_t code) {
  if (std::string escaped = line_escape(code); !escaped.empty()) return escaped;
  const utf8proc_category_t category = utf8proc_category(static_cast<int32_t>(code));
  if (code == ' ' || (category != UTF8PROC_CATEGORY_CN && category < UTF8PROC_CATEGORY_ZS)) {
    return "";
  }
  if (code <= 0xFF) return fmt::format("\\x{:02x}", code);
  return code <= 0xFFFF ? fmt::format("\\u{:04x}", code) : fmt::format("\\U{:08x}", code);
}

std::string json_escape(uint32_t code, bool ensure_ascii) {
  if (code >= ' ' && (code < 0x7F || !ensure_ascii)) return "";
  if (std::string escaped = line_escape(code); !escaped.empty()) return escaped;
  if (code == '\b') return "\\b";
  if (code == '\f') return "\\f";
  if (code <= 0xFFFF) return fmt::format("\\u{:04x}", code);
  code -= 0x10000;
  return fmt::format("\\u{:04x}\\u{:04x}", 0xD800 + (code >> 10), 0xDC00 + (code & 0x3FF));
}

void append_repr(Text& out, const Value& value) {
  std::string_view separator;
  switch (value.kind()) {
    case Kind::kUndefined: return out.append("Undefined");
    case Kind::kNone: return out.append("None");
    case Kind::kBoolean: return out.append(value.is_true() ? "True" : "False");
    case Kind::kInteger: return out.append(fmt::format("{}", value.as_integer()));
    case Kind::kReal: return out.append(real_repr(value.as_real()));
    case Kind::kText: {
      const std::string& bytes = value.as_bytes();
      const bool doubled = bytes.find('\'') != bytes.npos && bytes.find('"') == bytes.npos;
      return append_quoted(out, value.as_text(), doubled ? '"' : '\'', repr_escape);
    }
    case Kind::kList:
    case Kind::kTuple:
      out.append(value.is(Kind::kList) ? "[" : "(");
      for (const Value& item : value.as_list()) {
        out.append(std::exchange(separator, ", "));
        append_repr(out, item);
      }
      return out.append(value.is(Kind::kList) ? "]" : value.as_list().size() == 1 ? ",)" : ")");
    case Kind::kDict:
      out.append("{");
      for (const auto& [key, item] : value.as_dict().entries()) {
        out.append(std::exchange(separator, ", "));
        append_repr(out, key);
        out.append(": ");
        append_repr(out, item);
      }
      return out.append("}");
    default: value.reject("a value that can be printed");  // Python prints an address
  }
}

class JsonPrinter {
 public:
  JsonPrinter(Text& out, const JsonStyle& style) : out_(out), style_(style) {}

  void print(const Value& value) {
    switch (value.kind()) {
      case Kind::kNone: return out_.append("null");
      case Kind::kBoolean: return out_.append(value.is_true() ? "true" : "false");
      case Kind::kInteger: return append_repr(out_, value);
      case Kind::kReal: return print_real(value.as_real());
      case Kind::kText: return print_string(value.as_text());
      case Kind::kList:
      case Kind::kTuple:
        return print_each("[", value.as_list(), "]", [&](const Value& item) { print(item); });
      case Kind::kDict: return print_object(value.as_dict().entries());
      default: value.reject("a value that JSON can hold");
    }
  }

 private:
  void print_real(double value) {
    if (std::isfinite(value)) return out_.append(real_repr(value));
    out_.append(std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
  }

  void print_string(const Text& text) {
    append_quoted(out_, text, '"',
                  [&](uint32_t code) { return json_escape(code, style_.ensure_ascii); });
  }

  void print_object(std::vector<Dict::Entry> entries) {
    if (style_.sort_keys) {
      std::sort(entries.begin(), entries.end(), [](const Dict::Entry& a, const Dict::Entry& b) {
        return a.first.as_bytes() < b.first.as_bytes();
      });
    }
    print_each("{", entries, "}", [&](const Dict::Entry& entry) {
      print_string(entry.first.is(Kind::kText) ? entry.first.as_text() : to_json(entry.first));
      out_.append(style_.key_separator);
      print(entry.second);
    });
  }

  template <typename Items, typename Print>
  void print_each(std::string_view open, const Items& items, std::string_view close, Print each) {
    out_.append(open);
    ++depth_;
    std::string_view separator;
    for (const auto& item : items) {
      out_.append(std::exchange(separator, style_.item_separator));
      break_line();
      each(item);
    }
    --depth_;
    if (!items.empty()) break_line();
    out_.append(close);
  }

  void break_line() {
    if (!style_.indent) return;
    out_.append("\n");
    for (int level = 0; level < depth_; ++level) out_.append(*style_.indent);
  }

  Text& out_;
  const JsonStyle& style_;
  int depth_ = 0;
};

}  // namespace

void append_str(Text& out, const Value& value) {
  if (value.is(Kind::kText)) {
    out.append(value.as_text());
  } else if (value.is_defined()) {
    append_repr(out, value);
  }
}

Text to_str(const Value& value) {
  Text out;
  append_str(out, value);
  return out;
}

Text to_repr(const Value& value) {
  Text out;
  append_repr(out, value);
  return out;
}

Text to_json(const Value& value, const JsonStyle& style) {
  Text out;
  JsonPrinter(out, style).print(value);
  return out;
}

}  // namespace hf2q::jinja
