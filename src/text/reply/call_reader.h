// Turns the text of a reply's calls, in any syntax, into events with JSON arguments.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "text/reply/parser.h"
#include "text/reply/rules.h"

namespace hf2q {

// Reads the arguments of one call, starting just after its name. A reader always advances, and
// never makes up what a cut reply lacks.
class ArgumentReader {
 public:
  virtual ~ArgumentReader() = default;

  // Takes what it can off the front of `text` and appends to `json`. True once the object is whole.
  virtual bool read(std::string_view& text, std::string& json) = 0;
};

std::unique_ptr<ArgumentReader> make_gemma_reader();

// `tool` is null if the model named one that was not declared.
std::unique_ptr<ArgumentReader> make_tagged_reader(const ReplyRules& rules, const Tool* tool);

// `text` as the inside of a JSON string.
std::string json_escaped(std::string_view text);

bool is_json(std::string_view text);

class CallReader {
 public:
  explicit CallReader(const ReplyRules& rules) : rules_(rules) {}

  void read(std::string_view text, std::vector<ReplyEvent>& events);

 private:
  bool begin_call(std::string_view& text, std::vector<ReplyEvent>& events);
  bool continue_call(std::string_view& text, std::vector<ReplyEvent>& events);

  const ReplyRules& rules_;
  std::string unread_;
  std::unique_ptr<ArgumentReader> arguments_;  // null between calls
};

}  // namespace hf2q
