#pragma once

#include "models/config/describer.h"

namespace hf2q {

// A checkpoint with a classifier is a cross-encoder. Any other takes the mean of its rows, until
// `describe_sentence_modules` says otherwise.
void describe_bert(Describer& describer);
void describe_roberta(Describer& describer);
void describe_mpnet(Describer& describer);
void describe_nomic_bert(Describer& describer);

// The sizes that every encoder has, and its pooling. Gives whether it is a cross-encoder.
bool describe_encoder(Describer& describer);

constexpr int kMpnetBuckets = 32;

}  // namespace hf2q
