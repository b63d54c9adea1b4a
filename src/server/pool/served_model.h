// A model in memory, as the routes see it.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/log.h"
#include "engine/loaded_model.h"
#include "engine/vision/image_reader.h"
#include "server/ids.h"
#include "server/monitoring/speedometer.h"
#include "text/chat/format.h"

namespace hf2q::server {

// Ollama's clients add this tag to a name that has none.
inline std::string without_default_tag(const std::string& name) {
  constexpr std::string_view kTag = ":latest";
  return name.ends_with(kTag) ? name.substr(0, name.size() - kTag.size()) : name;
}

struct ServedModel : LoadedModel {
  explicit ServedModel(LoadedModel loaded, const ServedModel* adapted = nullptr)
      : LoadedModel(std::move(loaded)),
        base(adapted ? *adapted : *this),
        id(metadata.contains("general.name") ? metadata.string("general.name")
                                             : path.stem().string()) {
    if (adapted) id = adapter_name;
    for (LoadedModel& adapter : std::exchange(adapters, {})) {
      adapters_.push_back(std::make_unique<ServedModel>(std::move(adapter), this));
    }
    if (!tokenizer || !generator) return;
    chat = std::make_unique<ChatFormat>(chat_template_in(metadata), *tokenizer,
                                        images ? &images->tokens() : nullptr);
    if (const std::string fault = chat->template_fault(); !fault.empty()) {
      log::warning("{}: {}", id, fault);
    }
  }

  // The engine goes first: its requests may still hold constraints that `chat` made.
  ~ServedModel() { release_engine(); }

  // The adapter that has this name, or else the model itself.
  const ServedModel& named(const std::string& name) const {
    const auto found = std::ranges::find_if(adapters_, [&](const auto& adapter) {
      return adapter->id == name || adapter->id == without_default_tag(name);
    });
    return found == adapters_.end() ? *this : **found;
  }

  // As for each of its mapped files.
  bool is_intact() const { return std::ranges::all_of(files, &MappedFile::is_intact); }

  // An engine also stops when a file changes, which is no fault of the device's.
  bool has_failed() const { return hung || (!healthy() && is_intact()); }

  const ServedModel& base;  // the one in the pool: itself, unless it is an adapter
  std::string id;
  std::unique_ptr<const ChatFormat> chat;  // null unless it generates, and has a tokenizer
  Speedometer speed;                       // used only under the pool's lock
  std::atomic<bool> hung = false;          // for good; its requests will never hear of their end

 private:
  void release_engine() {
    for (const auto& adapter : adapters_) adapter->release_engine();
    statistics = {};
    generator.reset();
    embedder.reset();
  }

  std::vector<std::unique_ptr<ServedModel>> adapters_;
};

}  // namespace hf2q::server
