#include "engine/checkpoints.h"

#include "engine/prompt_images.h"

namespace hf2q {
namespace {

// An edit in the middle of a long prompt redoes at most this much before it.
constexpr int kInterval = 4096;

}  // namespace

std::set<int> choose_checkpoints(const ReplyBuilder& reply, int computed, int known) {
  std::set<int> wanted(reply.likely_prefixes().begin(), reply.likely_prefixes().end());
  wanted.insert(known);  // two requests have parted here, so a third may
  for (int length = kInterval; length < reply.length(); length += kInterval) wanted.insert(length);
  wanted.insert(reply.length() - 1);  // the same prompt again must compute its last token

  std::set<int> chosen;
  int last = computed;
  for (const int place : wanted) {
    const int length = chunk_end(reply.images(), place, kUnbounded);  // a chunk may start there
    if (length < last + kLeastWorthSharing || length >= reply.length()) continue;
    chosen.insert(length);
    last = length;
  }
  return chosen;
}

}  // namespace hf2q
