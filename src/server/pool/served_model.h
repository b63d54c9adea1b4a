// A model in memory, as the routes see it.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <string>

#include "base/log.h"
#include "engine/loaded_model.h"
#include "engine/vision/image_reader.h"
#include "server/ids.h"
#include "server/monitoring/speedometer.h"
#include "text/chat/format.h"

namespace hf2q::server {

struct ServedModel : LoadedModel {
  explicit ServedModel(LoadedModel loaded)
      : LoadedModel(std::move(loaded)),
        id(metadata.contains("general.name") ? metadata.string("general.name")
                                             : path.stem().string()) {
    if (!tokenizer || !generator) return;
    chat = std::make_unique<ChatFormat>(chat_template_in(metadata), *tokenizer,
                                        images ? &images->tokens() : nullptr);
    if (const std::string fault = chat->template_fault(); !fault.empty()) {
      log::warning("{}: {}", id, fault);
    }
  }

  // The engine goes first: its requests may still hold constraints that `chat` made.
  ~ServedModel() {
    statistics = {};
    generator.reset();
    embedder.reset();
  }

  // As for each of its mapped files.
  bool is_intact() const { return std::ranges::all_of(files, &MappedFile::is_intact); }

  // An engine also stops when a file changes, which is no fault of the device's.
  bool has_failed() const { return hung || (!healthy() && is_intact()); }

  std::string id;
  std::unique_ptr<const ChatFormat> chat;  // null unless it generates, and has a tokenizer
  Speedometer speed;                       // used only under the pool's lock
  std::atomic<bool> hung = false;          // for good; its requests will never hear of their end
};

}  // namespace hf2q::server
