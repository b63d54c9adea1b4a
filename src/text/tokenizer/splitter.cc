#include "text/tokenizer/splitter.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/error.h"
#include "base/strings.h"
#include "base/work_scope.h"

namespace hf2q {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// From the reference's dialect to PCRE2's, whose \s also takes U+180E, whose \p{Han} also takes
// punctuation that is used with Han, and which cannot intersect classes.
constexpr std::pair<std::string_view, std::string_view> kRespellings[] = {
    {R"(\s)", R"(\p{White_Space})"},
    {R"(\S)", R"(\P{White_Space})"},
    {R"([\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]])",
     R"([^\p{Han}\p{Ll}\p{N}\p{P}\p{S}\p{Z}\p{C}])"},
    {R"([\p{Ll}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]])",
     R"([^\p{Han}\p{Lu}\p{Lt}\p{N}\p{P}\p{S}\p{Z}\p{C}])"},
    {R"(\p{Han})", R"(\p{sc:Han})"},
};

PCRE2_SPTR code_units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

std::string pcre_message(int code) {
  PCRE2_UCHAR message[256] = {};
  pcre2_get_error_message(code, message, sizeof message);
  return reinterpret_cast<const char*>(message);
}

}  // namespace

class Splitter::Pattern {
 public:
  explicit Pattern(std::string_view pattern) {
    std::string source(pattern);
    for (const auto& [theirs, ours] : kRespellings) {
      source = replace_all(std::move(source), theirs, ours);
    }
    int error = 0;
    PCRE2_SIZE offset = 0;
    code_.reset(pcre2_compile(code_units(source), source.size(), PCRE2_UTF | PCRE2_UCP, &error,
                              &offset, nullptr));
    if (!code_) throw Error("PCRE2 10.40 or later is needed: {}", pcre_message(error));
    // Where the system forbids a JIT, matching uses the interpreter.
    pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
    // Our patterns take linear time, but a very long word would pass the default limit.
    pcre2_set_match_limit(limits_.get(), UINT32_MAX);
  }

  std::vector<std::string_view> split(const std::vector<std::string_view>& texts) const {
    const Owned<pcre2_match_data> match(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const PCRE2_SIZE* found = pcre2_get_ovector_pointer(match.get());
    std::vector<std::string_view> words;
    CancellationPoll poll;
    for (std::string_view rest : texts) {
      while (!rest.empty()) {
        poll.tick();
        const int result = pcre2_match(code_.get(), code_units(rest), rest.size(), 0,
                                       PCRE2_NO_UTF_CHECK, match.get(), limits_.get());
        if (result == PCRE2_ERROR_NOMATCH) break;
        if (result < 0) throw Error("cannot split the text into words: {}", pcre_message(result));
        if (found[0] > 0) words.push_back(rest.substr(0, found[0]));
        words.push_back(rest.substr(found[0], found[1] - found[0]));
        rest.remove_prefix(found[1]);
      }
      if (!rest.empty()) words.push_back(rest);
    }
    return words;
  }

 private:
  Owned<pcre2_code> code_{nullptr, pcre2_code_free};
  Owned<pcre2_match_context> limits_{pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

Splitter::Splitter(const SplitRule& rule) {
  for (const std::string_view pattern : rule.patterns) {
    patterns_.push_back(std::make_unique<Pattern>(pattern));
  }
}

Splitter::~Splitter() = default;

std::vector<std::string_view> Splitter::split(std::string_view text) const {
  std::vector<std::string_view> words = {text};
  for (const auto& pattern : patterns_) words = pattern->split(words);
  return words;
}

}  // namespace hf2q
