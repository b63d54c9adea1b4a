// What a function, filter, test or method is called with, and the budget that all work is paid
// from.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/work_scope.h"
#include "text/jinja/value.h"

namespace hf2q::jinja {

constexpr size_t kMaxSteps = 50'000'000;

// Bounds the time and the memory of one rendering. A step is one node run, or 16 bytes read or
// made.
class Budget {
 public:
  // Throws an InputError once kMaxSteps are spent.
  void spend(size_t steps = 1) {
    if (steps > left_) fail();
    left_ -= steps;
    poll_.tick();
  }

  void spend_on_bytes(size_t bytes) { spend_on_data(1 + bytes / kStepBytes); }
  void spend_on_items(size_t count) { spend_on_data(count * sizeof(Value) / kStepBytes); }

  // Pays for one pass over a string or over the top level of a container.
  void spend_on(const Value& value);

 private:
  static constexpr size_t kStepBytes = 16;

  void spend_on_data(size_t steps);
  [[noreturn]] static void fail();

  size_t left_ = kMaxSteps;
  CancellationPoll poll_;
  MemoryReservation memory_;
  size_t unreserved_bytes_ = 0;
};

struct Call {
  Budget& budget;
  Value subject;  // what is filtered or tested, or whose method this is
  List positional;
  std::vector<std::pair<Text, Value>> named;

  // `keyword` is empty, a name, or the * or ** that spreads a list or a mapping.
  void add(const std::string& keyword, Value argument);

  // Takes the arguments, in the order of these parameters. Those not given are undefined.
  template <typename... Names>
  std::array<Value, sizeof...(Names)> take(Names... names) {
    std::array<Value, sizeof...(Names)> values;
    take_into(std::array<std::string_view, sizeof...(Names)>{names...}, values);
    return values;
  }

  void take_into(std::span<const std::string_view> names, std::span<Value> values);
};

// A part of the language that is written in C++. It must take the arguments that it knows.
struct Builtin {
  std::string_view name;
  Value (*body)(Call&);

  // Pays for the call, and refuses arguments that were not taken.
  Value operator()(Call& call) const;
};

// Null if there is none.
const Builtin* find_builtin(std::span<const Builtin> table, std::string_view name);

}  // namespace hf2q::jinja
