#include "server/protocols/content.h"

#include <algorithm>

#include "base/base64.h"
#include "server/image_sources.h"
#include "server/inference/prompts.h"
#include "server/protocols/attachments.h"
#include "server/protocols/fields.h"

namespace hf2q::server {
namespace {

constexpr int kMaxImages = 500;
constexpr double kFetchSeconds = 30;

void add_text(ChatMessage& message, std::string_view text) {
  const bool follows_image =
      !message.images.empty() && message.images.back().at == message.content.size();
  if (follows_image) {
    message.content += text;
  } else {
    append_line(message.content, text);
  }
}

bool is_one_of(std::string_view type, Field::Words types) {
  return std::find(types.begin(), types.end(), type) != types.end();
}

// In Responses, a result is an item that has no role.
bool holds_result(const Field& message) {
  if (is_one_of(message["role"].text_or("tool"), {"tool", "function"})) return true;
  const Field first = message["content"].first_item();
  return first.is_object() && first["type"].is_among(R"(["tool_result"])");
}

// Chat Completions keeps it beside the URL, and Responses in the part.
ImageDetail read_detail(const Field& part) {
  const Field detail = (part["image_url"].is_object() ? part["image_url"] : part)["detail"];
  const bool is_low = detail && detail.one_of({"auto", "low", "high", "original"}) == "low";
  return is_low ? ImageDetail::kLow : ImageDetail::kFull;
}

}  // namespace

ContentReader::ContentReader(const Call& call)
    : call_(call),
      fetchable_bytes_(call.settings.limits.max_body_bytes),
      fetch_deadline_(seconds_from_now(kFetchSeconds)) {}

void ContentReader::for_each(const Field& list, FunctionRef<void(const Field&)> read) {
  const std::vector<Field> items = list.required().items();
  for (size_t i = 0; i < items.size(); ++i) {
    // Where results cannot hold images, agents attach them in a user's message that follows.
    is_history_ = i + 1 < items.size() || holds_result(items[i]) ||
                  (i > 0 && items[i - 1].is_object() && holds_result(items[i - 1]));
    read(items[i]);
  }
}

void ContentReader::add(ChatMessage& message, const Field& content) {
  const Field first = content.first_item();
  const bool has_parts = content.is_array() && (!first || (first.is_object() && first["type"]));
  if (message.role == ChatRole::kTool && !has_parts && !content.is_text()) {
    return add_text(message, content.json_or(""));
  }
  if (!content.is_array()) return add_text(message, content.text_or(""));
  for (const Field& part : content.items()) add_part(message, part);
}

void ContentReader::add_part(ChatMessage& message, const Field& part) {
  const std::string type = part["type"].text();
  if (is_one_of(type, {"text", "input_text", "output_text", "reasoning_text", "summary_text"})) {
    add_text(message, is_new(message) ? part["text"].text() : part["text"].text_or(""));
  } else if (type == "refusal") {
    add_text(message, part["refusal"].text());
  } else if (is_one_of(type, {"image", "image_url", "input_image"})) {
    add_image(message, part);
  } else if (is_one_of(type, {"document", "search_result", "file", "input_file"})) {
    add_document(message, part);
  } else if (type == "tool_reference") {
    add_text(message, fmt::format("[The tool {} is available.]", part["tool_name"].text()));
  } else if (is_new(message) && type != "container_upload") {
    part.fail(fmt::format("has the type {}, which is not supported here",
                          json_quote(type.substr(0, 64))));
  } else {
    add_note(message, part);
  }
}

void ContentReader::add_note(ChatMessage& message, const Field& item) {
  add_text(message, describe_item(item));
  unread_.push_back(item.path());
}

std::string ContentReader::text_of(const Field& content) {
  ChatMessage message{.role = ChatRole::kSystem};
  add(message, content);
  return std::move(message.content);
}

void ContentReader::report() const { report_changes(call_, {.unread = unread_}); }

bool ContentReader::is_new(const ChatMessage& message) const {
  return message.role == ChatRole::kUser && !is_history_;
}

void ContentReader::add_document(ChatMessage& message, const Field& part) {
  const std::string type = part["type"].text();
  const Field file = type == "document" ? part["source"].required()
                     : type == "file"   ? part["file"].required()
                                        : part;
  std::string label = "Document";
  if (const Field title = first_given({part["title"], file["filename"]})) {
    label += ' ' + json_quote(title.text());
  }
  if (type == "search_result") label += " from " + part["source"].text_or("a search");
  const Field parts = file["content"];
  const std::optional<std::string> text = parts ? std::nullopt : attached_text(file);
  if (!parts && !text)
    return leave_out(message, part, label + " cannot be read: it is not plain text");
  add_text(message, fmt::format("[{}]", label));
  add_text(message, part["context"].text_or(""));
  if (parts) add(message, parts);
  if (text) add_text(message, *text);
  add_text(message, "[End of document]");
}

void ContentReader::add_image(ChatMessage& message, const Field& part) {
  if (message.role == ChatRole::kAssistant) return leave_out(message, part, "An image is left out");
  if (!call_.model.images) {
    if (message.role == ChatRole::kTool || is_history_) {
      return leave_out(message, part, "An image is left out: this model cannot see images");
    }
    part.fail("is an image, and the model has no projector to see it with", "no_mmproj_loaded");
  }
  if (message.role == ChatRole::kSystem) {
    part.fail("is an image, which only a user's message or a tool's result may hold");
  }
  if (++images_ > kMaxImages) {
    part.fail(fmt::format("is past the {} images that a request may hold", kMaxImages));
  }
  try {
    message.images.push_back(read_image(part));
    message.images.back().at = message.content.size();
    message.images.back().in_history = !is_new(message);
  } catch (const HttpError&) {
    if (is_new(message)) throw;
    leave_out(message, part, kUnreadableImage);
  }
}

void ContentReader::leave_out(ChatMessage& message, const Field& part, std::string_view what) {
  add_text(message, fmt::format("[{}.]", what));
  unread_.push_back(part.path());
}

ImagePart ContentReader::read_image(const Field& part) {
  const ImageDetail detail = part.is_text() ? ImageDetail::kFull : read_detail(part);
  try {
    return call_.model.images->measure(part.path(), read_file(part), detail);
  } catch (const ImageError& error) {
    throw image_error(error);
  } catch (const InputError& error) {
    throw image_error(ImageError(part.path(), error.what()));
  }
}

std::string ContentReader::read_file(const Field& part) {
  if (part.is_text()) {
    const std::string& text = part.text();
    return is_data_uri(text) || is_web_address(text) ? file_at(text) : decode_base64(text);
  }
  if (part["type"].text() == "image") {
    const Field source = part["source"].required();
    if (source["type"].one_of({"base64", "url"}) == "url") return file_at(source["url"].text());
    return decode_base64(source["data"].text());
  }
  if (part["file_id"]) {
    part["file_id"].fail("is not supported, since no files are stored", "unsupported_parameter");
  }
  const Field address = part["image_url"];
  return file_at((address.is_object() ? address["url"] : address).text());
}

std::string ContentReader::file_at(const std::string& url) {
  if (is_data_uri(url)) return read_data_uri(url);
  if (!is_web_address(url)) {
    throw InputError("it is neither a data URI nor an HTTP address, and files are never read");
  }
  if (!call_.settings.allow_image_urls) {
    throw InputError("send it as a data URI, or start the server with --allow-image-urls");
  }
  std::string file = fetch_image(url, fetchable_bytes_, fetch_deadline_);
  fetchable_bytes_ -= file.size();
  return file;
}

void append_line(std::string& text, std::string_view part) {
  if (!text.empty() && !part.empty()) text += '\n';
  text += part;
}

}  // namespace hf2q::server
