#include <nlohmann/json.hpp>
#include <random>

#include "base/utf8.h"
#include "support/errors.h"
#include "text/grammar/matcher.h"
#include "text/grammar/schema.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

constexpr Token kStop = 0, kQuote = 1, kCall = 2, kFirstByte = 4;

// Markers, every byte, and random words that cross quotes, escapes and character boundaries.
Metadata random_vocabulary() {
  std::vector<std::string> pieces = {"</s>", "<q>", "<call>", "[PAD3]"};
  std::vector<int64_t> kinds = {3, 3, 4, 5};
  for (int byte = 0; byte < 256; ++byte) pieces.push_back(fmt::format("<0x{:02X}>", byte));
  kinds.resize(pieces.size(), 6);

  const std::string parts[] = {"a",    "a",    "b",  "ab", "k",  " ", "é", "🦉",
                               "\xC3", "\xA9", "\"", "\\", "\n", "1", "0", ",",
                               ":",    "{",    "}",  "[",  "]",  "<", "/", ">"};
  std::mt19937 random(1);
  for (int length = 2; length <= 40; ++length) pieces.emplace_back(length, 'a');
  while (pieces.size() < 1024) {
    std::string& word = pieces.emplace_back();
    for (int left = 2 + random() % 4; left > 0; --left) word += parts[random() % std::size(parts)];
  }
  kinds.resize(pieces.size(), 1);

  Metadata metadata;
  metadata.set_string(tokenizer_keys::kModel, "gemma4");
  metadata.set_strings(tokenizer_keys::kTokens, pieces);
  metadata.set_integers(tokenizer_keys::kKinds, kinds);
  metadata.set_strings(tokenizer_keys::kMerges, {});
  metadata.set_integer(tokenizer_keys::kEos, kStop);
  return metadata;
}

Json json(std::string_view text) { return parse_json(text, "the schema"); }

bool matches(Grammar grammar, std::string_view text) {
  return grammar.pool.matches_empty(grammar.pool.after(grammar.root, text));
}

class Grammars : public testing::Test {
 protected:
  const Tokenizer tokenizer{random_vocabulary()};
  const TokenIndex index{tokenizer};
  GrammarBuilder b;

  Rule any_text() { return b.repeat(b.character(CharSet::all()), 0, kUnbounded); }

  std::vector<Token> allowed(GrammarMatcher& matcher) const {
    std::vector<uint32_t> mask(tokenizer.size() / 32 + 2, UINT32_MAX);
    matcher.fill_mask(mask);
    std::vector<Token> tokens;
    for (Token token = 0; token < 32 * std::ssize(mask); ++token) {
      if (mask[token / 32] >> token % 32 & 1) tokens.push_back(token);
    }
    return tokens;
  }

  // Walks at random, and at each step tries every token by itself.
  void expect_exact_masks(Grammar grammar) const {
    std::mt19937 random(2);
    for (int walk = 0; walk < 4; ++walk) {
      GrammarMatcher matcher(index, grammar);
      Rule state = grammar.root;
      std::string text;
      for (int step = 0; step < 25; ++step) {
        std::vector<Token> expected;
        if (grammar.pool.matches_empty(state)) expected.push_back(kStop);
        for (Token token = 1; token < tokenizer.size(); ++token) {
          const std::string bytes = index.bytes_of(token);
          if (!bytes.empty() && grammar.pool.after(state, bytes) != Rule::kNothing) {
            expected.push_back(token);
          }
        }
        ASSERT_EQ(allowed(matcher), expected) << text;
        const Token token = expected[random() % expected.size()];
        matcher.accept(token);
        if (token == kStop) {
          ASSERT_EQ(valid_utf8_prefix(text), text.size());
          break;
        }
        state = grammar.pool.after(state, index.bytes_of(token));
        text += tokenizer.piece(token);
      }
    }
  }
};

