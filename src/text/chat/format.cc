#include "text/chat/format.h"

#include <algorithm>
#include <array>

#include "base/json.h"
#include "base/option.h"
#include "base/work_scope.h"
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

// Whether the template's own text ends with `marker`, white space aside.
bool ends_in(const Text& prompt, std::string_view marker) {
  std::string_view bytes = prompt.bytes();
  bytes.remove_suffix(jinja::trailing_space(bytes));
  marker.remove_suffix(jinja::trailing_space(marker));
  return bytes.ends_with(marker) && !prompt.is_plain(bytes.size() - 1);
}

// Ends the prompt as the request needs, and says where that leaves the reply. Reasoning that the
// template has opened is closed if thinking is off or there is an answer to continue.
ReplyPhase end_prompt(Text& prompt, const TemplateTraits& traits, std::optional<bool> thinking,
                      const ChatMessage* continued) {
  const std::optional<ReasoningSyntax>& syntax = traits.reasoning;
  const bool has_messages = has_headers(traits.answer);
  const bool may_think = syntax && thinking.value_or(true) && !continued;
  // Where a reply is a series of messages, the user's may close as reasoning does.
  if (syntax && !ends_in(prompt, (has_messages ? syntax->open : "") + syntax->close)) {
    const std::string opening = fmt::format("{}{}", syntax->open, syntax->label);
    const bool is_open = ends_in(prompt, opening);
    if (may_think) return is_open ? ReplyPhase::kReasoning : ReplyPhase::kStart;

    const std::string_view reasoning = continued ? std::string_view(continued->reasoning) : "";
    const std::string_view padding = syntax->padded ? "\n" : "";
    if (is_open || !reasoning.empty()) {
      if (!is_open) prompt.append(syntax->lead + opening);
      if (!prompt.bytes().ends_with(padding)) prompt.append(padding);
      prompt.append(reasoning, true);
      prompt.append(fmt::format("{}{}{}", padding, syntax->close, syntax->gap));
    }
  }
  if (!continued) return ReplyPhase::kAnswerStart;
  if (has_messages) prompt.append(traits.answer->open);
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

// For the copies of a conversation that are made on the way to a template's values.
uint64_t working_memory(const Conversation& conversation) {
  constexpr uint64_t kPerItem = 1024;
  constexpr uint64_t kCopies = 4;
  uint64_t bytes = JsonSize(conversation.template_arguments).memory_bytes() +
                   JsonSize(conversation.output.source).memory_bytes();
  for (const Tool& tool : conversation.tools) {
    bytes += kPerItem + JsonSize(tool.parameters).memory_bytes();
    if (tool.description) bytes += kCopies * tool.description->size();
  }
  for (const ChatMessage& message : conversation.messages) {
    bytes += kPerItem + kCopies * (message.content.size() + message.reasoning.size());
    for (const ToolCall& call : message.tool_calls) {
      bytes += kPerItem + JsonSize(call.arguments).memory_bytes();
    }
  }
  return bytes;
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
  std::string template_fault;
  TemplateTraits traits;
  ImageTokens image_tokens;
  std::string image_text;  // of the placeholder; empty if the model takes no images
  mutable StretchMemo shared_memo{kMemoBytes};

  const Tokenizer& tokenizer() const { return index.tokenizer(); }

  // Tags that an answer need not have count only where the prompt asks for them.
  const AnswerSyntax* answer_syntax(const Text& prompt) const {
    const std::optional<AnswerSyntax>& answer = traits.answer;
    if (!answer) return nullptr;
    const bool counts = !answer->is_optional ||
                        prompt.bytes().find(answer->open + answer->close) != std::string::npos;
    return counts ? &*answer : nullptr;
  }

  // Calls are ruled out by banning their marker token or their header, which keeps the cached
  // prompt. A model that has neither is not shown the tools.
  bool shows_tools(const ToolChoice& choice) const {
    const CallSyntax& syntax = traits.tools.syntax;
    const bool can_ban =
        syntax.opener.empty()
            ? has_headers(traits.answer)
            : syntax.other_opener.empty() && !markers_in(tokenizer(), syntax.opener).empty();
    return choice.kind != ToolChoice::Kind::kNone || traits.needs_tools || can_ban;
  }

  jinja::Rendering render(std::span<const ChatMessage> messages, std::span<const Tool> tools,
                          const ChatSettings& settings, bool add_generation_prompt) const {
    return chat_template->render(
        fit_to_template(messages, tools, settings.instruction, traits),
        traits.tools.shows_tools || traits.needs_tools ? tools : std::span<const Tool>(),
        add_generation_prompt, settings.variables, traits.dialect);
  }

  // Whether the template had written its messages when it asked about the generation prompt. A rare
  // one gathers all its text in a variable first, and has to be rendered again without that prompt.
  bool asked_after_messages(const jinja::Rendering& rendering) const {
    const Prompt rest =
        rendering.text.slice(rendering.before_watched, rendering.text.size()).prompt();
    return rest.plain.empty() &&
           (image_text.empty() || rest.text.find(image_text) == std::string::npos);
  }

  std::span<const Tool> shown_tools(const Conversation& conversation) const {
    return shows_tools(conversation.tool_choice) ? conversation.tools : std::span<const Tool>();
  }

  bool can_render(const Tool& tool) const {
    try {
      render(std::array{ChatMessage{.content = "?"}}, std::span(&tool, 1), {}, true);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  // Some templates fail on a tool with no description, which then gets an empty one. Some walk its
  // schema, and fail on one that is sound but unusual, which then moves into the description.
  // Nothing if no tool is at fault.
  std::optional<std::vector<Tool>> with_plain_schemas(std::span<const Tool> tools) const {
    std::vector<Tool> plain(tools.begin(), tools.end());
    bool changed = false;
    for (Tool& tool : plain) {
      if (can_render(tool)) continue;
      changed = true;
      tool.description = tool.description.value_or("");
      if (can_render(tool)) continue;
      if (!tool.parameters.empty()) {
        *tool.description += "\nJSON Schema of its arguments: " + tool.parameters;
      }
      tool.parameters = R"({"type": "object", "properties": {}, "required": []})";
    }
    return changed ? std::optional(std::move(plain)) : std::nullopt;
  }

  PreparedChat prepare(const Conversation& conversation, StretchMemo* memo) const {
    try {
      return prepare(conversation, shown_tools(conversation), memo);
    } catch (const ChatError&) {
      throw;
    } catch (const InputError&) {
      const auto plain = with_plain_schemas(shown_tools(conversation));
      if (!plain) throw;
      return prepare(conversation, *plain, memo);
    }
  }

  PreparedChat prepare(const Conversation& conversation, std::span<const Tool> tools,
                       StretchMemo* memo) const {
    std::span<const ChatMessage> messages = conversation.messages;
    const ChatMessage* continued =
        conversation.end == PromptEnd::kContinueOrNewTurn ? take_continued(messages) : nullptr;
    if (continued) check_continuable(conversation);
    if (messages.empty()) throw ChatError(Part::kMessages, "there is no message to reply to");

    const ChatSettings settings = settings_of(conversation, traits);
    const bool opens_turn = conversation.end != PromptEnd::kNothing;
    jinja::Rendering rendering = render(messages, tools, settings, opens_turn);
    Text& prompt = rendering.text;
    const Text history = asked_after_messages(rendering)
                             ? prompt.slice(0, rendering.before_watched)
                             : render(messages, tools, settings, false).text;
    const ReplyPhase phase = opens_turn ? end_prompt(prompt, traits, settings.thinking, continued)
                                        : ReplyPhase::kAnswerStart;
    PreparedChat prepared{prompt.prompt(), tokenizer().encode(prompt.prompt(), memo)};
    prepared.images = place_images(prepared.tokens, messages, image_tokens);

    // A new conversation shares the system prompt. The next turn of this one shares all but the
    // generation prompt, which templates rewrite.
    const Text other = render(with_other_question(messages), tools, settings, false).text;
    add_shared_prefix(prepared, tokenizer().encode(other.prompt(), memo));
    std::vector<Token> history_tokens = tokenizer().encode(history.prompt(), memo);
    place_images(history_tokens, messages, image_tokens);
    add_shared_prefix(prepared, history_tokens);
    prepared.reply = ReplyFormat(
        make_reply_rules(index, {.first_phase = phase,
                                 .reasoning = traits.reasoning ? &*traits.reasoning : nullptr,
                                 .reasoning_budget = settings.reasoning_budget,
                                 .answer = answer_syntax(prompt),
                                 .calls = &traits.tools.syntax,
                                 .tools = conversation.tools,
                                 .tool_choice = conversation.tool_choice,
                                 .output = conversation.output}));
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
      parts->traits = probe_template(*parts->chat_template, *template_source, parts->index);
      if (images) {
        parts->image_tokens = *images;
        parts->image_text = tokenizer.piece(images->placeholder);
        probe_images(*parts->chat_template, parts->index, parts->image_text, parts->traits);
      }
    } catch (const InputError& error) {
      parts->chat_template.reset();
      parts->template_fault = fmt::format(
          "the chat template cannot be used ({}): ask for a raw completion, or replace the "
          "template with {}",
          error.what(), Option::kChatTemplateFile);
    }
  }
  parts_ = std::move(parts);
}

ChatFormat::~ChatFormat() = default;

std::string ChatFormat::template_fault() const {
  if (!parts_->chat_template || !parts_->traits.needs_tools) return parts_->template_fault;
  return "the chat template works only with tools: send some, ask for a raw completion, or replace "
         "the template with " +
         option_name(Option::kChatTemplateFile);
}

bool ChatFormat::reasons() const { return parts_->traits.reasoning.has_value(); }

PreparedChat ChatFormat::prepare(const Conversation& conversation, bool is_private) const {
  if (!parts_->template_fault.empty()) throw ChatError(Part::kMessages, template_fault());
  if (parts_->traits.needs_tools && conversation.tools.empty()) {
    throw ChatError(Part::kTools, template_fault());
  }
  if (!parts_->chat_template) {
    throw ChatError(
        Part::kMessages,
        "this model has no chat template: ask for a raw completion, or give it one with " +
            option_name(Option::kChatTemplateFile));
  }
  const MemoryReservation memory(working_memory(conversation));
  try {
    return parts_->prepare(conversation, is_private ? nullptr : &parts_->shared_memo);
  } catch (const ChatError&) {
    throw;
  } catch (const InputError& error) {
    throw ChatError(Part::kMessages,
                    fmt::format("the chat template cannot render the messages: {}", error.what()));
  }
}

ReplyFormat ChatFormat::raw_reply(const OutputFormat& output) const {
  return ReplyFormat(make_reply_rules(parts_->index, {.output = output}));
}

}  // namespace hf2q
