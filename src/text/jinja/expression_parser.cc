#include "text/jinja/expression_parser.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>

#include "base/error.h"
#include "base/strings.h"

namespace hf2q::jinja {
namespace {

using Kind = Expression::Kind;

// Loosest first. All associate to the left.
constexpr std::string_view kBinaryOperators[][4] = {
    {"+", "-"}, {"~"}, {"*", "/", "//", "%"}, {"**"}};

void check_depth(int depth) {
  if (depth > kMaxSyntaxDepth) {
    throw InputError("the template is nested more than {} levels deep", kMaxSyntaxDepth);
  }
}

void add_operand(Expression& parent, Expression operand) {
  parent.height = std::max(parent.height, operand.height + 1);
  check_depth(parent.height);
  parent.operands.push_back(std::move(operand));
}

template <typename... Operands>
Expression node(Kind kind, std::string_view name, Operands... operands) {
  Expression parent{kind, std::string(name)};
  (add_operand(parent, std::move(operands)), ...);
  return parent;
}

Expression literal(Value value) { return {.literal = std::move(value)}; }

Value number(const std::string& spelling) {
  const std::string text = replace_all(spelling, "_", "");
  if (text.find_first_of(".eE") != text.npos)
    return Value::real(std::strtod(text.c_str(), nullptr));
  uint64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) {
    throw InputError("the integer {} does not fit in 64 bits", text);
  }
  return Value::integer(value);
}

bool is_name(const Lexeme& lexeme) {
  if (lexeme.kind != Lexeme::Kind::kWord) return false;
  const auto first = static_cast<unsigned char>(lexeme.text[0]);
  return first == '_' || first >= 0x80 || std::isalpha(first) != 0;
}

}  // namespace

ExpressionParser::Level::Level(ExpressionParser& parser, int weight)
    : depth_(parser.depth_), weight_(weight) {
  check_depth(depth_ += weight);
}

const Lexeme& ExpressionParser::peek(size_t ahead) const {
  return lexemes_[std::min(next_ + ahead, lexemes_.size() - 1)];
}

const Lexeme& ExpressionParser::take() {
  const Lexeme& lexeme = peek();
  ++next_;
  return lexeme;
}

bool ExpressionParser::at(std::string_view word, size_t ahead) const {
  return peek(ahead).kind == Lexeme::Kind::kWord && peek(ahead).text == word;
}

bool ExpressionParser::accept(std::string_view word) {
  if (!at(word)) return false;
  ++next_;
  return true;
}

void ExpressionParser::expect(std::string_view word) {
  if (!accept(word)) fail(fmt::format("'{}'", word));
}

std::string ExpressionParser::expect_name() {
  if (!is_name(peek())) fail("a name");
  return take().text;
}

void ExpressionParser::fail(std::string_view wanted) const {
  const std::string found = peek().kind == Lexeme::Kind::kEnd      ? "the end of the template"
                            : peek().kind == Lexeme::Kind::kTagEnd ? "the end of the tag"
                                                                   : "'" + peek().text + "'";
  throw InputError("expected {}, found {}", wanted, found);
}

Expression ExpressionParser::tuple_of(Rule item) {
  Expression first = (this->*item)();
  if (!at(",")) return first;
  Expression tuple = node(Kind::kTuple, "", std::move(first));
  while (accept(",") && !at(")") && peek().kind != Lexeme::Kind::kTagEnd) {
    add_operand(tuple, (this->*item)());
  }
  return tuple;
}

Expression ExpressionParser::conditional() {
  const Level level(*this, 3);  // a bracket goes through every precedence, which takes much stack
  Expression result = disjunction();
  while (accept("if")) {
    Expression condition = disjunction();
    Expression otherwise = accept("else") ? conditional() : Expression();
    result =
        node(Kind::kConditional, "", std::move(condition), std::move(result), std::move(otherwise));
  }
  return result;
}

Expression ExpressionParser::disjunction() {
  Expression left = conjunction();
  while (accept("or")) left = node(Kind::kOr, "", std::move(left), conjunction());
  return left;
}

Expression ExpressionParser::conjunction() {
  Expression left = negation();
  while (accept("and")) left = node(Kind::kAnd, "", std::move(left), negation());
  return left;
}

Expression ExpressionParser::negation() {
  if (!accept("not")) return comparison();
  const Level level(*this);
  return node(Kind::kNot, "", negation());
}

Expression ExpressionParser::comparison() {
  Expression first = binary(0);
  const auto at_operator = [&] {
    return at("==") || at("!=") || at("<") || at("<=") || at(">") || at(">=") || at("in") ||
           (at("not") && at("in", 1));
  };
  if (!at_operator()) return first;
  Expression chain = node(Kind::kComparison, "", std::move(first));
  while (at_operator()) {
    std::string symbol = accept("not") ? "not " : "";
    symbol += take().text;
    add_operand(chain, binary(0));
    chain.operands.back().keyword = std::move(symbol);
  }
  return chain;
}

