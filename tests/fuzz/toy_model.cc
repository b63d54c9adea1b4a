#include "fuzz/toy_model.h"

#include <fmt/format.h>

#include "fuzz/targets.h"
#include "text/tokenizer/keys.h"

namespace hf2q::fuzz {
namespace {

Metadata toy_vocabulary() {
  std::vector<std::string> pieces;
  std::vector<int64_t> kinds;
  const auto add = [&](TokenKind kind, const std::vector<std::string>& more) {
    pieces.insert(pieces.end(), more.begin(), more.end());
    kinds.resize(pieces.size(), static_cast<int>(kind));
  };
  for (int byte = 0; byte < 256; ++byte) add(TokenKind::kByte, {fmt::format("<0x{:02X}>", byte)});
  add(TokenKind::kControl, {"</s>", "<|fim_prefix|>", "<|fim_suffix|>", "<|fim_middle|>"});
  add(TokenKind::kUserDefined,
      {"<think>", "</think>", "<|channel>", "<channel|>", "<tool_call>", "</tool_call>",
       "<|tool_call>", "<tool_call|>", "<|\"|>", "｜DSML｜"});
  add(TokenKind::kNormal, {"{\"", "\":", "\",", "\"}", "}}", "\">", ">\n", "</", "\n\n", "\\\"",
                           "name", "parameter", "true", "é", "🦉", "\xA9\xC3", "12"});
  Metadata metadata;
  metadata.set_string(tokenizer_keys::kModel, "gemma4");
  metadata.set_strings(tokenizer_keys::kTokens, pieces);
  metadata.set_integers(tokenizer_keys::kKinds, kinds);
  metadata.set_strings(tokenizer_keys::kMerges, {});
  metadata.set_integer(tokenizer_keys::kEos, 256);
  return metadata;
}

}  // namespace

const std::shared_ptr<const Tokenizer>& toy_tokenizer() {
  static const auto tokenizer = std::make_shared<const Tokenizer>(toy_vocabulary());
  return tokenizer;
}

std::span<const ToySyntax> toy_syntaxes() {
  constexpr std::string_view kThinks = "{# </think> #}{{ m.content }}";
  constexpr std::string_view kText =
      "{% macro text(v) %}{{ v if v is string else v | tojson }}{% endmacro %}";
  // clang-format off
  static constexpr ToySyntax kSyntaxes[] = {
      {"", kThinks,
       R"({{ '<tool_call>\n' + {'name': name, 'arguments': arguments} | tojson + '\n</tool_call>' }})",
       "<think>hm</think>\n\n<tool_call>\n"
       R"({"name": "f", "arguments": {"s": "é\"", "n": [1, {}]}})" "\n</tool_call>"},
      {kText, kThinks,
       "<tool_call>\n<function={{ name }}>\n{% for k, v in arguments.items() %}"
       "<parameter={{ k }}>\n{{ text(v) }}\n</parameter>\n{% endfor %}</function>\n</tool_call>",
       "<think>hm</think>\n\n<tool_call>\n<function=f>\n<parameter=s>\né\"\n</parameter>\n"
       "<parameter=n>\n[1, {}]\n</parameter>\n</function>\n</tool_call>"},
      {kText, kThinks,
       "<｜DSML｜invoke name=\"{{ name }}\">\n{% for k, v in arguments.items() %}"
       "<｜DSML｜parameter name=\"{{ k }}\" string=\"{{ (v is string) | tojson }}\">{{ text(v) }}"
       "</｜DSML｜parameter>\n{% endfor %}</｜DSML｜invoke>",
       "<｜DSML｜invoke name=\"f\">\n<｜DSML｜parameter name=\"s\" string=\"true\">é\""
       "</｜DSML｜parameter>\n<｜DSML｜parameter name=\"n\" string=\"false\">[1, {}]"
       "</｜DSML｜parameter>\n</｜DSML｜invoke>"},
      {"", kThinks,
       "<tool_call>{{ name }}{% for k, v in arguments.items() %}<k>{{ k }}</k><v>{{ v }}</v>"
       "{% endfor %}</tool_call>",
       "<tool_call>f<k>s</k><v>é\"</v><k>n</k><v>[True, {'</v><k>': None}]</v></tool_call>"},
      {"", kThinks,
       "<tool_call>{{ name }}({% for k, v in arguments.items() %}{{ ', ' if not loop.first }}"
       "{{ k }}={{ ([v] | string)[1:-1] }}{% endfor %})</tool_call>",
       R"(<tool_call>f(s='é"\'\x01', n=[True, {"k": None}])</tool_call>)"},
      {R"({% macro write(v) %}{% if v is string %}<|"|>{{ v }}<|"|>{% elif v is mapping %}{{ '{' }})"
       "{% for k, x in v.items() %}{{ ',' if not loop.first }}{{ k }}:{{ write(x) }}{% endfor %}}"
       "{% elif v is iterable %}[{% for x in v %}{{ ',' if not loop.first }}{{ write(x) }}"
       "{% endfor %}]{% else %}{{ v | tojson }}{% endif %}{% endmacro %}",
       "{# <channel|> #}{{ m.content }}",
       "<|tool_call>call:{{ name }}{{ write(arguments) }}<tool_call|>",
       "<|channel>thought\nhm<channel|>"
       R"(<|tool_call>call:f{n:[1,{k:true}],s:<|"|>é"<|"|>}<tool_call|>)"},
      {"",
       "{{ ' to=self:' + m.thinking + '<end>[assistant]' if m.thinking }}"
       "{{ ' to=user:' + m.content if m.content }}",
       " to={{ name }}:{{ arguments | tojson }}",
       R"( to=self:hm<end>[assistant] to=user:So.<end>[assistant] to=f:{"s": "é"})"},
  };
  // clang-format on
  return kSyntaxes;
}

std::string toy_template(const ToySyntax& syntax) {
  return fmt::format(
      "{}{{{{ tools | tojson }}}}{{% for m in messages %}}[{{{{ m.role }}}}]{}"
      "{{% for c in m.tool_calls or [] %}}"
      "{{% set name, arguments = c.function.name, c.function.arguments %}}{}{{% endfor %}}"
      "</s>{{% endfor %}}{{{{ '[assistant]' if add_generation_prompt }}}}",
      syntax.macros, syntax.message, syntax.call);
}

std::vector<Token> random_reply(TokenConstraint* constraint, size_t maximum,
                                std::minstd_rand& random) {
  const Tokenizer& tokenizer = *toy_tokenizer();
  const auto size = static_cast<unsigned>(tokenizer.size());
  const std::string_view closers = "\"}],";  // favoured, so that replies end
  std::vector<Token> reply;
  while (reply.size() < maximum && (reply.empty() || reply.back() != tokenizer.eos())) {
    std::vector<uint32_t> mask(size / 32 + 1, ~0U);
    if (constraint && constraint->restricts()) constraint->fill_mask(mask);
    unsigned token = random() % 2 == 0 ? random() % size : closers[random() % closers.size()];
    for (unsigned tried = 0; (mask[token / 32] >> token % 32 & 1) == 0; ++tried) {
      require(tried < size, "a mask allows some token");
      token = (token + 1) % size;
    }
    reply.push_back(static_cast<Token>(token));
    if (constraint) constraint->accept(reply.back());
  }
  return reply;
}

}  // namespace hf2q::fuzz
