// `hf2q launch`: a coding agent, on a running server or on one that lasts as long as the agent.
#include <unistd.h>

#include <cstdlib>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/log.h"
#include "base/strings.h"
#include "cli/commands/commands.h"
#include "cli/launch/agents.h"
#include "cli/local_host.h"
#include "cli/running_server.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExampleAgentModel = "HuggingFaceTB/SmolLM3-3B";

// An agent's instructions and tools alone take up to 20,000 tokens.
constexpr int64_t kAgentContext = 32768;

struct LaunchFlags {
  std::string agent;
  EngineFlags engine;
  ServerAddress server;
  std::vector<std::string> arguments;
};

// Only its owner can enter it.
class TemporaryFolder {
 public:
  TemporaryFolder() : path_((fs::temp_directory_path() / "hf2q-launch-XXXXXX").string()) {
    if (!mkdtemp(path_.data())) throw Error("cannot make {}: {}", path_, system_error_text());
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code gone;
    fs::remove_all(path_, gone);
  }

  fs::path path() const { return fs::absolute(path_); }

 private:
  std::string path_;
};

std::vector<std::string> agent_names() {
  std::vector<std::string> names;
  for (const Agent& agent : all_agents()) names.push_back(agent.name);
  return names;
}

RunningModel model_at_url(const LaunchFlags& flags, const GlobalOptions& global) {
  const RunningServer server = RunningServer::at(flags.server, global);
  if (const std::optional<std::string> id = server.identify(flags.engine.model))
    return {server, *id};
  std::vector<std::string> ids;
  for (const JsonField& model : server.request("/v1/models")["data"].items()) {
    ids.push_back(model["id"].text());
  }
  throw UsageError("name a MODEL that generates at {}, which has: {}", server.root(),
                   join(ids, ", "));
}

RunningModel start_model(chat::Host& host, const LaunchFlags& flags) {
  std::string model = flags.engine.model;
  if (model.empty()) {
    const std::vector<std::string> stored = host.models();
    if (stored.size() != 1) {
      throw UsageError("name a MODEL, as in: hf2q launch {} {}", flags.agent,
                       stored.empty() ? kExampleAgentModel : stored.front());
    }
    model = stored.front();
  }
  const RunningServer server(host.open(model));
  return {server, server.identify("").value()};
}

// A proxy cannot reach this machine's loopback, and must not see the conversation.
void bypass_proxy(EnvironmentChanges& environment) {
  const char* lower = std::getenv("no_proxy");
  const char* upper = std::getenv("NO_PROXY");
  const std::string hosts = lower ? lower : upper ? upper : "";
  if (hosts == "*") return;
  environment["no_proxy"] = environment["NO_PROXY"] =
      hosts + (hosts.empty() ? "" : ",") + "127.0.0.1,localhost,::1";
}

int run_agent(const Agent& agent, const fs::path& program, const RunningModel& model,
              const std::vector<std::string>& arguments) {
  const chat::Endpoint& endpoint = model.server.endpoint();
  const TemporaryFolder folder;
  const AgentTarget target{.root = model.server.root(),
                           .token = endpoint.token.empty() ? "unused" : endpoint.token,
                           .model = model.id,
                           .context = model.server.context_of(model.id),
                           .folder = folder.path()};
  if (target.context < kAgentContext) {
    log::warning("{} has a context of {} tokens, and an agent may need {} or more", model.id,
                 target.context, kAgentContext);
  }
  AgentSetup setup = agent.set_up(target);
  if (endpoint.is_loopback()) bypass_proxy(setup.environment);
  for (const auto& [path, content] : setup.files) write_file_atomically(path, content);
  setup.arguments.insert(setup.arguments.end(), arguments.begin(), arguments.end());
  return run_in_foreground(program, setup.arguments, setup.environment);
}

void launch(const LaunchFlags& flags, const GlobalOptions& global) {
  const Agent& agent = all_agents()[choice_of("hf2q launch", flags.agent, agent_names())];
  check_address(flags.server, flags.engine);
  const std::unique_ptr<chat::Host> host = make_local_host(common_options(flags.engine, global));
  const std::optional<fs::path> program = find_on_path(agent.name);
  if (!program) {
    throw Error("{} is not on the path; one way to install it is: {}", agent.name,
                agent.install_command);
  }
  std::optional<RunningModel> model = flags.server.url.empty()
                                          ? find_running_model(flags.engine, global)
                                          : model_at_url(flags, global);
  if (!model) model = start_model(*host, flags);
  throw ExitCode{run_agent(agent, *program, *model, flags.arguments)};
}

}  // namespace

Command launch_command() {
  const auto flags = std::make_shared<LaunchFlags>();
  std::vector<Flag> engine = serving_flags(flags->engine);
  std::erase_if(engine, [](const Flag& flag) { return flag.names == "--lora"; });
  const Flag agent{.names = "AGENT",
                   .help = "claude, codex, opencode or aider; its own arguments follow --",
                   .target = &flags->agent,
                   .words = agent_names()};
  return {.name = "launch",
          .summary = "Run a coding agent on a model",
          .example = fmt::format("hf2q launch codex {} -- exec 'Explain this project.'",
                                 kExampleAgentModel),
          .flags = joined({agent}, with_server_address(engine, flags->server)),
          .run = [flags](const GlobalOptions& global) { launch(*flags, global); },
          .passed_on = &flags->arguments};
}

}  // namespace hf2q
