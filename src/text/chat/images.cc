#include "text/chat/images.h"

#include <algorithm>

#include "text/conversation.h"

namespace hf2q {

std::vector<PlacedImage> place_images(std::vector<Token>& prompt,
                                      std::span<const ChatMessage> messages,
                                      const ImageTokens& tokens) {
  std::vector<PlacedImage> images;
  for (const ChatMessage& message : messages) {
    for (const ImagePart& part : message.images) images.push_back({.part = part});
  }
  if (images.empty()) return images;
  const auto shown = std::count(prompt.begin(), prompt.end(), tokens.placeholder);
  if (shown != std::ssize(images)) {
    throw ChatError(ChatError::Part::kMessages,
                    fmt::format("the messages hold {} images, but the chat template shows {}",
                                images.size(), shown));
  }

  std::vector<Token> grown;
  auto image = images.begin();
  for (const Token token : prompt) {
    if (token != tokens.placeholder) {
      grown.push_back(token);
      continue;
    }
    const bool is_framed = !grown.empty() && grown.back() == tokens.open;
    if (!is_framed) grown.push_back(tokens.open);
    image->first = static_cast<int>(grown.size());
    grown.insert(grown.end(), size_t{1} * image->part.columns * image->part.rows, tokens.filler);
    if (!is_framed) grown.push_back(tokens.close);
    ++image;
  }
  prompt = std::move(grown);
  return images;
}

}  // namespace hf2q
