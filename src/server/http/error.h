// A request that gets an error reply. Each protocol writes it in its own shape.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace hf2q::server {

// The message goes to the client, so it holds no file path.
struct HttpError : std::runtime_error {
  HttpError(int status, const std::string& message, std::string code = {}, std::string param = {})
      : std::runtime_error(message),
        status(status),
        code(std::move(code)),
        param(std::move(param)) {}

  int status;
  std::string code;   // for programs, as in "context_length_exceeded"; may be empty
  std::string param;  // the field at fault, as in "messages[0].role"; may be empty
};

}  // namespace hf2q::server
