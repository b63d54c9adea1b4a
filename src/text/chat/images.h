// Images in a chat prompt. A template writes one placeholder for each, which then grows into the
// image's own tokens.
#pragma once

#include <span>
#include <vector>

#include "base/token.h"
#include "text/conversation.h"

namespace hf2q {

struct ImageTokens {
  Token open = 0;
  Token placeholder = 0;
  Token close = 0;
  Token filler = 0;  // stands wherever one of an image's rows goes
};

struct PlacedImage {
  int first = 0;  // of its tokens, in the prompt
  ImagePart part;
};

// Grows the placeholders into the messages' images, each between an opening and a closing token,
// which some templates write and others leave to us. Throws a ChatError if their numbers differ.
std::vector<PlacedImage> place_images(std::vector<Token>& prompt,
                                      std::span<const ChatMessage> messages,
                                      const ImageTokens& tokens);

}  // namespace hf2q
