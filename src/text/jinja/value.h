// A template's values, which behave as Python's do. All but namespaces are immutable, so copies
// share their contents. Misuse throws an InputError.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "text/jinja/text.h"

namespace hf2q::jinja {

// Wide enough for every integer that JSON parsing yields, signed or not.
using Integer = __int128;

class Dict;
class Value;
struct Call;
using List = std::vector<Value>;
using Function = std::function<Value(Call&)>;

// Containers nest no deeper than this, which bounds every recursion over a value.
constexpr int kMaxValueDepth = 160;

class Value {
 public:
  enum class Kind {
    kUndefined,
    kNone,
    kBoolean,
    kInteger,
    kReal,
    kText,
    kList,
    kTuple,
    kGenerator,  // already run, but true even when empty
    kDict,
    kNamespace,
    kFunction,
    kLoop,
  };

  Value() {}  // undefined
  Value(Text text);
  Value(List items, Kind kind = Kind::kList);
  Value(Dict entries);

  static Value undefined(std::string_view name);
  static Value none() { return Value(Kind::kNone); }
  static Value boolean(bool value);
  static Value integer(Integer value);
  static Value real(double value);
  static Value function(Function body, const Value& captured = {});
  static Value name_space(Dict& storage);  // does not own it, so a cycle cannot leak
  static Value loop(const Value& items, size_t index);

  // Text of the template's own, and text of a user's.
  static Value markup(std::string_view text) { return Text(text); }
  static Value plain(std::string_view text) { return Text(text, true); }

  // Every string in it, keys included, is plain. `what` names the text in errors.
  static Value from_json(std::string_view json, std::string_view what);

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  bool is_defined() const { return kind_ != Kind::kUndefined; }
  bool is_given() const { return kind_ > Kind::kNone; }
  bool is_whole() const { return kind_ == Kind::kBoolean || kind_ == Kind::kInteger; }
  bool is_number() const { return is_whole() || kind_ == Kind::kReal; }
  bool has_items() const { return kind_ >= Kind::kList && kind_ <= Kind::kGenerator; }
  bool is_true() const;

  Integer as_integer() const;
  double as_real() const;
  const Text& as_text() const;
  const std::string& as_bytes() const { return as_text().bytes(); }
  const List& as_list() const;
  const Dict& as_dict() const;
  const Function& as_function() const;
  Dict& as_namespace() const;

  // Of a loop: what it runs over, and where it is.
  const List& loop_items() const { return object<List>(); }
  size_t loop_index() const { return static_cast<size_t>(integer_); }

  bool is_same_object(const Value& other) const { return object_ == other.object_; }

  // Throws an error that says what was wanted of this value, and what it is.
  [[noreturn]] void reject(std::string_view wanted) const;

 private:
  explicit Value(Kind kind) : kind_(kind) {}
  void contain(const Value& part);

  template <typename Object>
  const Object& object() const {
    return *static_cast<const Object*>(object_.get());
  }

  Kind kind_ = Kind::kUndefined;
  int depth_ = 0;
  double real_ = 0;
  Integer integer_ = 0;
  std::shared_ptr<const void> object_;
};

// Keeps its keys in the order of their first appearance.
class Dict {
 public:
  using Entry = std::pair<Value, Value>;

  const std::vector<Entry>& entries() const { return entries_; }

  const Value* find(const Value& key) const;
  const Value* find(std::string_view key) const;

  void set(Value key, Value value);
  void set(std::string_view key, Value value) { set(Value::markup(key), std::move(value)); }

 private:
  std::vector<Entry> entries_;
  std::map<std::string, size_t, std::less<>> index_;
};

}  // namespace hf2q::jinja
