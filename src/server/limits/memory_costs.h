// Upper estimates of the memory that the parts of a request and its reply take, with their copies
// on the way to the engine or the client. Routes reserve them before they make those parts.
#pragma once

#include <cstdint>

namespace hf2q::server {

constexpr uint64_t kBytesPerHeldToken = 16;
constexpr uint64_t kBytesPerReplyToken = 160;  // with its text
constexpr uint64_t kBytesPerSentByte = 8;      // of text, which may need escapes
constexpr uint64_t kBytesPerSentNumber = 64;
constexpr uint64_t kBytesPerSentLogprob = 400;  // with its token's text
constexpr uint64_t kBytesPerChoice = 8192;

}  // namespace hf2q::server
