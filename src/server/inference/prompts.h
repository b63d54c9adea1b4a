// From what a client sent to the tokens that the model sees.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/call.h"
#include "server/inference/job.h"
#include "text/chat/format.h"

namespace hf2q::server {

// What a protocol calls each part of a conversation, so that an error can name the field.
struct ChatFieldNames {
  std::string messages = "messages";
  std::string thinking;
  std::string output;
};

constexpr std::string_view kUnreadableImage = "An image is left out: it cannot be read";

// A prompt that is cut at all is cut to leave room for its reply, up to a quarter of the context.
size_t truncated_size(const Call& call, const ReplyJob& job);

HttpError image_error(const ImageError& error);

// Renders and tokenizes, however long the result. Throws an HttpError.
PreparedChat prepare_chat(const Call& call, const Conversation& conversation,
                          const ChatFieldNames& names);

// Completes `job` with a conversation's prompt and reply format. Overflow drops or summarizes the
// oldest whole turns, but never a system message or the last turn.
[[nodiscard]] InputChanges set_chat_prompt(ReplyJob& job, const Call& call,
                                           Conversation conversation, const ChatFieldNames& names,
                                           OverflowPolicy overflow);

// The same for raw prompts, which must be in the job already. `output_field` names `output`.
void set_raw_format(ReplyJob& job, const Call& call, const OutputFormat& output,
                    const std::string& output_field);

// Cuts the start off each of the job's prompts that is longer than the job allows, or that does not
// fit if `overflow` is to truncate. A BOS token stays. Returns how many tokens it cut.
[[nodiscard]] size_t truncate_prompts(ReplyJob& job, const Call& call, OverflowPolicy overflow);

}  // namespace hf2q::server
