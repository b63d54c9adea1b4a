#include "base/error.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace hf2q {

void fail_invariant(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "hf2q: internal error at %s:%d: %s is false\n", file, line, condition);
  std::abort();
}

std::string system_error_text() { return std::generic_category().message(errno); }

}  // namespace hf2q
