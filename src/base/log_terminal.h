// How the log shares a terminal: with a footer below it, or with a conversation.
#pragma once

#include <string>
#include <vector>

namespace hf2q::log {

// The footer's lines stay below the log, and are redrawn in place. They change no terminal mode, so
// a process that is killed leaves nothing to restore.

// Whether the log is text, on a terminal that can move its cursor.
bool can_show_footer();

// How many lines a footer may have. None while the process is in the background.
size_t footer_height();

// Replaces the footer; no lines remove it. Control characters are escaped, and long lines are cut.
void set_footer(const std::vector<std::string>& lines);

// While one lives, messages of the info level count as debug messages, on every thread.
class Hush {
 public:
  Hush();
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;
  ~Hush();
};

}  // namespace hf2q::log
