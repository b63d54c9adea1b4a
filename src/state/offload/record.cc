#include "state/offload/record.h"

#include <fmt/format.h>
#include <openssl/sha.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace hf2q {
namespace {

constexpr std::string_view kTipEnding = ".tip";
constexpr std::string_view kBodyEnding = ".body";
constexpr std::string_view kGuardedEnding = ".guarded";

struct Header {
  std::array<char, 8> magic = {'h', 'f', '2', 'q', '-', 'k', 'v', '\n'};
  uint32_t version = 1;  // 2 with a guard
  uint16_t tip = 0;
  uint16_t guard = 0;
  uint32_t start = 0;
  uint32_t tokens = 0;
  uint64_t state_bytes = 0;
  PrefixDigest before{};

  bool operator==(const Header&) const = default;
};
static_assert(sizeof(Header) == 64 && sizeof(Token) == 4);
static_assert(std::endian::native == std::endian::little);

using Checksum = XXH64_hash_t;

Header header_for(const Segment& segment, uint64_t state_bytes) {
  return {.version = segment.guard > 0 ? 2U : 1U,
          .tip = static_cast<uint16_t>(segment.tip),
          .guard = static_cast<uint16_t>(segment.guard),
          .start = static_cast<uint32_t>(segment.start),
          .tokens = static_cast<uint32_t>(segment.tokens.size()),
          .state_bytes = state_bytes,
          .before = segment.before};
}

std::optional<Header> header_in(const Record& record) {
  if (record.size() < sizeof(Header)) return std::nullopt;
  Header header;
  std::memcpy(&header, record.data(), sizeof header);
  return header;
}

Checksum checksum_of(const Record& record) {
  return XXH3_64bits(record.data(), record.size() - sizeof(Checksum));
}

PrefixDigest sha256(std::string_view bytes) {
  PrefixDigest digest;
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return digest;
}

std::string short_hex(const PrefixDigest& digest) {
  std::string text;
  for (const unsigned char byte : std::span(digest).first(16)) text += fmt::format("{:02x}", byte);
  return text;
}

}  // namespace

// The number changes with what the state's bytes mean, so releases that share a folder leave each
// other's records be.
PrefixDigest first_digest(std::string_view identity) {
  return sha256(fmt::format("hf2q-kv 1\n{}", identity));
}

PrefixDigest digest_after(const PrefixDigest& before, std::span<const Token> tokens) {
  std::string bytes(before.begin(), before.end());
  bytes.append(reinterpret_cast<const char*>(tokens.data()), tokens.size_bytes());
  return sha256(bytes);
}

bool RecordName::is_tip() const {
  return file.ends_with(kTipEnding) || file.ends_with(kGuardedEnding);
}

std::string folder_after(const PrefixDigest& before) { return short_hex(before); }

RecordName Segment::name() const {
  const std::string after = short_hex(digest_after(before, tokens));
  return {folder_after(before), guard > 0
                                    ? fmt::format("{}-{}{}", after, guard, kGuardedEnding)
                                    : fmt::format("{}{}", after, tip ? kTipEnding : kBodyEnding)};
}

size_t state_offset(const Segment& segment) {
  return sizeof(Header) + segment.tokens.size() * sizeof(Token);
}

uint64_t record_bytes(const Segment& segment, uint64_t state_bytes) {
  return state_offset(segment) + state_bytes + sizeof(Checksum);
}

Record start_record(const Segment& segment, uint64_t state_bytes) {
  Record record(record_bytes(segment, state_bytes));
  const Header header = header_for(segment, state_bytes);
  std::memcpy(record.data(), &header, sizeof header);
  std::memcpy(&record[sizeof header], segment.tokens.data(), header.tokens * sizeof(Token));
  return record;
}

void seal(Record& record) {
  const Checksum checksum = checksum_of(record);
  std::memcpy(&record[record.size() - sizeof checksum], &checksum, sizeof checksum);
}

std::optional<std::string_view> find_damage(const Record& record, const Segment& segment,
                                            uint64_t state_bytes) {
  const Header expected = header_for(segment, state_bytes);
  const std::optional<Header> header = header_in(record);
  if (!header || header->magic != expected.magic) return "it is not a cache record";
  if (header->version != expected.version) return "it has another version of the format";
  if (record.size() != record_bytes(segment, state_bytes)) return "it has the wrong size";
  Checksum checksum = 0;
  std::memcpy(&checksum, &record[record.size() - sizeof checksum], sizeof checksum);
  if (checksum != checksum_of(record)) return "its checksum is wrong";
  if (*header != expected || claimed_segment(record)->tokens != segment.tokens) {
    return "it belongs to another model or prompt";
  }
  return std::nullopt;
}

std::optional<Segment> claimed_segment(const Record& head) {
  const std::optional<Header> header = header_in(head);
  if (!header || header->tokens <= header->guard || header->tokens > kSegmentTokens) return {};
  const size_t bytes = header->tokens * sizeof(Token);
  if (head.size() < sizeof(Header) + bytes) return {};
  Segment segment{.before = header->before,
                  .start = static_cast<int>(header->start),
                  .tokens = std::vector<Token>(header->tokens),
                  .tip = header->tip != 0,
                  .guard = header->guard};
  std::memcpy(segment.tokens.data(), &head[sizeof(Header)], bytes);
  return segment;
}

}  // namespace hf2q
