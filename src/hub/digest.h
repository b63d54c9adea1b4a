// The hashes that name files on the Hub.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace hf2q::hub {

constexpr size_t kSha1Digits = 40;
constexpr size_t kSha256Digits = 64;

// Whether `text` is `digits` lower-case hexadecimal digits.
bool is_hash(std::string_view text, size_t digits);

class Digest {
 public:
  static Digest sha256();

  // As Git hashes a file of `size` bytes.
  static Digest git_blob(uint64_t size);

  void add(std::string_view bytes);

  // In lower-case hexadecimal.
  std::string finish();

 private:
  explicit Digest(const char* algorithm);

  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

}  // namespace hf2q::hub
