// libFuzzer's entry points, for the target that the build names in HF2Q_FUZZ_TARGET.
#include <fstream>

#include "base/error.h"
#include "fuzz/targets.h"

// libFuzzer fixes the names.
// NOLINTBEGIN(readability-identifier-naming)

// Adds the seeds to the corpus, if the last argument is its folder.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::filesystem::path corpus = (*arguments)[*count - 1];
  if (!std::filesystem::is_directory(corpus)) return 0;
  int index = 0;
  for (const std::string& seed : hf2q::fuzz::HF2Q_FUZZ_TARGET.seeds()) {
    std::ofstream(corpus / fmt::format("seed-{}", index++), std::ios::binary) << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    hf2q::fuzz::HF2Q_FUZZ_TARGET.run({data, size});
  } catch (const hf2q::InputError&) {
    return 0;
  }
  return 0;
}

// NOLINTEND(readability-identifier-naming)
