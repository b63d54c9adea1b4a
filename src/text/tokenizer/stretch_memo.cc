#include "text/tokenizer/stretch_memo.h"

#include <utility>

namespace hf2q {
namespace {

// Shorter ones are as quick to encode as to find.
constexpr size_t kShortestStretch = 32;

size_t entry_bytes(std::string_view stretch, std::span<const Token> tokens) {
  constexpr size_t kBookkeeping = 128;
  return stretch.size() + tokens.size_bytes() + kBookkeeping;
}

}  // namespace

bool StretchMemo::recall(std::string_view stretch, std::vector<Token>& tokens) {
  if (stretch.size() < kShortestStretch) return false;
  const std::lock_guard lock(mutex_);
  auto found = newer_.find(stretch);
  if (found == newer_.end()) {
    const auto old = older_.find(stretch);
    if (old == older_.end()) return false;
    auto entry = older_.extract(old);
    make_room(entry_bytes(stretch, entry.mapped()));
    found = newer_.insert(std::move(entry)).position;
  }
  tokens.insert(tokens.end(), found->second.begin(), found->second.end());
  return true;
}

void StretchMemo::keep(std::string_view stretch, std::span<const Token> tokens) {
  const size_t bytes = entry_bytes(stretch, tokens);
  if (stretch.size() < kShortestStretch || bytes > generation_bytes_) return;
  const std::lock_guard lock(mutex_);
  make_room(bytes);
  newer_.try_emplace(std::string(stretch), tokens.begin(), tokens.end());
}

void StretchMemo::make_room(size_t bytes) {
  if (newer_bytes_ + bytes > generation_bytes_) {
    older_ = std::exchange(newer_, {});
    newer_bytes_ = 0;
  }
  newer_bytes_ += bytes;
}

}  // namespace hf2q
