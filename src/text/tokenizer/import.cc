#include "text/tokenizer/import.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "text/tokenizer/keys.h"
#include "text/tokenizer/ranks.h"
#include "text/tokenizer/recognize.h"
#include "text/tokenizer/role_writer.h"
#include "text/tokenizer/token_table.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;

// Each merge as "left right". tokenizer.json has them so, or as pairs.
std::vector<std::string> read_merges(const JsonField& merges) {
  std::vector<std::string> lines(merges.length());
  for (size_t i = 0; i < lines.size(); ++i) {
    const Json& merge = merges.json()[i];
    if (merge.is_string()) {
      lines[i] = merge.get<std::string>();
    } else if (merge.is_array() && merge.size() == 2 && merge[0].is_string() &&
               merge[1].is_string()) {
      lines[i] = merge[0].get<std::string>() + " " + merge[1].get<std::string>();
    }
    if (std::count(lines[i].begin(), lines[i].end(), ' ') != 1) {
      merges[i].fail("should be two tokens, neither with a space in it");
    }
  }
  return lines;
}

// Scores under which llama.cpp merges in the order of the list.
std::vector<double> scores_for(const std::vector<std::string>& merges, const TokenTable& table) {
  std::vector<double> scores(table.size(), kLowestScore);
  for (size_t rank = merges.size(); rank-- > 0;) {
    const auto token = table.find(replace_all(merges[rank], " ", ""));
    if (token) scores[*token] = -static_cast<double>(rank);
  }
  return scores;
}

// tokenizer.json, or what stands for it in `made`.
JsonField read_tokenizer(const TokenizerImport& source, const JsonField& settings, Json& made) {
  const auto has = [&](const char* name) { return exists(source.folder_of(name) / name); };
  const auto read = [&](const char* name) {
    return JsonField::of_file(source.folder_of(name), name);
  };
  if (has("tokenizer.json")) return read("tokenizer.json");
  if (has(kTekkenName)) {
    made = tokenizer_from_tekken(read(kTekkenName));
    return {made, kTekkenName};
  }
  if (has(kTiktokenName)) {
    made = tokenizer_from_tiktoken(source.folder_of(kTiktokenName) / kTiktokenName, settings);
    return {made, kTiktokenName};
  }
  throw InputError(
      "{} has no tokenizer.json; transformers makes one from older tokenizer files, with "
      "AutoTokenizer.from_pretrained(folder).save_pretrained(folder)",
      source.folder.string());
}

}  // namespace

void import_tokenizer(const TokenizerImport& source, Metadata& metadata) {
  const JsonField settings =
      JsonField::of_file(source.folder_of("tokenizer_config.json"), "tokenizer_config.json");
  Json made;  // from another kind of file
  const JsonField tokenizer = read_tokenizer(source, settings, made);
  Scheme scheme = recognize_scheme(tokenizer, settings);
  const TokenTable table(tokenizer, settings, scheme, source.embedding_rows);
  std::vector<std::string> merges = read_merges(tokenizer["model"]["merges"]);

  // llama.cpp's `gemma4` kind always adds BOS and splits at line ends, so it suits no other model.
  const bool is_sentence_piece = scheme.is_sentence_piece_bpe();
  const bool is_gemma4 =
      is_sentence_piece && scheme.space_prefix == SpacePrefix::kNever && table.find("<bos>");
  scheme.by_scores = is_sentence_piece && !is_gemma4;
  write_scheme(scheme, metadata);
  table.write(metadata);
  if (scheme.by_scores) metadata.set_reals(keys::kScores, scores_for(merges, table));
  if (scheme.is_bpe()) metadata.set_strings(keys::kMerges, std::move(merges));
  write_token_roles(source, tokenizer, settings, scheme, table, metadata);
}

}  // namespace hf2q
