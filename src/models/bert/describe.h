#pragma once

#include "models/config/describer.h"

namespace hf2q {

// A checkpoint with a classifier is a cross-encoder. Any other takes the mean of its rows, until
// `describe_sentence_modules` says otherwise.
void describe_bert(Describer& describer);
void describe_nomic_bert(Describer& describer);

}  // namespace hf2q
