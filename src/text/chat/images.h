// Images in a chat prompt. A template writes one placeholder for each, which then grows into the
// image's own tokens.
#pragma once

#include <span>
#include <vector>

#include "base/token.h"
#include "text/conversation.h"

namespace hf2q {

// For a model that sees an image in tiles, and then in an overview. Each has its opening token and
// then a label, and only the overview is closed.
struct TileTokens {
  using Run = std::vector<Token>;

  int side = 0;                          // of a tile, in tokens; 0 if there are none
  std::vector<std::vector<Run>> labels;  // by row and column
  Run row_end;
  Run last_row_end;
  Run overview_label;
};

struct ImageTokens {
  Token open = 0;
  Token placeholder = 0;
  Token close = 0;
  Token filler = 0;  // stands wherever one of an image's rows goes
  TileTokens tiles;
};

struct PlacedImage {
  std::vector<int> starts;  // in the prompt: of its tokens, or of each tile's and the overview's
  ImagePart part;
};

// Grows the placeholders into the messages' images, each between an opening and a closing token,
// which some templates write and others leave to us. Throws a ChatError if their numbers differ.
std::vector<PlacedImage> place_images(std::vector<Token>& prompt,
                                      std::span<const ChatMessage> messages,
                                      const ImageTokens& tokens);

}  // namespace hf2q
