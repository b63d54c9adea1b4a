#include "text/grammar/regex.h"

#include <array>
#include <utility>

namespace hf2q {
namespace {

constexpr int kAtStart = 1;
constexpr int kAtEnd = 2;

// The matches of part of a pattern, sorted by the anchors that they pass through.
using Matches = std::array<Rule, 4>;

Matches anchored(int anchors, Rule rule) {
  Matches matches;
  matches.fill(Rule::kNothing);
  matches[anchors] = rule;
  return matches;
}

class RegexParser {
 public:
  RegexParser(GrammarBuilder& builder, std::string_view pattern, Encoding encoding, Reading reading)
      : builder_(builder),
        encoding_(encoding),
        reading_(reading),
        scanner_(pattern, "the regular expression") {}

  Rule parse(RegexMatch match) {
    std::vector<Rule> options;
    do {
      options.push_back(outer_alternative(match));
    } while (scanner_.take_if("|"));
    if (!scanner_.at_end()) scanner_.fail("this ) closes nothing");
    return builder_.choice(options);
  }

 private:
  // What may stand between a place in the pattern and the end of the text.
  struct Tail {
    Rule at_start;  // if that place is the start of the text
    Rule later;
  };

  // A look-behind at the very end is a condition on the whole text.
  struct Ending {
    bool is_wanted = true;
    Rule texts = Rule::kEverything;
  };

  Rule outer_alternative(RegexMatch match) {
    const bool is_whole = match == RegexMatch::kWhole;
    const Matches head = sequence(!is_whole, true);
    if (!next_is_look_around()) return pad(head, is_whole ? kAtStart | kAtEnd : 0);
    Ending ending;
    const Tail all = then(head, tail(match, ending));
    const Rule skipped =
        is_whole ? Rule::kNothing : builder_.repeat(any_character(), 1, kUnbounded);
    const Rule rule = builder_.choice({all.at_start, builder_.sequence({skipped, all.later})});
    return restricted(rule, ending.is_wanted, ending.texts);
  }

  bool next_is_look_around() const {
    return scanner_.next_is("(?=") || scanner_.next_is("(?!") || scanner_.next_is("(?<=") ||
           scanner_.next_is("(?<!");
  }

  Rule any_character() { return builder_.character(CharSet::all(), encoding_); }

  Rule restricted(Rule rule, bool is_wanted, Rule condition) {
    return is_wanted ? builder_.intersect(rule, condition) : builder_.subtract(rule, condition);
  }

  // Reads from a look-around, if there is one, to the end of an outer alternative.
  Tail tail(RegexMatch match, Ending& ending) {
    const Rule any_text = builder_.any_text(encoding_);
    const Rule end = match == RegexMatch::kWhole ? Rule::kEmpty : any_text;
    if (!next_is_look_around()) return {end, end};
    const Scanner::Nesting nesting(scanner_);
    scanner_.expect("(?");
    const bool is_behind = scanner_.take_if("<");
    const bool is_wanted = scanner_.take() == '=';
    const Reading outer = std::exchange(reading_, is_wanted ? reading_ : opposite(reading_));
    const Matches body = group_body();
    const Tail condition = then(body, {any_text, any_text});
    reading_ = outer;
    if (is_behind) {
      ending = take_ending(body, is_wanted);
      return then(anchored(kAtEnd, Rule::kEmpty), {end, end});
    }
    const Matches next = sequence(match == RegexMatch::kAnywhere, true);
    const Tail rest = then(next, tail(match, ending));
    return {restricted(rest.at_start, is_wanted, condition.at_start),
            restricted(rest.later, is_wanted, condition.later)};
  }

  Ending take_ending(const Matches& body, bool is_wanted) {
    if (body != anchored(0, body[0]) || !scanner_.take_if("$") ||
        !(scanner_.at_end() || scanner_.next_is("|"))) {
      scanner_.fail("a look-behind is supported only straight before a last $");
    }
    const Rule any_text = builder_.any_text(encoding_);
    const Rule texts = builder_.sequence({any_text, body[0]});
    if (reading_ == Reading::kNarrow) return {is_wanted, texts};
    // Python may look back from before a last newline.
    const Rule unsure =
        builder_.sequence({any_text, builder_.character(CharSet::of(U"\n"), encoding_)});
    return {is_wanted,
            is_wanted ? builder_.choice({texts, unsure}) : builder_.subtract(texts, unsure)};
  }

  Tail then(const Matches& matches, const Tail& next) {
    std::vector<Rule> at_start;
    std::vector<Rule> later;
    for (int anchors = 0; anchors < 4; ++anchors) {
      const Rule part = matches[anchors];
      if (part == Rule::kNothing) continue;
      const auto followed = [&](Rule first, Rule rest) {
        return builder_.sequence(
            {first, anchors & kAtEnd ? builder_.intersect(after_end(), rest) : rest});
      };
      if (!(anchors & kAtStart)) later.push_back(followed(part, next.later));
      if (next.at_start == next.later || !builder_.matches(part, "")) {
        at_start.push_back(followed(part, next.later));
      } else {
        at_start.push_back(followed(builder_.subtract(part, Rule::kEmpty), next.later));
        at_start.push_back(followed(Rule::kEmpty, next.at_start));
      }
    }
    return {builder_.choice(at_start), builder_.choice(later)};
  }

