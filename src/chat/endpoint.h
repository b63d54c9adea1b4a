// Where an OpenAI server is, and which key it may be shown.
#pragma once

#include <string>

namespace hf2q::chat {

struct Endpoint {
  std::string url;    // what comes before "/chat/completions"
  std::string token;  // may be empty

  bool is_loopback() const;
  bool is_openai() const;
};

// `url` is a server's address, its API's base or its chat route. An empty `token` is looked for in
// the environment, where a key counts only for the server that it is meant for: OPENAI_API_KEY for
// OPENAI_BASE_URL, or else for OpenAI, and HF2Q_AUTH_TOKEN for this machine. Throws a UsageError.
Endpoint endpoint_at(const std::string& url, const std::string& token);

}  // namespace hf2q::chat
