#include "engine/checkpoints.h"

#include <algorithm>

#include "base/arithmetic.h"

namespace hf2q {
namespace {

// An edit in the middle of a long prompt redoes at most this much before it.
constexpr int kInterval = 4096;

}  // namespace

bool rewinds_freely(const StateLayout& layout) {
  return layout.recurrent.empty() &&
         std::all_of(layout.groups.begin(), layout.groups.end(),
                     [](const Retention& retention) { return retention.window == kUnbounded; });
}

std::set<int> choose_checkpoints(const ReplyBuilder& reply, const PrefixCache::Match& match) {
  std::set<int> wanted(reply.likely_prefixes().begin(), reply.likely_prefixes().end());
  wanted.insert(match.seen);  // two requests have parted here, so a third may
  for (int length = kInterval; length < reply.length(); length += kInterval) wanted.insert(length);
  wanted.insert(reply.length() - 1);  // the same prompt again must compute its last token

  std::set<int> chosen;
  int last = match.length;
  for (const int length : wanted) {
    if (length < last + kLeastWorthSharing || length >= reply.length()) continue;
    chosen.insert(length);
    last = length;
  }
  return chosen;
}

}  // namespace hf2q
