// A client of OpenAI's Chat Completions, for any server that speaks it. It sends only the fields
// that the user has set, and takes from a reply whatever is there.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "chat/endpoint.h"
#include "hub/http.h"

namespace hf2q::chat {

struct Message {
  std::string role;
  std::string content;
};

// What is absent is left to the model and its server.
struct ReplyOptions {
  std::optional<int64_t> max_tokens;
  std::optional<double> temperature;
  std::optional<double> top_p;
  std::optional<int64_t> top_k;
  std::optional<double> min_p;
  std::optional<double> repetition_penalty;
  std::optional<int64_t> seed;
  std::optional<bool> thinking;
  std::string reasoning_effort;
};

const std::vector<std::string>& reasoning_efforts();

// A piece of a reply. Its text is valid UTF-8, and not empty.
struct Delta {
  enum class Kind { kReasoning, kAnswer };
  Kind kind;
  std::string text;
};

struct Call {
  std::string name;
  std::string arguments;
};

// What a server says of a reply, beside its text.
struct Outcome {
  std::string finish_reason;
  std::vector<Call> calls;
  std::optional<int64_t> prompt_tokens;
  std::optional<int64_t> cached_tokens;
  std::optional<int64_t> reply_tokens;
  std::optional<double> prefill_rate;  // tokens a second
  std::optional<double> decode_rate;
};

struct ListedModel {
  std::string id;
  std::optional<int64_t> context;
};

// The messages leave no room for a reply.
class ContextExceeded : public InputError {
 public:
  using InputError::InputError;
};

// Throws the server's complaint: an InputError for a request that it refused, and else an Error.
[[noreturn]] void fail_with(const std::string& url, const hub::Reply& reply);

// A refused request is an InputError, and any other failure an Error. Ctrl-C closes the connection,
// which is how a server is told to stop, and throws Interrupted.
class Client {
 public:
  explicit Client(Endpoint endpoint);

  // Leaves out those that are known not to generate.
  std::vector<ListedModel> models();

  Outcome complete(const std::string& model, const std::vector<Message>& messages,
                   const ReplyOptions& options, const std::function<void(const Delta&)>& on_delta);

 private:
  void exchange(std::string_view route, std::string json, hub::Sink sink);

  Endpoint endpoint_;
  hub::Http http_;
};

}  // namespace hf2q::chat
