// Typed keys and values, in order: the part of a GGUF header that describes the model and its
// tokenizer. Readers take any integer width. A missing or mistyped key is an InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hf2q {

// Numbered as in GGUF, where 9 means "array".
enum class ValueType : uint32_t {
  kU8 = 0,
  kI8 = 1,
  kU16 = 2,
  kI16 = 3,
  kU32 = 4,
  kI32 = 5,
  kF32 = 6,
  kBool = 7,
  kString = 8,
  kU64 = 10,
  kI64 = 11,
  kF64 = 12,
};

// One value or an array. The elements are in the one vector that suits `type`.
struct MetadataEntry {
  std::string key;
  ValueType type = ValueType::kU32;
  bool is_array = false;
  std::vector<int64_t> integers;  // booleans too; a U64 keeps its bits
  std::vector<double> reals;
  std::vector<std::string> strings;

  bool operator==(const MetadataEntry&) const = default;
};

class Metadata {
 public:
  const std::vector<MetadataEntry>& entries() const { return entries_; }
  const MetadataEntry* find(std::string_view key) const;
  bool contains(std::string_view key) const { return find(key) != nullptr; }

  int64_t integer(std::string_view key) const;
  double real(std::string_view key) const;
  bool boolean(std::string_view key) const;
  const std::string& string(std::string_view key) const;

  // These read a single value as an array of one, and `integers` reads booleans too.
  const std::vector<int64_t>& integers(std::string_view key) const;
  const std::vector<double>& reals(std::string_view key) const;
  const std::vector<std::string>& strings(std::string_view key) const;

  // Setters replace an entry in place, and use the types that llama.cpp expects.
  void set(MetadataEntry entry);
  void set_integer(std::string key, int64_t value);  // U32
  void set_real(std::string key, double value);      // F32
  void set_boolean(std::string key, bool value);
  void set_string(std::string key, std::string value);
  void set_integers(std::string key, std::vector<int64_t> values, ValueType type = ValueType::kI32);
  void set_reals(std::string key, std::vector<double> values);  // F32
  void set_strings(std::string key, std::vector<std::string> values);

 private:
  std::vector<MetadataEntry> entries_;
  std::unordered_map<std::string, size_t> index_of_key_;
};

}  // namespace hf2q
