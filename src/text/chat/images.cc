#include "text/chat/images.h"

#include <algorithm>

#include "text/conversation.h"

namespace hf2q {
namespace {

void append_tiles(PlacedImage& image, const ImageTokens& tokens, std::vector<Token>& prompt) {
  const TileTokens& tiles = tokens.tiles;
  const auto append = [&](const TileTokens::Run& run) {
    prompt.insert(prompt.end(), run.begin(), run.end());
  };
  const auto append_view = [&](const TileTokens::Run& label) {
    prompt.push_back(tokens.open);
    append(label);
    image.starts.push_back(static_cast<int>(prompt.size()));
    prompt.insert(prompt.end(), size_t{1} * tiles.side * tiles.side, tokens.filler);
  };
  const int rows = image.part.rows / tiles.side;
  const int columns = image.part.columns / tiles.side;
  for (int row = 0; rows * columns > 1 && row < rows; ++row) {
    for (int column = 0; column < columns; ++column) append_view(tiles.labels[row][column]);
    append(row + 1 < rows ? tiles.row_end : tiles.last_row_end);
  }
  append_view(tiles.overview_label);
  prompt.push_back(tokens.close);
}

}  // namespace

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
    if (tokens.tiles.side > 0) {
      append_tiles(*image++, tokens, grown);
      continue;
    }
    const bool is_framed = !grown.empty() && grown.back() == tokens.open;
    if (!is_framed) grown.push_back(tokens.open);
    image->starts = {static_cast<int>(grown.size())};
    grown.insert(grown.end(), size_t{1} * image->part.columns * image->part.rows, tokens.filler);
    if (!is_framed) grown.push_back(tokens.close);
    ++image;
  }
  prompt = std::move(grown);
  return images;
}

}  // namespace hf2q
