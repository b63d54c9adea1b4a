#include "text/grammar/structural_tag.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json_field.h"
#include "text/grammar/gbnf.h"
#include "text/grammar/schema.h"

namespace hf2q {
namespace {

using Texts = std::vector<std::string>;

// One string, or an array of them.
Texts texts_of(const JsonField& field) {
  if (field.is_text()) return {field.text()};
  Texts texts;
  for (const JsonField& item : field.items()) texts.push_back(item.text());
  return texts;
}

void refuse_unless(const JsonField& field, std::string_view values) {
  if (field && !field.is_among(values)) field.fail("is not supported with this value");
}

std::optional<uint32_t> count_of(const JsonField& field) {
  return field.is_among("[-1]") ? std::nullopt : field.integer(0, INT32_MAX);
}

// Free text cannot run past the end of the tag that it is in, so each rule is given those `ends`.
class TagCompiler {
 public:
  TagCompiler(GrammarBuilder& builder, const Tokenizer& tokenizer)
      : b_(builder), tokenizer_(tokenizer) {}

  Rule root(const JsonField& tag) {
    if (tag["structures"]) return triggered_tags(tag, tag["structures"], {});
    return format(tag["format"].required(), {});
  }

 private:
  // What follows a trigger: the rest of `begin`, and then `body`.
  struct Opening {
    std::string trigger;
    std::string begin;
    Rule body;
  };

  Rule format(const JsonField& field, const Texts& ends) {
    const std::string type =
        field["type"].one_of({"const_string", "json_schema", "regex", "grammar", "any_text",
                              "sequence", "or", "tag", "triggered_tags", "tags_with_separator",
                              "dispatch", "optional", "plus", "star", "repeat"});
    if (type == "const_string") return text(field["value"].text());
    if (type == "json_schema" || type == "regex" || type == "grammar") return leaf(field, type);
    if (type == "any_text") return any_text(field, ends);
    if (type == "tag") return whole_tag(field);
    if (type == "triggered_tags") return triggered_tags(field, field["tags"].required(), ends);
    if (type == "tags_with_separator") return separated_tags(field);
    if (type == "dispatch") return dispatch(field, ends);
    if (type == "sequence" || type == "or") {
      std::vector<Rule> parts;
      for (const JsonField& each : field["elements"].required().items()) {
        parts.push_back(format(each, ends));
      }
      return type == "or" ? b_.choice(parts) : b_.sequence(parts);
    }
    return repetition(field, type, ends);
  }

  Rule repetition(const JsonField& field, const std::string& type, const Texts& ends) {
    const Rule content = format(field["content"].required(), ends);
    if (type == "optional") return b_.optional(content);
    if (type != "repeat") return b_.repeat(content, type == "plus" ? 1 : 0, kUnbounded);
    const auto minimum = static_cast<uint32_t>(field["min"].index(INT32_MAX));
    const uint32_t maximum = count_of(field["max"].required()).value_or(kUnbounded);
    if (maximum < minimum) field["max"].fail("must not be less than min");
    return b_.repeat(content, minimum, maximum);
  }

  Rule text(std::string_view spelling) {
    return b_.choice({b_.literal(spelling), b_.markup(tokenizer_, spelling)});
  }

  Rule leaf(const JsonField& field, const std::string& type) {
    refuse_unless(field["style"], R"(["json"])");
    refuse_unless(field["syntax"], R"(["ebnf"])");
    refuse_unless(field["excludes"], "[[]]");
    if (type == "json_schema") return schema(field["json_schema"]);
    const JsonField source = field[type == "regex" ? "pattern" : "grammar"];
    const std::string& spelling = source.text();
    return blaming(source,
                   [&] { return type == "regex" ? b_.regex(spelling) : gbnf_rule(b_, spelling); });
  }

  Rule schema(const JsonField& field) {
    field.required();
    return blaming(field, [&] {
      return field.is_text() ? schema_rule(b_, parse_json(field.text(), "the schema"))
                             : schema_rule(b_, field.json());
    });
  }

  template <typename Make>
  static Rule blaming(const JsonField& field, const Make& make) {
    try {
      return make();
    } catch (const GrammarTooLarge&) {
      throw;
    } catch (const InputError& error) {
      field.fail(fmt::format("cannot be used: {}", error.what()));
    }
  }

  // Any of the texts, anywhere. Empty ones do not count.
  Rule containing(const Texts& texts) {
    std::vector<std::string_view> solid(texts.begin(), texts.end());
    std::erase(solid, "");
    return b_.sequence({Rule::kEverything, b_.any_of(solid), Rule::kEverything});
  }

  static Texts excluded(const JsonField& field, Texts ends) {
    for (std::string& each : texts_of(field["excludes"])) ends.push_back(std::move(each));
    return ends;
  }

  Rule any_text(const JsonField& field, const Texts& ends) {
    refuse_unless(field["max_tokens"], "[]");
    const uint32_t maximum = count_of(field["max_chars"]).value_or(kUnbounded);
    return b_.subtract(b_.repeat(b_.character(CharSet::all()), 0, maximum),
                       containing(excluded(field, ends)));
  }

