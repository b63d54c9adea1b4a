// `hf2q chat` and `hf2q run`: a conversation with a model on this machine, or on any OpenAI server.
// `run` has Ollama's habits: it takes a PROMPT, reads a pipe as one message, and uses a server that
// already has the model.
#include "base/error.h"
#include "chat/session.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/flags/reply_flags.h"
#include "cli/local_host.h"
#include "cli/running_server.h"
#include "hub/model_store.h"
#include "resolve/model_name.h"

namespace hf2q {
namespace {

struct ChatFlags {
  EngineFlags engine;
  ReplyFlags reply;
  ServerAddress server;
  std::vector<std::string> words;
};

// A chat shows the model no images.
std::vector<Flag> text_engine_flags(EngineFlags& flags) {
  std::vector<Flag> list = generation_flags(flags);
  std::erase_if(list, [](const Flag& flag) {
    return flag.names == "--mmproj" || flag.names == "--image-tokens";
  });
  return list;
}

std::vector<Flag> chat_flags(ChatFlags& flags) {
  return joined(joined(with_server_address(text_engine_flags(flags.engine), flags.server),
                       reply_flags(flags.reply, SamplingRanges::kApi)),
                {{"--reasoning-effort", "none, minimal, low, medium, high, xhigh or max",
                  &flags.reply.options.reasoning_effort}});
}

std::unique_ptr<chat::Host> host_for(const ChatFlags& flags, const GlobalOptions& global) {
  check_address(flags.server, flags.engine);
  if (!flags.server.url.empty()) {
    return chat::make_remote_host(chat::endpoint_at(flags.server.url, flags.server.token));
  }
  RuntimeOptions options = common_options(flags.engine, global);
  options.max_slots = 1;
  options.mmproj = kNoProjector;
  return make_local_host(options);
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

chat::SessionOptions session_options(const ChatFlags& flags) {
  return {.model = flags.engine.model,
          .system = flags.reply.system,
          .reply = reply_options(flags.reply)};
}

void converse(chat::Host& host, const chat::SessionOptions& options, const GlobalOptions& global) {
  const std::filesystem::path history = hub::data_folder(global.state_root) / "chat-history";
  chat::run_session(host, *chat::open_input(history), options);
}

void take_defaults(const hub::Modelfile& file, chat::SessionOptions& options) {
  const auto fill = [](auto& option, const auto& value) {
    if (!option) option = value;
  };
  if (options.system.empty()) options.system = file.system;
  fill(options.reply.temperature, file.temperature);
  fill(options.reply.top_p, file.top_p);
  fill(options.reply.top_k, file.top_k);
  fill(options.reply.min_p, file.min_p);
  fill(options.reply.repetition_penalty, file.repeat_penalty);
  fill(options.reply.seed, file.seed);
  fill(options.reply.max_tokens, file.num_predict);
}

void run_model(const ChatFlags& flags, const GlobalOptions& global) {
  chat::SessionOptions options = session_options(flags);
  if (options.model.empty())
    throw UsageError("name a MODEL; `hf2q list` shows those that are here");
  std::unique_ptr<chat::Host> host = host_for(flags, global);
  const std::optional<std::string> message = read_message(flags.words);
  if (flags.server.url.empty()) {
    if (const std::optional<RunningModel> running = find_running_model(flags.engine, global)) {
      host = chat::make_remote_host(running->server.endpoint());
      options.model = running->id;
    }
    try {
      const NamedLocation location = locate_named(flags.engine.model, global.state_root);
      if (const auto* model = std::get_if<hub::OllamaModel>(&location)) {
        take_defaults(hub::read_modelfile(*model), options);
      }
    } catch (const UnknownModel&) {  // the server may know the name, and the host says if not
    }
  }
  if (message) return chat::answer_once(*host, *message, options);
  converse(*host, options, global);
}

}  // namespace

Command chat_command() {
  const auto flags = std::make_shared<ChatFlags>();
  return {.name = "chat",
          .summary = "Talk with a model, here or on any OpenAI server",
          .example = fmt::format("hf2q chat {}", chat::kExampleModel),
          .flags = chat_flags(*flags),
          .run = [flags](const GlobalOptions& global) {
            const chat::SessionOptions options = session_options(*flags);
            converse(*host_for(*flags, global), options, global);
          }};
}

Command run_command() {
  const auto flags = std::make_shared<ChatFlags>();
  return {.name = "run",
          .summary = "Chat with a model, or answer a PROMPT or a piped file",
          .example = fmt::format("hf2q run {} 'Summarize this.' < notes.txt", chat::kExampleModel),
          .flags = joined(chat_flags(*flags), {words_flag(flags->words)}),
          .run = [flags](const GlobalOptions& global) { run_model(*flags, global); }};
}

}  // namespace hf2q
