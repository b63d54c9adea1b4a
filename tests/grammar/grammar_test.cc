#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "base/utf8.h"
#include "support/errors.h"
#include "support/grammars.h"
#include "text/grammar/matcher.h"
#include "text/probe/conventions.h"
#include "text/reply/rules.h"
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
  // These hold the ends of several items or keys.
  for (const char* word :
       {"],[", "1],[1]", "1],[0", R"(a"],["a"])", R"("},{")", "[]]", "1,1", "1,0", ",1,", "0,1]",
        "1,10", R"(a","a)", R"(a","a")", R"(","b",)", R"(":1,"a")", R"(":0,"":)", R"("","")"}) {
    pieces.emplace_back(word);
  }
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
  return grammar.pool.matches_empty(grammar.pool.after(grammar.roots[0], text));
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
  void expect_exact_masks(Grammar grammar, std::string_view start = "") const {
    std::mt19937 random(2);
    for (int walk = 0; walk < 4; ++walk) {
      GrammarMatcher matcher(index, grammar);
      ASSERT_TRUE(matcher.try_accept_text(start));
      Rule state = grammar.pool.after(grammar.roots[0], start);
      std::string text(start);
      for (int step = 0; step < (start.empty() ? 25 : 4); ++step) {
        grammar.pool.start_task();
        std::vector<Token> expected;
        if (grammar.pool.matches_empty(state)) expected.push_back(kStop);
        for (Token token = 1; token < tokenizer.size(); ++token) {
          if (index.after(grammar.pool, state, token) != Rule::kNothing) expected.push_back(token);
        }
        ASSERT_EQ(allowed(matcher), expected) << text;
        const Token token = expected[random() % expected.size()];
        matcher.accept(token);
        if (token == kStop) {
          ASSERT_EQ(valid_utf8_prefix(text), text.size());
          break;
        }
        state = index.after(grammar.pool, state, token);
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
  expect_exact_masks(b.finish(b.any_of({"", "a", "aaaa", "é🦉"})));
  expect_exact_masks(gbnf_grammar(R"(root ::= ("[" root "]" | [ab])*)"));
  const Rule value = b.sequence({b.without(any_text(), "a/"), b.literal("a/")});
  expect_exact_masks(b.finish(b.repeat(b.sequence({b.marker(kCall), value}), 1, 3)));
}

TEST_F(Grammars, MasksKnowWhichArraysAndObjectsAreTaken) {
  const auto set_of = [](std::string_view items) {
    return json_schema_grammar(
        json(fmt::format(R"({{"type": "array", "uniqueItems": true, "items": {}}})", items)));
  };
  const Grammar sets =
      set_of(R"({"type": "array", "uniqueItems": true, "items": {"enum": [0, 1]}})");
  for (const char* start : {"[", "[[1", "[[0],[1],[0,1],[", "[[0,1],[1,0],[0],[1]"}) {
    expect_exact_masks(sets, start);
  }
  for (const char* start : {R"([["a"],["a)", R"([{"a":"a"},{"a":")", "[[1],[1"}) {
    expect_exact_masks(set_of("true"), start);
  }
}

TEST_F(Grammars, MasksKnowWhichKeysAndItemsAreTaken) {
  const auto set_of = [](std::string_view items) {
    return fmt::format(R"({{"type": "array", "uniqueItems": true, "items": {}}})", items);
  };
  const std::vector<std::vector<std::string>> cases = {
      {set_of(R"({"type": "string"})"), "[", "[\"", "[\"a", "[\"b\",\"a", "[\"a\",\"a"},
      {set_of(R"({"enum": ["a", "b", "", 1, true]})"), "[", "[\"", "[\"b\",\"", "[1,\"\",\"b\",\""},
      {set_of(R"({"type": "integer", "minimum": 0, "maximum": 1})"), "[", "[0", "[1,"},
      {set_of(R"({"type": "number"})"), "[", "[1", "[1.0,", "[10,0"},
      {R"({"type": "object"})", "{", "{\"", "{\"a", "{\"a\":1,\"a"},
      {R"({"propertyNames": {"enum": ["a", ""]}, "minProperties": 2})", "{\"", "{\"a"},
  };
  for (const std::vector<std::string>& one : cases) {
    SCOPED_TRACE(one[0]);
    for (size_t i = 1; i < one.size(); ++i) {
      expect_exact_masks(json_schema_grammar(json(one[0])), one[i]);
    }
  }
}

TEST_F(Grammars, RemembersKeysThroughALongReply) {
  GrammarMatcher matcher(index, json_schema_grammar(json(R"({"required": ["last"]})")));
  const std::string long_key = '"' + std::string(100'000, 'k');
  ASSERT_TRUE(matcher.try_accept_text("{" + long_key + "\": 1, "));
  for (int i = 0; i < 600; ++i) {
    ASSERT_TRUE(matcher.try_accept_text(fmt::format(R"("{}": {{"a": [], "b{}": 1}}, )", i, i)));
  }
  for (const char* taken : {"\"0\"", "\"599\"", "\"\\u0037\"", "\"new\": 1}"}) {
    EXPECT_FALSE(matcher.try_accept_text(taken)) << taken;
  }
  EXPECT_FALSE(matcher.try_accept_text(long_key + '"'));
  EXPECT_TRUE(matcher.try_accept_text(R"("600": 1, "last": 2})"));
  EXPECT_TRUE(matcher.is_complete());
}

OutputFormat large_enum() {
  Json schema = {{"enum", Json::array()}};
  for (int i = 0; i < 20'000; ++i) schema["enum"].push_back(fmt::format("value {:05} ab", i));
  return {OutputFormat::Kind::kJsonSchema, dump_json(schema)};
}

TEST_F(Grammars, TheChoicesOfARequestWalkOneGrammarEachInItsOwnWay) {
  const auto shared =
      std::make_shared<SharedGrammar>(index, json_schema_grammar(json(large_enum().source)));
  std::vector<std::thread> threads;
  for (int first = 0; first < 128; first += 32) {
    threads.emplace_back([&, first] {
      std::vector<std::unique_ptr<GrammarMatcher>> choices;
      for (int i = first; i < first + 32; ++i) {
        choices.push_back(std::make_unique<GrammarMatcher>(shared, 0));
        EXPECT_TRUE(choices.back()->try_accept_text(fmt::format("\"value {:03}", i * 3 / 2)));
        EXPECT_FALSE(allowed(*choices.back()).empty());
      }
      for (const auto& choice : choices) {
        EXPECT_FALSE(choice->try_accept_text("0 ab\""));
        EXPECT_TRUE(choice->try_accept_text("07 ab\""));
        EXPECT_EQ(allowed(*choice), std::vector<Token>{kStop});
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST_F(Grammars, OneChoiceKeepsItsPlaceWhileAnotherFillsThePool) {
  const auto shared = std::make_shared<SharedGrammar>(index, regex_grammar("a{300000}b|ac"));
  GrammarMatcher waiting(shared, 0);
  GrammarMatcher counting(shared, 0);
  ASSERT_TRUE(waiting.try_accept_text("a"));
  ASSERT_TRUE(counting.try_accept_text(std::string(300'000, 'a')));
  EXPECT_FALSE(counting.try_accept_text("a"));
  EXPECT_TRUE(counting.try_accept_text("b"));
  EXPECT_TRUE(waiting.try_accept_text("c"));
}

TEST_F(Grammars, AReplyThatMustRememberTooMuchIsAnError) {
  GrammarMatcher matcher(index, json_schema_grammar(json(R"({"type": "object"})")));
  EXPECT_TRUE(throws([&] { matcher.try_accept_text("{\"" + std::string(2'000'000, 'a')); }, "MiB"));
}

TEST_F(Grammars, MasksStopOnceTheRepliesAreCancelled) {
  const ReplyFormat format(make_reply_rules(index, {.output = {OutputFormat::Kind::kJsonObject}}));
  EXPECT_GT(format.memory_bytes(), 0);
  EXPECT_EQ(ReplyFormat(make_reply_rules(index, {})).memory_bytes(), 0);
  const auto constraint = format.make_constraint();
  std::vector<uint32_t> mask(index.mask_words());
  constraint->fill_mask(mask);
  format.cancel();
  EXPECT_THROW(constraint->fill_mask(mask), Error);
}

struct CountingScope final : WorkScope {
  void check_wanted() override {
    if (++checks > patience) throw std::logic_error("the client left");
  }
  void pace() override {}
  void acquire(uint64_t bytes) override { maximum = std::max(maximum, held += bytes); }
  void release(uint64_t bytes) override { held -= bytes; }

  int patience = INT32_MAX;
  int checks = 0;
  uint64_t held = 0;
  uint64_t maximum = 0;
};

TEST_F(Grammars, CompilingReservesItsMemoryAndStopsWithItsClient) {
  CountingScope scope;
  make_reply_rules(index, {.output = large_enum()});
  EXPECT_GT(scope.maximum, 0);
  scope.patience = scope.checks + 3;
  const Tool tool = {.name = "f",
                     .parameters = "{\"properties\": {\"v\": " + large_enum().source + "}}"};
  const CallSyntax syntax = hermes_syntax();
  EXPECT_THROW(make_reply_rules(index, {.calls = &syntax, .tools = {tool}}), std::logic_error);
  EXPECT_EQ(scope.checks, scope.patience + 1);
  EXPECT_EQ(scope.held, 0);
}

TEST_F(Grammars, MarkupNeedsTheTokenAndOnlyControlTokensAreNeverText) {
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
  EXPECT_TRUE(matcher.try_accept(kCall));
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
  const Json schema = json(R"({"required": ["z"], "properties": {
      "z": {"type": "string"}, "a": {"const": {"k": ["\n"]}}, "m": {"type": "object"}}})");
  const ArgumentSyntax syntax = {.raw_quote = {{b.literal("''"), "''"}}};
  const Grammar grammar = b.finish(arguments_rule(b, schema, syntax, Strictness::kStrict).rule);
  EXPECT_TRUE(matches(grammar, "{a:{k:[''\n'']},m:{x:1},z:''a,}\"\\''}"));
  EXPECT_FALSE(matches(grammar, "{z:''a''b''}"));
  EXPECT_TRUE(matches(grammar, "{z: ''a'', m:{x y:1}}"));
  EXPECT_FALSE(matches(grammar, "{z:''a'',m:{x:1,x:2}}"));
}

TEST_F(Grammars, WritesParametersInTags) {
  const auto write = [&](const Parameter& parameter) {
    const Rule value = b.choice({b.sequence({b.literal("s:"), b.without(parameter.text, ";")}),
                                 b.sequence({b.literal("j:"), parameter.json})});
    return ListEntry{b.sequence({parameter.name, b.literal("=")}),
                     b.sequence({value, b.literal(";")})};
  };
  const Json schema = json(R"({"required": ["zip"], "properties": {
      "zip": {"type": ["string", "null"], "maxLength": 5}, "n": {"$ref": "#/$defs/n"}},
      "$defs": {"n": {"type": "integer"}}})");
  const Grammar grammar =
      b.finish(arguments_rule(b, schema, {.write_tag = write}, Strictness::kStrict).rule);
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
  EXPECT_EQ(copy.pool.after(copy.roots[0], "111\n"), Rule::kNothing) << "a dead end was left in";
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
      {"(a(?=b))", "look-around"},
      {"(?<=a)b", "look-behind"},
      {"(?i)a", "flags"},
      {"\\p{Greek}", "general categories"},
      {"\\u12", "4 hexadecimal digits"},
      {"a{9999999999}", "too large"},
      {"a\xFF", "column 2: this is not UTF-8"},
  };
  for (const auto& bad : cases) EXPECT_TRUE(throws([&] { regex_grammar(bad[0]); }, bad[1]));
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
