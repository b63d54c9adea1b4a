// Input from a terminal, over libedit: editing keys, history, and pastes that stay one message.
// It draws on stderr, and the terminal has its usual modes whenever `read` is not running.
#pragma once

#include "chat/input.h"

namespace hf2q::chat {

std::unique_ptr<Input> make_line_editor(const std::filesystem::path& history_file);

}  // namespace hf2q::chat
