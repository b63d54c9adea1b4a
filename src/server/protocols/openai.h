// What Chat Completions and Completions share.
#pragma once

#include <string>
#include <vector>

#include "server/call.h"
#include "server/ids.h"
#include "server/inference/reply_writer.h"

namespace hf2q::server {

// A reply that is a list of choices, and a stream whose chunks have the same envelope.
class ChoicesWriter : public ReplyWriter {
 public:
  struct Names {
    std::string_view id_prefix;
    std::string_view whole_object;
    std::string_view chunk_object;
  };

  ChoicesWriter(const Call& call, const ReplyJob& job, const Names& names);

  JsonText whole(const Reply& reply) final;
  void on_silence(const Reply& reply) final;
  void on_end(const Reply& reply) final;
  void on_failure(const HttpError& error) final;

 protected:
  virtual JsonText whole_choice(const Choice& choice) = 0;
  virtual JsonText empty_chunk(const Choice& choice) = 0;

  void emit_chunk(const JsonText& choice);

  const Call& call_;

 private:
  JsonText envelope(std::string_view object, const JsonText& choices) const;

  Names names_;
  std::string id_;
  int64_t created_ = unix_time();
  bool include_usage_;
};

// Null while the choice goes on.
JsonText finish_reason(const Choice& choice);

}  // namespace hf2q::server
