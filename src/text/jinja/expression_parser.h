// Reads expressions from a template's lexemes, with Jinja's precedence.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/jinja/lexer.h"
#include "text/jinja/syntax.h"

namespace hf2q::jinja {

class ExpressionParser {
 public:
  explicit ExpressionParser(std::vector<Lexeme> lexemes) : lexemes_(std::move(lexemes)) {}

  const Lexeme& peek(size_t ahead = 0) const;
  const Lexeme& take();
  bool at(std::string_view word, size_t ahead = 0) const;
  bool accept(std::string_view word);
  void expect(std::string_view word);
  std::string expect_name();
  [[noreturn]] void fail(std::string_view wanted) const;

  using Rule = Expression (ExpressionParser::*)();

  // One `item`, or a tuple of them without brackets.
  Expression tuple_of(Rule item);

  Expression conditional();
  Expression disjunction();
  Expression postfix();

  // Each takes what follows `subject`: a filter's name and arguments, or the arguments in brackets.
  Expression filter(Expression subject);
  Expression with_arguments(Expression::Kind kind, std::string_view name, Expression subject);

  // Counts levels of recursion while it lives.
  class Level {
   public:
    explicit Level(ExpressionParser& parser, int weight = 1);
    Level(const Level&) = delete;
    ~Level() { depth_ -= weight_; }

   private:
    int& depth_;
    int weight_;
  };

 private:
  Expression conjunction();
  Expression negation();
  Expression comparison();
  Expression binary(size_t precedence);
  Expression filtered();
  Expression signed_operand();
  Expression primary();
  Expression test(Expression subject);
  Expression subscript(Expression owner);
  Expression collection(Expression::Kind kind, std::string_view close);

  std::vector<Lexeme> lexemes_;
  size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace hf2q::jinja
