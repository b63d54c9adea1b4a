#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {
namespace {

// RFC 3986's: eight groups, or fewer around one "::".
std::string ipv6_pattern(const std::string& ipv4) {
  const std::string group = "[0-9a-fA-F]{1,4}";
  const auto groups = [&](int maximum) {
    return fmt::format("({0}(:{0}){{0,{1}}})?", group, maximum - 1);
  };
  const std::string last_two = fmt::format("({0}:{0}|{1})", group, ipv4);
  std::vector<std::string> forms = {fmt::format("({}:){{6}}{}", group, last_two),
                                    groups(6) + "::" + group, groups(7) + "::"};
  for (int before = 0; before <= 5; ++before) {
    forms.push_back(fmt::format("{}::({}:){{{}}}{}", before > 0 ? groups(before) : "", group,
                                5 - before, last_two));
  }
  return join(forms, "|");
}

// Each pattern matches the strings that are valid by the format's RFC, less any that common
// validators refuse.
std::map<std::string, std::string> make_format_patterns() {
  const std::string year = "([1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])";
  const std::string by_four = "(0[48]|[2468][048]|[13579][26])";
  const std::string date = fmt::format(
      "({0}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|"
      "(0[13578]|1[02])-31)|([0-9]{{2}}{1}|{1}00)-02-29)",
      year, by_four);
  const std::string clock = "([01][0-9]|2[0-3]):[0-5][0-9]";
  const std::string fraction = R"((\.[0-9]{1,20})?)";
  const std::string time =
      fmt::format("({0}:[0-5][0-9]{1}([Zz]|[+-]{0})|23:59:60{1}([Zz]|[+-]00:00))", clock, fraction);
  const std::string duration =
      replace_all("P(#W|(#D|#M(#D)?|#Y(#M(#D)?)?)(@)?|@)", "@", "T(#H(#M(#S)?)?|#M(#S)?|#S)");
  const auto label = [](const std::string& count) {
    return "[a-zA-Z0-9]([a-zA-Z0-9-]" + count + "[a-zA-Z0-9])?";
  };
  const std::string octet = "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])";
  const std::string ipv4 = octet + R"((\.)" + octet + "){3}";
  const std::string ipv6 = ipv6_pattern(ipv4);
  const std::string email =
      fmt::format(R"(({0}(\.{0})*|"([ !#-\[\]-~]|\\[ -~])*")@({1}(\.{1})*|\[({2}|IPv6:({3}))\]))",
                  "[a-zA-Z0-9!#$%&'*+/=?^_`{|}~-]+", label("*"), ipv4, ipv6);
  const auto uri_character = [](const std::string& more) {
    return "([a-zA-Z0-9._~!$&'()*+,;=" + more + "-]|%[0-9a-fA-F]{2})";
  };
  const std::string authority =
      fmt::format(R"(//({}*@)?({}*|\[({})\])(:[0-9]{{0,5}})?(/{}*)?)", uri_character(":"),
                  uri_character(""), ipv6, uri_character(":@/"));
  const std::string query = fmt::format(R"((\?{0}*)?(#{0}*)?)", uri_character(":@/?"));
  const std::string uri = fmt::format("[a-zA-Z][a-zA-Z0-9+.-]*:({}|/?({}{}*)?){}", authority,
                                      uri_character(":@"), uri_character(":@/"), query);
  const std::string relative = fmt::format("({}|/?({}+(/{}*)?)?){}", authority, uri_character("@"),
                                           uri_character(":@/"), query);
  return {
      {"date", date},
      {"time", time},
      {"date-time", date + "[Tt]" + time},
      {"duration", replace_all(duration, "#", "[0-9]{1,19}")},
      {"hostname", fmt::format(R"((?=.{{1,253}}$){0}(\.{0})*)", label("{0,61}"))},
      {"email", email},
      {"ipv4", ipv4},
      {"ipv6", ipv6},
      {"uuid", "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"},
      {"uri", uri},
      {"url", uri},
      {"uri-reference", uri + "|" + relative},
      {"json-pointer", "(/([^/~]|~[01])*)*"},
      {"byte", "([a-zA-Z0-9+/]{4})*([a-zA-Z0-9+/]{2}==|[a-zA-Z0-9+/]{3}=)?"},
  };
}

// What else a validator may accept, for each format whose pattern leaves out valid strings. These
// are loose, but still tell the formats apart.
std::map<std::string, std::string> make_further_patterns() {
  const std::string any = R"([\s\S]*)";
  const std::string time = "[0-9]{2}:[0-9]{2}:[0-9]{2}" + any;
  const std::string uri = "[a-zA-Z][a-zA-Z0-9+.-]*:" + any;
  return {
      {"date", "0000-[0-9]{2}-[0-9]{2}"},
      {"time", time},
      {"date-time", "[0-9]{4}-[0-9]{2}-[0-9]{2}[Tt ]" + time},
      {"duration", "[+-]?[Pp][0-9.,a-zA-Z:+-]+"},
      {"hostname", "[^:/@ ]+"},
      {"email", any + "@" + any},
      {"uri", uri},
      {"url", uri},
      {"uri-reference", "[!-~]*"},
  };
}

const std::map<std::string, std::string>& format_patterns() {
  static const std::map<std::string, std::string> patterns = make_format_patterns();
  return patterns;
}

Rule format_rule(GrammarBuilder& builder, const Json& format, Encoding encoding, Reading reading) {
  static const std::map<std::string, std::string> further = make_further_patterns();
  const auto& name = format.get_ref<const std::string&>();
  std::string pattern = format_patterns().at(name);
  if (reading == Reading::kWide && further.contains(name)) pattern += "|" + further.at(name);
  return regex_rule(builder, pattern, RegexMatch::kWhole, encoding);
}

Rule pattern_rule(GrammarBuilder& builder, const Json& pattern, Encoding encoding,
                  Reading reading) {
  return regex_rule(builder, pattern.get_ref<const std::string&>(), RegexMatch::kAnywhere, encoding,
                    reading);
}

}  // namespace

bool is_known_format(const std::string& name) { return format_patterns().contains(name); }

Rule characters_rule(GrammarBuilder& builder, const Shape& shape, Encoding encoding,
                     Reading reading) {
  Rule rule = Rule::kEverything;
  for (const Json* format : shape.formats) {
    rule = builder.intersect(format_rule(builder, *format, encoding, reading), rule);
  }
  for (const Json* pattern : shape.patterns) {
    rule = builder.intersect(pattern_rule(builder, *pattern, encoding, reading), rule);
  }
  if (rule == Rule::kEverything || !shape.length.is_free()) {
    const Rule any = builder.character(CharSet::all(), encoding);
    rule = builder.intersect(builder.repeat(any, shape.length.minimum, shape.length.maximum), rule);
  }

  std::vector<std::string_view> texts;
  for (const Json* value : shape.excluded_values) {
    if (value->is_string()) texts.emplace_back(value->get_ref<const std::string&>());
  }
  std::vector<Rule> unwanted = {builder.any_of(texts, encoding)};
  for (const Json* format : shape.excluded_formats) {
    unwanted.push_back(format_rule(builder, *format, encoding, opposite(reading)));
  }
  for (const Json* pattern : shape.excluded_patterns) {
    unwanted.push_back(pattern_rule(builder, *pattern, encoding, opposite(reading)));
  }
  return builder.subtract(rule, builder.choice(unwanted));
}

}  // namespace hf2q::schema
