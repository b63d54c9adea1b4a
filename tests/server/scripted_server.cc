// `hf2q serve` with a scripted engine in place of a model. MODEL is a folder with a tokenizer and a
// chat template. Each request plays the folder's `script.json` as it is at that moment, and is
// recorded in `requests.jsonl`. tests/python/scripted.py describes both files.

#include <atomic>
#include <fstream>
#include <mutex>
#include <set>
#include <thread>

#include "base/files.h"
#include "cli/command_line.h"
#include "cli/commands/serve.h"
#include "server/http/socket.h"
#include "server/json/field.h"
#include "server/json/text.h"
#include "text/chat/import.h"
#include "text/tokenizer/import.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;
using server::Deadline, server::Field, server::JsonText;
using server::json_array_of, server::json_object, server::seconds_from_now;

JsonText request_json(const GenerationRequest& request) {
  const SamplingOptions& sampling = request.sampling;
  JsonText biases = json_object();
  for (const auto& [token, bias] : sampling.logit_bias) biases.set(std::to_string(token), bias);
  return json_object({{"prompt", json_array_of(request.prompt)},
                      {"max_tokens", request.max_tokens},
                      {"temperature", sampling.temperature},
                      {"top_k", sampling.top_k},
                      {"top_p", sampling.top_p},
                      {"min_p", sampling.min_p},
                      {"frequency_penalty", sampling.frequency_penalty},
                      {"presence_penalty", sampling.presence_penalty},
                      {"repetition_penalty", sampling.repetition_penalty},
                      {"repetition_window", sampling.repetition_window},
                      {"min_tokens", request.min_tokens},
                      {"cache_salt", request.cache_salt},
                      {"seed", sampling.seed},
                      {"logit_bias", biases}});
}

// A token's log-probability is minus a thousandth of its id. Alternative k is token k.
ScoredToken score(Token token, int alternatives) {
  ScoredToken scored{token, static_cast<float>(token) / -1000};
  for (int k = 0; k < alternatives; ++k) scored.alternatives.emplace_back(k, -1.0F - k);
  return scored;
}

class ScriptedGenerator final : public Generator {
 public:
  ScriptedGenerator(fs::path folder, std::shared_ptr<const Tokenizer> tokenizer, int context)
      : folder_(std::move(folder)), tokenizer_(std::move(tokenizer)), context_(context) {}

  ~ScriptedGenerator() override {
    while (running_ > 0) std::this_thread::yield();
  }

  Submission submit(GenerationRequest request, GenerationListener listener) override {
    const Field script =
        server::parse_object(read_text_file(folder_ / "script.json"), "the script");
    if (std::ssize(request.prompt) >= context_) {
      return {.refusal = Refusal{Refusal::Kind::kContextExceeded}};
    }
    if (script["queue_full"]) return {.refusal = Refusal{Refusal::Kind::kQueueFull, "full"}};
    const std::lock_guard lock(mutex_);
    const RequestId id = ++last_id_;
    wanted_.insert(id);
    ++running_;
    std::ofstream(folder_ / "requests.jsonl", std::ios::app) << request_json(request).str() << '\n';
    std::thread([this, id, script, request = std::move(request), listener]() mutable {
      listener.on_end(play(id, script, request, listener));
      request = {};
      --running_;
    }).detach();
    return {.id = id};
  }

  void cancel(RequestId id) override {
    const std::lock_guard lock(mutex_);
    wanted_.erase(id);
  }

  int context() const override { return context_; }
  int vocabulary() const override { return tokenizer_->size(); }
  bool healthy() const override { return healthy_; }
  EngineStatistics statistics() const {
    return {.running = running_, .page_tokens = 16, .pages = 64, .steps = steps_};
  }

