// Requests, from their bytes to their replies, over a socket and an engine that are only memory.
#include "base/error.h"
#include "base/log.h"
#include "base/utf8.h"
#include "fuzz/targets.h"
#include "fuzz/toy_model.h"
#include "server/service.h"

namespace hf2q::fuzz {
namespace {

using namespace server;

// Gives a request in small pieces, and keeps the reply.
struct MemorySocket final : Socket {
  ReadResult read(std::string& buffer, Deadline /*deadline*/) override {
    const std::string_view piece = request.substr(0, 100);
    buffer += piece;
    request.remove_prefix(piece.size());
    return piece.empty() ? ReadResult::kTimedOut : ReadResult::kData;
  }

  bool write(std::string bytes, Deadline /*deadline*/) override {
    reply += bytes;
    return true;
  }

  void on_close(std::function<void()> /*callback*/) override {}
  bool is_closed() override { return false; }
  void finish_writing() override {}
  void close() override {}

  std::string_view request;
  std::string reply;
};

// Answers at once, with a few random tokens.
struct RandomGenerator final : Generator {
  Submission submit(GenerationRequest request, GenerationListener listener) override {
    for (const Token token : request.prompt) {
      require(token >= 0 && token < vocabulary(), "a prompt's tokens are in the vocabulary");
    }
    if (request.prompt_logprobs) {
      listener.on_prompt_logprobs(std::vector<ScoredToken>(request.prompt.size() - 1));
    }
    std::minstd_rand random(request.prompt.size());
    const size_t maximum = std::min(request.max_tokens.value_or(8), 8);
    try {
      for (const Token token : random_reply(request.constraint.get(), maximum, random)) {
        listener.on_token({.token = token, .alternatives = {{token, -1.0F}}});
      }
      listener.on_end({FinishReason::kLength});
    } catch (const InputError& error) {
      listener.on_end({FinishReason::kBadConstraint, error.what()});
    }
    return {};
  }

  void cancel(RequestId /*id*/) override {}
  int context() const override { return 512; }
  int vocabulary() const override { return toy_tokenizer()->size(); }
  bool healthy() const override { return true; }
};

LoadedModel toy_model() {
  LoadedModel model = {.tokenizer = toy_tokenizer(),
                       .generator = std::make_shared<RandomGenerator>(),
                       .statistics = [] { return EngineStatistics(); }};
  model.settings.context = model.generator->context();
  model.metadata.set_string("general.name", "toy");
  model.metadata.set_string("tokenizer.chat_template", toy_template(toy_syntaxes()[1]));
  return model;
}

struct ToyServer {
  ToyServer() {
    log::configure(log::Level::kError, log::Format::kText);
    pool.open();
    service.start();
  }

  ServerSettings settings = {.overflow = OverflowPolicy::kTruncateLeft};
  ModelPool pool{{.named = [] { return std::vector<ModelSource>{{.plan = {.load = toy_model}}}; }},
                 0};
  Service service{settings, pool};
};

std::vector<std::string> seeds() {
  const auto post = [](const std::string& path, const char* body) {
    return path + kPartEnd + body;
  };
  return {
      "GET /v1/%6Dodels?a=b HTTP/1.0\r\nHost: localhost:80\r\nx-request-id: 7\r\n\r\n",
      ("POST /tokenize HTTP/1.1\r\nHost: [::1]\r\nExpect: 100-continue\r\n"
       "Transfer-Encoding: chunked\r\n\r\nf\r\n{\"content\":\"a\"}\r\n0\r\n\r\n"),
      post("/detokenize", R"({"tokens":[97,256]})"),
      post("/v1/completions", R"({"prompt":[[1,2],"a"],"echo":true,"logprobs":2,"n":2,"stop":["b"],
          "max_tokens":3,"seed":1,"top_p":0.5,"logit_bias":{"7":-1},"stream":true})"),
      post("/v1/chat/completions", R"({"messages":[{"role":"user","content":[{"type":"text",
          "text":"a"}]},{"role":"assistant","tool_calls":[{"id":"c","function":{"name":"f",
          "arguments":"{}"}}]},{"role":"tool","tool_call_id":"c","content":"b"}],"tools":[{"type":
          "function","function":{"name":"f","parameters":{}}}],"tool_choice":"required"})"),
      post("/v1/chat/completions", R"({"messages":[{"role":"user","content":"a"}],"logprobs":true,
          "stream":true,"stream_options":{"include_usage":true},"reasoning_effort":"low",
          "chat_template_kwargs":{"x":1},"response_format":{"type":"json_schema",
          "json_schema":{"name":"s","schema":{"type":"boolean"}}}})"),
      post("/api/chat", R"({"model":"toy:latest","keep_alive":"1h5m","options":{"num_predict":4},
          "messages":[{"role":"user","content":"a"},{"role":"assistant","tool_calls":[{"function":
          {"name":"f","arguments":{}}}]},{"role":"tool","tool_name":"f","content":"b"}]})"),
      post("/api/generate",
           R"({"prompt":"a","context":[1000000001,1100000001,97],"logprobs":true})"),
      post("/completion", R"({"prompt":[97,"a"],"n_probs":1,"n_indent":1,"response_fields":
          ["timings/prompt_n"],"structural_tag":{"format":{"type":"triggered_tags","triggers":["<"],
          "tags":[{"begin":"<a","content":{"type":"any_text"},"end":">"}]}}})"),
      post("/v1/messages", R"({"max_tokens":9,"system":"s","stream":true,"messages":[{"role":"user",
          "content":"a"},{"role":"assistant","content":[{"type":"thinking","thinking":"t",
          "signature":"hf2q:"},{"type":"tool_use","id":"c","name":"f","input":{}}]},{"role":"user",
          "content":[{"type":"tool_result","tool_use_id":"c","content":"b"}]}],"tools":[{"name":"f",
          "input_schema":{}}],"thinking":{"type":"enabled","budget_tokens":2}})"),
      post("/v1/responses", R"({"instructions":"s","stream":true,"input":[{"role":"user","content":
          [{"type":"input_text","text":"a"}]},{"type":"function_call","call_id":"c","name":"f",
          "arguments":"{}"},{"type":"function_call_output","call_id":"c","output":"b"}],"tools":[
          {"type":"function","name":"f"},{"type":"custom","name":"g"}],"reasoning":{"effort":"low"}})"),
  };
}

// Takes a whole request, or a path and then the body to post there.
void run(std::string_view input) {
  static ToyServer toy;
  std::string request(input);
  if (input.starts_with('/')) {
    const std::string_view path = take_part(input);
    request =
        fmt::format("POST {} HTTP/1.0\r\nContent-Length: {}\r\n\r\n{}", path, input.size(), input);
  }
  MemorySocket socket;
  socket.request = request;
  std::string unread;
  HttpExchange exchange(socket, unread, toy.settings.limits);
  try {
    exchange.read_head();
    toy.service.serve(exchange);
  } catch (const HttpError& error) {
    toy.service.refuse(exchange, error);
  }
  require(exchange.status() != 0 && exchange.status() != 500,
          "the server answers, and does not fail");
  const std::string_view body =
      std::string_view(socket.reply).substr(socket.reply.find("\r\n\r\n"));
  require(valid_utf8_prefix(body) == body.size(), "a reply is UTF-8");
  if (exchange.status() >= 400) throw InputError("{}", socket.reply);
}

}  // namespace

const Target kRequest = {"request", seeds, run};

}  // namespace hf2q::fuzz
