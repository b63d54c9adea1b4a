// usage: codec_driver encode|decode TYPE [IMPORTANCE...]
//
// Converts stdin to stdout, between f32 and a stored type, for tests/python/test_codec.py. The
// small floats E2M1 and E8M0 take a byte each.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "quant/codec.h"
#include "quant/small_float.h"

namespace hf2q {
namespace {

template <typename Element>
std::vector<Element> read_input() {
  std::vector<Element> all;
  Element some[4096];
  while (const size_t count = std::fread(some, sizeof(Element), std::size(some), stdin)) {
    all.insert(all.end(), some, some + count);
  }
  return all;
}

template <typename Element>
void write_output(const std::vector<Element>& all) {
  std::fwrite(all.data(), sizeof(Element), all.size(), stdout);
}

template <typename To, typename From>
void convert_each(To (*convert)(From)) {
  const std::vector<From> input = read_input<From>();
  std::vector<To> output(input.size());
  std::transform(input.begin(), input.end(), output.begin(), convert);
  write_output(output);
}

void encode_input(std::string_view name, std::span<const float> importance) {
  if (name == "E2M1") return convert_each(float_to_e2m1);
  if (name == "E8M0") return convert_each(float_to_e8m0_up);
  const DType type = dtype_from_name(name).value();
  const std::vector<float> values = read_input<float>();
  std::vector<std::byte> bytes(stored_bytes(type, std::ssize(values)));
  encode(type, values, bytes, importance);
  write_output(bytes);
}

void decode_input(std::string_view name) {
  if (name == "E2M1") return convert_each(e2m1_to_float);
  if (name == "E8M0") return convert_each(e8m0_to_float);
  const DType type = dtype_from_name(name).value();
  const std::vector<std::byte> bytes = read_input<std::byte>();
  std::vector<float> values(bytes.size() / info(type).block_bytes * info(type).block_size);
  decode(type, bytes, values);
  write_output(values);
}

}  // namespace
}  // namespace hf2q

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  std::vector<float> importance;
  for (int i = 3; i < argc; ++i) importance.push_back(std::strtof(argv[i], nullptr));
  std::string_view(argv[1]) == "encode" ? hf2q::encode_input(argv[2], importance)
                                        : hf2q::decode_input(argv[2]);
}
