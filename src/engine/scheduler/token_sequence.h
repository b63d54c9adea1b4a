// A request's prompt, and then what has been generated.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/generator.h"
#include "engine/vision/prompt_images.h"

namespace hf2q {

class TokenSequence {
 public:
  // Takes the request's prompt and images.
  TokenSequence(GenerationRequest& request, int context)
      : tokens_(std::move(request.prompt)),
        images_(std::move(request.images)),
        prompt_length_(length()),
        max_length_(length() + std::min(request.max_tokens.value_or(context), context - length())) {
    if (!images_.empty()) key_ = cache_key(tokens_, images_);
  }

  std::span<const Token> all() const { return tokens_; }
  // The same as caches know them, which differs only in images; see `cache_key`.
  std::span<const Token> key() const { return images_.empty() ? tokens_ : key_; }
  std::span<const PromptImage> images() const { return images_; }

  int length() const { return static_cast<int>(tokens_.size()); }
  int prompt_length() const { return prompt_length_; }
  int left() const { return max_length_ - length(); }

  void append(Token token) {
    tokens_.push_back(token);
    if (!images_.empty()) key_.push_back(token);
  }

 private:
  std::vector<Token> tokens_;
  std::vector<PromptImage> images_;
  std::vector<Token> key_;  // only if there are images
  int prompt_length_;
  int max_length_;
};

}  // namespace hf2q
