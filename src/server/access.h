// Who may use the server. Each check throws an HttpError that names the flag which would allow the
// request.
#pragma once

#include "server/http/exchange.h"
#include "server/settings.h"

namespace hf2q::server {

// Another site's page can reach a local server in two ways: from its own origin, or by pointing its
// own host name at this machine (DNS rebinding). This refuses both, and adds the CORS headers for
// an origin that is listed. The server's own page needs no listing.
void check_host_and_origin(HttpExchange& exchange, const AccessSettings& access);

// Answers a browser's OPTIONS request, once its origin has been checked.
void answer_preflight(HttpExchange& exchange);

// Takes `Authorization: Bearer` or `x-api-key`.
void check_token(const RequestHead& head, const AccessSettings& access);

}  // namespace hf2q::server
