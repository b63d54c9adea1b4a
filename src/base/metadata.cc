#include "base/metadata.h"

#include "base/error.h"

namespace hf2q {
namespace {

enum class Kind { kInteger, kReal, kBoolean, kString };

Kind kind_of(ValueType type) {
  switch (type) {
    case ValueType::kF32:
    case ValueType::kF64: return Kind::kReal;
    case ValueType::kBool: return Kind::kBoolean;
    case ValueType::kString: return Kind::kString;
    default: return Kind::kInteger;
  }
}

std::string describe(Kind kind, bool is_array) {
  constexpr const char* kNames[] = {"integer", "real number", "boolean", "string"};
  const char* name = kNames[static_cast<int>(kind)];
  return is_array ? fmt::format("an array of {}s", name) : fmt::format("one {}", name);
}

const MetadataEntry& require(const Metadata& metadata, std::string_view key, Kind kind,
                             bool may_be_array) {
  const MetadataEntry* entry = metadata.find(key);
  if (entry == nullptr) throw InputError("the model has no metadata key {}", key);
  if (kind_of(entry->type) != kind || (entry->is_array && !may_be_array)) {
    throw InputError("metadata key {} should hold {}, but holds {}", key,
                     describe(kind, may_be_array), describe(kind_of(entry->type), entry->is_array));
  }
  return *entry;
}

}  // namespace

const MetadataEntry* Metadata::find(std::string_view key) const {
  const auto found = index_of_key_.find(std::string(key));
  return found == index_of_key_.end() ? nullptr : &entries_[found->second];
}

int64_t Metadata::integer(std::string_view key) const {
  return require(*this, key, Kind::kInteger, false).integers.at(0);
}

double Metadata::real(std::string_view key) const {
  return require(*this, key, Kind::kReal, false).reals.at(0);
}

bool Metadata::boolean(std::string_view key) const {
  return require(*this, key, Kind::kBoolean, false).integers.at(0) != 0;
}

const std::string& Metadata::string(std::string_view key) const {
  return require(*this, key, Kind::kString, false).strings.at(0);
}

const std::vector<int64_t>& Metadata::integers(std::string_view key) const {
  const MetadataEntry* entry = find(key);
  if (entry != nullptr && entry->type == ValueType::kBool) return entry->integers;
  return require(*this, key, Kind::kInteger, true).integers;
}

const std::vector<double>& Metadata::reals(std::string_view key) const {
  return require(*this, key, Kind::kReal, true).reals;
}

const std::vector<std::string>& Metadata::strings(std::string_view key) const {
  return require(*this, key, Kind::kString, true).strings;
}

void Metadata::set(MetadataEntry entry) {
  // What is in memory is what a file would give back.
  if (entry.type == ValueType::kF32) {
    for (double& value : entry.reals) value = static_cast<float>(value);
  }
  const auto [found, is_new] = index_of_key_.try_emplace(entry.key, entries_.size());
  if (is_new) entries_.emplace_back();
  entries_[found->second] = std::move(entry);
}

void Metadata::set_integer(std::string key, int64_t value) {
  if (value < 0 || value > UINT32_MAX) {
    throw InputError("metadata key {} must be from 0 to {}, not {}", key, UINT32_MAX, value);
  }
  set({.key = std::move(key), .type = ValueType::kU32, .integers = {value}});
}

void Metadata::set_real(std::string key, double value) {
  set({.key = std::move(key), .type = ValueType::kF32, .reals = {value}});
}

void Metadata::set_boolean(std::string key, bool value) {
  set({.key = std::move(key), .type = ValueType::kBool, .integers = {value ? 1 : 0}});
}

void Metadata::set_string(std::string key, std::string value) {
  set({.key = std::move(key), .type = ValueType::kString, .strings = {std::move(value)}});
}

void Metadata::set_integers(std::string key, std::vector<int64_t> values, ValueType type) {
  set({.key = std::move(key), .type = type, .is_array = true, .integers = std::move(values)});
}

void Metadata::set_reals(std::string key, std::vector<double> values) {
  set({.key = std::move(key),
       .type = ValueType::kF32,
       .is_array = true,
       .reals = std::move(values)});
}

void Metadata::set_strings(std::string key, std::vector<std::string> values) {
  set({.key = std::move(key),
       .type = ValueType::kString,
       .is_array = true,
       .strings = std::move(values)});
}

}  // namespace hf2q
