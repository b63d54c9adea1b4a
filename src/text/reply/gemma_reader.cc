// Gemma's arguments: JSON's shapes, with bare keys and with strings that lie unescaped between two
// quote markers. Strings in JSON's own quotes, or with no opening quote at all, are read too.
#include <algorithm>

#include "base/json.h"
#include "base/strings.h"
#include "text/reply/call_reader.h"
#include "text/reply/marked_text.h"

namespace hf2q {
namespace {

class GemmaReader final : public ArgumentReader {
 public:
  bool read(std::string_view& text, std::string& json) override {
    while (!is_whole_ && !text.empty() && step(text, json)) {
    }
    return is_whole_;
  }

 private:
  enum class Within { kStructure, kRawString, kJsonString };

  // Each of these returns false if it needs more text.
  bool step(std::string_view& text, std::string& json) {
    if (within_ == Within::kRawString) return read_raw_string(text, json);
    if (within_ == Within::kJsonString) return read_json_string(text, json);
    if (kGemmaQuote.starts_with(text) && text.size() < kGemmaQuote.size()) return false;
    if (const bool is_raw = consume_prefix(text, kGemmaQuote);
        is_raw || consume_prefix(text, "\"")) {
      within_ = is_raw ? Within::kRawString : Within::kJsonString;
      json += '"';
    } else if (kWhiteSpace.find(text[0]) != kWhiteSpace.npos) {
      text.remove_prefix(1);
    } else if (is_punctuation(text[0])) {
      read_punctuation(text[0], json);
      text.remove_prefix(1);
    } else {
      return read_word(text, json);
    }
    return true;
  }

  bool is_punctuation(char byte) const {
    return std::string_view(wants_key_ ? ":}" : "{}[],").find(byte) != std::string_view::npos;
  }

  void read_punctuation(char byte, std::string& json) {
    json += byte;
    if (byte == '{' || byte == '[') open_ += byte;
    if ((byte == '}' || byte == ']') && !open_.empty()) open_.pop_back();
    wants_key_ = (byte == '{' || byte == ',') && open_.ends_with('{');
    is_whole_ = open_.empty();
  }

  bool read_raw_string(std::string_view& text, std::string& json) {
    const size_t end =
        std::min(text.find(kGemmaQuote), text.size() - partial_match(text, kGemmaQuote));
    json += json_escaped(text.substr(0, end));
    text.remove_prefix(end);
    if (!consume_prefix(text, kGemmaQuote)) return false;
    json += '"';
    within_ = Within::kStructure;
    return true;
  }

  bool read_json_string(std::string_view& text, std::string& json) {
    const size_t size = text[0] == '\\' ? 2 : 1;
    if (text.size() < size) return false;
    if (text[0] == '"') within_ = Within::kStructure;
    const bool is_control = static_cast<unsigned char>(text[0]) < ' ';
    json += is_control ? json_escaped(text.substr(0, 1)) : std::string(text.substr(0, size));
    text.remove_prefix(size);
    return true;
  }

  // A key, a number, a constant, or a string that lacks its opening quote.
  bool read_word(std::string_view& text, std::string& json) {
    const size_t end =
        std::min(text.find_first_of(wants_key_ ? ":" : ",}]"), text.find(kGemmaQuote));
    if (end == text.npos) return false;
    const std::string_view word = text.substr(0, end);
    text.remove_prefix(end);
    const std::string_view value = word.substr(0, word.find_last_not_of(kWhiteSpace) + 1);
    const bool is_string = consume_prefix(text, kGemmaQuote) || wants_key_;
    if (!is_string && value == "None") {
      json += "null";
    } else {
      json += is_string || !is_json(word) ? json_quote(word) : std::string(word);
    }
    return true;
  }

  Within within_ = Within::kStructure;
  std::string open_;  // the brackets not yet closed
  bool wants_key_ = false;
  bool is_whole_ = false;
};

}  // namespace

std::unique_ptr<ArgumentReader> make_gemma_reader() { return std::make_unique<GemmaReader>(); }

}  // namespace hf2q
