// A parsed template.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/jinja/value.h"

namespace hf2q::jinja {

// No tree is taller than this, in statements or in expressions.
constexpr int kMaxSyntaxDepth = 100;

struct Expression {
  enum class Kind {
    kLiteral,
    kVariable,     // name
    kList,         // items
    kTuple,        // items
    kDict,         // key, value, key, value...
    kAttribute,    // owner; name
    kItem,         // owner, key
    kSlice,        // owner, start, stop, step
    kCall,         // function, arguments
    kFilter,       // subject, arguments; name
    kTest,         // subject, arguments; name
    kNot,          // operand
    kAnd,          // left, right
    kOr,           // left, right
    kArithmetic,   // left, right; the name is the symbol
    kComparison,   // a chain; each operand after the first has its symbol as its keyword
    kConditional,  // condition, if true, if false
    kBody,         // the rendered body of the enclosing `set` or `filter` block
  };
  Kind kind = Kind::kLiteral;
  std::string name;
  std::vector<Expression> operands;
  Value literal;
  std::string keyword;  // of an argument: its name, or the * or ** that spreads it
  int height = 1;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind {
    kOutput,  // value, which may use the body
    kIf,      // value, body; an `elif` is a kIf that is alone in `otherwise`
    kFor,     // target in value if condition, body, otherwise
    kSet,     // target = value, which may use the body
    kMacro,   // body; the target has its name, and each default under its parameter's keyword
    kCall,    // value, with the body as `caller`; the target is as for a macro
    kScope,   // body
    kBreak,
    kContinue,
  };
  Kind kind = Kind::kOutput;
  int line = 0;
  Expression target;
  Expression value;
  Expression condition;
  Block body;
  Block otherwise;
  bool body_names_loop = false;  // of a kFor: the variable `loop` occurs somewhere in the body
};

// Throws an InputError that names the line.
Block parse(std::string_view source);

}  // namespace hf2q::jinja
