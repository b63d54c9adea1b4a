// How requests refer to stored responses, and to the items of those.
#pragma once

#include <string>

#include "server/call.h"
#include "server/protocols/responses/store.h"

namespace hf2q::server {

// An item's id holds that of its response, so it needs no index of its own.
std::string output_item_id(std::string_view prefix, std::string_view response_id, size_t index);

// The salt that a request's response is stored under.
std::string storage_salt(const Field& body);

// The turn that `previous_response_id` names, or null without that field. Throws if it is not
// stored.
std::shared_ptr<const StoredTurn> read_previous_turn(const Call& call);

// The items of a turn and of all those before it, oldest first, as an array.
Field history_of(const StoredTurn& last);

// The output item with this id. Absent if it is not stored.
Field find_stored_item(const Call& call, const std::string& id);

}  // namespace hf2q::server
