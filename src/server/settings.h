// What the operator chooses. docs/operating.md describes each setting.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "loader/sampling_settings.h"
#include "server/http/exchange.h"
#include "server/http/socket.h"

namespace hf2q::server {

struct AccessSettings {
  std::string token;  // empty lets anyone in
  // In both lists, "*" stands for any.
  std::vector<std::string> origins;
  std::vector<std::string> hosts;  // besides "localhost" and IP addresses
};

enum class OverflowPolicy { kReject, kTruncateLeft, kSummarize };
constexpr std::array<const char*, 3> kOverflowPolicyNames = {"reject", "truncate-left",
                                                             "summarize"};

// What a silent stream sends: an event that adds nothing to the reply, an SSE comment, or nothing.
enum class KeepAliveStyle { kEvent, kComment, kOff };

struct ServerSettings {
  ListenOptions listen;
  HttpLimits limits;
  AccessSettings access;
  std::optional<uint64_t> request_memory;  // bytes, for all requests; else as the machine allows
  uint64_t response_store_bytes = 256 << 20;
  double drain_seconds = 30;
  double step_seconds = 600;   // for the engine to finish one step, before it counts as hung
  double switch_seconds = 30;  // for busy models to make room for another
  bool dashboard = false;

  SamplingSettings sampling;  // beats the file's, and yields to a request's
  OverflowPolicy overflow = OverflowPolicy::kReject;
  KeepAliveStyle keep_alive = KeepAliveStyle::kEvent;
  double keep_alive_seconds = 2;
  std::optional<int> default_thinking_budget;
  std::string reasoning_field = "reasoning_content";  // in Chat Completions replies
  bool keep_billing_header = false;
  bool allow_image_urls = false;
};

}  // namespace hf2q::server
