// How the replies to one request are limited and read. Made by ChatFormat, which must outlive it
// and all that it makes. Cheap to copy. Each reply needs a constraint and a parser of its own.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "text/reply/parser.h"
#include "text/token_constraint.h"

namespace hf2q {

struct ReplyRules;

class ReplyFormat {
 public:
  ReplyFormat() = default;
  explicit ReplyFormat(std::shared_ptr<const ReplyRules> rules) : rules_(std::move(rules)) {}

  // Null if the reply is free.
  std::shared_ptr<TokenConstraint> make_constraint() const;

  std::unique_ptr<ReplyParser> make_parser(std::vector<std::string> stop_strings = {}) const;

  // The places in tools' schemas that are not enforced, such as `add#/properties/x/contains`. Each
  // is percent-encoded: visible ASCII, with no comma.
  const std::vector<std::string>& relaxed() const;

  // The most that the grammar has held so far, for all the replies together. Any thread may call.
  size_t memory_bytes() const;

  // Nobody wants the replies any more: their masks throw, those under way too. Any thread may call.
  void cancel() const;

 private:
  std::shared_ptr<const ReplyRules> rules_;
};

}  // namespace hf2q
