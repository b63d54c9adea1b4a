#include "server/protocols/responses/stored.h"

#include <charconv>

#include "server/protocols/fields.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

constexpr std::string_view kNotStored =
    "is not stored: it was made with \"store\": false or under another cache_salt, or it has been "
    "deleted or evicted, or the server has restarted";

// Errors then give the items' places as "previous_response_id[3]".
Field parse_stored(const std::string& json) {
  constexpr std::string_view kKey = "previous_response_id";
  return parse_object(fmt::format(R"({{"{}":{}}})", kKey, json), "the stored history")[kKey];
}

HttpError response_not_found() {
  return {404, fmt::format("that response {}", kNotStored), "response_not_found"};
}

}  // namespace

std::string output_item_id(std::string_view prefix, std::string_view response_id, size_t index) {
  return fmt::format("{}{}{}", prefix, response_id.substr(response_id.find('_')), index);
}

std::string storage_salt(const Field& body) { return body["cache_salt"].text_or(""); }

std::shared_ptr<const StoredTurn> read_previous_turn(const Call& call) {
  const Field id = call.body["previous_response_id"];
  if (!id) return nullptr;
  const auto response = call.responses.find(id.text(), storage_salt(call.body));
  if (!response) id.fail(kNotStored, "previous_response_not_found");
  return response->turn;
}

Field history_of(const StoredTurn& last) {
  const MemoryReservation text(3 * last.history_bytes);
  std::vector<const StoredTurn*> turns;
  for (const StoredTurn* turn = &last; turn; turn = turn->previous.get()) turns.push_back(turn);
  JsonText items = json_array();
  for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) {
    for (const std::string& item : (*turn)->input) items.push(JsonText::verbatim(item));
    for (const std::string& item : (*turn)->output) items.push(JsonText::verbatim(item));
  }
  return parse_stored(items.str());
}

Field find_stored_item(const Call& call, const std::string& id) {
  const size_t start = id.find('_');
  if (start == id.npos || id.size() <= start + 1 + kIdDigits) return {};
  const auto response =
      call.responses.find("resp" + id.substr(start, 1 + kIdDigits), storage_salt(call.body));
  size_t index = SIZE_MAX;
  std::from_chars(id.data() + start + 1 + kIdDigits, id.data() + id.size(), index);
  if (!response || index >= response->turn->output.size()) return {};
  const Field item = parse_stored(response->turn->output[index]);
  return item["id"].text() == id ? item : Field();
}

void serve_stored_response(const ServerCall& call) {
  const RequestHead& head = call.http.head();
  if (head.parameter("stream") == "true") {
    throw HttpError(400, "a stored response cannot be streamed", "unsupported_parameter", "stream");
  }
  const auto response =
      call.responses.find(id_in_path(call, kResponsePathPrefix), head.parameter("cache_salt"));
  if (!response) throw response_not_found();
  reserve_until_done(response->json.size());
  call.http.respond(200, "application/json", response->json);
}

void serve_delete_response(const ServerCall& call) {
  const std::string id = id_in_path(call, kResponsePathPrefix);
  if (!call.responses.remove(id, call.http.head().parameter("cache_salt"))) {
    throw response_not_found();
  }
  call.respond(json_object({{"id", id}, {"object", "response"}, {"deleted", true}}));
}

}  // namespace hf2q::server
