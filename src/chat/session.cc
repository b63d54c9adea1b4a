#include "chat/session.h"

#include <algorithm>

#include "base/interrupt.h"
#include "base/log.h"
#include "base/strings.h"
#include "chat/screen.h"
#include "chat/turn.h"

namespace hf2q::chat {
namespace {

constexpr std::string_view kHelp = R"(/new             Start again, with the same system message
/trim            Forget the older half of the conversation
/model [NAME|N]  List the models, or go on with another
/thinking [HOW]  on, off, auto, or an effort such as low or high
/status          Show the model and how full its context is
/quit            Leave, as Ctrl-D does

Ctrl-C stops a reply. Alt-Enter breaks a line, and a paste stays one message.
Up and Ctrl-R bring back what you typed before.)";

// One line whose first word is a slash and letters. A path or a comment is thus a message.
bool is_command(std::string_view line) {
  const std::string name = ascii_lower(line.substr(0, line.find(' ')));
  return name.starts_with('/') && name.size() > 1 && line.find('\n') == line.npos &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz?", 1) == name.npos;
}

void list_models(const std::vector<std::string>& models) {
  for (size_t i = 0; i < models.size(); ++i) {
    tell(fmt::format("{:>3}  {}", i + 1, printable(models[i])));
  }
}

std::vector<Message> request_for(const SessionOptions& options, std::vector<Message> messages,
                                 const std::string& text) {
  if (!options.system.empty()) messages.insert(messages.begin(), {"system", options.system});
  messages.push_back({"user", text});
  return messages;
}

class Session {
 public:
  Session(Host& host, Input& input, SessionOptions options)
      : host_(host), input_(input), options_(std::move(options)) {}

  void run() {
    if (!options_.model.empty()) {
      use_model(options_.model);
    } else {
      offer_models();
    }
    while (!has_ended_) {
      if (input_.is_interactive()) {
        step_and_recover();
      } else {
        step();
      }
    }
  }

 private:
  void step() {
    const std::optional<std::string> line = input_.read();
    if (!line) {
      has_ended_ = true;
    } else if (is_command(*line)) {
      obey(*line);
    } else if (options_.model.empty()) {
      choose_model(std::string(trim(*line)));
    } else {
      say(*line);
    }
  }

  void step_and_recover() {
    try {
      step();
    } catch (const Interrupted&) {
      if (!forgive_ctrl_c()) throw;
      remark("stopped");
    } catch (const ContextExceeded& error) {
      log::error("{}", error.what());
      tell(messages_.empty()
               ? "The message is too long for this model. Up brings it back."
               : "The conversation is as it was, and Up brings your message back.\n"
                 "/trim forgets the older half, /new starts again, and /model changes the model.");
    } catch (const std::runtime_error& error) {
      log::error("{}", error.what());
    }
    if (!has_ended_) tell("");
  }

  void say(const std::string& text) {
    const std::vector<Message> request = request_for(options_, messages_, text);
    const Turn turn = take_turn(client(), options_.model, request, options_.reply);
    if (trim(turn.answer).empty()) {
      remark("no answer came, so that message is not part of the conversation");
    } else {
      messages_.push_back(request.back());
      messages_.push_back({"assistant", turn.answer});
      tokens_ = turn.outcome.prompt_tokens;
      if (tokens_) *tokens_ += turn.outcome.reply_tokens.value_or(0);
    }
    if (turn.stopped) throw Interrupted();
  }

  void obey(std::string_view line) {
    const std::string name = ascii_lower(line.substr(0, line.find(' ')));
    const std::string argument(trim(line.substr(name.size())));
    if (name == "/model") return argument.empty() ? show_models() : choose_model(argument);
    if (name == "/thinking") return set_thinking(argument);
    const std::string bare = argument.empty() ? name : "";
    if (bare == "/new" || bare == "/clear") return forget(messages_.size());
    if (bare == "/trim") return forget((messages_.size() / 2 + 1) / 2 * 2);
    if (bare == "/status") return show_status();
    if (bare == "/help" || bare == "/?") return tell(kHelp);
    has_ended_ = bare == "/quit" || bare == "/exit" || bare == "/bye";
    if (has_ended_) return;
    throw InputError("\"{}\" is not a command; see /help, or start with a space to send it", line);
  }

