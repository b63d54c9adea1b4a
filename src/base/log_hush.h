// Keeps the log's routine lines out of a conversation on the same screen.
#pragma once

namespace hf2q::log {

// While one lives, messages of the info level count as debug messages, on every thread.
class Hush {
 public:
  Hush();
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;
  ~Hush();
};

}  // namespace hf2q::log
