#include "text/tokenizer/ranks.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <unordered_map>

#include "base/base64.h"
#include "base/error.h"
#include "base/files.h"
#include "text/tokenizer/vocabulary.h"

namespace hf2q {
namespace {

// What a tekken.json means when it lists none, as before version 7.
constexpr std::string_view kEarlyTekkenMarkers[] = {"<unk>",
                                                    "<s>",
                                                    "</s>",
                                                    "[INST]",
                                                    "[/INST]",
                                                    "[AVAILABLE_TOOLS]",
                                                    "[/AVAILABLE_TOOLS]",
                                                    "[TOOL_RESULTS]",
                                                    "[/TOOL_RESULTS]",
                                                    "[TOOL_CALLS]",
                                                    "[IMG]",
                                                    "<pad>",
                                                    "[IMG_BREAK]",
                                                    "[IMG_END]",
                                                    "[PREFIX]",
                                                    "[MIDDLE]",
                                                    "[SUFFIX]",
                                                    "[SYSTEM_PROMPT]",
                                                    "[/SYSTEM_PROMPT]",
                                                    "[TOOL_CONTENT]"};

// Every way to make each token of two others, by the token's rank and then by theirs.
Json merges_of(const std::vector<std::string>& ranked) {
  std::unordered_map<std::string_view, size_t> rank_of;
  for (size_t rank = 0; rank < ranked.size(); ++rank) rank_of[ranked[rank]] = rank;
  Json merges = Json::array();
  for (const std::string_view token : ranked) {
    std::vector<std::pair<size_t, size_t>> pairs;
    for (size_t cut = 1; cut < token.size(); ++cut) {
      const auto left = rank_of.find(token.substr(0, cut));
      const auto right = left == rank_of.end() ? left : rank_of.find(token.substr(cut));
      if (right != rank_of.end()) pairs.emplace_back(left->second, right->second);
    }
    std::ranges::sort(pairs);
    for (const auto& [left, right] : pairs) {
      merges.push_back(byte_level_spelling(ranked[left]) + " " +
                       byte_level_spelling(ranked[right]));
    }
  }
  return merges;
}

Json tokenizer_from_ranks(const std::vector<std::string>& ranked, size_t first_id,
                          std::string_view pattern) {
  Json::object_t ids;
  for (const std::string& token : ranked) {
    ids.emplace_back(byte_level_spelling(token), first_id + ids.size());
  }
  const Json split = {
      {"type", "Split"}, {"pattern", {{"Regex", pattern}}}, {"behavior", "Isolated"}};
  const Json bytes = {{"type", "ByteLevel"}, {"add_prefix_space", false}, {"use_regex", false}};
  return {{"pre_tokenizer", {{"type", "Sequence"}, {"pretokenizers", {split, bytes}}}},
          {"model",
           {{"type", "BPE"},
            {"ignore_merges", true},
            {"vocab", std::move(ids)},
            {"merges", merges_of(ranked)}}}};
}

std::string ranked_token(std::string_view base64, bool is_in_order, const char* file, size_t rank) {
  try {
    if (!is_in_order) throw InputError("it is out of order");
    return decode_base64(base64);
  } catch (const InputError& error) {
    throw InputError("{}: the token of rank {} cannot be read: {}", file, rank, error.what());
  }
}

std::vector<std::string> tekken_markers(const JsonField& tekken) {
  constexpr int64_t kMaxMarkers = 1 << 16;
  std::vector<std::string> markers(
      tekken["config"]["default_num_special_tokens"].index(kMaxMarkers));
  const JsonField listed = tekken["special_tokens"];
  for (size_t id = 0; id < markers.size(); ++id) {
    const bool is_early = !listed && id < std::size(kEarlyTekkenMarkers);
    markers[id] = is_early ? std::string(kEarlyTekkenMarkers[id]) : fmt::format("<SPECIAL_{}>", id);
  }
  for (size_t i = 0; i < listed.length(); ++i) {
    markers[listed[i]["rank"].index(std::ssize(markers))] = listed[i]["token_str"].text();
  }
  return markers;
}

}  // namespace

Json tokenizer_from_tekken(const JsonField& tekken) {
  const std::vector<std::string> markers = tekken_markers(tekken);
  const JsonField vocabulary = tekken["vocab"].required();
  // The file lists more tokens than the model has.
  const auto size = static_cast<size_t>(tekken["config"]["default_vocab_size"].index());
  std::vector<std::string> ranked;
  for (size_t rank = 0; rank < vocabulary.length() && markers.size() + rank < size; ++rank) {
    const JsonField token = vocabulary[rank];
    ranked.push_back(ranked_token(token["token_bytes"].text(),
                                  token["rank"].index() == std::ssize(ranked), kTekkenName, rank));
  }
  Json tokenizer = tokenizer_from_ranks(ranked, markers.size(), tekken["config"]["pattern"].text());
  for (size_t id = 0; id < markers.size(); ++id) {
    tokenizer["added_tokens"].push_back({{"id", id}, {"content", markers[id]}, {"special", true}});
  }
  tokenizer["post_processor"] = Json::parse(R"({"type": "TemplateProcessing",
      "single": [{"SpecialToken": {"id": "<s>"}}, {"Sequence": {"id": "A"}}]})");
  return tokenizer;
}

Json tokenizer_from_tiktoken(const std::filesystem::path& path, const JsonField& settings) {
  const JsonField script = settings["auto_map"]["AutoTokenizer"].first_item();
  if (!script.is_among(R"(["tokenization_kimi.TikTokenTokenizer",
                           "tokenization_moonshot.TikTokenTokenizer"])")) {
    throw InputError(
        "{} does not say how text is split, and tokenizer_config.json does not name Kimi's "
        "tokenizer; add a tokenizer.json",
        path.string());
  }
  std::istringstream lines(read_text_file(path));
  std::vector<std::string> ranked;
  for (std::string base64, rank; lines >> base64 >> rank;) {
    ranked.push_back(
        ranked_token(base64, rank == std::to_string(ranked.size()), kTiktokenName, ranked.size()));
  }
  return tokenizer_from_ranks(ranked, 0, split_rule_named("kimi-k2").patterns.front());
}

}  // namespace hf2q
