// The text that a conversion calibrates on.
#pragma once

#include <string>
#include <vector>

#include "engine/loaded_model.h"

namespace hf2q {

struct Corpus {
  std::string name;                        // for people
  std::vector<std::vector<Token>> chunks;  // at least one; each stands alone
  int foreign_chunks = 0;                  // the last ones, which `add_other_languages` added

  // Only built-in texts have chunks of other lengths.
  int chunk_size() const { return static_cast<int>(chunks.front().size()); }

  // At most `count` chunks, spread evenly.
  Corpus sample(int count) const;
};

// Control tokens in the text count as such, so it may be written in the model's chat format.
Corpus corpus_from_text(std::string name, const std::string& text, const Tokenizer& tokenizer,
                        int chunk_size);

// A model's first layers matter several times as much in other languages as in English. Bytes that
// were shared out by English alone would starve those layers.
void add_other_languages(Corpus& corpus, const Tokenizer& tokenizer);

// The built-in conversations, in the model's own chat format where its template takes them.
Corpus built_in_corpus(const Metadata& metadata, int context);

// How many conversations `generate_corpus` has at once, and how long each may be.
constexpr int kGeneratedAtOnce = 32;
constexpr int kLongestGenerated = 768;

// The model's answers to varied prompts, in its own chat format. They are seeded, so a back end
// that repeats its results gives the same text.
Corpus generate_corpus(const LoadedModel& model, int chunk_size);

}  // namespace hf2q
