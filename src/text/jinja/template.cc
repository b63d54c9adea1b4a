#include "text/jinja/template.h"

#include <deque>
#include <optional>

#include "base/error.h"
#include "base/function_ref.h"
#include "text/jinja/builtins.h"
#include "text/jinja/operators.h"
#include "text/jinja/print.h"

namespace hf2q::jinja {
namespace {

// Each pass of a loop and each call of a macro has its own. Only the code that runs in a scope and
// the scopes inside it own it, so macros, which refer to it, cannot form a cycle.
struct Scope {
  std::shared_ptr<Scope> parent;
  std::map<std::string_view, Value> variables;
  bool was_read = false;  // any of them
};
using ScopePointer = std::shared_ptr<Scope>;

ScopePointer inside(ScopePointer parent) {
  return std::make_shared<Scope>(Scope{std::move(parent)});
}

// The name under which a block's rendered body waits for its filters. No variable can have it.
constexpr std::string_view kBodyName = "{body}";

enum class Flow { kNext, kBreak, kContinue };

class Interpreter {
 public:
  Interpreter(const Dict& variables, std::string_view watched)
      : variables_(variables), watched_(watched) {}

  int line() const { return line_; }

  Rendering render(const Block& block) {
    run(block, inside(nullptr), output_);
    const size_t before_watched = before_watched_.value_or(output_.size());
    return {std::move(output_), before_watched};
  }

 private:
  // Pays for one node, and counts it as running.
  class Frame {
   public:
    explicit Frame(Interpreter& interpreter) : depth_(interpreter.depth_) {
      interpreter.budget_.spend();
      if (++depth_ > kMaxRenderDepth) {
        throw InputError("rendering recurses more than {} levels deep", kMaxRenderDepth);
      }
    }
    Frame(const Frame&) = delete;
    ~Frame() { --depth_; }

   private:
    int& depth_;
  };

  Text capture(const Block& block, const ScopePointer& scope) {
    Text out;
    run(block, scope, out);
    return out;
  }

  Flow run(const Block& block, const ScopePointer& scope, Text& out) {
    for (const Statement& statement : block) {
      if (const Flow flow = run(statement, scope, out); flow != Flow::kNext) return flow;
    }
    return Flow::kNext;
  }

  Flow run(const Statement& statement, const ScopePointer& scope, Text& out) {
    using Kind = Statement::Kind;
    const Frame frame(*this);
    line_ = statement.line;
    switch (statement.kind) {
      case Kind::kOutput: write(out, value_of(statement, scope)); break;
      case Kind::kSet: assign(statement.target, value_of(statement, scope), scope); break;
      case Kind::kMacro: scope->variables[statement.target.name] = macro(statement, scope); break;
      case Kind::kCall: write(out, call_with_body(statement, scope)); break;
      case Kind::kIf: {
        const bool holds = evaluate(statement.value, scope).is_true();
        return run(holds ? statement.body : statement.otherwise, scope, out);
      }
      case Kind::kFor: return run_loop(statement, scope, out);
      case Kind::kScope: return run(statement.body, inside(scope), out);
      case Kind::kBreak: return Flow::kBreak;
      case Kind::kContinue: return Flow::kContinue;
    }
    return Flow::kNext;
  }

  void write(Text& out, const Value& value) {
    const size_t before = out.size();
    append_str(out, value);
    budget_.spend_on_bytes(out.size() - before);
  }

  Value value_of(const Statement& statement, const ScopePointer& scope) {
    if (statement.body.empty()) return evaluate(statement.value, scope);
    const ScopePointer local = inside(scope);
    Text body = capture(statement.body, local);
    local->variables[kBodyName] = std::move(body);
    return evaluate(statement.value, local);
  }

  Flow run_loop(const Statement& loop, const ScopePointer& scope, Text& out) {
    const bool keeps_all =
        loop.condition.kind == Expression::Kind::kLiteral && loop.condition.literal.is_true();
    if (keeps_all && !loop.body_names_loop && calls_range(loop.value, scope)) {
      Call call = arguments(loop.value, {}, scope);
      const Range range = take_range(call);
      return run_passes(loop, scope, out, range.size, [&](size_t index, const ScopePointer& pass) {
        assign(loop.target, range[index], pass);
      });
    }

    List kept = iterate(evaluate(loop.value, scope), budget_);
    if (!keeps_all) {
      const ScopePointer local = inside(scope);
      std::erase_if(kept, [&](const Value& item) {
        assign(loop.target, item, local);
        return !evaluate(loop.condition, local).is_true();
      });
    }
    const Value items(std::move(kept));
    const List& list = items.as_list();
    return run_passes(loop, scope, out, list.size(), [&](size_t index, const ScopePointer& pass) {
      assign(loop.target, list[index], pass);
      pass->variables["loop"] = Value::loop(items, index);
    });
  }

