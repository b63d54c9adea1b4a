// Which model a request in Ollama's format reaches, and how long that then stays in memory.
#pragma once

#include <optional>
#include <string>

#include "server/call.h"

namespace hf2q::server {

// These two are ModelChoosers, which take only a model's own names.
std::optional<std::string> choose_ollama_model(const ServerCall& call, const Field& body,
                                               std::optional<ModelTask> task);
std::optional<std::string> choose_ollama_generator(const ServerCall& call, const Field& body,
                                                   std::optional<ModelTask> task);

// Call it while the model is leased, or a short time could unload it ahead of the request.
void apply_keep_alive(const ServerCall& call, const Field& body, const std::string& id);

// `model`, which older clients call `name`.
Field ollama_model_field(const Field& body);

}  // namespace hf2q::server
