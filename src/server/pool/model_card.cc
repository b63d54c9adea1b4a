#include "server/pool/model_card.h"

#include <algorithm>

#include "base/error.h"
#include "base/work_scope.h"
#include "formats/gguf.h"
#include "loader/conventions.h"

namespace hf2q::server {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxShownItems = 256;  // enough for a value for each layer

// The values of general.file_type that name a mix of types.
constexpr std::pair<int64_t, std::string_view> kMixes[] = {
    {10, "Q2_K"},   {11, "Q3_K_S"}, {12, "Q3_K_M"}, {13, "Q3_K_L"}, {14, "Q4_K_S"},
    {15, "Q4_K_M"}, {16, "Q5_K_S"}, {17, "Q5_K_M"}, {21, "Q2_K_S"}, {22, "IQ3_XS"},
    {27, "IQ3_M"},  {28, "IQ2_S"},  {29, "IQ2_M"},  {38, "MXFP4"}};

// The name of its mix, or else of the type that most of its matrices have.
std::string quantization_of(const GgufFile& file) {
  const MetadataEntry* named = file.metadata.find("general.file_type");
  for (const auto& [number, name] : kMixes) {
    if (named && named->integers == std::vector{number}) return std::string(name);
  }
  std::map<std::string_view, int> counts;
  for (const Tensor& tensor : file.tensors) {
    if (tensor.shape.size() > 1) ++counts[info(tensor.type).name];
  }
  if (counts.empty()) return "";
  const auto count = [](const auto& each) { return each.second; };
  return std::string(std::ranges::max_element(counts, {}, count)->first);
}

ModelCard read_card(const fs::path& path) {
  const GgufFile file = read_gguf(path);
  ModelCard card{.metadata = without_vocabulary(file.metadata),
                 .modified = stamp_of(path).modified / 1'000'000'000,
                 .quantization = quantization_of(file)};
  for (const Tensor& tensor : file.tensors) card.parameters += element_count(tensor.shape);
  for (const auto& part : file.mappings) card.bytes += part->bytes().size();
  return card;
}

bool has_infill_tokens(const Tokenizer& tokenizer) {
  try {
    return !tokenizer.encode_infill("", "").empty();
  } catch (const InputError&) {
    return false;
  }
}

Abilities abilities_with(const Metadata& metadata, const Tokenizer& tokenizer,
                         const ChatFormat& chat) {
  return {.chats = chat_template_in(metadata).has_value(),
          .reasons = chat.reasons(),
          .infills = has_infill_tokens(tokenizer)};
}

Abilities read_abilities(const fs::path& path) {
  GgufFile file = read_gguf(path);
  adopt_conventions(file);
  const Tokenizer tokenizer(file.metadata);
  return abilities_with(file.metadata, tokenizer,
                        ChatFormat(chat_template_in(file.metadata), tokenizer));
}

template <typename T>
const T& read_once(std::optional<T>& kept, T (*read)(const fs::path&), const fs::path& path) {
  if (kept) return *kept;
  const UngovernedScope for_all_requests;
  try {
    return kept.emplace(read(path));
  } catch (const Error& error) {
    log::debug("cannot describe {}: {}", path.string(), error.what());
    return kept.emplace(T());
  }
}

}  // namespace

Metadata without_vocabulary(const Metadata& metadata) {
  Metadata kept;
  for (const MetadataEntry& entry : metadata.entries()) {
    const size_t items = entry.integers.size() + entry.reals.size() + entry.strings.size();
    kept.set(items <= kMaxShownItems ? entry : MetadataEntry{entry.key, entry.type, true});
  }
  return kept;
}

Abilities abilities_of(const ServedModel& model) {
  return model.chat ? abilities_with(model.metadata, *model.tokenizer, *model.chat) : Abilities();
}

ModelCard ModelCards::card(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  return read_once(entry_for(path).card, read_card, path);
}

Abilities ModelCards::abilities(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  return read_once(entry_for(path).abilities, read_abilities, path);
}

ModelCards::Entry& ModelCards::entry_for(const fs::path& path) {
  Entry& entry = entries_[path];
  if (const FileStamp stamp = stamp_of(path); stamp != entry.stamp) entry = {stamp};
  return entry;
}

}  // namespace hf2q::server
