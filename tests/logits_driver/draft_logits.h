#pragma once

#include <memory>
#include <vector>

#include "graph/backend.h"
#include "loader/model_file.h"

namespace hf2q {

// Replies to a prompt with drafts from the model's trained drafter. For each drafted token it
// prints, as f32, the index of the token that its draft follows, the token, and its logits. A last
// row of that length has the reply, and then -1.
void print_draft_logits(const ModelFile& file, const std::shared_ptr<Backend>& backend,
                        const std::vector<Token>& prompt);

}  // namespace hf2q
