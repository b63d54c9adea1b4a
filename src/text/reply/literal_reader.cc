#include "text/reply/literal_reader.h"

#include "text/reply/call_reader.h"

namespace hf2q {

void LiteralReader::read(std::string_view text, std::string& json) {
  for (const char byte : text) read(byte, json);
}

void LiteralReader::read(char byte, std::string& json) {
  if (!in_string()) return read_outside_string(byte, json);
  if (byte == quote_ && !is_escaped_) {
    quote_ = 0;
    json += '"';
  } else if (quote_ == '"') {
    json += byte;
  } else {
    read_single_quoted(byte, json);
  }
  is_escaped_ = !is_escaped_ && byte == '\\';
}

void LiteralReader::read_outside_string(char byte, std::string& json) {
  if (byte == '{' || byte == '[') ++depth_;
  if (byte == '}' || byte == ']') --depth_;
  if (byte == '"' || byte == '\'') quote_ = byte;
  if (byte == 'N') rest_of_null_ = "null";
  if (byte < 'A' || byte > 'z') rest_of_null_ = {};
  if (rest_of_null_.empty()) {
    json += byte == '\'' ? '"' : byte == 'T' ? 't' : byte == 'F' ? 'f' : byte;
  } else {
    json += rest_of_null_.front();
    rest_of_null_.remove_prefix(1);
  }
}

// A backslash is held back until the next byte says what it means.
void LiteralReader::read_single_quoted(char byte, std::string& json) {
  if (is_escaped_) {
    json += byte == '\'' ? "'" : byte == 'x' ? "\\u00" : std::string{'\\', byte};
  } else if (byte == '"' || static_cast<unsigned char>(byte) < ' ') {
    json += json_escaped(std::string_view(&byte, 1));
  } else if (byte != '\\') {
    json += byte;
  }
}

}  // namespace hf2q
