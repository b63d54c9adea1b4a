#include "hub/gguf_names.h"

#include <algorithm>

#include "base/part_name.h"
#include "base/strings.h"

namespace hf2q::hub {
namespace {

std::string lower_file_name(std::string_view name) {
  return ascii_lower(name.substr(name.rfind('/') + 1));
}

using Names = std::vector<std::string>;

constexpr std::string_view kDrafterWords[] = {"mtp",    "draft",  "drafter", "drafts",   "eagle",
                                              "eagle3", "dflash", "dspark",  "assistant"};

// The types of projectors, the preferred one first.
constexpr std::string_view kProjectorTypes[] = {"f16", "fp16", "bf16", "f32", "fp32", "q8_0"};

// In lower case. An underscore does not end a word, since Q4_K_M is one.
Names words_of(const std::string& text, std::string_view separators = "-./ ") {
  Names words(1);
  for (const char c : ascii_lower(text)) {
    if (separators.find(c) == separators.npos) {
      words.back() += c;
    } else {
      words.emplace_back();
    }
  }
  return words;
}

bool is_drafter_word(const std::string& word) {
  return std::ranges::find(kDrafterWords, word) != std::end(kDrafterWords);
}

// A whole model with an MTP head has the word in the middle of its name: "Model-MTP-Q8_0.gguf".
bool is_drafter_name(const std::string& name) {
  const Names path = words_of(gguf_model_name(name), "/");
  const Names file = words_of(path.back(), "-._ ");
  return std::ranges::any_of(path, is_drafter_word) || is_drafter_word(file.front()) ||
         is_drafter_word(file.back());
}

// Removes the names that are `unwanted`, unless they all are.
template <typename Predicate>
void prefer_others(Names& names, Predicate unwanted) {
  if (!std::ranges::all_of(names, unwanted)) std::erase_if(names, unwanted);
}

bool is_projector_name(const std::string& name) {
  return is_gguf_name(name) && lower_file_name(name).find("mmproj") != std::string::npos;
}

// Lower is better: first by the words that it shares with the model's name, and then by its type.
std::pair<int, int64_t> projector_rank(const std::string& name, const Names& model_words) {
  std::pair<int, int64_t> rank = {0, std::ssize(kProjectorTypes)};
  for (const std::string& word : words_of(gguf_model_name(name))) {
    const auto* type = std::ranges::find(kProjectorTypes, word);
    if (type != std::end(kProjectorTypes)) {
      rank.second = std::min<int64_t>(rank.second, type - std::begin(kProjectorTypes));
    } else if (word != "mmproj" && word != "model") {
      rank.first += std::ranges::find(model_words, word) == model_words.end() ? 1 : -1;
    }
  }
  return rank;
}

// Links to folders are followed, so the depth is what ends a cycle.
void add_files(const std::filesystem::path& folder, const std::string& prefix, int levels,
               std::vector<std::string>& names) {
  std::error_code error;
  std::filesystem::directory_iterator entry(folder, error);
  for (; entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.')) continue;
    if (entry->is_regular_file(error)) names.push_back(prefix + name);
    if (levels > 0 && entry->is_directory(error)) {
      add_files(entry->path(), prefix + name + "/", levels - 1, names);
    }
  }
}

}  // namespace

bool is_gguf_name(std::string_view name) { return ascii_lower(name).ends_with(".gguf"); }

std::vector<std::string> gguf_parts(const std::string& name) {
  std::optional<PartName> part = parse_part_name(name);
  if (!part || part->count == 0) return {name};
  std::vector<std::string> parts;
  for (part->number = 1; part->number <= part->count; ++part->number) parts.push_back(part->str());
  return parts;
}

std::vector<std::string> gguf_models(const std::vector<std::string>& names) {
  std::vector<std::string> models;
  for (const std::string& name : names) {
    const std::string file = lower_file_name(name);
    const bool is_companion =
        is_projector_name(name) || file.starts_with("imatrix") || file.ends_with("imatrix.gguf");
    const std::optional<PartName> part = parse_part_name(name);
    const bool is_first = !part || part->number == 1;
    if (is_gguf_name(name) && !is_companion && is_first) models.push_back(name);
  }
  return models;
}

Names main_gguf_models(const Names& names) {
  Names models = gguf_models(names);
  prefer_others(models, is_drafter_name);
  // Some repositories host a model both whole and in parts.
  std::erase_if(models, [&](const std::string& name) {
    const std::string whole = gguf_model_name(name) + ".gguf";
    return name != whole && std::ranges::find(names, whole) != names.end();
  });
  return models;
}

Names gguf_models_with_quant(const Names& names, std::string_view quant) {
  Names models = main_gguf_models(names);
  std::erase_if(models, [&](const std::string& name) { return !names_quant(name, quant); });
  prefer_others(models, [](const std::string& name) {
    return std::ranges::any_of(words_of(name, "-./_ "), is_drafter_word);
  });
  return models;
}

std::optional<std::string> projector_for(const std::string& model, Names names) {
  std::erase_if(names, [](const std::string& name) { return !is_projector_name(name); });
  if (names.empty()) return std::nullopt;
  const Names words = words_of(gguf_model_name(model));
  return std::ranges::min(names, {}, [&](const std::string& name) {
    return std::pair(projector_rank(name, words), name);
  });
}

// Of those that share as many words with it, 8 bits are as good as more, and faster.
std::optional<std::string> drafter_for(const std::string& model, const Names& names) {
  Names drafters = gguf_models(names);
  std::erase_if(drafters, [&](const std::string& name) { return !is_drafter_name(name); });
  if (drafters.empty() || is_drafter_name(model)) return std::nullopt;
  const Names words = words_of(gguf_model_name(model));
  return std::ranges::min(drafters, {}, [&](const std::string& name) {
    const auto shared = std::ranges::count_if(
        words_of(gguf_model_name(name)),
        [&](const std::string& word) { return std::ranges::count(words, word) > 0; });
    return std::tuple(-shared, !names_quant(name, "q8_0"), name);
  });
}

std::vector<std::string> gguf_models_below(const std::filesystem::path& folder) {
  constexpr int kLevels = 4;
  std::vector<std::string> names;
  add_files(folder, "", kLevels, names);
  std::sort(names.begin(), names.end());
  return gguf_models(names);
}

std::string gguf_model_name(const std::string& name) {
  const std::optional<PartName> part = parse_part_name(name);
  return part ? part->stem : name.substr(0, name.rfind('.'));
}

// An underscore may come before the word, but not after: Q4_K is not the start of Q4_K_M.
bool names_quant(std::string_view name, std::string_view quant) {
  const std::string file = "-" + replace_all(lower_file_name(name), ".", "-");
  const std::string word = ascii_lower(quant) + "-";
  return file.find("-" + word) != file.npos || file.find("_" + word) != file.npos;
}

}  // namespace hf2q::hub
