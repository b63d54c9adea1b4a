#include "text/grammar/builder.h"

#include <algorithm>

#include "base/error.h"
#include "base/utf8.h"
#include "text/grammar/encodings.h"
#include "text/grammar/regex.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {
namespace {

// `finish` copies the rules, so they count twice.
constexpr size_t kCopies = 2;
constexpr size_t kReservationStep = size_t{1} << 20;

void require_utf8(std::string_view text) {
  if (valid_utf8_prefix(text) < text.size()) {
    throw InputError("the grammar has a literal that is not valid UTF-8");
  }
}

}  // namespace

std::string marker_bytes(Token token) {
  std::string bytes = "\xFF";
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(token >> shift);
  return bytes;
}

GrammarBuilder::GrammarBuilder() {
  pool_.watch([this](size_t bytes) {
    throw_if_cancelled();
    if (kCopies * bytes <= reserved_bytes_) return;
    const size_t more = kCopies * bytes - reserved_bytes_ + kReservationStep;
    reservation_.grow(more);
    reserved_bytes_ += more;
  });
}

Rule GrammarBuilder::literal(std::string_view text) {
  require_utf8(text);
  return byte_string(pool_, text);
}

// A trie, so that a state is a rule that exists already, however many texts share their start.
Rule GrammarBuilder::any_of(std::vector<std::string_view> texts, Encoding encoding) {
  std::sort(texts.begin(), texts.end());
  std::u32string path;
  std::vector<std::vector<Rule>> options(1);  // for each length of `path`
  const auto close_down_to = [&](size_t length) {
    for (; path.size() > length; path.pop_back()) {
      const Rule rest = choice(options.back());
      options.pop_back();
      options.back().push_back(pool_.sequence(character(path.back(), encoding), rest));
    }
  };
  for (std::string_view text : texts) {
    require_utf8(text);
    size_t length = 0;
    for (; !text.empty(); ++length) {
      pool_.spend(1);
      const Utf8Char next = first_utf8_char(text);
      text.remove_prefix(next.size);
      if (length < path.size() && path[length] == next.code) continue;
      close_down_to(length);
      path += next.code;
      options.emplace_back();
    }
    options[length].push_back(Rule::kEmpty);
  }
  close_down_to(0);
  return choice(options.front());
}

Rule GrammarBuilder::character(char32_t code, Encoding encoding) {
  if (encoding == Encoding::kJson) return pool_.json_character(code);
  if (encoding == Encoding::kPython) return character(CharSet::between(code, code), encoding);
  std::string bytes;
  append_utf8(bytes, code);
  return byte_string(pool_, bytes);
}

Rule GrammarBuilder::character(const CharSet& set, Encoding encoding) {
  pool_.spend(set.ranges().size());
  const auto [entry, is_new] = rule_of_characters_.try_emplace({encoding, set.ranges()});
  if (is_new) {
    entry->second = encoding == Encoding::kJson     ? json_character_rule(pool_, set)
                    : encoding == Encoding::kPython ? python_character_rule(pool_, set)
                                                    : utf8_character_rule(pool_, set);
  }
  return entry->second;
}

Rule GrammarBuilder::any_text(Encoding encoding) {
  return repeat(character(CharSet::all(), encoding), 0, kUnbounded);
}

Rule GrammarBuilder::regex(std::string_view pattern) {
  return regex_rule(*this, pattern, RegexMatch::kWhole, Encoding::kUtf8);
}

Rule GrammarBuilder::marker(Token token) { return byte_string(pool_, marker_bytes(token)); }

Rule GrammarBuilder::markup(const Tokenizer& tokenizer, std::string_view text) {
  // The tokens say which markers there are. The text between is taken as it is written, since
  // encoding may have changed its spaces.
  std::vector<Rule> parts;
  for (const Token token : tokenizer.encode(text)) {
    if (!tokenizer.is_marker(token)) continue;
    const size_t at = text.find(tokenizer.piece(token));
    if (at == std::string_view::npos) continue;
    parts.push_back(literal(text.substr(0, at)));
    parts.push_back(marker(token));
    text.remove_prefix(at + tokenizer.piece(token).size());
  }
  parts.push_back(literal(text));
  return sequence(parts);
}

Rule GrammarBuilder::sequence(const std::vector<Rule>& parts) {
  Rule rule = Rule::kEmpty;
  for (size_t i = parts.size(); i-- > 0;) rule = pool_.sequence(parts[i], rule);
  return rule;
}

Rule GrammarBuilder::choice(const std::vector<Rule>& options) { return pool_.choice(options); }

Rule GrammarBuilder::repeat(Rule rule, uint32_t minimum, uint32_t maximum) {
  return pool_.repeat(rule, minimum, maximum);
}

Rule GrammarBuilder::declare(std::string name) { return pool_.declare(std::move(name)); }

void GrammarBuilder::define(Rule declared, Rule body) { pool_.define(declared, body); }

Rule GrammarBuilder::intersect(Rule first, Rule second) { return pool_.intersect(first, second); }

Rule GrammarBuilder::subtract(Rule rule, Rule unwanted) { return pool_.subtract(rule, unwanted); }

Rule GrammarBuilder::without(Rule content, std::string_view text) {
  return subtract(content, sequence({Rule::kEverything, literal(text), Rule::kEverything}));
}

bool GrammarBuilder::matches(Rule rule, std::string_view text) {
  return pool_.matches_empty(pool_.after(rule, text));
}

Grammar GrammarBuilder::finish(const std::vector<Rule>& roots) {
  Grammar grammar;
  grammar.pool.watch([](size_t) { throw_if_cancelled(); });
  grammar.roots = pool_.extract(roots, grammar.pool);
  if (grammar.roots.front() == Rule::kNothing) throw InputError("no text can match the grammar");
  return grammar;
}

}  // namespace hf2q
