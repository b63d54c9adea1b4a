// Ctrl-C as an exception, so that destructors remove unfinished files.
#pragma once

namespace hf2q {

// From now on, the first SIGINT or SIGTERM only sets a flag. A second one ends the process.
void catch_interrupts();

bool interrupt_requested();

// Long loops call this. Throws Interrupted once the flag is set.
void throw_if_interrupted();

// For a command that goes on after Ctrl-C: clears the flag, and the next SIGINT is a first one
// again. Does nothing and returns false once a SIGTERM has come.
bool forgive_ctrl_c();

}  // namespace hf2q
