// The reply of llama.cpp's /completion and /infill.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/call.h"
#include "server/inference/reply_writer.h"

namespace hf2q::server {

struct LlamaRequest {
  ReplyJob job;
  bool returns_tokens = false;
  bool is_truncated = false;
  std::vector<std::string> response_fields;  // paths such as "timings/prompt_n"; empty for all
};

// A job's options under llama.cpp's names.
JsonText llama_settings_json(const ReplyJob& job);

class LlamaWriter final : public ReplyWriter {
 public:
  LlamaWriter(const Call& call, const LlamaRequest& request);

  JsonText whole(const Reply& reply) override;
  void on_text(const Choice& choice, std::string_view text) override;
  void on_silence(const Reply& reply) override;
  void on_end(const Reply& reply) override;
  void on_failure(const HttpError& error) override;

 private:
  JsonText piece(const Choice& choice, std::string_view text);
  JsonText result(const Reply& reply, const Choice& choice, std::string_view text);
  JsonText chosen_fields(const JsonText& result) const;

  const Call& call_;
  const LlamaRequest& request_;
  std::vector<size_t> sent_tokens_;  // of each choice
};

}  // namespace hf2q::server
