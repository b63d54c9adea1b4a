#include "text/reply/parser.h"

#include <algorithm>
#include <utility>

#include "text/reply/call_reader.h"
#include "text/reply/format.h"
#include "text/reply/marked_text.h"
#include "text/reply/scanner.h"

namespace hf2q {
namespace {

using Kind = ReplyEvent::Kind;

class Parser final : public ReplyParser {
 public:
  Parser(std::shared_ptr<const ReplyRules> rules, std::vector<std::string> stop_strings)
      : rules_(std::move(rules)),
        scanner_(*rules_),
        calls_(*rules_),
        stop_strings_(std::move(stop_strings)) {
    std::erase(stop_strings_, "");
  }

  std::vector<ReplyEvent> push(Token token) override {
    if (!stop_string_) read(scanner_.push(token));
    return std::exchange(events_, {});
  }

  std::vector<ReplyEvent> finish() override {
    read(scanner_.finish());
    release_content(content_.size());
    return std::exchange(events_, {});
  }

  const std::optional<std::string>& stop_string() const override { return stop_string_; }
  void ignore_stop_strings(bool is_on) override { ignores_stop_strings_ = is_on; }
  int reasoning_tokens() const override { return scanner_.reasoning_tokens(); }

 private:
  void read(const std::vector<ReplyScanner::Segment>& segments) {
    for (const auto& [phase, text] : segments) {
      if (stop_string_) return;
      if (phase == ReplyPhase::kContent) {
        read_content(text);
        continue;
      }
      release_content(content_.size());
      if (phase == ReplyPhase::kReasoning) {
        events_.push_back({Kind::kReasoning, text});
      } else {
        calls_.read(text, events_);
      }
    }
  }

  // The stop string that ends first wins, as it would if the text came a byte at a time.
  void read_content(std::string_view text) {
    const size_t held = content_.size();
    content_ += text;
    size_t stop_end = std::string::npos;
    size_t undecided = 0;
    for (const std::string& stop : stop_strings_) {
      const size_t at = content_.find(stop, held - std::min(held, stop.size() - 1));
      if (!ignores_stop_strings_ && at != content_.npos && at + stop.size() < stop_end) {
        stop_end = at + stop.size();
        stop_string_ = stop;
      }
      undecided = std::max(undecided, partial_match(content_, stop));
    }
    if (stop_string_) content_.resize(stop_end - stop_string_->size());
    release_content(content_.size() - (stop_string_ ? 0 : undecided));
  }

  void release_content(size_t size) {
    if (size > 0) events_.push_back({Kind::kContent, content_.substr(0, size)});
    content_.erase(0, size);
  }

  std::shared_ptr<const ReplyRules> rules_;
  ReplyScanner scanner_;
  CallReader calls_;
  std::vector<std::string> stop_strings_;
  std::optional<std::string> stop_string_;
  bool ignores_stop_strings_ = false;
  std::string content_;  // may be the start of a stop string
  std::vector<ReplyEvent> events_;
};

}  // namespace

std::unique_ptr<ReplyParser> ReplyFormat::make_parser(std::vector<std::string> stop_strings) const {
  return std::make_unique<Parser>(rules_, std::move(stop_strings));
}

}  // namespace hf2q
