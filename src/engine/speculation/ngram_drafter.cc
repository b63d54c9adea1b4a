#include <algorithm>

#include "engine/speculation/drafter.h"

namespace hf2q {
namespace {

constexpr int kMinMatch = 3;
constexpr int kReach = 15;
constexpr int kMaxMatch = 32;
constexpr int kBlock = 64;

// Whether the last three tokens also come just before one of the kBlock places from `first` on. It
// has no branch, so that it becomes vector code: most of a long sequence is only glanced at.
bool block_has_match(std::span<const Token> tokens, int first) {
  static_assert(kMinMatch == 3);
  const Token* const last = &tokens[tokens.size() - kMinMatch];
  const Token* const run = &tokens[first - kMinMatch];
  int matches = 0;
  for (int i = 0; i < kBlock; ++i) {
    const Token difference = (run[i] ^ last[0]) | (run[i + 1] ^ last[1]) | (run[i + 2] ^ last[2]);
    matches += difference == 0 ? 1 : 0;
  }
  return matches > 0;
}

// The longer the match, the likelier that it goes on, so a draft is no longer than its match.
std::vector<Token> continuation(std::span<const Token> tokens, int maximum) {
  const auto length = static_cast<int>(tokens.size());
  int best = 0;
  int best_end = 0;
  for (int end = length - 1; end >= kMinMatch && best < kMaxMatch; --end) {
    if ((end + 1) % kBlock == 0 && end > kBlock && !block_has_match(tokens, end + 1 - kBlock)) {
      end -= kBlock - 1;
      continue;
    }
    if (tokens[end - 1] != tokens.back()) continue;
    int match = 1;
    while (match < std::min(end, kMaxMatch) &&
           tokens[end - 1 - match] == tokens[length - 1 - match]) {
      ++match;
    }
    if (match > best) {
      best = match;
      best_end = end;
    }
  }
  std::vector<Token> draft;
  if (best < kMinMatch) return draft;
  // A source that runs into the draft itself is a pattern repeating.
  for (int i = 0; i < std::min(best, maximum); ++i) {
    draft.push_back(tokens[best_end + i % (length - best_end)]);
  }
  return draft;
}

class NgramDrafter final : public Drafter {
 public:
  int reach() const override { return kReach; }

  // A match would end with the last two tokens and the next.
  bool may_propose(std::span<const Token> tokens) const override {
    static_assert(kMinMatch == 3);
    if (tokens.size() < 3) return false;
    const std::span<const Token> last = tokens.last(2);
    int matches = 0;
    for (size_t i = 0; i + 2 < tokens.size(); ++i) {
      matches += ((tokens[i] ^ last[0]) | (tokens[i + 1] ^ last[1])) == 0 ? 1 : 0;
    }
    return matches > 0;
  }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                          const Step& /*room*/) override {
    std::vector<std::vector<Token>> drafts;
    for (const DraftRequest& request : requests) {
      drafts.push_back(continuation(request.tokens, request.maximum));
    }
    return drafts;
  }
};

}  // namespace

std::unique_ptr<Drafter> make_ngram_drafter() { return std::make_unique<NgramDrafter>(); }

}  // namespace hf2q
