#include "server/protocols/responses/store.h"

#include <utility>

namespace hf2q::server {
namespace {

constexpr uint64_t kBytesPerEntry = 512;  // its ids, its nodes and their allocations
constexpr uint64_t kBytesPerItem = 64;

uint64_t entry_bytes(const std::string& salt, const std::string& json) {
  return kBytesPerEntry + salt.size() + json.capacity();
}

uint64_t item_bytes(const std::vector<std::string>& items) {
  uint64_t bytes = 0;
  for (const std::string& item : items) bytes += kBytesPerItem + item.capacity();
  return bytes;
}

// Freeing a turn may free the one before it. They wait in line here, since a long conversation
// would overflow the stack.
void release_in_turn(std::shared_ptr<const StoredTurn> turn) {
  thread_local std::shared_ptr<const StoredTurn>* next = nullptr;
  if (next) {
    *next = std::move(turn);
    return;
  }
  next = &turn;
  while (turn) std::exchange(turn, nullptr).reset();
  next = nullptr;
}

}  // namespace

bool ResponseStore::add(const std::string& id, const std::string& salt, std::string json,
                        StoredTurn turn) {
  const uint64_t turn_bytes = kBytesPerEntry + item_bytes(turn.input) + item_bytes(turn.output);
  turn.history_bytes = turn_bytes + (turn.previous ? turn.previous->history_bytes : 0);
  if (turn.history_bytes + entry_bytes(salt, json) > max_bytes_) return false;

  const std::lock_guard lock(mutex_);
  bytes_ += entry_bytes(salt, json);
  const auto response = std::make_shared<const StoredResponse>(
      StoredResponse{std::move(json), counted(std::move(turn), turn_bytes)});
  places_[id] = entries_.insert(entries_.end(), {id, salt, response});
  while (bytes_ > max_bytes_ && entries_.size() > 1) erase(entries_.begin());
  return true;
}

std::shared_ptr<const StoredResponse> ResponseStore::find(const std::string& id,
                                                          const std::string& salt) {
  const std::lock_guard lock(mutex_);
  const std::optional<Place> place = place_of(id, salt);
  if (!place) return nullptr;
  entries_.splice(entries_.end(), entries_, *place);
  return (*place)->response;
}

bool ResponseStore::remove(const std::string& id, const std::string& salt) {
  const std::lock_guard lock(mutex_);
  const std::optional<Place> place = place_of(id, salt);
  if (place) erase(*place);
  return place.has_value();
}

// A turn counts for as long as a response or a later turn holds it.
std::shared_ptr<const StoredTurn> ResponseStore::counted(StoredTurn turn, uint64_t bytes) {
  bytes_ += bytes;
  return {new StoredTurn(std::move(turn)), [this, bytes](StoredTurn* last_use) {
            const std::unique_ptr<StoredTurn> freed(last_use);
            bytes_ -= bytes;
            release_in_turn(std::move(freed->previous));
          }};
}

std::optional<ResponseStore::Place> ResponseStore::place_of(const std::string& id,
                                                            const std::string& salt) {
  const auto found = places_.find(id);
  if (found == places_.end() || found->second->salt != salt) return std::nullopt;
  return found->second;
}

void ResponseStore::erase(Place place) {
  bytes_ -= entry_bytes(place->salt, place->response->json);
  places_.erase(place->id);
  entries_.erase(place);
}

}  // namespace hf2q::server
