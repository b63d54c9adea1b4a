// What a route is given to answer one request with.
#pragma once

#include <mutex>
#include <set>
#include <string>

#include "base/work_scope.h"
#include "server/http/error.h"
#include "server/http/exchange.h"
#include "server/json/field.h"
#include "server/json/text.h"
#include "server/limits/allowance.h"
#include "server/limits/request_scope.h"
#include "server/monitoring/activity.h"
#include "server/pool/served_model.h"
#include "server/settings.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q::server {

class Metrics;
class ModelCards;
class ModelPool;
class ResponseStore;

// The names that the log has mentioned, so that it mentions each once. Safe to use from any thread.
class LoggedNames {
 public:
  // Whether `name` is to be logged now. Clients choose the names, so only so many ever are.
  bool add(const std::string& name) {
    const std::lock_guard lock(mutex_);
    return names_.size() < kMaxNames && names_.insert(name).second;
  }

 private:
  static constexpr size_t kMaxNames = 4096;

  std::mutex mutex_;
  std::set<std::string> names_;
};

// For a route that is about the server, and runs no model.
struct ServerCall {
  void respond(const JsonText& reply) const { http.respond(200, "application/json", reply.str()); }

  HttpExchange& http;
  RequestScope& scope;
  const ServerSettings& settings;
  Metrics& metrics;
  ModelPool& pool;
  const Activity& activity;
  LoggedNames& logged_names;  // of unknown fields and models
  ModelCards& cards;
  ResponseStore& responses;
};

// For a route that needs a model. The body's `model` has chosen one for the route's task, which
// stays in memory until the route returns.
struct Call : ServerCall {
  // Throws for a model that has none. A generator that has one also has a chat format.
  const Tokenizer& tokenizer() const {
    if (model.tokenizer) return *model.tokenizer;
    throw HttpError(400,
                    "this model has no tokenizer, so it takes only token ids, as the prompt "
                    "of /v1/completions");
  }

  // These two reserve the memory of their results.
  std::vector<Token> encode(std::string_view text, const EncodeOptions& options = {}) const {
    std::vector<Token> tokens = tokenizer().encode(text, options);
    reserve_until_done(kBytesPerHeldToken * tokens.size());
    return tokens;
  }

  std::string decode(std::span<const Token> tokens) const {
    uint64_t bytes = 0;
    for (const Token token : tokens) bytes += tokenizer().piece(token).size();
    reserve_until_done(kBytesPerSentByte * bytes);
    return tokenizer().decode(tokens);
  }

  const Field& body;
  const ServedModel& model;
  Activity::Entry& entry;
};

}  // namespace hf2q::server
