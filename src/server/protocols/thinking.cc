#include "server/protocols/thinking.h"

#include <climits>

#include "server/protocols/fields.h"

namespace hf2q::server {
namespace {

// `thinking` is Anthropic's object, or a boolean. `think` is Ollama's boolean, or an effort.
std::optional<bool> read_switch(const Field& body) {
  std::optional<bool> typed;
  if (const Field thinking = body["thinking"]; !thinking.is_object()) {
    typed = thinking.boolean();
  } else if (const Field type = thinking["type"]) {
    // "between_tools" asks for no reasoning ahead of an answer, which is all that these models
    // have.
    const std::string word = type.one_of({"enabled", "adaptive", "disabled", "between_tools"});
    typed = word == "enabled" || word == "adaptive";
  }
  const Field think = body["think"];
  const Field field =
      first_given({body["hf2q_enable_thinking"], body["enable_thinking"],
                   body["reasoning"]["enabled"], think.is_text() ? Field() : think});
  return field ? field.boolean() : typed;
}

std::string read_effort(const Field& body) {
  const Field think = body["think"];
  const Field effort =
      first_given({body["reasoning_effort"], body["reasoningEffort"], body["reasoning"]["effort"],
                   body["output_config"]["effort"], think.is_text() ? think : Field()});
  if (!effort || effort.is_among(R"(["", "auto", "default"])")) return "";
  return effort.one_of({"none", "minimal", "low", "medium", "high", "xhigh", "max"});
}

std::optional<int> read_budget(const Field& body) {
  const Field thinking = body["thinking"];
  const Field own = first_given(
      {body["thinking_token_budget"],
       thinking.is_object() ? first_given({thinking["budget_tokens"], thinking["budgetTokens"]})
                            : Field()});
  // These spell "no budget" as -1.
  const Field other = first_given({body["reasoning"]["max_tokens"], body["thinking_budget"],
                                   body["thinking_budget_tokens"], body["reasoning_budget"],
                                   body["reasoning_budget_tokens"]});
  return (own || other.is_among("[-1]") ? own : other).integer(0, INT_MAX);
}

}  // namespace

void read_thinking(Conversation& conversation, const Call& call, const Field& body) {
  conversation.thinking = {.enabled = read_switch(body),
                           .effort = read_effort(body),
                           .budget = read_budget(body),
                           .default_budget = call.settings.default_thinking_budget};
  if (const Field arguments = spelt(body, {"chat_template_kwargs", "chat_template_args"})) {
    conversation.template_arguments = arguments.object_json();
  }
}

}  // namespace hf2q::server
