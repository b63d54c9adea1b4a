// A decoder as a reranker, such as Qwen3-Reranker. A prompt asks it whether a document suits a
// query, and the score is the logit of one answer less that of the other. Its GGUF is llama.cpp's.
#pragma once

#include <string>

#include "base/token.h"
#include "layers/basic.h"
#include "models/description.h"
#include "models/model.h"

namespace hf2q {

// Makes the described decoder a reranker. The template has the query's place and then the
// document's.
void describe_answer_score(Token yes, Token no, const std::string& pair_template,
                           Description& description);

// From the last token's state to the score.
Layer bind_answer_score(const Metadata& metadata, const Binder& binder);

// Throws an InputError unless the file has one, with both places.
std::string read_pair_template(const Metadata& metadata);

}  // namespace hf2q
