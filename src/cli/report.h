// A command's result, printed as a table for people or as one line of JSON for programs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q {

class Report {
 public:
  // Keys are JSON's; a table shows them with spaces.
  void text(std::string_view key, std::string_view value);
  void flag(std::string_view key, bool value);
  void count(std::string_view key, int64_t value);
  void number(std::string_view key, double value, int decimals);
  void bytes(std::string_view key, uint64_t value);
  void rows(std::string_view key, const std::vector<Report>& rows);  // each with the same keys

  void print(bool as_json) const;

  // A result that is only a table, or a JSON array.
  static void print_rows(const std::vector<Report>& rows, bool as_json);

 private:
  struct Field {
    std::string key;
    std::string json;
    std::string shown;
  };

  static Field table(const std::vector<Report>& rows, std::string_view indent);
  std::string json() const;

  std::vector<Field> fields_;
};

}  // namespace hf2q