Expression ExpressionParser::binary(size_t precedence) {
  if (precedence == std::size(kBinaryOperators)) return filtered();
  const auto& symbols = kBinaryOperators[precedence];
  Expression left = binary(precedence + 1);
  while (std::any_of(symbols, std::end(symbols), [&](auto symbol) { return at(symbol); })) {
    const std::string& symbol = take().text;
    left = node(Kind::kArithmetic, symbol, std::move(left), binary(precedence + 1));
  }
  return left;
}

Expression ExpressionParser::filtered() {
  Expression subject = signed_operand();
  while (at("|") || at("is")) {
    subject = take().text == "|" ? filter(std::move(subject)) : test(std::move(subject));
  }
  return subject;
}

Expression ExpressionParser::signed_operand() {
  if (!at("-") && !at("+")) return postfix();
  const Level level(*this);
  const std::string& sign = take().text;
  return node(Kind::kArithmetic, sign, literal(Value::integer(0)), signed_operand());
}

Expression ExpressionParser::postfix() {
  Expression result = primary();
  while (true) {
    if (at("(")) {
      result = with_arguments(Kind::kCall, "", std::move(result));
    } else if (accept("[")) {
      result = subscript(std::move(result));
    } else if (!accept(".")) {
      return result;
    } else if (peek().kind == Lexeme::Kind::kNumber) {
      result = node(Kind::kItem, "", std::move(result), primary());
    } else {
      result = node(Kind::kAttribute, expect_name(), std::move(result));
    }
  }
}

Expression ExpressionParser::primary() {
  if (peek().kind == Lexeme::Kind::kNumber) return literal(number(take().text));
  if (peek().kind == Lexeme::Kind::kString) {
    Text text;
    while (peek().kind == Lexeme::Kind::kString) text.append(take().text);
    return literal(std::move(text));
  }
  if (accept("true") || accept("True")) return literal(Value::boolean(true));
  if (accept("false") || accept("False")) return literal(Value::boolean(false));
  if (accept("none") || accept("None")) return literal(Value::none());
  if (accept("[")) return collection(Kind::kList, "]");
  if (accept("{")) return collection(Kind::kDict, "}");
  if (accept("(")) {
    Expression inner = at(")") ? node(Kind::kTuple, "") : tuple_of(&ExpressionParser::conditional);
    expect(")");
    return inner;
  }
  if (!is_name(peek())) fail("an expression");
  return node(Kind::kVariable, take().text);
}

Expression ExpressionParser::collection(Kind kind, std::string_view close) {
  Expression result{kind};
  while (!accept(close)) {
    add_operand(result, conditional());
    if (kind == Kind::kDict) {
      expect(":");
      add_operand(result, conditional());
    }
    if (!at(close)) expect(",");
  }
  return result;
}

Expression ExpressionParser::subscript(Expression owner) {
  Expression result = node(Kind::kItem, "", std::move(owner));
  const auto bound = [&] { return at(":") || at("]") ? Expression() : conditional(); };
  add_operand(result, at(":") ? Expression() : conditional());
  if (accept(":")) {
    result.kind = Kind::kSlice;
    add_operand(result, bound());
    add_operand(result, accept(":") ? bound() : Expression());
  }
  expect("]");
  return result;
}

Expression ExpressionParser::filter(Expression subject) {
  return with_arguments(Kind::kFilter, expect_name(), std::move(subject));
}

Expression ExpressionParser::test(Expression subject) {
  const bool negated = accept("not");
  const bool has_brackets = at("(", 1);
  Expression result = with_arguments(Kind::kTest, expect_name(), std::move(subject));
  const bool operand_follows =
      peek().kind == Lexeme::Kind::kString || peek().kind == Lexeme::Kind::kNumber || at("[") ||
      at("{") || (is_name(peek()) && !at("and") && !at("or") && !at("if") && !at("else"));
  if (!has_brackets && operand_follows) add_operand(result, postfix());
  if (negated) return node(Kind::kNot, "", std::move(result));
  return result;
}

Expression ExpressionParser::with_arguments(Kind kind, std::string_view name, Expression subject) {
  Expression result = node(kind, name, std::move(subject));
  if (!accept("(")) return result;
  while (!accept(")")) {
    std::string keyword;
    if (at("=", 1)) {
      keyword = expect_name();
      expect("=");
    } else if (at("*") || at("**")) {
      keyword = take().text;
    }
    add_operand(result, conditional());
    result.operands.back().keyword = std::move(keyword);
    if (!at(")")) expect(",");
  }
  return result;
}

}  // namespace hf2q::jinja
