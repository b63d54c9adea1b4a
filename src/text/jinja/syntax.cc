// Reads statements.
#include "text/jinja/syntax.h"

#include <algorithm>
#include <initializer_list>

#include "base/error.h"
#include "text/jinja/expression_parser.h"

namespace hf2q::jinja {
namespace {

using Kind = Statement::Kind;

bool names_loop(const Expression& expression) {
  return (expression.kind == Expression::Kind::kVariable && expression.name == "loop") ||
         std::ranges::any_of(expression.operands, names_loop);
}

bool block_names_loop(const Block& block) {
  return std::ranges::any_of(block, [](const Statement& each) {
    return names_loop(each.target) || names_loop(each.value) || names_loop(each.condition) ||
           block_names_loop(each.body) || block_names_loop(each.otherwise);
  });
}

class StatementParser {
 public:
  explicit StatementParser(ExpressionParser& in) : in_(in) {}

  // Reads up to a tag that starts with one of `ends`, and stops at that word.
  Block block(std::initializer_list<std::string_view> ends) {
    const ExpressionParser::Level level(in_);
    Block statements;
    while (in_.peek().kind != Lexeme::Kind::kEnd) {
      const Lexeme& first = in_.take();
      if (first.kind == Lexeme::Kind::kTagBegin &&
          std::any_of(ends.begin(), ends.end(), [&](auto end) { return in_.at(end); })) {
        return statements;
      }
      Statement& statement = statements.emplace_back();
      statement.line = first.line;
      if (first.kind == Lexeme::Kind::kText) {
        statement.value.literal = Value::markup(first.text);
        continue;
      }
      if (first.kind == Lexeme::Kind::kOutputBegin) {
        statement.value = in_.tuple_of(&ExpressionParser::conditional);
      } else {
        read_tag(statement);
      }
      end_tag();
    }
    if (ends.size() > 0) in_.fail(fmt::format("'{}'", *ends.begin()));
    return statements;
  }

 private:
  void end_tag() {
    if (in_.peek().kind != Lexeme::Kind::kTagEnd) in_.fail("the end of the tag");
    in_.take();
  }

  // Ends the opening tag, and reads a body and the word that closes it.
  Block body_until(std::string_view end) {
    end_tag();
    Block body = block({end});
    in_.expect(end);
    return body;
  }

  // Likewise, for a body that is rendered apart, so that `break` cannot leave it.
  Block captured_until(std::string_view end) {
    const int loops = std::exchange(open_loops_, 0);
    Block body = body_until(end);
    open_loops_ = loops;
    return body;
  }

  // Reads all but the end of the statement's last tag.
  void read_tag(Statement& statement) {
    if (in_.accept("if")) return read_if(statement);
    if (in_.accept("for")) return read_for(statement);
    if (in_.accept("set")) return read_set(statement);
    if (in_.accept("macro")) return read_macro(statement);
    if (in_.accept("call")) return read_call(statement);
    if (in_.accept("with")) return read_with(statement);
    if (in_.accept("filter")) {
      statement.value = filters_of_body(in_.filter({Expression::Kind::kBody}));
      statement.body = captured_until("endfilter");
    } else if (in_.accept("generation")) {
      statement.kind = Kind::kScope;
      statement.body = captured_until("endgeneration");
    } else if (open_loops_ > 0 && (in_.at("break") || in_.at("continue"))) {
      statement.kind = in_.take().text == "break" ? Kind::kBreak : Kind::kContinue;
    } else {
      in_.fail("a statement that is supported here");
    }
  }

  void read_if(Statement& statement) {
    statement.kind = Kind::kIf;
    statement.value = in_.tuple_of(&ExpressionParser::conditional);
    end_tag();
    statement.body = block({"endif", "elif", "else"});
    if (in_.accept("elif")) {
      const ExpressionParser::Level level(in_);
      statement.otherwise.emplace_back().line = in_.peek().line;
      read_if(statement.otherwise.back());
    } else if (in_.take().text == "else") {
      statement.otherwise = body_until("endif");
    }
  }

  void read_for(Statement& statement) {
    statement.kind = Kind::kFor;
    statement.target = in_.tuple_of(&ExpressionParser::postfix);
    in_.expect("in");
    statement.value = in_.tuple_of(&ExpressionParser::disjunction);
    statement.condition.literal = Value::boolean(true);
    if (in_.accept("if")) statement.condition = in_.conditional();
    end_tag();
    ++open_loops_;
    statement.body = block({"endfor", "else"});
    --open_loops_;
    statement.body_names_loop = block_names_loop(statement.body);
    if (in_.take().text == "else") statement.otherwise = body_until("endfor");
  }

  void read_set(Statement& statement) {
    statement.kind = Kind::kSet;
    statement.target = in_.tuple_of(&ExpressionParser::postfix);
    if (in_.accept("=")) {
      statement.value = in_.tuple_of(&ExpressionParser::conditional);
    } else {
      statement.value = filters_of_body({Expression::Kind::kBody});
      statement.body = captured_until("endset");
    }
  }

  void read_with(Statement& statement) {
    statement.kind = Kind::kScope;
    while (in_.peek().kind != Lexeme::Kind::kTagEnd) {
      Statement& assignment = statement.body.emplace_back();
      assignment.kind = Kind::kSet;
      assignment.line = statement.line;
      assignment.target = in_.postfix();
      in_.expect("=");
      assignment.value = in_.conditional();
      in_.accept(",");
    }
    for (Statement& inner : body_until("endwith")) statement.body.push_back(std::move(inner));
  }

  void read_macro(Statement& statement) {
    statement.kind = Kind::kMacro;
    statement.target = signature(in_.expect_name());
    statement.body = captured_until("endmacro");
  }

  void read_call(Statement& statement) {
    statement.kind = Kind::kCall;
    statement.target = signature("caller");
    statement.value = in_.postfix();
    if (statement.value.kind != Expression::Kind::kCall) in_.fail("a call");
    statement.body = captured_until("endcall");
  }

  Expression signature(std::string_view name) {
    Expression result = in_.with_arguments(Expression::Kind::kCall, name, {});
    result.operands.erase(result.operands.begin());
    for (Expression& parameter : result.operands) {
      if (parameter.keyword.starts_with('*')) in_.fail("names as parameters");
      if (!parameter.keyword.empty()) continue;
      if (parameter.kind != Expression::Kind::kVariable) in_.fail("names as parameters");
      parameter = {.literal = Value::undefined(parameter.name), .keyword = parameter.name};
    }
    return result;
  }

  Expression filters_of_body(Expression subject) {
    while (in_.accept("|")) subject = in_.filter(std::move(subject));
    return subject;
  }

  ExpressionParser& in_;
  int open_loops_ = 0;
};

}  // namespace

Block parse(std::string_view source) {
  ExpressionParser in(lex(source));
  try {
    return StatementParser(in).block({});
  } catch (const InputError& error) {
    throw InputError("line {}: {}", in.peek().line, error.what());
  }
}

}  // namespace hf2q::jinja
