// The unit in which state is kept outside a back end, in host memory or on disk. Later releases
// must read this format; docs/caching.md defines it.
//
// A sequence is cut into segments of 256 tokens, and each has one record. A record is named by the
// model and all tokens up to its end, so sequences with a common prefix share their records, and a
// store needs no index.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/token.h"

namespace hf2q {

constexpr int kSegmentTokens = 256;

// Stands for a model, the format of its state, and some tokens. Clients choose the tokens, so it is
// a SHA-256.
using PrefixDigest = std::array<unsigned char, 32>;

// For no tokens. `identity` names all that decides what the state's bytes mean.
PrefixDigest first_digest(std::string_view identity);
PrefixDigest digest_after(const PrefixDigest& before, std::span<const Token> tokens);

struct RecordName {
  std::string folder;  // the same for all segments that follow one prefix
  std::string file;

  auto operator<=>(const RecordName&) const = default;
  bool is_tip() const;
};

std::string folder_after(const PrefixDigest& before);

struct Segment {
  PrefixDigest before{};
  int start = 0;  // a multiple of kSegmentTokens
  std::vector<Token> tokens;
  // A tip has all that a sequence needs to resume there, given the segments before it. Any other
  // record has only the pages that never change again.
  bool tip = false;
  // How many of a tip's last tokens it has no state for; see `PrefixCache::insert`.
  int guard = 0;

  // Of its state.
  int end() const { return start + static_cast<int>(tokens.size()) - guard; }
  RecordName name() const;
};

using Record = std::vector<std::byte>;

uint64_t record_bytes(const Segment& segment, uint64_t state_bytes);

// Where a record's state begins.
size_t state_offset(const Segment& segment);

// A record whose state is yet to be filled in. `seal` then adds the checksum.
Record start_record(const Segment& segment, uint64_t state_bytes);
void seal(Record& record);

// What is wrong with `record`, unless it is the whole, unchanged record of that segment.
std::optional<std::string_view> find_damage(const Record& record, const Segment& segment,
                                            uint64_t state_bytes);

// The segment that a record claims to be, from its first kRecordHeadBytes or fewer. Nothing if it
// is too short for its tokens, or they make no sense.
constexpr size_t kRecordHeadBytes = 64 + kSegmentTokens * sizeof(Token);
std::optional<Segment> claimed_segment(const Record& head);

}  // namespace hf2q
