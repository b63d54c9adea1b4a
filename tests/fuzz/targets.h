// The parsers that read what strangers wrote, each as a function of some bytes. libFuzzer drives
// them in `make fuzz`, and seeded mutations do in the ordinary tests.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q::fuzz {

struct Target {
  std::string_view name;

  // Small inputs that `run` accepts.
  std::vector<std::string> (*seeds)();

  // Refuses bad input with an InputError. Any other exception is a fault.
  void (*run)(std::string_view input);
};

extern const Target kGguf, kSafetensors, kPickle, kTokenizer, kJinja, kSchema, kReply, kRequest;

// States what must hold of every input that is accepted.
inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("it is not true that ") + promise);
}

// An input can have parts, with this between them.
constexpr char kPartEnd = '\x1E';

// Takes the first part off `input`.
inline std::string_view take_part(std::string_view& input) {
  const std::string_view part = input.substr(0, input.find(kPartEnd));
  input.remove_prefix(std::min(part.size() + 1, input.size()));
  return part;
}

// Writes a file in a folder that lasts as long as the process.
std::filesystem::path write_input(std::string_view name, std::string_view content);

}  // namespace hf2q::fuzz
