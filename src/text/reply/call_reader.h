// Turns the text of a reply's calls, in any syntax, into events with JSON arguments.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/reply/parser.h"
#include "text/reply/rules.h"

namespace hf2q {

// Reads the arguments of one call, starting just after its head. A reader always advances, and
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
  explicit CallReader(const ReplyRules& rules);

  void read(std::string_view text, std::vector<ReplyEvent>& events);

 private:
  bool begin_call(std::string_view& text, std::vector<ReplyEvent>& events);
  bool continue_call(std::string_view& text, std::vector<ReplyEvent>& events);

  const ReplyRules& rules_;
  // Of all the spellings of the syntax, how the text before a name ends, and how a head ends. These
  // have no white space, and match whatever of that a reply has.
  std::string name_cue_;
  std::optional<std::string> next_name_cue_;
  std::string head_end_;
  std::string name_ends_;
  bool may_begin_ = true;
  std::string unread_;
  std::unique_ptr<ArgumentReader> arguments_;  // null between calls
};

}  // namespace hf2q
