// The routes. Each writes its reply or throws an HttpError. docs/api.md describes what they take.
#pragma once

#include <string_view>

#include "server/call.h"

namespace hf2q::server {

// OpenAI.
void serve_chat_completions(const Call& call);
void serve_completions(const Call& call);
void serve_responses(const Call& call);
void serve_input_tokens(const Call& call);
void serve_stored_response(const ServerCall& call);
void serve_delete_response(const ServerCall& call);
void serve_embeddings(const Call& call);
void serve_models(const ServerCall& call);
void serve_model(const ServerCall& call);
JsonText openai_error(const HttpError& error);

// Anthropic.
void serve_messages(const Call& call);
void serve_count_tokens(const Call& call);
JsonText anthropic_error(const HttpError& error);

// Cohere and Jina.
void serve_rerank(const Call& call);
void serve_cohere_rerank(const Call& call);
JsonText cohere_error(const HttpError& error);

// Ollama.
void serve_ollama_chat(const Call& call);
void serve_ollama_generate(const Call& call);
void serve_ollama_embed(const Call& call);
void serve_ollama_embeddings(const Call& call);
void serve_ollama_tags(const ServerCall& call);
void serve_ollama_ps(const ServerCall& call);
void serve_ollama_show(const ServerCall& call);
void serve_ollama_pull(const ServerCall& call);
void serve_ollama_delete(const ServerCall& call);
void serve_ollama_version(HttpExchange& exchange);
JsonText ollama_error(const HttpError& error);

// llama.cpp.
void serve_llama_completion(const Call& call);
void serve_llama_infill(const Call& call);
void serve_llama_props(const ServerCall& call);
void serve_tokenize(const Call& call);
void serve_detokenize(const Call& call);
void serve_apply_template(const Call& call);

// vLLM. Its router asks these for a request's tokens, to find the replica that has them cached.
void serve_chat_render(const Call& call);
void serve_completions_render(const Call& call);
void serve_responses_render(const Call& call);

// Our own.
void serve_runtime(const ServerCall& call);
void serve_activate(const ServerCall& call);

// These are followed by an id.
constexpr std::string_view kModelPathPrefix = "/v1/models/";
constexpr std::string_view kResponsePathPrefix = "/v1/responses/";

}  // namespace hf2q::server
