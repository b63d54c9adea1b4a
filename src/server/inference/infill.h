// Fill-in-the-middle prompts, which ask for the text between two others.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/call.h"
#include "server/inference/job.h"

namespace hf2q::server {

// Adds such a prompt to `job`. If the model has no tokens for that, the error names `field`.
void add_infill_prompt(ReplyJob& job, const Call& call, std::string_view prefix,
                       std::string_view suffix, const std::string& field);

// A part of another file, which an editor offers as context.
struct SourceFile {
  std::string name;
  std::string text;
};

// Puts the files before the job's last prompt, less the first ones if not all leave room for the
// reply. Returns how many tokens those had.
[[nodiscard]] size_t add_infill_context(ReplyJob& job, const Call& call,
                                        const std::vector<SourceFile>& files);

}  // namespace hf2q::server
