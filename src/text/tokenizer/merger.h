// Byte-pair merging: joins neighbouring tokens, best rank first and leftmost among equals, until no
// merge applies. Takes O(n log n) time for n tokens, and never makes a marker.
#pragma once

#include <cstdint>
#include <vector>

#include "base/work_scope.h"
#include "text/tokenizer/vocabulary.h"

namespace hf2q {

class Merger {
 public:
  // Kept by the caller, so that a long text does not allocate for each word.
  struct Scratch {
    struct Link {
      int32_t previous;
      int32_t next;
    };
    std::vector<Link> links;
    std::vector<uint64_t> queue;  // a heap of rank << 32 | position
    CancellationPoll poll;
  };

  Merger(const Metadata& metadata, const Scheme& scheme, const Vocabulary& vocabulary);

  // Merges the tokens from `begin` to the end, in place.
  void merge(std::vector<Token>& tokens, size_t begin, Scratch& scratch) const;

 private:
  struct Merge {
    Token left = -1;  // in a free slot
    Token right = -1;
    Token result = -1;
    uint32_t rank = 0;
  };

  static std::vector<Merge> from_list(const Metadata& metadata, const Vocabulary& vocabulary);
  static std::vector<Merge> from_scores(const Metadata& metadata, const Vocabulary& vocabulary);
  size_t slot_of(Token left, Token right) const;

  std::vector<Merge> slots_;  // an open-addressed hash table
};

}  // namespace hf2q
