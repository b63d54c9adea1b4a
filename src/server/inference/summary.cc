#include "server/inference/summary.h"

#include <algorithm>

#include "base/strings.h"
#include "server/inference/generate.h"
#include "server/inference/prompts.h"
#include "server/protocols/options.h"

namespace hf2q::server {
namespace {

constexpr int kMaxSummaryTokens = 1024;
constexpr size_t kTurnTokens = 128;  // allowed for the fixed words and markers around a summary

// A pass that reads less than this is not worth running.
constexpr size_t kMinPieceBytes = 64;
constexpr size_t kMaxBytesPerToken = 8;  // in ordinary text

constexpr std::string_view kInstruction =
    "Summarize the conversation above. Keep names, facts, decisions and open tasks.";
constexpr std::string_view kPreface = "Summary of our conversation so far:\n";

int summary_tokens(const Call& call) {
  return std::clamp(call.model.generator->context() / 8, 1, kMaxSummaryTokens);
}

std::string transcript_of(std::span<const ChatMessage> messages) {
  std::string text;
  for (const ChatMessage& message : messages) {
    switch (message.role) {
      case ChatRole::kSystem: continue;
      case ChatRole::kUser: text += "User: "; break;
      case ChatRole::kAssistant: text += "Assistant: "; break;
      case ChatRole::kTool: text += "Tool: "; break;
    }
    text += message.content;
    if (!message.images.empty()) text += fmt::format(" [with {} images]", message.images.size());
    for (const ToolCall& call : message.tool_calls) {
      text += fmt::format(" [calls {} with {}]", call.name, call.arguments);
    }
    text += '\n';
  }
  return text;
}

// At most `bytes` of `text`, ending between characters.
std::string_view start_of(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xC0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

// Asks for a summary of `earlier`, which is one, and of as much of `rest` as fits. That much is
// removed from `rest`.
std::optional<PreparedChat> next_prompt(const Call& call, const std::string& earlier,
                                        std::string_view& rest) {
  const size_t room = call.model.generator->context() - summary_tokens(call);
  const std::string preface = earlier.empty() ? "" : fmt::format("{}{}\n\n", kPreface, earlier);
  for (size_t bytes = room * kMaxBytesPerToken; bytes >= kMinPieceBytes;) {
    const std::string_view piece = start_of(rest, bytes);
    const ChatMessage request{.content = fmt::format("{}{}\n{}", preface, piece, kInstruction)};
    PreparedChat chat = prepare_chat(call, {.messages = {request}, .thinking = {false}}, {});
    if (chat.tokens.size() <= room) {
      rest.remove_prefix(piece.size());
      return chat;
    }
    bytes = piece.size() * room / chat.tokens.size() * 15 / 16;
  }
  return std::nullopt;
}

// Greedy, so that the same history gives the same summary, and the prefix cache still helps.
std::string reply_to(const Call& call, PreparedChat chat) {
  const auto stops = call.tokenizer().stop_tokens();
  const ReplyJob job{.prompts = {std::move(chat.tokens)},
                     .options = {.sampling = {.temperature = 0},
                                 .max_tokens = summary_tokens(call),
                                 .stop_tokens = {stops.begin(), stops.end()},
                                 .cache_salt = read_cache_salt(call.body)},
                     .format = std::move(chat.reply)};
  return std::string(trim(generate_unsent(call, job).choices.front().joined(Block::Kind::kText)));
}

}  // namespace

size_t summary_room(const Call& call) { return summary_tokens(call) + kTurnTokens; }

std::optional<std::vector<ChatMessage>> summarize(const Call& call,
                                                  std::span<const ChatMessage> messages) {
  const std::string transcript = transcript_of(messages);
  std::string summary;
  for (std::string_view rest = transcript; !rest.empty();) {
    std::optional<PreparedChat> chat = next_prompt(call, summary, rest);
    if (!chat) return std::nullopt;
    summary = reply_to(call, std::move(*chat));
    if (summary.empty()) return std::nullopt;
  }
  return {{{.role = ChatRole::kUser, .content = std::string(kPreface) + summary},
           {.role = ChatRole::kAssistant, .content = "Understood."}}};
}

}  // namespace hf2q::server
