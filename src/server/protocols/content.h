// The content of messages, which the protocols spell much alike: text, and images.
#pragma once

#include <string>

#include "engine/image_reader.h"
#include "server/call.h"
#include "text/conversation.h"

namespace hf2q::server {

// Reads the messages of one request, whose images share its limits. Throws HttpErrors.
class ContentReader {
 public:
  // The `type` of this protocol's text parts, and of its image parts.
  ContentReader(const Call& call, std::vector<std::string_view> text_types,
                std::string_view image_type);

  // Adds a string or an array of parts to a message whose role is set.
  void add(ChatMessage& message, const Field& content);

  // Text that follows text starts a line.
  void add_part(ChatMessage& message, const Field& part);

 private:
  ImagePart read_image(const Field& part);
  std::string read_file(const Field& part);
  std::string file_at(const std::string& url);

  const Call& call_;
  std::vector<std::string_view> text_types_;
  std::string_view image_type_;
  int images_ = 0;
  uint64_t fetchable_bytes_;
  Deadline fetch_deadline_;
};

// A string, or an array of parts whose `type` is among `text_types`. Each part starts a line.
std::string read_text_parts(const Field& content, Field::Words text_types);

// Adds `part` to `text`, on a line of its own.
void append_line(std::string& text, std::string_view part);

// Throws a fitting error for a part of a message whose type has no place there.
[[noreturn]] void refuse_part(const Field& part);

}  // namespace hf2q::server
