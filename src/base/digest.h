// Hashes of text and files. Stored formats and the Hub fix which algorithm is used where.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/files.h"

struct evp_md_ctx_st;
struct XXH3_state_s;

namespace hf2q {

constexpr size_t kSha1Digits = 40;
constexpr size_t kSha256Digits = 64;

// Whether `text` is `digits` lower-case hexadecimal digits.
bool is_hash(std::string_view text, size_t digits);

class Digest {
 public:
  // Of 128 bits. Much the fastest, but no proof against a forger.
  static Digest xxh3();
  static Digest sha256();

  // As Git hashes a file of `size` bytes.
  static Digest git_blob(uint64_t size);

  void add(std::span<const std::byte> bytes);
  void add(std::string_view text) { add(std::as_bytes(std::span(text))); }

  // Can be interrupted. `on_read` is told the size of each piece.
  void add_file(const InputFile& file, const std::function<void(size_t)>& on_read = {});

  // In lower-case hexadecimal.
  std::string finish();

 private:
  struct Free {
    void operator()(evp_md_ctx_st* context) const;
    void operator()(XXH3_state_s* state) const;
  };

  static Digest from_openssl(const char* algorithm);
  Digest() = default;

  // Exactly one is set.
  std::unique_ptr<evp_md_ctx_st, Free> openssl_;
  std::unique_ptr<XXH3_state_s, Free> xxh3_;
};

}  // namespace hf2q
