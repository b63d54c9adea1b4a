// The responses that the server remembers, in memory and within a limit. The least recently used
// go first. Each is found only under the `cache_salt` that made it. Safe to use from any thread.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace hf2q::server {

// One request's items and its reply's, each as JSON. A conversation's responses share their earlier
// turns, so it takes memory in proportion to its length, and outlives its first responses.
struct StoredTurn {
  std::shared_ptr<const StoredTurn> previous;
  std::vector<std::string> input;
  std::vector<std::string> output;
  uint64_t history_bytes = 0;  // with those of all earlier turns; the store sets it
};

struct StoredResponse {
  std::string json;
  std::shared_ptr<const StoredTurn> turn;
};

class ResponseStore {
 public:
  // It must outlive the turns that it gives out.
  explicit ResponseStore(uint64_t max_bytes) : max_bytes_(max_bytes) {}

  bool is_enabled() const { return max_bytes_ > 0; }

  // False, with nothing evicted, if the response and its history are over the limit by themselves.
  bool add(const std::string& id, const std::string& salt, std::string json, StoredTurn turn);

  // Null if there is none.
  std::shared_ptr<const StoredResponse> find(const std::string& id, const std::string& salt);

  bool remove(const std::string& id, const std::string& salt);

 private:
  struct Entry {
    std::string id;
    std::string salt;
    std::shared_ptr<const StoredResponse> response;
  };
  using Place = std::list<Entry>::iterator;

  std::shared_ptr<const StoredTurn> counted(StoredTurn turn, uint64_t bytes);
  std::optional<Place> place_of(const std::string& id, const std::string& salt);
  void erase(Place place);

  const uint64_t max_bytes_;
  std::atomic<uint64_t> bytes_ = 0;
  std::mutex mutex_;
  std::list<Entry> entries_;  // the most recently used last
  std::unordered_map<std::string, Place> places_;
};

}  // namespace hf2q::server
