#include "server/prompts.h"

#include <algorithm>
#include <array>

#include "server/summary.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q::server {
namespace {

// A filled gap ends at these, which do not end a chat model's turn.
constexpr std::array<std::string_view, 6> kInfillEnds = {"<|endoftext|>", "<|fim_pad|>",
                                                         "<|file_sep|>",  "<|repo_name|>",
                                                         "<file_sep>",    "<|file_separator|>"};

// Each context's worth of history costs a pass of the model to summarize.
constexpr size_t kMostContextsSummarized = 16;

HttpError chat_error(const ChatError& error, const ChatFieldNames& names) {
  switch (error.part()) {
    case ChatError::Part::kTools: return {400, error.what(), "", "tools"};
    case ChatError::Part::kToolChoice: return {400, error.what(), "", "tool_choice"};
    case ChatError::Part::kThinking: return {400, error.what(), "", names.thinking};
    case ChatError::Part::kOutput: return {400, error.what(), "grammar_error", names.output};
    case ChatError::Part::kTemplateArguments:
      return {400, error.what(), "", "chat_template_kwargs"};
    case ChatError::Part::kMessages: break;
  }
  return {400, error.what(), "", names.messages};
}

bool fits(const Call& call, const std::vector<Token>& prompt) {
  return std::ssize(prompt) < call.model.generator->context();
}

// A prompt that is cut at all is cut to leave room for its reply, up to a quarter of the context.
size_t truncated_size(const Call& call, const Job& job) {
  const int context = call.model.generator->context();
  return context - std::max(1, std::min(job.options.max_tokens.value_or(context), context / 4));
}

void report_truncation(const Call& call, size_t tokens) {
  if (tokens > 0) call.http.add_header("x-hf2q-truncated-tokens", std::to_string(tokens));
}

// A turn starts at a user's message, so calls stay with their results.
std::vector<size_t> turn_starts(const std::vector<ChatMessage>& messages) {
  std::vector<size_t> starts;
  for (size_t i = 1; i < messages.size(); ++i) {
    if (messages[i].role == ChatRole::kUser) starts.push_back(i);
  }
  return starts;
}

Conversation starting_at(Conversation conversation, size_t start) {
  auto& messages = conversation.messages;
  const auto cut = messages.begin() + static_cast<ptrdiff_t>(start);
  const auto is_dialogue = [](const ChatMessage& each) { return each.role != ChatRole::kSystem; };
  messages.erase(std::remove_if(messages.begin(), cut, is_dialogue), cut);
  return conversation;
}

// Drops the fewest turns that leave room for the reply, and may put a summary in their place. Where
// nothing would make it fit, `chat` stays as it is, to be refused.
void shorten(PreparedChat& chat, const Call& call, const Job& job, const Conversation& conversation,
             const ChatFieldNames& names, bool with_summary) {
  const std::vector<size_t> starts = turn_starts(conversation.messages);
  const size_t context = call.model.generator->context();
  if (starts.empty() || (with_summary && chat.tokens.size() > kMostContextsSummarized * context)) {
    return;
  }
  const size_t reserved = with_summary ? summary_room(call) : 0;
  const size_t start = *std::partition_point(starts.begin(), starts.end() - 1, [&](size_t each) {
    const PreparedChat from_here = prepare_chat(call, starting_at(conversation, each), names);
    return from_here.tokens.size() + reserved > truncated_size(call, job);
  });
  Conversation kept = starting_at(conversation, start);
  PreparedChat shorter = prepare_chat(call, kept, names);
  if (!fits(call, shorter.tokens)) return;
  const size_t dropped = chat.tokens.size() - shorter.tokens.size();
  if (with_summary) {
    const auto turn = summarize(call, std::span(conversation.messages).first(start));
    if (!turn) return;
    const auto later = static_cast<ptrdiff_t>(conversation.messages.size() - start);
    kept.messages.insert(kept.messages.end() - later, turn->begin(), turn->end());
    shorter = prepare_chat(call, kept, names);
    if (!fits(call, shorter.tokens)) return;
    call.http.add_header("x-hf2q-summarized-tokens", std::to_string(dropped));
  } else {
    report_truncation(call, dropped);
  }
  chat = std::move(shorter);
}

std::vector<PromptImage> prepare_images(const Call& call, const PreparedChat& chat) {
  // A prompt that does not fit will be refused, so its images are not worth decoding.
  if (chat.images.empty() || !fits(call, chat.tokens)) return {};
  try {
    return call.model.images->prepare(chat.images);
  } catch (const ImageError& error) {
    throw image_error(error);
  }
}

}  // namespace

HttpError image_error(const ImageError& error) {
  return {400, error.what(), "invalid_image", error.name()};
}

PreparedChat prepare_chat(const Call& call, const Conversation& conversation,
                          const ChatFieldNames& names) {
  call.tokenizer();
  try {
    return call.model.chat->prepare(conversation);
  } catch (const ChatError& error) {
    throw chat_error(error, names);
  }
}

void set_chat_prompt(Job& job, const Call& call, const Conversation& conversation,
                     const ChatFieldNames& names, OverflowPolicy overflow) {
  PreparedChat chat = prepare_chat(call, conversation, names);
  if (!fits(call, chat.tokens) && overflow != OverflowPolicy::kReject) {
    shorten(chat, call, job, conversation, names, overflow == OverflowPolicy::kSummarize);
  }
  job.options.images = prepare_images(call, chat);
  job.prompts.push_back(std::move(chat.tokens));
  job.options.likely_prefixes = std::move(chat.likely_prefixes);
  job.format = std::move(chat.reply);
}

void set_raw_format(Job& job, const Call& call, const OutputFormat& output,
                    const std::string& output_field) {
  const bool needs_text = output.kind != OutputFormat::Kind::kText || !job.stop_strings.empty();
  if (!call.model.tokenizer && !needs_text) return;
  call.tokenizer();
  try {
    job.format = call.model.chat->raw_reply(output);
  } catch (const ChatError& error) {
    throw chat_error(error, {.output = output_field});
  }
}

void truncate_raw_prompts(Job& job, const Call& call) {
  size_t dropped = 0;
  for (std::vector<Token>& prompt : job.prompts) {
    if (fits(call, prompt)) continue;
    const bool has_bos = call.model.tokenizer && call.model.tokenizer->bos() == prompt.front();
    const auto first = prompt.begin() + (has_bos ? 1 : 0);
    const auto excess = static_cast<ptrdiff_t>(prompt.size() - truncated_size(call, job));
    const ptrdiff_t count = std::min(excess, prompt.end() - first);
    prompt.erase(first, first + count);
    dropped += count;
  }
  report_truncation(call, dropped);
}

void add_infill_prompt(Job& job, const Call& call, std::string_view prefix,
                       std::string_view suffix) {
  const Tokenizer& tokenizer = call.tokenizer();
  try {
    job.prompts.push_back(tokenizer.encode_infill(prefix, suffix));
  } catch (const InputError& error) {
    throw HttpError(400, fmt::format("suffix cannot be used: {}", error.what()), "", "suffix");
  }
  if (job.ignore_eos) return;
  for (const std::string_view end : kInfillEnds) {
    if (const auto token = tokenizer.find_marker(end)) job.options.stop_tokens.push_back(*token);
  }
}

}  // namespace hf2q::server
