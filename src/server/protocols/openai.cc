#include "server/protocols/openai.h"

#include <algorithm>

#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

JsonText usage_json(const Usage& usage) {
  return json_object({
      {"prompt_tokens", usage.prompt_tokens},
      {"completion_tokens", usage.completion_tokens},
      {"total_tokens", usage.prompt_tokens + usage.completion_tokens},
      {"prompt_tokens_details", json_object({{"cached_tokens", usage.cached_tokens}})},
      {"completion_tokens_details", json_object({{"reasoning_tokens", usage.reasoning_tokens}})},
  });
}

std::string_view error_type(int status) {
  if (status == 401) return "authentication_error";
  if (status == 403) return "permission_error";
  if (status == 429) return "rate_limit_error";
  return status < 500 ? "invalid_request_error" : "server_error";
}

}  // namespace

ChoicesWriter::ChoicesWriter(const Call& call, const ReplyJob& job, const Names& names)
    : call_(call), names_(names), id_(make_id(names.id_prefix)), include_usage_(job.stream_usage) {}

JsonText ChoicesWriter::whole(const Reply& reply) {
  JsonText choices = json_array();
  for (const Choice& choice : reply.choices) choices.push(whole_choice(choice));
  return envelope(names_.whole_object, choices)
      .set("usage", usage_json(reply.usage))
      .set("x_hf2q_timing", timing_json(reply));
}

void ChoicesWriter::on_silence(const Reply& reply) {
  const auto goes_on = [](const Choice& choice) { return !choice.ending; };
  emit_chunk(empty_chunk(*std::find_if(reply.choices.begin(), reply.choices.end(), goes_on)));
}

void ChoicesWriter::on_end(const Reply& reply) {
  if (include_usage_) {
    emit(envelope(names_.chunk_object, json_array())
             .set("usage", usage_json(reply.usage))
             .set("x_hf2q_timing", timing_json(reply)));
  }
  emit_done();
}

void ChoicesWriter::on_failure(const HttpError& error) { emit(openai_error(error)); }

void ChoicesWriter::emit_chunk(const JsonText& choice) {
  emit(envelope(names_.chunk_object, json_array({choice})));
}

JsonText ChoicesWriter::envelope(std::string_view object, const JsonText& choices) const {
  return json_object({{"id", id_},
                      {"object", object},
                      {"created", created_},
                      {"model", call_.model.id},
                      {"choices", choices}});
}

JsonText finish_reason(const Choice& choice) {
  if (!choice.ending) return nullptr;
  if (choice.ending == Ending::kCalls) return "tool_calls";
  return choice.ending == Ending::kLength ? "length" : "stop";
}

JsonText openai_error(const HttpError& error) {
  return json_object({{"error", json_object({{"message", error.what()},
                                             {"type", error_type(error.status)},
                                             {"param", null_if_empty(error.param)},
                                             {"code", null_if_empty(error.code)}})}});
}

}  // namespace hf2q::server
