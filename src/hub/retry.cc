#include "hub/retry.h"

#include <curl/curl.h>

#include <algorithm>
#include <charconv>
#include <ctime>

#include "base/strings.h"

namespace hf2q::hub {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kFirstPause(200);
constexpr milliseconds kLongestPause(10000);

// Of one limit, such as `"resolvers";r=0;t=5`.
std::optional<uint64_t> parameter(std::string_view limit, std::string_view name_and_equals) {
  for (size_t mark = limit.find(';'); mark != limit.npos; mark = limit.find(';')) {
    limit.remove_prefix(mark + 1);
    std::string_view one = trim(limit.substr(0, limit.find(';')));
    if (consume_prefix(one, name_and_equals)) return parse_count(one);
  }
  return std::nullopt;
}

// Until every limit that is used up has been reset.
std::optional<uint64_t> seconds_until_reset(std::string_view limits) {
  std::optional<uint64_t> longest;
  while (!limits.empty()) {
    const std::string_view limit = limits.substr(0, limits.find(','));
    limits.remove_prefix(std::min(limits.size(), limit.size() + 1));
    if (parameter(limit, "r=").value_or(0) == 0)
      longest = std::max(longest, parameter(limit, "t="));
  }
  return longest;
}

}  // namespace

std::optional<uint64_t> parse_count(std::string_view text) {
  uint64_t count = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), count);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return std::nullopt;
  return count;
}

bool is_transient(const Reply& reply) {
  return reply.status == 408 || reply.status == 429 || (reply.status >= 500 && reply.status != 501);
}

std::optional<uint64_t> seconds_to_wait(const Reply& reply) {
  const std::string after = reply.header("retry-after");
  if (const std::optional<uint64_t> seconds = parse_count(after)) return seconds;
  if (const std::time_t date = curl_getdate(after.c_str(), nullptr); date >= 0) {
    return std::max<std::time_t>(0, date - std::time(nullptr));
  }
  return reply.status == 429 ? seconds_until_reset(reply.header("ratelimit")) : std::nullopt;
}

std::optional<milliseconds> retry_pause(Patience patience, int attempt, uint64_t asked_seconds) {
  if (attempt >= patience.attempts ||
      asked_seconds > static_cast<uint64_t>(patience.longest_wait.count())) {
    return std::nullopt;
  }
  const milliseconds backoff = std::min(kFirstPause * (1 << (attempt - 1)), kLongestPause);
  return std::max<milliseconds>(backoff, std::chrono::seconds(asked_seconds));
}

}  // namespace hf2q::hub
