// Builds a grammar from parts. Every grammar is over valid UTF-8 and marker tokens. A grammar that
// is malformed or too large is an InputError. Building reserves its memory in the thread's
// WorkScope, and stops when that does.
//
//   GrammarBuilder b;
//   Rule call = b.sequence({b.markup(tokenizer, "<tool_call>\n"), schema_rule(b, schema)});
//   GrammarMatcher matcher(index, b.finish(b.repeat(call, 1, kUnbounded)));
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/token.h"
#include "base/work_scope.h"
#include "text/grammar/char_set.h"
#include "text/grammar/grammar.h"

namespace hf2q {

class Tokenizer;

// The bytes that stand for a marker token inside a grammar. They are not UTF-8, so no text has
// them.
std::string marker_bytes(Token token);

// How characters are written: as themselves, in any way that a JSON string has for them, or as
// Python writes them between single quotes.
enum class Encoding { kUtf8, kJson, kPython };

class GrammarBuilder {
 public:
  GrammarBuilder();

  // Exactly this text, in any tokens but control tokens.
  Rule literal(std::string_view text);

  // One of these texts.
  Rule any_of(std::vector<std::string_view> texts, Encoding encoding = Encoding::kUtf8);

  // One character of the set.
  Rule character(const CharSet& set, Encoding encoding = Encoding::kUtf8);

  Rule any_text(Encoding encoding = Encoding::kUtf8);

  // Whole matches of a regular expression.
  Rule regex(std::string_view pattern);

  // One marker token.
  Rule marker(Token token);

  // A literal in which each marker of the vocabulary stands for its token.
  Rule markup(const Tokenizer& tokenizer, std::string_view text);

  Rule sequence(const std::vector<Rule>& parts);
  Rule choice(const std::vector<Rule>& options);
  Rule optional(Rule rule) { return repeat(rule, 0, 1); }

  // Repetitions are counted, so large bounds cost nothing. `maximum` may be kUnbounded.
  Rule repeat(Rule rule, uint32_t minimum, uint32_t maximum);

  // Recursion: declare a rule, use it, and define it before `finish`. The name is for errors. A
  // rule may not begin with itself.
  Rule declare(std::string name);
  void define(Rule declared, Rule body);

  // The rest take only rules that use no declared rule.

  Rule intersect(Rule first, Rule second);
  Rule subtract(Rule rule, Rule unwanted);

  // The texts of `content` that do not contain `text`.
  Rule without(Rule content, std::string_view text);

  bool matches(Rule rule, std::string_view text);

  // An InputError if nothing matches the first root.
  Grammar finish(const std::vector<Rule>& roots);
  Grammar finish(Rule root) { return finish(std::vector<Rule>{root}); }

  RulePool& pool() { return pool_; }

 private:
  Rule character(char32_t code, Encoding encoding);

  MemoryReservation reservation_;
  size_t reserved_bytes_ = 0;
  RulePool pool_;
  std::map<std::pair<Encoding, std::vector<CharSet::Range>>, Rule> rule_of_characters_;
};

}  // namespace hf2q
