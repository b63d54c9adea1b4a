#include "text/jinja/call.h"

#include <algorithm>

#include "base/error.h"

namespace hf2q::jinja {

void Budget::spend_on(const Value& value) {
  if (value.is(Value::Kind::kText)) {
    const Prompt& content = value.as_text().prompt();
    spend_on_bytes(content.text.size() + content.plain.size() * sizeof(Prompt::Range));
  } else if (value.has_items()) {
    spend_on_items(value.as_list().size());
  } else if (value.is(Value::Kind::kDict)) {
    spend_on_items(4 * value.as_dict().entries().size());  // key, value and index
  }
}

// Any of the data may still be alive.
void Budget::spend_on_data(size_t steps) {
  constexpr size_t kReservedAtOnce = 256 << 10;
  spend(steps);
  unreserved_bytes_ += steps * kStepBytes;
  if (unreserved_bytes_ < kReservedAtOnce) return;
  throw_if_cancelled();
  memory_.grow(std::exchange(unreserved_bytes_, 0));
}

void Budget::fail() { throw InputError("rendering takes more than {} steps", kMaxSteps); }

void Call::add(const std::string& keyword, Value argument) {
  if (keyword.starts_with('*')) budget.spend_on(argument);
  if (keyword.empty()) {
    positional.push_back(std::move(argument));
  } else if (keyword == "*") {
    positional.insert(positional.end(), argument.as_list().begin(), argument.as_list().end());
  } else if (keyword == "**") {
    for (const auto& [name, value] : argument.as_dict().entries()) {
      budget.spend_on(name);
      named.emplace_back(name.as_text(), value);
    }
  } else {
    named.emplace_back(Text(keyword), std::move(argument));
  }
}

void Call::take_into(std::span<const std::string_view> names, std::span<Value> values) {
  if (positional.size() > names.size()) {
    throw InputError("{} arguments were given where {} fit", positional.size(), names.size());
  }
  std::move(positional.begin(), positional.end(), values.begin());
  for (auto& [name, value] : named) {
    const size_t index = std::find(names.begin(), names.end(), name.bytes()) - names.begin();
    if (index == names.size() || index < positional.size()) {
      throw InputError("the argument '{}' is unknown or given twice", name.bytes());
    }
    values[index] = std::move(value);
  }
  positional.clear();
  named.clear();
}

Value Builtin::operator()(Call& call) const {
  // Whatever walks a container pays as it goes, so that asking for a length is cheap.
  const auto read = [&](const Value& value) {
    if (value.is(Value::Kind::kText)) call.budget.spend_on(value);
  };
  read(call.subject);
  for (const Value& argument : call.positional) read(argument);
  for (const auto& argument : call.named) read(argument.second);

  Value result = body(call);
  if (!call.positional.empty() || !call.named.empty()) {
    throw InputError("'{}' was given arguments that it does not take", name);
  }
  call.budget.spend_on(result);
  return result;
}

const Builtin* find_builtin(std::span<const Builtin> table, std::string_view name) {
  for (const Builtin& builtin : table) {
    if (builtin.name == name) return &builtin;
  }
  return nullptr;
}

}  // namespace hf2q::jinja
