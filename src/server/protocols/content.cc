#include "server/protocols/content.h"

#include <algorithm>
#include <span>

#include "server/image_sources.h"
#include "server/prompts.h"

namespace hf2q::server {
namespace {

constexpr int kMostImages = 500;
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

// Nothing for a part of another type.
std::optional<std::string> text_of(const Field& part, std::span<const std::string_view> types) {
  const std::string type = part["type"].text();
  if (std::find(types.begin(), types.end(), type) == types.end()) return std::nullopt;
  return part[type == "refusal" ? "refusal" : "text"].text();
}

// Chat Completions keeps it beside the URL, and Responses in the part.
ImageDetail read_detail(const Field& part) {
  const Field detail = (part["image_url"].is_object() ? part["image_url"] : part)["detail"];
  const bool is_low = detail && detail.one_of({"auto", "low", "high", "original"}) == "low";
  return is_low ? ImageDetail::kLow : ImageDetail::kFull;
}

}  // namespace

ContentReader::ContentReader(const Call& call, std::vector<std::string_view> text_types,
                             std::string_view image_type)
    : call_(call),
      text_types_(std::move(text_types)),
      image_type_(image_type),
      fetchable_bytes_(call.settings.limits.max_body_bytes),
      fetch_deadline_(seconds_from_now(kFetchSeconds)) {}

void ContentReader::add(ChatMessage& message, const Field& content) {
  if (!content.is_array()) return add_text(message, content.text_or(""));
  for (const Field& part : content.items()) add_part(message, part);
}

void ContentReader::add_part(ChatMessage& message, const Field& part) {
  if (const auto text = text_of(part, text_types_)) return add_text(message, *text);
  if (part["type"].text() != image_type_) refuse_part(part);
  if (!call_.model.images) {
    part.fail("is an image, and the model has no projector to see it with", "no_mmproj_loaded");
  }
  if (message.role != ChatRole::kUser && message.role != ChatRole::kTool) {
    part.fail("is an image, which only a user's message or a tool's result may hold");
  }
  if (++images_ > kMostImages) {
    part.fail(fmt::format("is past the {} images that a request may hold", kMostImages));
  }
  message.images.push_back(read_image(part));
  message.images.back().at = message.content.size();
}

ImagePart ContentReader::read_image(const Field& part) {
  const ImageDetail detail = read_detail(part);
  try {
    return call_.model.images->measure(part.path(), read_file(part), detail);
  } catch (const ImageError& error) {
    throw image_error(error);
  } catch (const InputError& error) {
    throw image_error(ImageError(part.path(), error.what()));
  }
}

std::string ContentReader::read_file(const Field& part) {
  if (image_type_ == "image") {
    const Field source = part["source"].required();
    if (source["type"].one_of({"base64", "url"}) == "url") return file_at(source["url"].text());
    return decode_base64(source["data"].text());
  }
  if (part["file_id"]) {
    part["file_id"].fail("is not supported, since nothing is stored", "unsupported_parameter");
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

std::string read_text_parts(const Field& content, Field::Words text_types) {
  if (!content.is_array()) return content.text_or("");
  std::string text;
  for (const Field& part : content.items()) {
    const std::optional<std::string> line = text_of(part, text_types);
    if (!line) refuse_part(part);
    append_line(text, *line);
  }
  return text;
}

void append_line(std::string& text, std::string_view part) {
  if (!text.empty() && !part.empty()) text += '\n';
  text += part;
}

void refuse_part(const Field& part) {
  const std::string type = part["type"].text().substr(0, 64);
  part.fail(fmt::format("has the type {}, which is not supported here", json_quote(type)));
}

}  // namespace hf2q::server
