// Turns a value into JSON as its bytes arrive. JSON stays as it is, and Python's `True`, `False`,
// `None` and single-quoted strings are rewritten.
#pragma once

#include <string>
#include <string_view>

namespace hf2q {

class LiteralReader {
 public:
  void read(char byte, std::string& json);
  void read(std::string_view text, std::string& json);

  bool in_string() const { return quote_ != 0; }
  int depth() const { return depth_; }  // of brackets

 private:
  void read_outside_string(char byte, std::string& json);
  void read_single_quoted(char byte, std::string& json);

  char quote_ = 0;  // of the string that is open
  bool is_escaped_ = false;
  std::string_view rest_of_null_;  // to write in place of the rest of `None`
  int depth_ = 0;
};

}  // namespace hf2q
