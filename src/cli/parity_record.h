// The file of `hf2q parity`: a prompt, its greedy continuation, and how sure the model was of each
// token. docs/checking.md gives the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/token.h"

namespace hf2q {

struct ParityRecord {
  std::string model;  // these two are for people to read
  std::string device;
  std::string prompt;
  std::vector<Token> prompt_tokens;
  std::vector<Token> tokens;
  std::vector<double> logprobs;  // one for each of `tokens`
};

void write_parity_record(const std::filesystem::path& path, const ParityRecord& record);

// Throws an InputError for anything but a whole record of a version that is known.
ParityRecord read_parity_record(const std::filesystem::path& path);

}  // namespace hf2q