  // Allows any text on each side that has no anchor, written or implied.
  Rule pad(const Matches& matches, int implied) {
    const auto any_text = [&] { return builder_.any_text(encoding_); };
    std::vector<Rule> options;
    for (int anchors = 0; anchors < 4; ++anchors) {
      if (matches[anchors] == Rule::kNothing) continue;
      const Rule before = (anchors | implied) & kAtStart ? Rule::kEmpty : any_text();
      Rule after = Rule::kEmpty;
      if (!(implied & kAtEnd)) after = anchors & kAtEnd ? after_end() : any_text();
      options.push_back(builder_.sequence({before, matches[anchors], after}));
    }
    return builder_.choice(options);
  }

  // What may still follow an end: Python's $ also matches before a last newline.
  Rule after_end() {
    if (reading_ == Reading::kNarrow) return Rule::kEmpty;
    return builder_.optional(builder_.character(CharSet::of(U"\n"), encoding_));
  }

  Matches group_body() {
    const Scanner::Nesting nesting(scanner_);
    std::array<std::vector<Rule>, 4> options;
    do {
      const Matches option = sequence(false, false);
      for (int anchors = 0; anchors < 4; ++anchors) options[anchors].push_back(option[anchors]);
    } while (scanner_.take_if("|"));
    scanner_.expect(")");
    Matches all;
    for (int anchors = 0; anchors < 4; ++anchors) all[anchors] = builder_.choice(options[anchors]);
    return all;
  }

  // `is_padded` if any text may follow. Outside all groups, it stops at a look-around.
  Matches sequence(bool is_padded, bool is_outer) {
    std::vector<Matches> parts;
    while (!scanner_.at_end() && !scanner_.next_is("|") && !scanner_.next_is(")")) {
      if (is_outer && next_is_look_around()) break;
      parts.push_back(repetition(is_padded));
    }
    Matches whole = anchored(0, Rule::kEmpty);
    for (size_t i = parts.size(); i-- > 0;) whole = join(parts[i], whole);
    return whole;
  }

  // Nothing can come before a start, and only `after_end` after an end.
  Matches join(const Matches& left, const Matches& right) {
    Matches whole = anchored(0, Rule::kNothing);
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < 4; ++j) {
        if (left[i] == Rule::kNothing || right[j] == Rule::kNothing) continue;
        const Rule first = j & kAtStart ? builder_.intersect(Rule::kEmpty, left[i]) : left[i];
        const Rule second = i & kAtEnd ? builder_.intersect(after_end(), right[j]) : right[j];
        whole[i | j] = builder_.choice({whole[i | j], builder_.sequence({first, second})});
      }
    }
    return whole;
  }

  Matches repetition(bool is_padded) {
    if (Scanner(scanner_).take_count()) scanner_.fail("there is nothing here to repeat");
    Matches matches = atom();
    const std::optional<Scanner::Count> count = scanner_.take_count();
    if (!count) return matches;
    scanner_.take_if("?");  // laziness changes which match is found, not whether there is one
    if (matches != anchored(0, matches[0]) && count->maximum != 1) {
      scanner_.fail("repeating ^ or $ is not supported");
    }
    // Before any text, further repetitions add no match, only states.
    const bool is_last = is_padded && (scanner_.at_end() || scanner_.next_is("|"));
    matches[0] =
        builder_.repeat(matches[0], count->minimum, is_last ? count->minimum : count->maximum);
    return matches;
  }

  Matches atom() {
    if (scanner_.take_if("^") || scanner_.take_if("\\A")) return anchored(kAtStart, Rule::kEmpty);
    if (scanner_.take_if("$") || scanner_.take_if("\\Z") || scanner_.take_if("\\z")) {
      return anchored(kAtEnd, Rule::kEmpty);
    }
    if (!scanner_.take_if("(")) {
      return anchored(0, builder_.character(take_regex_class(scanner_, reading_), encoding_));
    }
    if (scanner_.take_if("?") && !scanner_.take_if(":")) skip_group_name();
    return group_body();
  }

  void skip_group_name() {
    for (const std::string_view start : {"=", "!", "<=", "<!"}) {
      if (scanner_.next_is(start)) {
        scanner_.fail("a look-around is not supported inside a group");
      }
    }
    if (!scanner_.take_if("<") && !scanner_.take_if("P<")) {
      scanner_.fail("flags and special groups are not supported");
    }
    while (!scanner_.take_if(">")) scanner_.take();
  }

  GrammarBuilder& builder_;
  Encoding encoding_;
  Reading reading_;
  Scanner scanner_;
};

}  // namespace

Rule regex_rule(GrammarBuilder& builder, std::string_view pattern, RegexMatch match,
                Encoding encoding, Reading reading) {
  return RegexParser(builder, pattern, encoding, reading).parse(match);
}

}  // namespace hf2q
