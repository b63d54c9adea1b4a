// DeepSeek-V4's chat format as a Jinja template. Its five passages of English come from the
// checkpoint, and stand in front of the text below as variables.
#include "base/error.h"
#include "base/files.h"
#include "base/option.h"
#include "base/strings.h"
#include "text/chat/import.h"
#include "text/chat/python_constants.h"

namespace hf2q {
namespace {

constexpr std::string_view kScript = "encoding/encoding_dsv4.py";
constexpr size_t kMaxPassageBytes = 1 << 16;

constexpr std::string_view kTemplate = R"jinja(
{%- set thinks = enable_thinking if enable_thinking is defined else thinking | default(false) -%}
{%- set asking_roles = ['user', 'tool', 'developer', 'system'] -%}

{%- macro words(content) -%}
  {%- if content is string -%}
    {{- content -}}
  {%- elif content -%}
    {{- content | map(attribute='text') | join('\n\n') -}}
  {%- endif -%}
{%- endmacro -%}

{%- macro attachments(offered, schema) -%}
  {%- if offered -%}
    {{- '\n\n' + tools_head -}}
    {%- for tool in offered -%}
      {{- tool.function | tojson + ('' if loop.last else '\n') -}}
    {%- endfor -%}
    {{- tools_tail -}}
  {%- endif -%}
  {%- if schema -%}
    {{- '\n\n' + format_head + schema | tojson -}}
  {%- endif -%}
{%- endmacro -%}

{%- macro invocation(function) -%}
  {%- set given = function.arguments -%}
  {{- '<｜DSML｜invoke name="' + function.name + '">\n' -}}
  {%- for key, value in (given if given is mapping else {'arguments': given}).items() -%}
    {{- '' if loop.first else '\n' -}}
    {{- '<｜DSML｜parameter name="' + key + '" string="' -}}
    {{- 'true">' + value if value is string else 'false">' + value | tojson -}}
    {{- '</｜DSML｜parameter>' -}}
  {%- endfor -%}
  {{- '\n</｜DSML｜invoke>' -}}
{%- endmacro -%}

{%- set has_system = messages | length > 0 and messages[0].role == 'system' -%}
{%- set system = messages[0] if has_system else {} -%}
{%- set turns = messages[1:] if has_system else messages -%}
{%- set chat = namespace(has_tools=tools or system.tools, last_question=-1, call_ids=[]) -%}
{%- for turn in turns -%}
  {%- set chat.has_tools = chat.has_tools or turn.tools -%}
  {%- if turn.role in asking_roles -%}
    {%- set chat.last_question = loop.index0 -%}
  {%- endif -%}
{%- endfor -%}

{{- '<｜begin▁of▁sentence｜>' -}}
{%- if thinks and reasoning_effort is defined -%}
  {{- high_effort if reasoning_effort == 'high' else '' -}}
  {{- max_effort if reasoning_effort in ['xhigh', 'max'] else '' -}}
{%- endif -%}
{{- words(system.content) -}}
{{- attachments(tools or system.tools, response_format or system.response_format) -}}

{%- for turn in turns -%}
  {%- set before = {} if loop.first else turns[loop.index0 - 1] -%}
  {%- set joiner = '\n\n' if before.role in ['user', 'tool', 'system'] else '<｜User｜>' -%}
  {%- if turn.role in ['user', 'system'] -%}
    {{- joiner + words(turn.content) -}}
  {%- elif turn.role == 'developer' -%}
    {{- '<｜User｜>' + words(turn.content) + attachments(turn.tools, turn.response_format) -}}
  {%- elif turn.role == 'latest_reminder' -%}
    {{- '<｜latest_reminder｜>' + words(turn.content) -}}
  {%- elif turn.role == 'tool' -%}
    {#- The first of a run of results writes them all, in the order of the calls. -#}
    {%- if before.role != 'tool' -%}
      {%- set run = namespace(waiting=[], sorted=[]) -%}
      {%- for later in turns[loop.index0:] -%}
        {%- if later.role != 'tool' -%}{%- break -%}{%- endif -%}
        {%- set run.waiting = run.waiting + [later] -%}
      {%- endfor -%}
      {%- for id in chat.call_ids -%}
        {%- set run.sorted = run.sorted + run.waiting | selectattr('tool_call_id', 'eq', id) | list -%}
        {%- set run.waiting = run.waiting | rejectattr('tool_call_id', 'eq', id) | list -%}
      {%- endfor -%}
      {%- for result in run.sorted + run.waiting -%}
        {{- joiner if loop.first else '\n\n' -}}
        {{- '<tool_result>' + words(result.content) + '</tool_result>' -}}
      {%- endfor -%}
    {%- endif -%}
  {%- elif turn.role == 'assistant' -%}
    {%- set reasons = thinks and (chat.has_tools or loop.index0 > chat.last_question) -%}
    {%- if before.role in asking_roles + ['latest_reminder'] -%}
      {{- '<｜Assistant｜>' + ('<think>' if reasons else '</think>') -}}
    {%- endif -%}
    {%- if reasons -%}
      {{- (turn.reasoning_content or '') + '</think>' -}}
    {%- endif -%}
    {{- '<｜action｜>' if before.task == 'action' else '' -}}
    {{- words(turn.content) -}}
    {%- if turn.tool_calls -%}
      {%- set chat.call_ids = turn.tool_calls | map(attribute='id') | list -%}
      {{- '\n\n<｜DSML｜tool_calls>\n' -}}
      {%- for call in turn.tool_calls -%}
        {{- invocation(call.function) + '\n' -}}
      {%- endfor -%}
      {{- '</｜DSML｜tool_calls>' -}}
    {%- endif -%}
    {{- '<｜end▁of▁sentence｜>' -}}
  {%- else -%}
    {{- raise_exception('The role ' + turn.role + ' is not part of this format.') -}}
  {%- endif -%}
{%- endfor -%}

{%- if add_generation_prompt -%}
  {{- '<｜Assistant｜>' + ('<think>' if thinks else '</think>') -}}
{%- endif -%}
)jinja";

using Constants = std::map<std::string, std::string>;

const std::string& constant(const Constants& constants, const std::string& name) {
  const auto found = constants.find(name);
  if (found == constants.end()) throw InputError("it has no string constant {}", name);
  return found->second;
}

// The text before and after the field `hole` of a `str.format` pattern. The script fills each other
// field with the constant of the same name.
std::pair<std::string, std::string> split_pattern(const Constants& constants,
                                                  const std::string& name, std::string_view hole) {
  std::vector<std::string> parts(1);
  for (std::string_view rest = constant(constants, name); !rest.empty();) {
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      parts.back() += rest[0];
      rest.remove_prefix(2);
    } else if (const size_t close = rest[0] == '{' ? rest.find('}') : rest.npos;
               close != rest.npos) {
      const std::string field(rest.substr(1, close - 1));
      if (field == hole) {
        parts.emplace_back();
      } else {
        parts.back() += constant(constants, field);
      }
      rest.remove_prefix(close + 1);
    } else {
      parts.back() += rest[0];
      rest.remove_prefix(1);
    }
    if (parts.size() > 2) break;
    if (parts.back().size() > kMaxPassageBytes) throw InputError("{} is too long", name);
  }
  if (parts.size() != 2) throw InputError("{} does not have exactly one {{{}}}", name, hole);
  return {parts[0], parts[1]};
}

std::string assignment(std::string_view variable, std::string text) {
  for (const auto& [from, to] :
       {std::pair{"\\", "\\\\"}, {"'", "\\'"}, {"\n", "\\n"}, {"\r", "\\r"}}) {
    text = replace_all(std::move(text), from, to);
  }
  return fmt::format("{{%- set {} = '{}' -%}}\n", variable, text);
}

std::string passages(const Constants& constants) {
  const auto tools = split_pattern(constants, "TOOLS_TEMPLATE", "tool_schemas");
  const auto format = split_pattern(constants, "response_format_template", "schema");
  if (!format.second.empty())
    throw InputError("response_format_template has text after {{schema}}");
  // The first release has one passage for effort; later ones have a table of them.
  const bool has_table = !constants.contains("REASONING_EFFORT_MAX") ||
                         constants.contains("REASONING_EFFORT_PROMPTS[max]");
  const std::string high = has_table ? constant(constants, "REASONING_EFFORT_PROMPTS[high]") : "";
  const std::string max =
      constant(constants, has_table ? "REASONING_EFFORT_PROMPTS[max]" : "REASONING_EFFORT_MAX");
  return assignment("tools_head", tools.first) + assignment("tools_tail", tools.second) +
         assignment("format_head", format.first) + assignment("high_effort", high) +
         assignment("max_effort", max);
}

}  // namespace

std::optional<FoundTemplate> template_from_encoding_script(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / kScript;
  if (!std::filesystem::exists(path)) return std::nullopt;
  const std::string script = read_text_file(path);
  try {
    return FoundTemplate{passages(python_string_constants(script)).append(kTemplate),
                         std::string(kScript)};
  } catch (const InputError& error) {
    throw InputError("{} is not a script that hf2q knows: {}; give a template with {}",
                     path.string(), error.what(), Option::kChatTemplateFile);
  }
}

}  // namespace hf2q
