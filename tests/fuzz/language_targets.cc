// The small languages: chat templates, and the schemas, patterns and grammars of requests.
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/utf8.h"
#include "fuzz/targets.h"
#include "fuzz/toy_model.h"
#include "support/grammars.h"
#include "text/grammar/matcher.h"
#include "text/jinja/template.h"

namespace hf2q::fuzz {
namespace {

std::vector<std::string> jinja_seeds() {
  return {
      toy_template(toy_syntaxes()[0]),
      R"({%- set ns = namespace(n=0) -%}{% for m in messages[::-1] if m.role != 'x' %}
         {%- set ns.n = ns.n + loop.index0 %}{{ loop.previtem is defined }}{% if loop.last %}
         {% break %}{% elif not m %}{% continue %}{% endif %}{% else %}none{% endfor %}{{ ns.n }})",
      R"({% macro f(a, b=2) %}{{ a ~ b }}{{ f(a - 1) if a > 0 }}{% endmacro %}{{ f(2, b='é') }}
         {% set t %}x{# y #}{% endset %}{% set p, q = 1, (2,) %}{{ t * 2 }}{{ 'x' in t and q }})",
      R"({{ 7 // 2 + 7 % -3 * 2 ** 3 - 1.5e3 / 4 }}{{ [1, none] + [{'a': true}] }}{{ 1 < n <= 9 }}
         {{ range(1, 9, 2) | list }}{{ "\u00e9\n"[-1] }}{{ n is divisibleby 3 }}{{ '3' | int }})",
      R"({{ s.strip().split(' ', 1)[0].replace('a', 'b').upper() }}{{ s.startswith(('a', 'b')) }}
         {{ s.rstrip('\n').title() }}{{ ','.join(s.splitlines()) }}{{ s[1:-1:2] }}{{ s.find('b') }})",
      R"({{ messages | selectattr('role', 'eq', 'user') | map(attribute='content') | join(', ') }}
         {{ tools | tojson(indent=2) }}{{ s | trim | indent(2) | length }}{{ x | default('d') }}
         {% for k, v in tools[0] | dictsort %}{{ k | capitalize }}{{ v | string }}{% endfor %}
         {{ tools[0].get('a', [3, 1]) | sort | unique | reverse | first }}{{ tools[0].items() | list }})",
  };
}

void run_jinja(std::string_view input) {
  const jinja::Template compiled(input);
  const auto variables = jinja::Value::from_json(R"({"n": 6, "s": " aé b\n🦉 ",
      "tools": [{"name": "f", "limits": [1.5, null]}],
      "messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "",
                    "tool_calls": [{"function": {"name": "f", "arguments": {"x": 1}}}]}]})",
                                                 "the variables");
  const Prompt prompt = compiled.render(variables.as_dict()).text.prompt();
  size_t done = 0;
  for (const auto& [begin, end] : prompt.plain) {
    require(done <= begin && begin <= end && end <= prompt.text.size(), "plain ranges rise");
    done = end;
  }
}

std::vector<std::string> schema_seeds() {
  return {
      R"({"type":"object","properties":{"a":{"type":"integer","minimum":-5,"maximum":120},
          "b":{"enum":["x",1.5,null]}},"required":["a"],"additionalProperties":{"type":"boolean"}})",
      R"({"$defs":{"n":{"anyOf":[{"type":"null"},{"type":"array","items":{"$ref":"#/$defs/n"},
          "maxItems":2}]}},"$ref":"#/$defs/n"})",
      R"({"type":"array","prefixItems":[{"type":"string","pattern":"^[a-c]+$","maxLength":3},
          {"type":"string","format":"date"},{"const":{"k":[]}}],"minItems":1,"items":false})",
      R"({"allOf":[{"type":["number","string"]},{"exclusiveMinimum":0.25,"maximum":1e2}],
          "not":{"type":"string"}})",
      R"({"oneOf":[{"type":"integer","multipleOf":5},{"type":"string","minLength":2}]})",
      R"({"type":"object","patternProperties":{"^a":{"items":{"type":"integer"},"uniqueItems":true}},
          "dependencies":{"a":["b"]},"if":{"required":["b"]},"then":{"minProperties":2},
          "oneOf":[{"required":["a"]},{"required":["c"]}]})",
      R"(/(?:[^\d\sé-ü]{1,3}|\x41\u00e9?)+\.\w*$)",
      R"gbnf(root ::= item ("," item){0,2} | "é\n" . # a comment
item ::= [a-z\x30]+ | "(" root? ")")gbnf",
  };
}

// Takes a schema, a pattern after a slash, or GBNF.
void run_schema(std::string_view input) {
  static const TokenIndex index(*toy_tokenizer());
  const bool is_schema = input.starts_with('{');
  GrammarMatcher matcher(index, is_schema ? json_schema_grammar(parse_json(input, "the schema"))
                                : input.starts_with('/') ? regex_grammar(input.substr(1))
                                                         : gbnf_grammar(input));
  std::minstd_rand random(input.size());
  std::vector<Token> reply = random_reply(&matcher, 24, random);
  if (!index.is_stop(reply.back())) return;
  reply.pop_back();
  std::string text;
  for (const Token token : reply) text += index.tokenizer().piece(token);
  require(valid_utf8_prefix(text) == text.size(), "a finished reply is UTF-8");
  try {
    if (is_schema) parse_json(text, "the reply");
  } catch (const InputError& error) {
    require(std::string_view(error.what()).find("overflow") != text.npos,
            "a finished reply is JSON, though its numbers may outgrow a double");
  }
}

}  // namespace

const Target kJinja = {"jinja", jinja_seeds, run_jinja};
const Target kSchema = {"schema", schema_seeds, run_schema};

}  // namespace hf2q::fuzz
