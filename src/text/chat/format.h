// A model's chat format: what turns a conversation into a prompt, and says how to read the reply.
// All of it is learnt from the template, never from the model's name. Safe to share between
// threads.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/metadata.h"
#include "base/token.h"
#include "text/chat/images.h"
#include "text/conversation.h"
#include "text/prompt.h"
#include "text/reply/format.h"

namespace hf2q {

class Tokenizer;

struct PreparedChat {
  Prompt prompt;
  std::vector<Token> tokens;
  std::vector<int> likely_prefixes;  // in tokens, rising: lengths that a later request may share
  ReplyFormat reply;
  std::vector<PlacedImage> images;  // `prompt` has only a placeholder for each
};

// The template stored in a GGUF, if it has one.
std::optional<std::string> chat_template_in(const Metadata& metadata);

class ChatFormat {
 public:
  // The tokenizer must outlive this. Without a usable template, chat is refused and only raw
  // replies work. Without `images`, no message may hold one.
  ChatFormat(const std::optional<std::string>& template_source, const Tokenizer& tokenizer,
             const ImageTokens* images = nullptr);
  ~ChatFormat();

  // Why the template refuses a plain conversation, and the remedy. Empty if it takes one, or if
  // there is no template.
  std::string template_fault() const;

  // Whether the template has a syntax for reasoning.
  bool reasons() const;

  // Throws a ChatError. The tokens of messages are remembered for later calls, unless `is_private`:
  // the time saved would confirm a guess at one.
  PreparedChat prepare(const Conversation& conversation, bool is_private = false) const;

  // For a raw completion, which is all content. Throws a ChatError.
  ReplyFormat raw_reply(const OutputFormat& output = {}) const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace hf2q
