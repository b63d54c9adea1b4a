#pragma once

#include <memory>
#include <vector>

#include "graph/backend.h"
#include "loader/model_file.h"

namespace hf2q {

// Replies to a prompt with drafts from the MTP head. For each guess it prints, as f32, the
// index and id of the token that the head read, and then its logits. The last row has no logits of
// use: it starts with the reply.
void print_mtp_logits(const ModelFile& file, const std::shared_ptr<Backend>& backend,
                      const std::vector<Token>& prompt);

}  // namespace hf2q