  bool calls_range(const Expression& expression, const ScopePointer& scope) {
    if (expression.kind != Expression::Kind::kCall) return false;
    const Expression& function = expression.operands[0];
    return function.kind == Expression::Kind::kVariable && function.name == "range" &&
           !find_variable(function.name, scope);
  }

  // A pass that changes nothing and never looks at its item is what every later pass would be, so
  // it is the last. Templates that set a flag in place of `break` then take linear time.
  Flow run_passes(const Statement& loop, const ScopePointer& scope, Text& out, size_t count,
                  FunctionRef<void(size_t, const ScopePointer&)> set_variables) {
    if (count == 0) return run(loop.otherwise, inside(scope), out);
    const bool takes_any_item = loop.target.kind == Expression::Kind::kVariable;
    for (size_t index = 0; index < count; ++index) {
      const ScopePointer pass = inside(scope);
      set_variables(index, pass);
      const std::pair before(out.size(), namespace_writes_);
      if (run(loop.body, pass, out) == Flow::kBreak) break;
      const bool had_effect = before != std::pair(out.size(), namespace_writes_);
      if (takes_any_item && !had_effect && !pass->was_read) break;
    }
    return Flow::kNext;
  }

  void assign(const Expression& target, const Value& value, const ScopePointer& scope) {
    budget_.spend();
    if (target.kind == Expression::Kind::kVariable) {
      scope->variables[target.name] = value;
    } else if (target.kind == Expression::Kind::kAttribute) {
      evaluate(target.operands[0], scope).as_namespace().set(target.name, value);
      ++namespace_writes_;
    } else if (target.kind == Expression::Kind::kTuple) {
      const List parts = iterate(value, budget_);
      if (parts.size() != target.operands.size()) {
        throw InputError("{} values cannot fill {} names", parts.size(), target.operands.size());
      }
      for (size_t i = 0; i < parts.size(); ++i) assign(target.operands[i], parts[i], scope);
    } else {
      throw InputError("only names and a namespace's attributes can be set");
    }
  }

  Value macro(const Statement& definition, const ScopePointer& scope) {
    return Value::function([this, &definition, home = std::weak_ptr<Scope>(scope)](Call& call) {
      if (home.expired()) throw InputError("a macro is called outside the block that defines it");
      return run_macro(definition, inside(home.lock()), call);
    });
  }

  // The subject of the call, if any, is the body of a `call` block.
  Value run_macro(const Statement& definition, const ScopePointer& scope, Call& call) {
    if (call.subject.is_defined()) scope->variables["caller"] = call.subject;
    const std::vector<Expression>& parameters = definition.target.operands;
    budget_.spend(parameters.size() * (1 + call.named.size()));
    std::vector<std::string_view> names;
    for (const Expression& parameter : parameters) names.push_back(parameter.keyword);
    const Value absent = Value::name_space(absent_);
    List values(names.size(), absent);
    call.take_into(names, values);
    for (size_t i = 0; i < names.size(); ++i) {
      if (values[i].is_same_object(absent)) values[i] = evaluate(parameters[i], scope);
      scope->variables[names[i]] = values[i];
    }
    const int caller_line = line_;
    Text out = capture(definition.body, scope);
    line_ = caller_line;
    return out;
  }

  Value call_with_body(const Statement& statement, const ScopePointer& scope) {
    const Value function = evaluate(statement.value.operands[0], scope);
    Call call = arguments(statement.value, macro(statement, scope), scope);
    return function.as_function()(call);
  }

  const Value* find_variable(std::string_view name, const ScopePointer& innermost) {
    for (Scope* scope = innermost.get(); scope; scope = scope->parent.get()) {
      const auto found = scope->variables.find(name);
      if (found == scope->variables.end()) continue;
      scope->was_read = true;
      return &found->second;
    }
    return variables_.find(name);
  }

