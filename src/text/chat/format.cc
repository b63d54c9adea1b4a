#include "text/chat/format.h"

#include <algorithm>

#include "text/chat/settings.h"
#include "text/chat/turns.h"
#include "text/reply/marked_text.h"
#include "text/reply/rules.h"
#include "text/tokenizer/keys.h"
#include "text/tokenizer/stretch_memo.h"

namespace hf2q {
namespace {

// Holds conversations of about two million tokens in all.
constexpr size_t kMemoBytes = size_t{32} << 20;

using jinja::Text;
using Part = ChatError::Part;

Text text_of(const Prompt& prompt) {
  const std::string_view bytes = prompt.text;
  Text text;
  for (const Prompt::Range& range : prompt.plain) {
    text.append(bytes.substr(text.size(), range.begin - text.size()));
    text.append(bytes.substr(range.begin, range.end - range.begin), true);
  }
  text.append(bytes.substr(text.size()));
  return text;
}

// Whether the template's own text ends with `marker`, white space aside.
bool ends_in(const Text& prompt, std::string_view marker) {
  std::string_view bytes = prompt.bytes();
  bytes.remove_suffix(jinja::trailing_space(bytes));
  marker.remove_suffix(jinja::trailing_space(marker));
  return bytes.ends_with(marker) && !prompt.is_plain(bytes.size() - 1);
}

// Ends the prompt as the request needs, and says where that leaves the reply. Reasoning that the
// template has opened is closed if thinking is off or there is an answer to continue.
ReplyPhase end_prompt(Text& prompt, const ReasoningSyntax* syntax, std::optional<bool> thinking,
                      const ChatMessage* continued) {
  const bool may_think = syntax && thinking.value_or(true) && !continued;
  if (syntax && !ends_in(prompt, syntax->close)) {
    const std::string opening = fmt::format("{}{}", syntax->open, syntax->label);
    const bool is_open = ends_in(prompt, opening);
    if (may_think) return is_open ? ReplyPhase::kReasoning : ReplyPhase::kStart;

    const std::string_view reasoning = continued ? std::string_view(continued->reasoning) : "";
    const std::string_view padding = syntax->padded ? "\n" : "";
    if (is_open || !reasoning.empty()) {
      if (!is_open) prompt.append(opening);
      if (!prompt.bytes().ends_with(padding)) prompt.append(padding);
      prompt.append(reasoning, true);
      prompt.append(fmt::format("{}{}{}", padding, syntax->close, syntax->gap));
    }
  }
  if (!continued) return ReplyPhase::kAnswerStart;
  prompt.append(continued->content, true);
  return ReplyPhase::kContent;
}

// Takes the start of a reply off the end of `messages`, and gives it unless it is empty.
const ChatMessage* take_continued(std::span<const ChatMessage>& messages) {
  if (messages.empty()) return nullptr;
  const ChatMessage& last = messages.back();
  if (last.role != ChatRole::kAssistant || !last.tool_calls.empty()) return nullptr;
  messages = messages.first(messages.size() - 1);
  return last.content.empty() ? nullptr : &last;
}

void check_continuable(const Conversation& conversation) {
  const ToolChoice::Kind choice = conversation.tool_choice.kind;
  if (conversation.output.kind != OutputFormat::Kind::kText ||
      choice == ToolChoice::Kind::kRequired || choice == ToolChoice::Kind::kNamed) {
    throw ChatError(Part::kMessages,
                    "a last assistant message cannot be continued under an output format or a "
                    "forced tool call");
  }
}

// The same system prompt, before a first message that nobody sends.
std::vector<ChatMessage> with_other_question(std::span<const ChatMessage> messages) {
  std::vector<ChatMessage> other;
  for (const ChatMessage& message : messages) {
    if (message.role != ChatRole::kSystem) break;
    other.push_back(message);
  }
  other.push_back({ChatRole::kUser, "\x01"});
  return other;
}

void add_shared_prefix(PreparedChat& prepared, const std::vector<Token>& other) {
  const std::vector<Token>& tokens = prepared.tokens;
  const auto differs = std::mismatch(tokens.begin(), tokens.end(), other.begin(), other.end());
  const auto length = static_cast<int>(differs.first - tokens.begin());
  std::vector<int>& lengths = prepared.likely_prefixes;
  if (length > (lengths.empty() ? 0 : lengths.back())) lengths.push_back(length);
}

}  // namespace

struct ChatFormat::Parts {
  TokenIndex index;
  std::optional<ChatTemplate> chat_template;
  TemplateTraits traits;
  ImageTokens image_tokens;
  mutable StretchMemo memo{kMemoBytes};

