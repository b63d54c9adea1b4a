#include "cli/launch/agents.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"

namespace hf2q {
namespace {

// A CPU may take many minutes over an agent's first prompt.
constexpr int kReplySeconds = 3600;

// Agents compact the conversation once less than this is left, and their own figures are for
// contexts of 200,000 tokens.
int64_t output_tokens(const AgentTarget& target) {
  return std::clamp<int64_t>(target.context / 4, 1, 32000);
}

// The `env` of the user's settings.json outranks the environment, and --settings outranks both.
AgentSetup set_up_claude(const AgentTarget& target) {
  EnvironmentChanges environment = {
      {"ANTHROPIC_BASE_URL", target.root},
      {"ANTHROPIC_AUTH_TOKEN", target.token},
      {"API_TIMEOUT_MS", std::to_string(kReplySeconds * 1000)},
      {"CLAUDE_CODE_MAX_CONTEXT_TOKENS", std::to_string(target.context)},
      {"CLAUDE_CODE_MAX_OUTPUT_TOKENS", std::to_string(output_tokens(target))},
      {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"},
  };
  for (const char* name :
       {"ANTHROPIC_MODEL", "ANTHROPIC_DEFAULT_FABLE_MODEL", "ANTHROPIC_DEFAULT_OPUS_MODEL",
        "ANTHROPIC_DEFAULT_SONNET_MODEL", "ANTHROPIC_DEFAULT_HAIKU_MODEL",
        "ANTHROPIC_SMALL_FAST_MODEL", "CLAUDE_CODE_SUBAGENT_MODEL"}) {
    environment[name] = target.model;
  }
  // These would send the user's key here, or the conversation to a cloud.
  for (const char* name :
       {"ANTHROPIC_API_KEY", "CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX",
        "CLAUDE_CODE_USE_FOUNDRY", "CLAUDE_CODE_USE_MANTLE", "CLAUDE_CODE_USE_ANTHROPIC_AWS",
        "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD"}) {
    environment[name] = "";
  }
  const std::filesystem::path settings = target.folder / "settings.json";
  return {.arguments = {"--settings", settings.string()},
          .environment = environment,
          .files = {{settings, dump_json({{"env", environment}})}}};
}

// JSON's strings are TOML's too.
AgentSetup set_up_codex(const AgentTarget& target) {
  AgentSetup setup{.environment = {{"HF2Q_AGENT_TOKEN", target.token}}};
  for (const std::string& setting : {
           fmt::format("model={}", json_quote(target.model)),
           fmt::format("model_context_window={}", target.context),
           std::string("model_provider=\"hf2q-launch\""),
           fmt::format("model_providers.hf2q-launch={{name=\"hf2q\",base_url={},"
                       "wire_api=\"responses\",env_key=\"HF2Q_AGENT_TOKEN\","
                       "stream_idle_timeout_ms={}}}",
                       json_quote(target.root + "/v1"), kReplySeconds * 1000),
           std::string("web_search=\"disabled\""),  // it runs at OpenAI
           std::string("analytics.enabled=false"),
           std::string("check_for_update_on_startup=false"),
       }) {
    setup.arguments.insert(setup.arguments.end(), {"-c", setting});
  }
  return setup;
}

AgentSetup set_up_opencode(const AgentTarget& target) {
  const std::string model = "hf2q/" + target.model;
  Json config = {{"model", model}, {"small_model", model}, {"autoupdate", false}};
  Json& provider = config["provider"]["hf2q"];
  provider["npm"] = "@ai-sdk/openai-compatible";
  provider["options"] = {{"baseURL", target.root + "/v1"},
                         {"apiKey", target.token},
                         {"timeout", kReplySeconds * 1000}};
  provider["models"][target.model]["limit"] = {{"context", target.context},
                                               {"output", output_tokens(target)}};
  return {.environment = {{"OPENCODE_CONFIG_CONTENT", dump_json(config)}}};
}

// A project's .env outranks the environment, so the address and the token go in the parameters
// that Aider adds to every request. JSON is YAML too.
AgentSetup set_up_aider(const AgentTarget& target) {
  const std::string model = "openai/" + target.model;
  const std::filesystem::path metadata = target.folder / "metadata.json";
  const std::filesystem::path settings = target.folder / "settings.yml";
  const Json limits = {{"max_input_tokens", target.context},
                       {"max_output_tokens", output_tokens(target)},
                       {"litellm_provider", "openai"},
                       {"mode", "chat"}};
  const Json parameters = {
      {"name", "aider/extra_params"},
      {"extra_params", {{"api_base", target.root + "/v1"}, {"api_key", target.token}}}};
  return {
      .arguments = {"--model", model, "--weak-model", model, "--editor-model", model,
                    "--model-metadata-file", metadata.string(), "--model-settings-file",
                    settings.string(), "--timeout", std::to_string(kReplySeconds), "--no-analytics",
                    "--no-check-update"},
      .environment = {{"OPENAI_API_KEY", target.token}, {"LITELLM_LOCAL_MODEL_COST_MAP", "True"}},
      .files = {{metadata, dump_json(Json::object({{model, limits}}))},
                {settings, dump_json(Json::array({parameters}))}}};
}

}  // namespace

const std::vector<Agent>& all_agents() {
  static const std::vector<Agent> kAgents = {
      {"claude", "npm install -g @anthropic-ai/claude-code", set_up_claude},
      {"codex", "npm install -g @openai/codex", set_up_codex},
      {"opencode", "npm install -g opencode-ai", set_up_opencode},
      {"aider", "uv tool install --python 3.12 aider-chat", set_up_aider},
  };
  return kAgents;
}

}  // namespace hf2q
