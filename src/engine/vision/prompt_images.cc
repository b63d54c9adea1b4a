#include "engine/vision/prompt_images.h"

#include <algorithm>

#include "engine/vision/image_reader.h"

namespace hf2q {

std::optional<std::string> find_image_fault(const GenerationRequest& request, bool has_projector) {
  if (request.images.empty()) return std::nullopt;
  if (!has_projector) return "the prompt has an image, and no projector is loaded";
  if (request.prompt_logprobs) return "a prompt with an image has no log-probabilities";
  int earliest = 0;
  for (const PromptImage& image : request.images) {
    if (image.first < earliest || end_of(image) >= std::ssize(request.prompt)) {
      return "the images must lie apart, in order, and before the prompt's last token";
    }
    earliest = end_of(image);
  }
  return std::nullopt;
}

std::vector<Token> cache_key(std::span<const Token> prompt, std::span<const PromptImage> images) {
  std::vector<Token> key(prompt.begin(), prompt.end());
  for (const auto& [first, image] : images) {
    for (int i = 0; i < image->tokens(); ++i) {
      key[first + i] = static_cast<Token>(image->key[i % image->key.size()] | 1U << 31);
    }
  }
  return key;
}

int end_of(const PromptImage& image) { return image.first + image.image->tokens(); }

const PromptImage* image_at(std::span<const PromptImage> images, int index) {
  const auto found = std::partition_point(
      images.begin(), images.end(), [&](const PromptImage& one) { return end_of(one) <= index; });
  return found != images.end() && found->first <= index ? &*found : nullptr;
}

std::array<int32_t, kAxes> position_at(std::span<const PromptImage> images, int index) {
  int position = index;
  for (const auto& [first, image] : images) {
    if (first > index || !image->use.grid_positions) break;
    const ImageSize grid = image->grid;
    if (const int within = index - first; within < image->tokens()) {
      const int start = position - within;
      return {start, start + within / grid.width, start + within % grid.width};
    }
    position -= image->tokens() - std::max(grid.width, grid.height);
  }
  return {position, position, position};
}

int chunk_end(std::span<const PromptImage> images, int wanted, int maximum) {
  const PromptImage* cut = image_at(images, wanted);
  if (cut == nullptr || cut->first == wanted || !cut->image->use.bidirectional) return wanted;
  return end_of(*cut) <= maximum ? end_of(*cut) : cut->first;
}

}  // namespace hf2q