  // What follows a tag's `begin`. The older form has a `schema` as its content.
  Rule tag_body(const JsonField& tag) {
    const Texts ends = texts_of(tag["end"].required());
    std::vector<Rule> endings;
    for (const std::string& end : ends) endings.push_back(text(end));
    const Rule content =
        tag["schema"] ? schema(tag["schema"]) : format(tag["content"].required(), ends);
    return b_.sequence({content, b_.choice(endings)});
  }

  Rule whole_tag(const JsonField& tag) {
    return b_.sequence({text(tag["begin"].text()), tag_body(tag)});
  }

  Rule separated_tags(const JsonField& field) {
    std::vector<Rule> tags;
    for (const JsonField& tag : field["tags"].required().items()) tags.push_back(whole_tag(tag));
    const Rule one = b_.choice(tags);
    const Rule next = b_.sequence({text(field["separator"].text()), one});
    const bool is_single = field["stop_after_first"].boolean().value_or(false);
    const Rule some = b_.sequence({one, b_.repeat(next, 0, is_single ? 0 : kUnbounded)});
    return field["at_least_one"].boolean().value_or(false) ? some : b_.optional(some);
  }

  Rule triggered_tags(const JsonField& field, const JsonField& tags, const Texts& ends) {
    const Texts triggers = texts_of(field["triggers"].required());
    if (std::ranges::count(triggers, "") > 0) field["triggers"].fail("must not have an empty one");
    std::vector<Opening> openings;
    std::vector<Rule> whole_tags;
    for (const JsonField& tag : tags.items()) {
      const std::string& begin = tag["begin"].text();
      const auto opens = [&](const std::string& trigger) { return begin.starts_with(trigger); };
      if (std::ranges::count_if(triggers, opens) != 1) {
        tag["begin"].fail("must start with exactly one of the triggers");
      }
      openings.push_back({*std::ranges::find_if(triggers, opens), begin, tag_body(tag)});
      whole_tags.push_back(b_.sequence({text(begin), openings.back().body}));
    }
    Texts stops = excluded(field, ends);
    stops.insert(stops.end(), triggers.begin(), triggers.end());
    const bool repeats = !field["stop_after_first"].boolean().value_or(false);
    if (!field["at_least_one"].boolean().value_or(false)) {
      return text_with_openings(openings, stops, repeats);
    }
    return b_.sequence({b_.choice(whole_tags),
                        repeats ? text_with_openings(openings, stops, true) : Rule::kEmpty});
  }

  // Unlike other free text, this may hold the end of its tag, unless it excludes that.
  Rule dispatch(const JsonField& field, const Texts& ends) {
    Texts stops = texts_of(field["excludes"]);
    std::vector<Opening> openings;
    for (const JsonField& rule : field["rules"].required().items()) {
      const std::vector<JsonField> pair = rule.items();
      if (pair.size() != 2 || pair[0].text().empty()) rule.fail("must be a pattern and a format");
      stops.push_back(pair[0].text());
      openings.push_back({stops.back(), stops.back(), format(pair[1], ends)});
    }
    return text_with_openings(openings, stops, field["loop"].boolean().value_or(true));
  }

  // Free text has none of `stops`, and the first trigger that it completes opens a part.
  Rule text_with_openings(const std::vector<Opening>& openings, const Texts& stops, bool repeats) {
    const Rule stopped = containing(stops);
    const Rule free = b_.subtract(b_.any_text(), stopped);
    const Rule overrun = b_.sequence({stopped, Rule::kAnyByte});
    std::map<std::string, std::vector<Rule>> after_trigger;
    std::vector<Rule> after_marker;
    for (const auto& [trigger, begin, body] : openings) {
      after_trigger[trigger].push_back(b_.sequence({text(begin.substr(trigger.size())), body}));
      if (const Rule marked = b_.markup(tokenizer_, begin); marked != b_.literal(begin)) {
        after_marker.push_back(b_.sequence({marked, body}));
      }
    }
    std::vector<Rule> parts = {b_.sequence({free, b_.choice(after_marker)})};
    for (const auto& [trigger, rests] : after_trigger) {
      const Rule lead = b_.subtract(b_.sequence({b_.any_text(), b_.literal(trigger)}), overrun);
      parts.push_back(b_.sequence({lead, b_.choice(rests)}));
    }
    const Rule part = b_.choice(parts);
    return repeats ? b_.sequence({b_.repeat(part, 0, kUnbounded), free}) : b_.choice({part, free});
  }

  GrammarBuilder& b_;
  const Tokenizer& tokenizer_;
};

}  // namespace

Rule structural_tag_rule(GrammarBuilder& builder, const Tokenizer& tokenizer, const Json& tag) {
  return TagCompiler(builder, tokenizer).root(JsonField(tag, "the structural tag"));
}

}  // namespace hf2q
