#include "server/inference/prompts.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "server/inference/summary.h"
#include "server/protocols/options.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q::server {
namespace {

// Each context's worth of history costs a pass of the model to summarize.
constexpr size_t kMaxContextsSummarized = 16;

// Each costs another pass over the conversation and its images.
constexpr size_t kMaxCorruptImages = 8;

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

// Drops the fewest turns that leave room for the reply, and may put a summary in their place.
// Returns how many tokens they had. Where nothing would make it fit, `chat` stays as it is, to be
// refused.
size_t shorten(PreparedChat& chat, const Call& call, const ReplyJob& job,
               const Conversation& conversation, const ChatFieldNames& names, bool with_summary) {
  const std::vector<size_t> starts = turn_starts(conversation.messages);
  const size_t context = call.model.generator->context();
  if (starts.empty() || (with_summary && chat.tokens.size() > kMaxContextsSummarized * context)) {
    return 0;
  }
  const size_t reserved = with_summary ? summary_room(call) : 0;
  const size_t start = *std::partition_point(starts.begin(), starts.end() - 1, [&](size_t each) {
    const PreparedChat from_here = prepare_chat(call, starting_at(conversation, each), names);
    return from_here.tokens.size() + reserved > truncated_size(call, job);
  });
  Conversation kept = starting_at(conversation, start);
  PreparedChat shorter = prepare_chat(call, kept, names);
  if (!fits(call, shorter.tokens)) return 0;
  const size_t dropped = chat.tokens.size() - shorter.tokens.size();
  if (with_summary) {
    const auto turn = summarize(call, std::span(conversation.messages).first(start));
    if (!turn) return 0;
    const auto later = static_cast<ptrdiff_t>(conversation.messages.size() - start);
    kept.messages.insert(kept.messages.end() - later, turn->begin(), turn->end());
    shorter = prepare_chat(call, kept, names);
    if (!fits(call, shorter.tokens)) return 0;
  }
  chat = std::move(shorter);
  return dropped;
}

// Puts a note in place of the image with this name, unless the user has just attached it.
bool leave_out_image(Conversation& conversation, const std::string& name) {
  for (ChatMessage& message : conversation.messages) {
    std::vector<ImagePart>& images = message.images;
    auto image = std::find_if(images.begin(), images.end(),
                              [&](const ImagePart& each) { return each.name == name; });
    if (image == images.end() || !image->in_history) continue;
    const std::string note = fmt::format("[{}.]", kUnreadableImage);
    message.content.insert(image->at, note);
    for (image = images.erase(image); image != images.end(); ++image) image->at += note.size();
    return true;
  }
  return false;
}

// Throws an ImageError for the first image that does not decode.
InputChanges fill_job(ReplyJob& job, const Call& call, Conversation& conversation,
                      const ChatFieldNames& names, OverflowPolicy overflow) {
  PreparedChat chat = prepare_chat(call, conversation, names);
  InputChanges changes;
  // A schema that crowds out the reply is still enforced, but the model does not see it.
  if (const size_t size = chat.tokens.size();
      conversation.output.shown && size > truncated_size(call, job)) {
    conversation.output.shown = false;
    chat = prepare_chat(call, conversation, names);
    if (chat.tokens.size() < size) changes.unread.push_back(names.output);
  }
  if (!fits(call, chat.tokens) && overflow != OverflowPolicy::kReject) {
    const bool with_summary = overflow == OverflowPolicy::kSummarize;
    (with_summary ? changes.summarized_tokens : changes.truncated_tokens) =
        shorten(chat, call, job, conversation, names, with_summary);
  }
  job.prompts = {chat.tokens};
  changes.truncated_tokens += truncate_prompts(job, call, OverflowPolicy::kReject);
  if (job.prompts.front().size() == chat.tokens.size()) {
    job.options.likely_prefixes = std::move(chat.likely_prefixes);
  } else if (!chat.images.empty()) {
    throw HttpError(400, "truncate_prompt_tokens cannot cut a prompt that has images", "",
                    "truncate_prompt_tokens");
  }
  // A prompt that does not fit will be refused, so its images are not worth decoding.
  if (!chat.images.empty() && fits(call, chat.tokens)) {
    job.options.images = call.model.images->prepare(chat.images);
  }
  changes.relaxed_schemas = chat.reply.relaxed();
  job.format = std::move(chat.reply);
  return changes;
}

}  // namespace

size_t truncated_size(const Call& call, const ReplyJob& job) {
  const int context = call.model.generator->context();
  return context - std::max(1, std::min(job.options.max_tokens.value_or(context), context / 4));
}

HttpError image_error(const ImageError& error) {
  return {400, error.what(), "invalid_image", error.name()};
}

PreparedChat prepare_chat(const Call& call, const Conversation& conversation,
                          const ChatFieldNames& names) {
  call.tokenizer();
  try {
    return call.model.chat->prepare(conversation, !read_cache_salt(call.body).empty());
  } catch (const ChatError& error) {
    throw chat_error(error, names);
  }
}

InputChanges set_chat_prompt(ReplyJob& job, const Call& call, Conversation conversation,
                             const ChatFieldNames& names, OverflowPolicy overflow) {
  job.prompt_field = names.messages;
  std::vector<std::string> left_out;
  const bool shows_schema = conversation.output.shown;
  while (true) {
    try {
      InputChanges changes = fill_job(job, call, conversation, names, overflow);
      changes.unread.insert(changes.unread.end(), left_out.begin(), left_out.end());
      return changes;
    } catch (const ImageError& error) {
      if (left_out.size() == kMaxCorruptImages || !leave_out_image(conversation, error.name())) {
        throw image_error(error);
      }
      left_out.push_back(error.name());
      conversation.output.shown = shows_schema;
    }
  }
}

void set_raw_format(ReplyJob& job, const Call& call, const OutputFormat& output,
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

size_t truncate_prompts(ReplyJob& job, const Call& call, OverflowPolicy overflow) {
  const bool makes_fit = job.max_prompt_tokens || overflow == OverflowPolicy::kTruncateLeft;
  size_t dropped = 0;
  for (std::vector<Token>& prompt : job.prompts) {
    size_t kept = std::min<size_t>(prompt.size(), job.max_prompt_tokens.value_or(INT_MAX));
    if (makes_fit && std::cmp_greater_equal(kept, call.model.generator->context())) {
      kept = truncated_size(call, job);
    }
    if (kept == prompt.size()) continue;
    const bool has_bos = call.model.tokenizer && call.model.tokenizer->bos() == prompt.front();
    const auto first = prompt.begin() + (has_bos ? 1 : 0);
    const ptrdiff_t count = std::min<ptrdiff_t>(prompt.size() - kept, prompt.end() - first);
    prompt.erase(first, first + count);
    dropped += count;
  }
  return dropped;
}

}  // namespace hf2q::server
