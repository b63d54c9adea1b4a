#include "base/digest.h"

#include <openssl/evp.h>
#include <xxhash.h>

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/interrupt.h"

namespace hf2q {

bool is_hash(std::string_view text, size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == text.npos;
}

void Digest::Free::operator()(evp_md_ctx_st* context) const { EVP_MD_CTX_free(context); }
void Digest::Free::operator()(XXH3_state_s* state) const { XXH3_freeState(state); }

Digest Digest::from_openssl(const char* algorithm) {
  Digest digest;
  digest.openssl_.reset(EVP_MD_CTX_new());
  if (!digest.openssl_ ||
      EVP_DigestInit(digest.openssl_.get(), EVP_get_digestbyname(algorithm)) != 1) {
    throw Error("this system's OpenSSL does not offer {}", algorithm);
  }
  return digest;
}

Digest Digest::xxh3() {
  Digest digest;
  digest.xxh3_.reset(XXH3_createState());
  HF2Q_CHECK(XXH3_128bits_reset(digest.xxh3_.get()) == XXH_OK);
  return digest;
}

Digest Digest::sha256() { return from_openssl("SHA256"); }

Digest Digest::git_blob(uint64_t size) {
  Digest digest = from_openssl("SHA1");
  digest.add("blob " + std::to_string(size) + '\0');
  return digest;
}

void Digest::add(std::span<const std::byte> bytes) {
  if (xxh3_) {
    XXH3_128bits_update(xxh3_.get(), bytes.data(), bytes.size());
  } else {
    HF2Q_CHECK(EVP_DigestUpdate(openssl_.get(), bytes.data(), bytes.size()) == 1);
  }
}

void Digest::add_file(const InputFile& file, const std::function<void(size_t)>& on_read) {
  constexpr uint64_t kReadBytes = 1 << 18;
  std::vector<std::byte> bytes;
  for (uint64_t offset = 0; offset < file.size(); offset += bytes.size()) {
    throw_if_interrupted();
    bytes.resize(std::min(kReadBytes, file.size() - offset));
    file.read_at(offset, bytes);
    add(bytes);
    if (on_read) on_read(bytes.size());
  }
}

std::string Digest::finish() {
  if (xxh3_) {
    const XXH128_hash_t hash = XXH3_128bits_digest(xxh3_.get());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  }
  unsigned char bytes[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  HF2Q_CHECK(EVP_DigestFinal(openssl_.get(), bytes, &size) == 1);
  std::string digits;
  for (unsigned i = 0; i < size; ++i) digits += fmt::format("{:02x}", bytes[i]);
  return digits;
}

}  // namespace hf2q
