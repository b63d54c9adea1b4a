#include "text/tokenizer/merger.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "base/error.h"
#include "base/strings.h"
#include "text/tokenizer/keys.h"

namespace hf2q {

namespace keys = tokenizer_keys;

std::vector<Merger::Merge> Merger::from_list(const Metadata& metadata,
                                             const Vocabulary& vocabulary) {
  const std::vector<std::string>& lines = metadata.strings(keys::kMerges);
  std::vector<Merge> merges;
  merges.reserve(lines.size());
  std::string bytes;
  for (uint32_t rank = 0; rank < lines.size(); ++rank) {
    const std::string_view line = lines[rank];
    const size_t space = line.find(' ', 1);
    if (space == std::string_view::npos) {
      throw InputError("entry {} of {} should be two tokens with a space between, but is \"{}\"",
                       rank, keys::kMerges, printable(line));
    }
    bytes.clear();
    vocabulary.append_bytes(line.substr(0, space), bytes);
    const size_t cut = bytes.size();
    vocabulary.append_bytes(line.substr(space + 1), bytes);

    const auto left = vocabulary.find(std::string_view(bytes).substr(0, cut));
    const auto right = vocabulary.find(std::string_view(bytes).substr(cut));
    const auto result = vocabulary.find(bytes);
    if (left && right && result) merges.push_back({*left, *right, *result, rank});
  }
  return merges;
}

// SentencePiece joins any two neighbours that spell a token, highest score first.
std::vector<Merger::Merge> Merger::from_scores(const Metadata& metadata,
                                               const Vocabulary& vocabulary) {
  constexpr size_t kLongestPiece = 2048;  // SentencePiece allows 512 characters
  const std::vector<double>& scores = vocabulary.scores_in(metadata);
  std::vector<double> falling = scores;
  std::sort(falling.begin(), falling.end(), std::greater());

  std::vector<Merge> merges;
  for (Token token = 0; token < vocabulary.size(); ++token) {
    const std::string_view bytes = vocabulary.piece(token);
    if (bytes.size() > kLongestPiece || vocabulary.find(bytes) != token) continue;
    const auto rank = static_cast<uint32_t>(
        std::lower_bound(falling.begin(), falling.end(), scores[token], std::greater()) -
        falling.begin());
    for (size_t cut = 1; cut < bytes.size(); ++cut) {
      const auto left = vocabulary.find(bytes.substr(0, cut));
      const auto right = left ? vocabulary.find(bytes.substr(cut)) : std::nullopt;
      if (right) merges.push_back({*left, *right, token, rank});
    }
  }
  return merges;
}

Merger::Merger(const Metadata& metadata, const Scheme& scheme, const Vocabulary& vocabulary) {
  const std::vector<Merge> merges =
      scheme.by_scores ? from_scores(metadata, vocabulary) : from_list(metadata, vocabulary);
  slots_.resize(std::bit_ceil(merges.size() * 3 / 2 + 1));
  for (const Merge& merge : merges) slots_[slot_of(merge.left, merge.right)] = merge;
}

size_t Merger::slot_of(Token left, Token right) const {
  const uint64_t pair = static_cast<uint64_t>(left) << 32 | static_cast<uint32_t>(right);
  const size_t mask = slots_.size() - 1;
  size_t slot = (pair * 0x9E3779B97F4A7C15) >> 32 & mask;
  while (slots_[slot].left >= 0 && (slots_[slot].left != left || slots_[slot].right != right)) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

void Merger::merge(std::vector<Token>& tokens, size_t begin, Scratch& scratch) const {
  constexpr Token kAbsorbed = -1;
  Token* word = tokens.data() + begin;
  const auto size = static_cast<int32_t>(tokens.size() - begin);
  auto& links = scratch.links;
  auto& queue = scratch.queue;

  const auto merge_at = [&](int32_t at) -> const Merge* {
    scratch.poll.tick();
    if (at < 0 || word[at] == kAbsorbed || links[at].next == size) return nullptr;
    const Merge& merge = slots_[slot_of(word[at], word[links[at].next])];
    return merge.left >= 0 ? &merge : nullptr;
  };
  const auto offer = [&](int32_t at) {
    if (const Merge* merge = merge_at(at)) {
      queue.push_back(uint64_t{merge->rank} << 32 | static_cast<uint32_t>(at));
      std::push_heap(queue.begin(), queue.end(), std::greater());
    }
  };

  links.resize(size);
  for (int32_t at = 0; at < size; ++at) links[at] = {at - 1, at + 1};
  for (int32_t at = 0; at < size; ++at) offer(at);
  while (!queue.empty()) {
    std::pop_heap(queue.begin(), queue.end(), std::greater());
    const uint64_t rank = queue.back() >> 32;
    const auto at = static_cast<int32_t>(queue.back());
    queue.pop_back();
    const Merge* merge = merge_at(at);
    if (merge == nullptr || merge->rank != rank) continue;  // a neighbour has merged since

    const int32_t right = links[at].next;
    word[at] = merge->result;
    word[right] = kAbsorbed;
    links[at].next = links[right].next;
    if (links[at].next < size) links[links[at].next].previous = at;
    offer(links[at].previous);
    offer(at);
  }
  tokens.resize(std::remove(word, word + size, kAbsorbed) - tokens.data());
}

}  // namespace hf2q
