// What a model's file says of it, for listing models without loading them.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/file_stamp.h"
#include "server/pool/served_model.h"

namespace hf2q::server {

struct ModelCard {
  Metadata metadata;  // as `without_vocabulary` leaves it
  int64_t parameters = 0;
  uint64_t bytes = 0;        // of all its parts
  int64_t modified = 0;      // seconds since 1970
  std::string quantization;  // as in "Q4_K_M"
};

// What a model that generates can do.
struct Abilities {
  bool chats = false;
  bool reasons = false;
  bool infills = false;
};

// Long arrays keep their keys, and lose their items.
Metadata without_vocabulary(const Metadata& metadata);

Abilities abilities_of(const ServedModel& model);

// A file is read again only once it has changed. One that cannot be read gives empty results. Safe
// to use from any thread.
class ModelCards {
 public:
  ModelCard card(const std::filesystem::path& path);

  // Slower, since it builds the tokenizer and probes the template.
  Abilities abilities(const std::filesystem::path& path);

 private:
  struct Entry {
    FileStamp stamp;
    std::optional<ModelCard> card;
    std::optional<Abilities> abilities;
  };

  Entry& entry_for(const std::filesystem::path& path);

  std::mutex mutex_;
  std::map<std::filesystem::path, Entry> entries_;
};

}  // namespace hf2q::server