  void forget(size_t count) {
    messages_.erase(messages_.begin(), messages_.begin() + static_cast<ptrdiff_t>(count));
    tokens_.reset();
    remark(fmt::format("forgot {} messages, and kept {}", count, messages_.size()));
  }

  void set_thinking(const std::string& how) {
    const std::vector<std::string>& efforts = reasoning_efforts();
    const bool is_effort = std::count(efforts.begin(), efforts.end(), how) > 0;
    if (is_effort || how == "on" || how == "off" || how == "auto") {
      options_.reply.reasoning_effort = is_effort ? how : "";
      options_.reply.thinking.reset();
      if (how == "on" || how == "off") options_.reply.thinking = how == "on";
    } else if (!how.empty()) {
      throw InputError("/thinking takes on, off, auto, {}, not \"{}\"", join(efforts, ", "), how);
    }
    remark("thinking: " + thinking());
  }

  std::string thinking() const {
    const ReplyOptions& reply = options_.reply;
    if (!reply.reasoning_effort.empty()) return reply.reasoning_effort;
    if (!reply.thinking) return "auto";
    return *reply.thinking ? "on" : "off";
  }

  void show_status() {
    if (options_.model.empty()) throw InputError("no model has been chosen; /model lists them");
    tell(fmt::format("model     {} {}", printable(options_.model), host_.place()));
    if (!options_.system.empty()) tell("system    " + printable(options_.system));
    tell("thinking  " + thinking());
    tell(fmt::format("messages  {}{}", messages_.size(),
                     tokens_ ? fmt::format(", in {} tokens", *tokens_) : ""));
    const std::vector<ListedModel> models = client().models();
    for (const ListedModel& model : models) {
      if (model.context && (models.size() == 1 || model.id == options_.model)) {
        tell(fmt::format("context   {} tokens", *model.context));
      }
    }
  }

  void offer_models() {
    offered_ = host_.models();
    if (offered_.size() == 1) return use_model(offered_.front());
    if (offered_.empty()) {
      throw UsageError("there is no model {}; name one, as in: hf2q chat {}", host_.place(),
                       kExampleModel);
    }
    if (!input_.is_interactive()) throw UsageError("name a MODEL: {}", join(offered_, ", "));
    list_models(offered_);
    tell("Which model? Type its number, or any model's name.");
  }

  void show_models() {
    offered_ = host_.models();
    list_models(offered_);
    if (!options_.model.empty()) remark("now using " + printable(options_.model));
    remark("/model takes a number from this list, or any model's name");
  }

  void choose_model(const std::string& choice) {
    if (choice.find_first_not_of("0123456789") != choice.npos) return use_model(choice);
    for (size_t i = 0; i < offered_.size(); ++i) {
      if (choice == std::to_string(i + 1)) return use_model(offered_[i]);
    }
    throw InputError("no model has been listed as {}; /model lists them", choice);
  }

  void use_model(const std::string& model) {
    client_.reset();
    client_.emplace(host_.open(model));
    options_.model = model;
    tokens_.reset();
    throw_if_interrupted();
    if (!input_.is_interactive()) return;
    tell(fmt::format("Talking to {} {}.", printable(model), host_.place()));
    if (messages_.empty()) remark("/help lists the commands, and Ctrl-D leaves.");
  }

  // After a change of model that failed, this opens the earlier one again.
  Client& client() {
    if (!client_) client_.emplace(host_.open(options_.model));
    return *client_;
  }

  Host& host_;
  Input& input_;
  SessionOptions options_;
  std::optional<Client> client_;
  std::vector<std::string> offered_;  // as they were last listed
  std::vector<Message> messages_;     // pairs of a message and its answer
  std::optional<int64_t> tokens_;     // in those, if the server has counted them
  bool has_ended_ = false;
};

}  // namespace

void run_session(Host& host, Input& input, SessionOptions options) {
  Session(host, input, std::move(options)).run();
}

void answer_once(Host& host, const std::string& message, const SessionOptions& options) {
  Client client(host.open(options.model));
  const std::vector<Message> request = request_for(options, {}, message);
  if (take_turn(client, options.model, request, options.reply).stopped) throw Interrupted();
}

}  // namespace hf2q::chat