TEST_F(Grammars, MasksEqualTryingEveryToken) {
  for (const char* schema : {
           "true",
           R"({"type": "string"})",
           R"({"type": "string", "minLength": 3, "maxLength": 36})",
           R"({"type": "string", "minLength": 70, "maxLength": 75})",
           R"({"type": "string", "pattern": "ab", "maxLength": 9})",
           R"({"type": "array", "items": {"type": "integer", "maximum": 101}})",
           R"({"type": "object", "properties": {"ab": {}}, "additionalProperties": true})",
       }) {
    SCOPED_TRACE(schema);
    expect_exact_masks(json_schema_grammar(json(schema)));
  }
  for (const char* pattern :
       {".{0,5}", "a{41,90}b", ".{3}a*", "(.{2}|a{7})1", "[^é]*", "(a|é|🦉)+\"", ".*k.{4}"}) {
    SCOPED_TRACE(pattern);
    expect_exact_masks(regex_grammar(pattern));
  }
  expect_exact_masks(choice_grammar({"", "a", "aaaa", "é🦉"}));
  expect_exact_masks(gbnf_grammar(R"(root ::= ("[" root "]" | [ab])*)"));
  const Rule value = b.sequence({b.without(any_text(), "a/"), b.literal("a/")});
  expect_exact_masks(b.finish(b.repeat(b.sequence({b.marker(kCall), value}), 1, 3)));
}

TEST_F(Grammars, MarkersMatchOnlyAsTokens) {
  GrammarMatcher matcher(index,
                         b.finish(b.sequence({b.markup(tokenizer, "<call> a"), any_text()})));
  EXPECT_EQ(allowed(matcher), std::vector<Token>{kCall});
  EXPECT_FALSE(matcher.try_accept_text("<call>"));
  EXPECT_FALSE(matcher.try_accept(kFirstByte + 0xFF));
  EXPECT_TRUE(throws([&] { matcher.accept(kStop); }, "does not allow token 0"));
  matcher.accept(kCall);
  EXPECT_FALSE(matcher.is_complete());
  EXPECT_TRUE(matcher.try_accept_text(" a"));
  EXPECT_FALSE(matcher.try_accept(kQuote));
  EXPECT_FALSE(matcher.try_accept(kCall));
  EXPECT_TRUE(matcher.try_accept(kStop));
}

TEST_F(Grammars, TextIsValidUtf8) {
  const Rule text = any_text();
  EXPECT_TRUE(b.matches(text, "\x7F\u0080\u07FF\u0800\uD7FF\uE000\U00010000\U0010FFFF"));
  for (const char* broken :
       {"\x80", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_EQ(b.pool().after(text, broken), Rule::kNothing);
  }
}

TEST_F(Grammars, TextLacksWhatWouldCloseIt) {
  const Rule rule = b.without(any_text(), "\n</p>");
  EXPECT_TRUE(b.matches(rule, "a\n</\n\n</p"));
  EXPECT_FALSE(b.matches(rule, "a\n</\n</p>b"));
  EXPECT_EQ(b.without(b.literal("a;b"), ";"), Rule::kNothing);
}

TEST_F(Grammars, CountsThroughALongReply) {
  GrammarMatcher matcher(index, json_schema_grammar(json(R"({"type": "array",
      "items": {"anyOf": [{"$ref": "#"}, {"type": "string", "pattern": "^a", "maxLength": 50000}]}})")));
  ASSERT_TRUE(matcher.try_accept_text("[[\""));
  for (int i = 0; i < 5000; ++i) ASSERT_TRUE(matcher.try_accept_text("aaaaaaaaaé"));
  EXPECT_FALSE(matcher.try_accept_text("a"));
  EXPECT_TRUE(matcher.try_accept_text("\", []], \"a\"]"));
  EXPECT_EQ(allowed(matcher), std::vector<Token>{kStop});
}

TEST_F(Grammars, WritesValuesInAModelsOwnNotation) {
  const ValueSyntax syntax = {.raw_quote = {{b.literal("''"), "''"}},
                              .bare_keys = true,
                              .sorted_keys = true,
                              .whitespace = false};
  const Grammar grammar = b.finish(arguments_rule(b, json(R"({"required": ["z"], "properties": {
      "z": {"type": "string"}, "a": {"const": {"k": ["\n"]}}, "m": {"type": "object"}}})"),
                                                  syntax));
  EXPECT_TRUE(matches(grammar, "{a:{k:[''\n'']},m:{x:1},z:''a,}\"\\''}"));
  EXPECT_FALSE(matches(grammar, "{z:''a''b''}"));
  EXPECT_FALSE(matches(grammar, "{z: ''a''}"));
  EXPECT_FALSE(matches(grammar, "{z:''a'',m:{}}"));
}

