// Errors. Bad files and requests throw, with a message that names the item, what was expected and
// what was found. Only a broken invariant aborts.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace hf2q {

// The work failed through no fault of its input: a full disk, a lost connection. Exit code 1.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// The command line is wrong. Exit code 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

// A file or request is malformed or unsupported. Exit code 3, or HTTP 400.
class InputError : public Error {
 public:
  using Error::Error;
};

// The user pressed Ctrl-C. Exit code 130.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

[[noreturn]] void fail_invariant(const char* condition, const char* file, int line);

// The text of the current `errno`.
std::string system_error_text();

}  // namespace hf2q

// Aborts when an invariant is broken. No input may be able to reach a failing check.
#define HF2Q_CHECK(condition) \
  ((condition) ? void() : ::hf2q::fail_invariant(#condition, __FILE__, __LINE__))
