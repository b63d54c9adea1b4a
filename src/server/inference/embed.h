// What the routes that embed and rerank share: a request's inputs, on their way through the model.
// A text that is too long is read in consecutive windows, unless the request says otherwise.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/embedding/embedder.h"
#include "server/call.h"
#include "server/inference/job.h"

namespace hf2q::server {

// What the model made of one window.
struct WindowResult {
  std::vector<float> row;
  size_t length = 0;  // in tokens of the text itself
};

// What a route does with long texts.
struct TextLimits {
  std::optional<bool> truncates;     // if the request does not say
  std::optional<size_t> max_tokens;  // of a text or a document, whose end is cut off
};

class EmbeddingRequest {
 public:
  // Reads the body's `truncate`, and its other spellings.
  explicit EmbeddingRequest(const Call& call, const TextLimits& limits = {});

  // The items of a list of inputs, which must not have too many.
  static std::vector<Field> items_of(const Field& list);

  // These add an input. An error names `item`. Token ids are never read in windows, since nothing
  // says which of them each window needs.
  void add_text(const Field& item, const std::string& text);
  void add_pair(const Field& item, std::span<const Token> query, const std::string& document);
  void add_in_template(const Field& item, const std::string& query, const std::string& document);
  void add_tokens(const Field& item, std::span<const Token> tokens);

  size_t inputs() const { return results_.size(); }

  // Waits for the results: for each input, those of its windows. Call it once.
  std::vector<std::vector<WindowResult>> run();

  // Complete once it has run.
  const InputChanges& changes() const { return changes_; }

  int64_t tokens() const { return tokens_; }

  // The reply's `usage`.
  JsonText usage() const;

 private:
  // The tokens that each window has before and after its share of the text.
  struct Frame {
    std::vector<Token> before;
    std::vector<Token> after;
    bool has_query = false;

    size_t size() const { return before.size() + after.size(); }
  };

  void add(const Field& item, const Frame& frame, std::span<const Token> text, bool allows_windows);
  std::vector<float> run_windows();

  const Call& call_;
  std::optional<bool> truncates_;
  size_t max_text_tokens_;
  size_t max_tokens_;  // of a window
  std::vector<EmbeddingInput> windows_;
  std::vector<std::vector<WindowResult>> results_;
  int64_t tokens_ = 0;
  InputChanges changes_;
};

}  // namespace hf2q::server