TEST_F(Grammars, WritesParametersInTags) {
  const auto write = [&](const Parameter& parameter) {
    const Rule value = b.choice({b.sequence({b.literal("=s:"), b.without(parameter.text, ";")}),
                                 b.sequence({b.literal("=j:"), parameter.json})});
    return b.sequence({parameter.name, value, b.literal(";")});
  };
  const Grammar grammar = b.finish(parameters_rule(b, json(R"({"required": ["zip"], "properties": {
      "zip": {"type": ["string", "null"], "maxLength": 5}, "n": {"$ref": "#/$defs/n"}},
      "$defs": {"n": {"type": "integer"}}})"),
                                                   write));
  EXPECT_TRUE(matches(grammar, "zip=s:0\"\n31;n=j:7;"));
  EXPECT_TRUE(matches(grammar, "zip=j:null;"));
  for (const char* wrong : {"n=j:7;", "zip=s:007311;", "zip=j:\"a\";", "zip=s:;n=s:7;"}) {
    EXPECT_FALSE(matches(grammar, wrong)) << wrong;
  }
}

TEST(Gbnf, ReadsEveryConstruct) {
  const Grammar grammar = gbnf_grammar(
      "# a comment\r\nroot ::= item{ 2, 3 } end? # another\r\n"
      "item ::= \"\\x41\\u00e9\" | [^a-z\\]-] |\r\n  (\"x\" . )+\r\nend ::= | \"\\n\" never\r\n"
      "never ::= \"a\" never");
  EXPECT_TRUE(matches(grammar, "Aéx🦉xa1"));
  for (const char* wrong : {"1", "1111", "1]", "1-", "1a"}) EXPECT_FALSE(matches(grammar, wrong));
  Grammar copy = grammar;
  EXPECT_EQ(copy.pool.after(copy.root, "111\n"), Rule::kNothing) << "a dead end was left in";
}

TEST(Gbnf, ErrorsNameThePlace) {
  const std::string cases[][2] = {
      {"root ::= a\na ::= \"é\" b", "line 2, column 11: there is no rule b"},
      {"a ::= \"x\"", "no rule named root"},
      {"root ::= \"x", "ends too soon"},
      {"root = \"x\"", "expected ::="},
      {"root ::= \"x\"\nroot ::= \"y\"", "defined twice"},
      {"root ::= (\"x\"", "expected )"},
      {"root ::= \"x\")", "line 1, column 13"},
      {"root ::= \"x\"{3,2}", "least count"},
      {"root ::= \"\\q\"", "escape"},
      {"root ::= <[5]>", "naming a token"},
      {"root ::= a root \"+\" | \"1\"\na ::= \"x\"?", "root can begin with itself"},
      {"root ::= \"x\" root", "no text can match"},
      {"root ::= " + std::string(5000, '('), "nested more than 100"},
      {"root ::= \"x\"" + std::string(5000, '+'), "nested more than 400"},
  };
  for (const auto& bad : cases) EXPECT_TRUE(throws([&] { gbnf_grammar(bad[0]); }, bad[1]));
}

TEST(Regex, ErrorsNameThePlace) {
  const std::string cases[][2] = {
      {"a**", "column 3: there is nothing here to repeat"},
      {"(a", "expected )"},
      {"a)", "closes nothing"},
      {"[a", "expected ]"},
      {"[z-a]", "backwards"},
      {"a\\b", "\\b is not supported"},
      {"a(?=b)", "look-around"},
      {"(?i)a", "flags"},
      {"\\p{Greek}", "general categories"},
      {"\\u12", "4 hexadecimal digits"},
      {"a{9999999999}", "too large"},
      {"a\xFF", "column 2: this is not UTF-8"},
  };
  for (const auto& bad : cases) EXPECT_TRUE(throws([&] { regex_grammar(bad[0]); }, bad[1]));
  EXPECT_TRUE(throws([] { choice_grammar({}); }, "empty"));
}

TEST(Limits, AnExplosionOfStatesIsAnError) {
  EXPECT_TRUE(throws([] { regex_grammar("(?=[ab]*a[ab]{40}c)[ab]*"); }, "too large"));
}

TEST_F(Grammars, DamagedSourcesCompileOrThrow) {
  const std::string source = R"g(root ::= ("[" root "]" | [^a-c\n]{1,3} b)* b ::= "\x41"? .)g";
  const std::string pattern = R"(^(?!a)(?<n>[^\d-]|\u00e9{2,})*?\p{Lu}$|b)";
  std::mt19937 random(3);
  int compiled = 0;
  for (int round = 0; round < 600; ++round) {
    std::string text = round % 2 ? source : pattern;
    const char replacement = text[random() % text.size()];
    text.replace(random() % text.size(), random() % 3, 1, replacement);
    try {
      GrammarMatcher matcher(index, round % 2 ? gbnf_grammar(text) : regex_grammar(text));
      compiled += !allowed(matcher).empty();
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(compiled, 100);
}

}  // namespace
}  // namespace hf2q