  Value look_up(std::string_view name, const ScopePointer& innermost) {
    if (name == watched_) before_watched_ = output_.size();
    if (const Value* variable = find_variable(name, innermost)) return *variable;
    if (const Builtin* global = find_global(name)) return Value::function(*global);
    if (name == kBodyName) return Text();
    if (name != "namespace") return Value::undefined(name);
    return Value::function([this](Call& call) {
      budget_.spend_on_bytes(sizeof(Dict));
      return Value::name_space(namespaces_.emplace_back(take_entries(call)));
    });
  }

  Value evaluate(const Expression& expression, const ScopePointer& scope) {
    using Kind = Expression::Kind;
    const Frame frame(*this);
    const auto operand = [&](size_t i) { return evaluate(expression.operands[i], scope); };
    switch (expression.kind) {
      case Kind::kLiteral: return expression.literal;
      case Kind::kVariable: return look_up(expression.name, scope);
      case Kind::kBody: return look_up(kBodyName, scope);
      case Kind::kAttribute: return get_attribute(operand(0), expression.name);
      case Kind::kNot: return Value::boolean(!operand(0).is_true());
      case Kind::kConditional: return operand(operand(0).is_true() ? 1 : 2);
      case Kind::kAnd:
      case Kind::kOr: {
        Value left = operand(0);
        return left.is_true() == (expression.kind == Kind::kOr) ? left : operand(1);
      }
      case Kind::kComparison: return Value::boolean(chain_holds(expression, scope));
      case Kind::kCall:
      case Kind::kFilter:
      case Kind::kTest: return invoke(expression, scope);
      default: {
        List values;
        for (size_t i = 0; i < expression.operands.size(); ++i) values.push_back(operand(i));
        return combine(expression, std::move(values));
      }
    }
  }

  // The expressions that need all of their operands.
  Value combine(const Expression& expression, List values) {
    using Kind = Expression::Kind;
    if (expression.kind == Kind::kItem) return get_item(values[0], values[1], budget_);
    if (expression.kind == Kind::kSlice) {
      return get_slice(values[0], values[1], values[2], values[3], budget_);
    }
    Value made;
    if (expression.kind == Kind::kArithmetic) {
      made = arithmetic(expression.name, values[0], values[1], budget_);
    } else if (expression.kind == Kind::kDict) {
      Dict entries;
      for (size_t i = 0; i < values.size(); i += 2) {
        budget_.spend_on(values[i]);
        entries.set(values[i], values[i + 1]);
      }
      made = std::move(entries);
    } else {
      made = {std::move(values),
              expression.kind == Kind::kList ? Value::Kind::kList : Value::Kind::kTuple};
    }
    budget_.spend_on(made);
    return made;
  }

  bool chain_holds(const Expression& chain, const ScopePointer& scope) {
    Value left = evaluate(chain.operands[0], scope);
    for (size_t i = 1; i < chain.operands.size(); ++i) {
      Value right = evaluate(chain.operands[i], scope);
      if (!compare(chain.operands[i].keyword, left, right, budget_)) return false;
      left = std::move(right);
    }
    return true;
  }

  Value invoke(const Expression& expression, const ScopePointer& scope) {
    const Value first = evaluate(expression.operands[0], scope);
    const bool is_call = expression.kind == Expression::Kind::kCall;
    Call call = arguments(expression, is_call ? Value() : first, scope);
    if (is_call) return first.as_function()(call);
    if (expression.kind == Expression::Kind::kFilter) return apply_filter(expression.name, call);
    return Value::boolean(apply_test(expression.name, call));
  }

  Call arguments(const Expression& expression, Value subject, const ScopePointer& scope) {
    Call call{budget_, std::move(subject)};
    for (size_t i = 1; i < expression.operands.size(); ++i) {
      call.add(expression.operands[i].keyword, evaluate(expression.operands[i], scope));
    }
    return call;
  }

  const Dict& variables_;
  std::string_view watched_;
  std::optional<size_t> before_watched_;
  Text output_;
  std::deque<Dict> namespaces_;
  Dict absent_;  // its address marks an argument that was not given, unlike an undefined one
  Budget budget_;
  uint64_t namespace_writes_ = 0;
  int depth_ = 0;
  int line_ = 1;
};

}  // namespace

Rendering Template::render(const Dict& variables, std::string_view watched) const {
  Interpreter interpreter(variables, watched);
  try {
    return interpreter.render(statements_);
  } catch (const InputError& error) {
    throw InputError("line {}: {}", interpreter.line(), error.what());
  }
}

}  // namespace hf2q::jinja
