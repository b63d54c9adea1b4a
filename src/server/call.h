// What a route is given to answer one request with.
#pragma once

#include "server/http/error.h"
#include "server/http/exchange.h"
#include "server/json/field.h"
#include "server/json/text.h"
#include "server/served_model.h"
#include "server/settings.h"

namespace hf2q::server {

class Metrics;

struct Call {
  Field read_body() const { return Field::parse(http.read_body(), "the request body"); }

  void respond(const JsonText& body) const { http.respond(200, "application/json", body.str()); }

  // Throws for a model that has none. One that has also has a chat format.
  const Tokenizer& tokenizer() const {
    if (model.tokenizer) return *model.tokenizer;
    throw HttpError(400,
                    "this model has no tokenizer, so it takes only token ids, as the prompt "
                    "of /v1/completions");
  }

  HttpExchange& http;
  const ServedModel& model;
  const ServerSettings& settings;
  Metrics& metrics;
};

}  // namespace hf2q::server
