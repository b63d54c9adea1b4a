// Lines that stay below the log on a terminal, and are redrawn in place. They change no terminal
// mode, so a process that is killed leaves nothing to restore.
#pragma once

#include <string>
#include <vector>

namespace hf2q::log {

// Whether the log is text, on a terminal that can move its cursor.
bool can_show_footer();

// How many lines a footer may have. None while the process is in the background.
size_t footer_height();

// Replaces the footer; no lines remove it. Control characters are escaped, and long lines are cut.
void set_footer(const std::vector<std::string>& lines);

}  // namespace hf2q::log
