#include "convert/write/receipt.h"

#include <nlohmann/json.hpp>

#include "base/digest.h"
#include "base/error.h"
#include "base/json.h"
#include "base/version.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr int kReceiptVersion = 1;

Json to_json(std::span<const FileDigest> files) {
  Json list = Json::array();
  for (const FileDigest& file : files) {
    list.push_back({{"name", file.name}, {"size", file.size}, {"xxh128", file.hash}});
  }
  return list;
}

// The headers hold all the metadata and every tensor's type, so they stand for every option.
std::string hash_of_headers(const GgufLayout& layout) {
  Digest digest = Digest::xxh3();
  for (const GgufLayout::Part& part : layout.parts) digest.add(part.header);
  return digest.finish();
}

}  // namespace

fs::path receipt_path(const fs::path& output) { return output.string() + ".receipt.json"; }

std::string receipt_text(const ConversionPlan& plan, std::span<const FileDigest> sources,
                         std::span<const FileDigest> outputs) {
  const Origin& origin = plan.source.origin;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  const Json receipt = {
      {"receipt_version", kReceiptVersion},
      {"hf2q_version", version()},
      {"recipe", plan.options.recipe},
      {"source",
       {{"repo", or_null(origin.repo)},
        {"commit", or_null(origin.commit)},
        {"files", to_json(sources)}}},
      {"header_xxh128", hash_of_headers(plan.layout)},
      {"outputs", to_json(outputs)},
  };
  return receipt.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::optional<std::string> receipt_objection(const fs::path& path, const std::string& expected) {
  constexpr std::pair<const char*, const char*> kObjections[] = {
      {"receipt_version", "its receipt has a format that this version does not read"},
      {"outputs", "it has changed since its receipt was written"},
      {"recipe", "it was made with another recipe"},
      {"source", "it was made from other source files"},
      {"hf2q_version", "another version of hf2q made it"},
      {"header_xxh128", "it was made with other options or tokenizer files"},
  };
  Json found;
  try {
    found = read_json_file(path);
  } catch (const InputError& error) {
    return error.what();
  }
  const Json wanted = parse_json(expected, "the receipt");
  for (const auto& [key, objection] : kObjections) {
    if (!found.contains(key) || found[key] != wanted[key]) return objection;
  }
  return std::nullopt;
}

}  // namespace hf2q
