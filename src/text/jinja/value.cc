#include "text/jinja/value.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "text/jinja/print.h"

namespace hf2q::jinja {
namespace {

Value convert(const Json& json) {
  if (json.is_boolean()) return Value::boolean(json.get<bool>());
  if (json.is_number_unsigned()) return Value::integer(json.get<uint64_t>());
  if (json.is_number_integer()) return Value::integer(json.get<int64_t>());
  if (json.is_number()) return Value::real(json.get<double>());
  if (json.is_string()) return Value::plain(json.get_ref<const std::string&>());
  if (json.is_array()) {
    List items;
    for (const Json& item : json) items.push_back(convert(item));
    return items;
  }
  if (json.is_object()) {
    Dict entries;
    for (const auto& [key, item] : json.get_ref<const Json::object_t&>()) {
      entries.set(Value::plain(key), convert(item));
    }
    return entries;
  }
  return Value::none();
}

// No UTF-8 text starts with 0xFF, so a number's key is never a string's.
std::string index_key(const Value& key) {
  if (key.is(Value::Kind::kText)) return key.as_bytes();
  if (key.is_given() && !key.is_number()) key.reject("a string or a number as a key");
  return '\xFF' + to_repr(key).bytes();
}

}  // namespace

Value::Value(Text text) : kind_(Kind::kText), object_(std::make_shared<Text>(std::move(text))) {}

Value::Value(List items, Kind kind) : kind_(kind) {
  for (const Value& item : items) contain(item);
  object_ = std::make_shared<List>(std::move(items));
}

Value::Value(Dict entries) : kind_(Kind::kDict) {
  for (const auto& [key, item] : entries.entries()) {
    contain(key);
    contain(item);
  }
  object_ = std::make_shared<Dict>(std::move(entries));
}

Value Value::undefined(std::string_view name) {
  Value value = markup(name.substr(0, 100));
  value.kind_ = Kind::kUndefined;
  return value;
}

Value Value::boolean(bool value) {
  Value result(Kind::kBoolean);
  result.integer_ = value;
  return result;
}

Value Value::integer(Integer value) {
  Value result(Kind::kInteger);
  result.integer_ = value;
  return result;
}

Value Value::real(double value) {
  Value result(Kind::kReal);
  result.real_ = value;
  return result;
}

Value Value::function(Function body, const Value& captured) {
  Value result(Kind::kFunction);
  result.contain(captured);
  result.object_ = std::make_shared<Function>(std::move(body));
  return result;
}

Value Value::name_space(Dict& storage) {
  Value result(Kind::kNamespace);
  result.object_ = std::shared_ptr<const void>(std::shared_ptr<const void>(), &storage);
  return result;
}

Value Value::loop(const Value& items, size_t index) {
  Value result = items;
  result.kind_ = Kind::kLoop;
  result.integer_ = index;
  return result;
}

Value Value::from_json(std::string_view json, std::string_view what) {
  return convert(parse_json(json, what));
}

bool Value::is_true() const {
  switch (kind_) {
    case Kind::kUndefined:
    case Kind::kNone: return false;
    case Kind::kBoolean:
    case Kind::kInteger: return integer_ != 0;
    case Kind::kReal: return real_ != 0;
    case Kind::kText: return as_text().size() != 0;
    case Kind::kList:
    case Kind::kTuple: return !as_list().empty();
    case Kind::kDict: return !as_dict().entries().empty();
    default: return true;
  }
}

Integer Value::as_integer() const {
  if (!is_whole()) reject("an integer");
  return integer_;
}

double Value::as_real() const {
  if (!is_number()) reject("a number");
  return is_whole() ? static_cast<double>(integer_) : real_;
}

const Text& Value::as_text() const {
  if (!is(Kind::kText)) reject("a string");
  return object<Text>();
}

const List& Value::as_list() const {
  if (!has_items()) reject("a list");
  return object<List>();
}

const Dict& Value::as_dict() const {
  if (!is(Kind::kDict)) reject("a mapping");
  return object<Dict>();
}

const Function& Value::as_function() const {
  if (!is(Kind::kFunction)) reject("a function");
  return object<Function>();
}

Dict& Value::as_namespace() const {
  if (!is(Kind::kNamespace)) reject("a namespace");
  return const_cast<Dict&>(object<Dict>());
}

void Value::reject(std::string_view wanted) const {
  constexpr const char* kNames[] = {
      "an undefined value", "none",       "a boolean", "an integer",  "a float",
      "a string",           "a list",     "a tuple",   "a generator", "a mapping",
      "a namespace",        "a function", "a loop"};
  if (!is_defined() && object_) throw InputError("'{}' is undefined", object<Text>().bytes());
  throw InputError("expected {}, found {}", wanted, kNames[static_cast<int>(kind_)]);
}

void Value::contain(const Value& part) {
  depth_ = std::max(depth_, part.depth_ + 1);
  if (depth_ > kMaxValueDepth) {
    throw InputError("a value is nested more than {} levels deep", kMaxValueDepth);
  }
}

const Value* Dict::find(const Value& key) const {
  if (key.is(Value::Kind::kText)) return find(key.as_bytes());
  return key.is_given() && !key.is_number() ? nullptr : find(index_key(key));
}

const Value* Dict::find(std::string_view key) const {
  const auto found = index_.find(key);
  return found == index_.end() ? nullptr : &entries_[found->second].second;
}

void Dict::set(Value key, Value value) {
  const auto [place, is_new] = index_.try_emplace(index_key(key), entries_.size());
  if (is_new) {
    entries_.emplace_back(std::move(key), std::move(value));
  } else {
    entries_[place->second].second = std::move(value);
  }
}

}  // namespace hf2q::jinja
