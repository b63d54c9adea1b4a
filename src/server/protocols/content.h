// The content of messages, which the protocols spell much alike: text, images and documents.
//
// A client sends its whole history with every request, so a part that is refused once ends the
// session. Only what a user has just attached is refused. Anything else that the model cannot read
// becomes a note in its place, and is listed in a header.
#pragma once

#include <string>
#include <vector>

#include "base/function_ref.h"
#include "engine/vision/image_reader.h"
#include "server/call.h"
#include "text/conversation.h"

namespace hf2q::server {

// Reads the messages of one request, whose images share its limits. Throws HttpErrors.
class ContentReader {
 public:
  explicit ContentReader(const Call& call);

  // Calls `read` with each item of the request's list of messages.
  void for_each(const Field& list, FunctionRef<void(const Field&)> read);

  // Adds a string or an array of parts to a message whose role is set.
  void add(ChatMessage& message, const Field& content);

  // Text that follows text starts a line.
  void add_part(ChatMessage& message, const Field& part);

  // `part` may also be the file itself in base64, as Ollama has it.
  void add_image(ChatMessage& message, const Field& part);

  // Adds a note of something that has no place in a template, such as a hosted tool's call.
  void add_note(ChatMessage& message, const Field& item);

  // The same content where no image may be.
  std::string text_of(const Field& content);

  // Writes the header. Call it once, last.
  void report() const;

 private:
  bool is_new(const ChatMessage& message) const;
  void add_document(ChatMessage& message, const Field& part);
  void leave_out(ChatMessage& message, const Field& part, std::string_view what);
  ImagePart read_image(const Field& part);
  std::string read_file(const Field& part);
  std::string file_at(const std::string& url);

  const Call& call_;
  bool is_history_ = false;  // the user can no longer take back the message that is being read
  std::vector<std::string> unread_;
  int images_ = 0;
  uint64_t fetchable_bytes_;
  Deadline fetch_deadline_;
};

// Adds `part` to `text`, on a line of its own.
void append_line(std::string& text, std::string_view part);

}  // namespace hf2q::server
