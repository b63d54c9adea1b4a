// A protocol's half of a generation: its reply as one JSON value, or as a stream of events.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "server/http/error.h"
#include "server/inference/choice_builder.h"
#include "server/json/text.h"

namespace hf2q::server {

// A request that is not streamed gets one call, to `whole`. A streamed one gets `on_start`, the
// observer's calls, then `on_end` or `on_failure`; each of those may `emit` events.
class ReplyWriter : public ChoiceObserver {
 public:
  enum class Framing { kServerSentEvents, kJsonLines };

  explicit ReplyWriter(Framing framing = Framing::kServerSentEvents) : framing_(framing) {}

  bool sends_lines() const { return framing_ == Framing::kJsonLines; }

  virtual JsonText whole(const Reply& reply) = 0;

  virtual void on_start(const Reply& /*reply*/) {}
  // Emits an event that adds nothing to the reply.
  virtual void on_silence(const Reply& reply) = 0;
  virtual void on_end(const Reply& reply) = 0;
  virtual void on_failure(const HttpError& error) = 0;

  // What has been emitted since the last call.
  std::string take_events() { return std::exchange(events_, {}); }

 protected:
  void emit(const JsonText& data) {
    events_ += sends_lines() ? data.str() + '\n' : "data: " + data.str() + "\n\n";
  }

  void emit(std::string_view name, const JsonText& data) {
    events_.append("event: ").append(name) += '\n';
    emit(data);
  }

  // How Chat Completions and Completions end their streams.
  void emit_done() { events_ += "data: [DONE]\n\n"; }

 private:
  Framing framing_;
  std::string events_;
};

// Reserves the memory for it.
JsonText token_ids_json(const std::vector<Token>& tokens);

// The value of `x_hf2q_timing`, on every protocol.
JsonText timing_json(const Reply& reply);

}  // namespace hf2q::server