 private:
  GenerationEnd play(RequestId id, const Field& script, const GenerationRequest& request,
                     const GenerationListener& listener) {
    const auto end = [&](FinishReason reason) {
      const auto cached = static_cast<int>(script["cached"].integer(0, context_).value_or(0));
      return GenerationEnd{reason, "the script failed", cached, 0.25, 0.125, 0.5};
    };
    const int alternatives = request.top_logprobs.value_or(0);
    if (!wait(id, script["prefill_seconds"])) return end(FinishReason::kCancelled);
    if (request.prompt_logprobs) {
      std::vector<ScoredToken> scores;
      for (size_t i = 1; i < request.prompt.size(); ++i) {
        scores.push_back(score(request.prompt[i], alternatives));
      }
      listener.on_prompt_logprobs(scores);
    }
    const std::vector<Token> tokens = script["tokens"].indices(vocabulary());
    const int room = context_ - static_cast<int>(request.prompt.size());
    size_t next = 0;
    for (int count = 0; count < std::min(room, request.max_tokens.value_or(room)); ++count) {
      if (!wait(id, script["token_seconds"])) return end(FinishReason::kCancelled);
      if (count == script["fail_after"].integer(0, room)) {
        if (script["device_fails"]) healthy_ = false;
        return end(FinishReason::kFailed);
      }
      ++steps_;
      const Token scripted = next < tokens.size() ? tokens[next] : *tokenizer_->eos();
      const Token token = constrain(scripted, request.constraint.get());
      if (token == scripted) ++next;
      listener.on_token(score(token, alternatives));
      const std::vector<Token>& stops = request.stop_tokens;
      if (std::count(stops.begin(), stops.end(), token) > 0) return end(FinishReason::kStopToken);
    }
    return end(FinishReason::kLength);
  }

  // Where the scripted token is ruled out, takes whatever ends the reply soonest.
  Token constrain(Token scripted, TokenConstraint* constraint) const {
    if (!constraint) return scripted;
    std::vector<uint32_t> mask((vocabulary() + 31) / 32, ~0U);
    if (constraint->restricts()) constraint->fill_mask(mask);
    std::vector<Token> preferred = {scripted, *tokenizer_->eos()};
    for (const Token token : tokenizer_->encode(R"("}],:0t{)")) preferred.push_back(token);
    for (Token token = vocabulary() - 1; token >= 0; --token) preferred.push_back(token);
    const Token chosen = *std::find_if(preferred.begin(), preferred.end(), [&](Token token) {
      return (mask[token / 32] >> token % 32) & 1;
    });
    constraint->accept(chosen);
    return chosen;
  }

  // False once the request is cancelled.
  bool wait(RequestId id, const Field& seconds) {
    const Deadline deadline = seconds_from_now(seconds.number(0, 3600).value_or(0));
    while (is_wanted(id) && Deadline::clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return is_wanted(id);
  }

  bool is_wanted(RequestId id) {
    const std::lock_guard lock(mutex_);
    return wanted_.contains(id);
  }

  const fs::path folder_;
  const std::shared_ptr<const Tokenizer> tokenizer_;
  const int context_;
  std::atomic<bool> healthy_ = true;
  std::atomic<int> running_ = 0;
  std::atomic<uint64_t> steps_ = 0;
  std::mutex mutex_;
  RequestId last_id_ = 0;
  std::set<RequestId> wanted_;
};

// Loading lasts for as long as the folder has a file named `loading`.
LoadedModel load_scripted(const RuntimeOptions& options) {
  const fs::path folder = options.model;
  while (fs::exists(folder / "loading")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  LoadedModel model;
  model.metadata.set_string("general.name", "test/scripted");
  model.metadata.set_string("tokenizer.chat_template", find_chat_template(folder)->source);
  import_tokenizer({.folder = folder, .embedding_rows = 320}, model.metadata);
  model.tokenizer = std::make_shared<Tokenizer>(model.metadata);
  model.settings.context = options.context.value_or(1 << 15);
  const auto generator =
      std::make_shared<ScriptedGenerator>(folder, model.tokenizer, model.settings.context);
  model.generator = generator;
  model.statistics = [generator] { return generator->statistics(); };
  return model;
}

}  // namespace
}  // namespace hf2q

int main(int argc, char** argv) {
  return hf2q::run_command_line(argc, argv, {hf2q::serve_command_using(hf2q::load_scripted)});
}
