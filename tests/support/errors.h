// Asserting on the message of an error.
#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "base/error.h"

namespace hf2q {

// Succeeds if `action` throws an `Expected` whose message contains `words`:
//   EXPECT_TRUE(throws([&] { load(path); }, "attn_q"));
template <typename Expected = InputError, typename Action>
testing::AssertionResult throws(Action&& action, std::string_view words) {
  try {
    action();
  } catch (const Expected& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "\"" << error.what() << "\" lacks \"" << words << "\"";
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace hf2q
