#include "cli/parity_record.h"

#include <nlohmann/json.hpp>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/json.h"
#include "base/version.h"

namespace hf2q {
namespace {

constexpr int kParityVersion = 1;

}  // namespace

void write_parity_record(const std::filesystem::path& path, const ParityRecord& record) {
  const Json json = {{"parity_version", kParityVersion},
                     {"hf2q_version", version()},
                     {"model", record.model},
                     {"device", record.device},
                     {"prompt", record.prompt},
                     {"prompt_tokens", record.prompt_tokens},
                     {"tokens", record.tokens},
                     {"logprobs", record.logprobs}};
  write_file_atomically(path, dump_json(json) + "\n");
}

ParityRecord read_parity_record(const std::filesystem::path& path) {
  const Json json = read_json_file(path);
  const auto refuse = [&](std::string_view why) {
    throw InputError("{} is not a parity record: {}", path.string(), why);
  };
  if (!json.contains("parity_version")) refuse("it has no parity_version");
  if (json["parity_version"] != kParityVersion) {
    throw InputError("{} has parity_version {}, and this hf2q reads only {}", path.string(),
                     dump_json(json["parity_version"]), kParityVersion);
  }
  ParityRecord record;
  const auto read = [&](const char* key, auto& value) {
    try {
      // The way back shows a number that was rounded or wrapped on the way in.
      if (Json(json.at(key).get_to(value)) == json[key]) return;
    } catch (const Json::exception&) {
      refuse(fmt::format("its {} is missing, or of the wrong type", key));
    }
    refuse(fmt::format("its {} holds a number that is no token", key));
  };
  read("model", record.model);
  read("device", record.device);
  read("prompt", record.prompt);
  read("prompt_tokens", record.prompt_tokens);
  read("tokens", record.tokens);
  read("logprobs", record.logprobs);
  if (record.tokens.empty() || record.tokens.size() != record.logprobs.size()) {
    refuse("it must have tokens, and one of its logprobs for each");
  }
  return record;
}

}  // namespace hf2q
