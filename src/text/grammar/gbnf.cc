// llama.cpp's notation for grammars. A rule runs on until the next `name ::=`.
#include "text/grammar/gbnf.h"

#include "base/error.h"
#include "base/utf8.h"
#include "text/grammar/scanner.h"

namespace hf2q {
namespace {

constexpr std::string_view kNameCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

void skip_blanks(Scanner& scanner) {
  for (scanner.take_while(" \t\r\n"); scanner.next_is("#"); scanner.take_while(" \t\r\n")) {
    while (!scanner.at_end() && !scanner.next_is("\n") && !scanner.next_is("\r")) scanner.take();
  }
}

class GbnfParser {
 public:
  GbnfParser(GrammarBuilder& builder, std::string_view source)
      : builder_(builder), scanner_(source, "the grammar") {}

  Rule parse() {
    scanner_.take_if("\uFEFF");
    skip_blanks(scanner_);
    while (!scanner_.at_end()) definition();
    for (const auto& [name, named] : rules_) {
      if (!named.is_defined) named.first_use.fail(fmt::format("there is no rule {}", name));
    }
    const auto root = rules_.find("root");
    if (root == rules_.end()) throw InputError("the grammar has no rule named root");
    return root->second.rule;
  }

 private:
  struct NamedRule {
    Rule rule;
    Scanner first_use;
    bool is_defined = false;
  };

  NamedRule& take_name() {
    const Scanner before = scanner_;
    const std::string_view name = scanner_.take_while(kNameCharacters);
    if (name.empty()) scanner_.fail("expected a rule's name, a string, a class or a bracket");
    if (const auto found = rules_.find(name); found != rules_.end()) return found->second;
    const NamedRule named = {builder_.declare(std::string(name)), before};
    return rules_.emplace(name, named).first->second;
  }

  bool next_is_definition() const {
    Scanner ahead = scanner_;
    ahead.take_while(kNameCharacters);
    skip_blanks(ahead);
    return ahead.next_is("::=");
  }

  void definition() {
    NamedRule& named = take_name();
    if (named.is_defined) scanner_.fail("this rule is defined twice");
    named.is_defined = true;
    skip_blanks(scanner_);
    scanner_.expect("::=");
    builder_.define(named.rule, alternatives());
  }

  Rule alternatives() {
    std::vector<Rule> options;
    do {
      std::vector<Rule> parts;
      skip_blanks(scanner_);
      while (!scanner_.at_end() && !scanner_.next_is("|") && !scanner_.next_is(")") &&
             !next_is_definition()) {
        parts.push_back(repetition());
      }
      options.push_back(builder_.sequence(parts));
    } while (scanner_.take_if("|"));
    return builder_.choice(options);
  }

  Rule repetition() {
    Rule rule = atom();
    while (true) {
      skip_blanks(scanner_);
      const std::optional<Scanner::Count> count = scanner_.take_count(" \t");
      if (!count) return rule;
      rule = builder_.repeat(rule, count->minimum, count->maximum);
    }
  }

  Rule atom() {
    if (scanner_.take_if("\"")) return string();
    if (scanner_.take_if("[")) return character_class();
    if (scanner_.take_if(".")) return builder_.character(CharSet::all());
    if (scanner_.next_is("<") || scanner_.next_is("!<")) {
      scanner_.fail("naming a token is not supported");
    }
    if (!scanner_.take_if("(")) return take_name().rule;
    const Scanner::Nesting nesting(scanner_);
    const Rule inner = alternatives();
    scanner_.expect(")");
    return inner;
  }

  Rule string() {
    std::string text;
    while (!scanner_.take_if("\"")) append_utf8(text, character());
    return builder_.literal(text);
  }

  Rule character_class() {
    const bool is_complement = scanner_.take_if("^");
    std::vector<CharSet::Range> ranges;
    while (!scanner_.take_if("]")) {
      const char32_t first = character();
      const char32_t last = !scanner_.next_is("-]") && scanner_.take_if("-") ? character() : first;
      if (last < first) scanner_.fail("this range runs backwards");
      ranges.push_back({first, last});
    }
    const CharSet members(std::move(ranges));
    return builder_.character(is_complement ? ~members : members);
  }

  char32_t character() {
    if (!scanner_.take_if("\\")) return scanner_.take();
    if (scanner_.take_if("x")) return scanner_.take_code(2);
    if (scanner_.take_if("u")) return scanner_.take_code(4);
    if (scanner_.take_if("U")) return scanner_.take_code(8);
    const size_t at = std::u32string_view(U"nrt\\\"[]-").find(scanner_.take());
    if (at == std::u32string_view::npos) scanner_.fail("this escape is not known");
    return U"\n\r\t\\\"[]-"[at];
  }

  GrammarBuilder& builder_;
  Scanner scanner_;
  std::map<std::string_view, NamedRule> rules_;
};

}  // namespace

Rule gbnf_rule(GrammarBuilder& builder, std::string_view source) {
  return GbnfParser(builder, source).parse();
}

}  // namespace hf2q
