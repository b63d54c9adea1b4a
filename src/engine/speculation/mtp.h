// Drafts from a model's own multi-token-prediction head.
//
// The head is a second program, with attention of its own. Its row for a token is made of that
// token and the trunk's last hidden state for the token before, or zeros for the first. So it taps
// those states, and keeps a KV cache and, for each recurrent slot, the state of the last token.
#pragma once

#include "engine/speculation/drafter.h"

namespace hf2q {

// The file must have an MTP head, and outlive the spec.
std::unique_ptr<DrafterSpec> mtp_drafter_spec(const ModelFile& file);

// What that spec compiles, from the head's program.
std::unique_ptr<Drafter> make_mtp_drafter(const ModelFile& file, const Limits& model_limits,
                                          CompiledModel head);

// What the head needs if the trunk has `limits`.
Limits mtp_limits(const ModelFile& file, Limits limits);

}  // namespace hf2q
