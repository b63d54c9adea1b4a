#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {
namespace {

// RFC 3986's: eight groups, or fewer around one "::".
std::string ipv6_pattern(const std::string& ipv4) {
  const std::string group = "[0-9a-fA-F]{1,4}";
  const auto groups = [&](int most) {
    return fmt::format("({0}(:{0}){{0,{1}}})?", group, most - 1);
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

// Each pattern matches only valid strings, and all but the most exotic of them.
std::map<std::string, std::string> make_format_patterns() {
  const std::string year = "([1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])";
  const std::string by_four = "(0[48]|[2468][048]|[13579][26])";
  const std::string date = fmt::format(
      "({0}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|"
      "(0[13578]|1[02])-31)|([0-9]{{2}}{1}|{1}00)-02-29)",
      year, by_four);
  const std::string clock = "([01][0-9]|2[0-3]):[0-5][0-9]";
  const std::string time = clock + R"(:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-])" + clock + ")";
  const std::string duration =
      replace_all("P(#W|(#D|#M(#D)?|#Y(#M(#D)?)?)(@)?|@)", "@", "T(#H(#M(#S)?)?|#M(#S)?|#S)");
  const std::string label = "[a-zA-Z0-9]([a-zA-Z0-9-]{0,39}[a-zA-Z0-9])?";
  const std::string atom = "[a-zA-Z0-9_+'-]{1,32}";
  const std::string octet = "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])";
  const std::string ipv4 = octet + R"((\.)" + octet + "){3}";
  const auto uri_character = [](const std::string& more) {
    return "([a-zA-Z0-9._~!$&'()*+,;=" + more + "-]|%[0-9a-fA-F]{2})";
  };
  const std::string authority =
      fmt::format("//({}*@)?{}*(:[0-9]{{1,5}})?(/{}*)?", uri_character(":"), uri_character(""),
                  uri_character(":@/"));
  const std::string query = fmt::format(R"((\?{0}*)?(#{0}*)?)", uri_character(":@/?"));
  const std::string uri = fmt::format("[a-zA-Z][a-zA-Z0-9+.-]{{0,31}}:({}|/?({}{}*)?){}", authority,
                                      uri_character(":@"), uri_character(":@/"), query);
  const std::string relative = fmt::format("({}|/?({}+(/{}*)?)?){}", authority, uri_character("@"),
                                           uri_character(":@/"), query);
  return {
      {"date", date},
      {"time", time},
      {"date-time", date + "T" + time},
      {"duration", replace_all(duration, "#", "[0-9]{1,9}")},
      {"hostname", label + R"((\.)" + label + "){0,5}"},
      {"email", fmt::format(R"({0}(\.{0}){{0,3}}@{1}(\.{1}){{1,4}})", atom, label)},
      {"ipv4", ipv4},
      {"ipv6", ipv6_pattern(ipv4)},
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

Rule format_rule(GrammarBuilder& builder, const Reader& reader, const Json& format,
                 const Spelling& spell, Reading reading) {
  static const std::map<std::string, std::string> patterns = make_format_patterns();
  static const std::map<std::string, std::string> further = make_further_patterns();
  const auto& name = format.get_ref<const std::string&>();
  // Any string is one of these.
  if (name == "password" || name == "binary" || name == "path") return Rule::kEverything;
  const auto found = patterns.find(name);
  if (found != patterns.end()) {
    std::string pattern = found->second;
    if (reading == Reading::kWide && further.contains(name)) pattern += "|" + further.at(name);
    return regex_rule(builder, pattern, RegexMatch::kWhole, spell);
  }

  std::vector<std::string> known;
  for (const auto& entry : patterns) known.push_back(entry.first);
  reader.fail(format, fmt::format("the format {} is not supported; these are: {}", json_quote(name),
                                  join(known, ", ")));
}

}  // namespace

Rule characters_rule(GrammarBuilder& builder, const Reader& reader, const Shape& shape,
                     const Spelling& spell, Reading reading) {
  Rule rule = Rule::kEverything;
  for (const Json* format : shape.formats) {
    rule = builder.intersect(format_rule(builder, reader, *format, spell, reading), rule);
  }
  for (const Json* pattern : shape.patterns) {
    try {
      const auto& source = pattern->get_ref<const std::string&>();
      rule = builder.intersect(regex_rule(builder, source, RegexMatch::kAnywhere, spell, reading),
                               rule);
    } catch (const InputError& error) {
      reader.fail(*pattern, error.what());
    }
  }
  if (rule != Rule::kEverything && shape.length.is_free()) return rule;
  const Rule counted = builder.repeat(spell(CharSet::all()), shape.length.least, shape.length.most);
  return builder.intersect(counted, rule);
}

}  // namespace hf2q::schema
