// `hf2q chat`: a conversation with a model on this machine, or on any OpenAI server.
#include "base/error.h"
#include "chat/session.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/flags/reply_flags.h"
#include "cli/local_host.h"
#include "hub/model_store.h"

namespace hf2q {
namespace {

struct ChatFlags {
  EngineFlags engine;
  ReplyFlags reply;
  std::string url;
  std::string token;
};

// A chat shows the model no images.
std::vector<Flag> engine_flags(EngineFlags& flags) {
  std::vector<Flag> list = generation_flags(flags);
  std::erase_if(list, [](const Flag& flag) {
    return flag.names == "--mmproj" || flag.names == "--image-tokens";
  });
  for (Flag& flag : list) flag.default_yields_to = "--url";
  return list;
}

void refuse_engine_flags(EngineFlags given) {
  EngineFlags unset{.model = given.model};
  const std::vector<Flag> flags = engine_flags(given);
  const std::vector<Flag> defaults = engine_flags(unset);
  for (size_t i = 0; i < flags.size(); ++i) {
    const auto differs = [&]<typename T>(T* value) {
      return *value != *std::get<T*>(defaults[i].target);
    };
    if (std::visit(differs, flags[i].target)) {
      throw UsageError("{} says how a model runs here, so it cannot go with --url", flags[i].names);
    }
  }
}

std::unique_ptr<chat::Host> host_for(const ChatFlags& flags, const GlobalOptions& global) {
  if (flags.url.empty()) {
    if (!flags.token.empty()) throw UsageError("--auth-token needs --url");
    return make_local_host(common_options(flags.engine, global));
  }
  refuse_engine_flags(flags.engine);
  return chat::make_remote_host(chat::endpoint_at(flags.url, flags.token));
}

chat::ReplyOptions reply_options(const ReplyFlags& flags) {
  chat::ReplyOptions options = flags.checked();
  const std::string& effort = options.reasoning_effort;
  if (effort.empty()) return options;
  choice_of("--reasoning-effort", effort, chat::reasoning_efforts());
  if (options.thinking == (effort == "none")) {
    throw UsageError("--reasoning-effort {} contradicts {}", effort,
                     flags.no_thinking ? "--no-thinking" : "--enable-thinking");
  }
  return options;
}

void run_chat(const ChatFlags& flags, const GlobalOptions& global) {
  const chat::SessionOptions options{.model = flags.engine.model,
                                     .system = flags.reply.system,
                                     .reply = reply_options(flags.reply)};
  const std::unique_ptr<chat::Host> host = host_for(flags, global);
  const std::filesystem::path history = hub::data_folder(global.state_root) / "chat-history";
  chat::run_session(*host, *chat::open_input(history), options);
}

}  // namespace

Command chat_command() {
  const auto flags = std::make_shared<ChatFlags>();
  return {.name = "chat",
          .summary = "Talk with a model, here or on any OpenAI server",
          .example = fmt::format("hf2q chat {}", chat::kExampleModel),
          .flags = joined(
              joined(engine_flags(flags->engine), reply_flags(flags->reply, SamplingRanges::kApi)),
              {
                  {"--reasoning-effort", "none, minimal, low, medium, high, xhigh or max",
                   &flags->reply.options.reasoning_effort},
                  {"--url", "An OpenAI server to use; MODEL is then one of its names", &flags->url},
                  {.names = "--auth-token",
                   .help = "Its token (default: $HF2Q_AUTH_TOKEN on this machine, $OPENAI_API_KEY "
                           "at OpenAI "
                           "or $OPENAI_BASE_URL)",
                   .target = &flags->token,
                   .default_yields_to = "--url"},
              }),
          .run = [flags](const GlobalOptions& global) { run_chat(*flags, global); }};
}

}  // namespace hf2q