  const Tokenizer& tokenizer() const { return index.tokenizer(); }
  const CallSyntax& call_syntax() const { return traits.calls ? *traits.calls : kHermesCalls; }

  // Calls are ruled out by banning their marker token, which keeps the cached prompt. A model that
  // has no such token is not shown the tools.
  bool shows_tools(const ToolChoice& choice) const {
    return choice.kind != ToolChoice::Kind::kNone ||
           !markers_in(tokenizer(), call_syntax().opener).empty();
  }

  Prompt render(std::span<const ChatMessage> messages, const Conversation& conversation,
                const ChatSettings& settings, bool add_generation_prompt) const {
    std::span<const Tool> tools;
    if (shows_tools(conversation.tool_choice)) tools = conversation.tools;
    return chat_template->render(fit_to_template(messages, tools, traits),
                                 traits.calls ? tools : std::span<const Tool>(),
                                 add_generation_prompt, settings.variables);
  }

  PreparedChat prepare(const Conversation& conversation) const {
    std::span<const ChatMessage> messages = conversation.messages;
    const ChatMessage* continued = take_continued(messages);
    if (continued) check_continuable(conversation);
    if (messages.empty()) throw ChatError(Part::kMessages, "there is no message to reply to");

    const ChatSettings settings = settings_of(conversation);
    Text prompt = text_of(render(messages, conversation, settings, true));
    const ReplyPhase phase = end_prompt(prompt, traits.reasoning, settings.thinking, continued);
    PreparedChat prepared{prompt.prompt(), tokenizer().encode(prompt.prompt(), &memo)};
    prepared.images = place_images(prepared.tokens, messages, image_tokens);

    // A new conversation shares the system prompt. The next turn of this one shares all but the
    // generation prompt, which templates rewrite.
    const std::vector<ChatMessage> other_question = with_other_question(messages);
    for (const std::span<const ChatMessage> other : {std::span(other_question), messages}) {
      std::vector<Token> tokens =
          tokenizer().encode(render(other, conversation, settings, false), &memo);
      place_images(tokens, other, image_tokens);
      add_shared_prefix(prepared, tokens);
    }
    prepared.reply = make_reply_format(index, {.first_phase = phase,
                                               .reasoning = traits.reasoning,
                                               .reasoning_budget = settings.reasoning_budget,
                                               .calls = &call_syntax(),
                                               .tools = conversation.tools,
                                               .tool_choice = conversation.tool_choice,
                                               .output = conversation.output});
    return prepared;
  }
};

std::optional<std::string> chat_template_in(const Metadata& metadata) {
  if (!metadata.contains(tokenizer_keys::kChatTemplate)) return std::nullopt;
  return metadata.string(tokenizer_keys::kChatTemplate);
}

ChatFormat::ChatFormat(const std::optional<std::string>& template_source,
                       const Tokenizer& tokenizer, const ImageTokens* images) {
  std::unique_ptr<Parts> parts(new Parts{TokenIndex(tokenizer)});
  if (template_source) {
    try {
      parts->chat_template.emplace(*template_source, tokenizer);
      parts->traits = probe_template(*parts->chat_template, *template_source);
      if (images) {
        parts->image_tokens = *images;
        probe_images(*parts->chat_template, tokenizer.piece(images->placeholder), parts->traits);
      }
    } catch (const InputError& error) {
      throw InputError("the chat template cannot be used: {}", error.what());
    }
  }
  parts_ = std::move(parts);
}

ChatFormat::~ChatFormat() = default;

PreparedChat ChatFormat::prepare(const Conversation& conversation) const {
  if (!parts_->chat_template) {
    throw ChatError(
        Part::kMessages,
        "this model has no chat template: ask for a raw completion, or give it one with "
        "--chat-template-file");
  }
  try {
    return parts_->prepare(conversation);
  } catch (const ChatError&) {
    throw;
  } catch (const InputError& error) {
    throw ChatError(Part::kMessages,
                    fmt::format("the chat template cannot render the messages: {}", error.what()));
  }
}

ReplyFormat ChatFormat::raw_reply(const OutputFormat& output) const {
  return make_reply_format(parts_->index, {.output = output});
}

}  // namespace hf2q
