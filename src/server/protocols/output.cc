#include "server/protocols/output.h"

#include <utility>

namespace hf2q::server {
namespace {

using Kind = OutputFormat::Kind;

// An object, or a string that holds one.
OutputFormat schema_output(const Field& schema) {
  return {Kind::kJsonSchema, schema.is_text() ? schema.text() : schema.object_json()};
}

OutputFormat object_output(const Field& wanted) {
  return {wanted.boolean() == true ? Kind::kJsonObject : Kind::kText};
}

OutputFormat regex_output(const Field& pattern) { return {Kind::kRegex, pattern.text()}; }
OutputFormat gbnf_output(const Field& grammar) { return {Kind::kGbnf, grammar.text()}; }

// An object, or a string that holds one. Its markers must stand in the source without escapes.
OutputFormat tag_output(const Field& tag) {
  const Field object = tag.is_text() ? parse_object(tag.text(), tag.path()) : tag;
  return {Kind::kStructuralTag, object.object_json()};
}

OutputFormat choice_output(const Field& choices) {
  OutputFormat output{Kind::kChoice};
  for (const Field& choice : choices.items()) output.choices.push_back(choice.text());
  return output;
}

// OpenAI's and Anthropic's `{"type": ...}`. Their services show the model its schema, so clients
// count on that, and often say nothing else of what they want.
OutputFormat typed_output(const Field& format) {
  const std::string type =
      format["type"].one_of({"text", "json_object", "json_schema", "structural_tag"});
  if (type == "text") return {};
  if (type == "structural_tag") return tag_output(format);
  const Field wrapper = format["json_schema"] ? format["json_schema"] : format;
  // llama.cpp's clients put a schema beside the type "json_object".
  if (type == "json_object" && !wrapper["schema"]) return {Kind::kJsonObject};
  OutputFormat output = schema_output(wrapper["schema"]);
  output.shown = true;
  output.description = wrapper["description"].text_or("");
  return output;
}

// Ollama's: "json", or a schema.
OutputFormat ollama_output(const Field& format) {
  return format.is_among(R"(["json"])") ? OutputFormat{Kind::kJsonObject} : schema_output(format);
}

}  // namespace

RequestedOutput read_output(const Field& body) {
  const Field structured = body["structured_outputs"];
  const std::pair<Field, OutputFormat (*)(const Field&)> spellings[] = {
      {body["response_format"], typed_output},
      {body["text"]["format"], typed_output},
      {body["output_config"]["format"], typed_output},
      {body["output_format"], typed_output},
      {body["format"], ollama_output},
      {body["json_schema"], schema_output},
      {body["grammar"], gbnf_output},
      {structured["json"], schema_output},
      {structured["json_object"], object_output},
      {structured["regex"], regex_output},
      {structured["grammar"], gbnf_output},
      {structured["choice"], choice_output},
      {structured["structural_tag"], tag_output},
      {body["structural_tag"], tag_output},
      {body["guided_json"], schema_output},
      {body["guided_regex"], regex_output},
      {body["guided_grammar"], gbnf_output},
      {body["guided_choice"], choice_output},
      {body["regex"], regex_output},
      {body["ebnf"], gbnf_output},
  };
  RequestedOutput output;
  for (const auto& [field, read] : spellings) {
    if (!field || field.is_among(R"([""])")) continue;
    OutputFormat format = read(field);
    if (format.kind == Kind::kText) continue;
    if (!output.field.empty()) field.fail("cannot be used with " + output.field);
    output = {std::move(format), field.path()};
  }
  return output;
}

}  // namespace hf2q::server
