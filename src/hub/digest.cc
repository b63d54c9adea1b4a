#include "hub/digest.h"

#include <openssl/evp.h>

#include "base/error.h"

namespace hf2q::hub {

bool is_hash(std::string_view text, size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == text.npos;
}

Digest::Digest(const char* algorithm) : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!context_ || EVP_DigestInit(context_.get(), EVP_get_digestbyname(algorithm)) != 1) {
    throw Error("this system's OpenSSL does not offer {}", algorithm);
  }
}

Digest Digest::sha256() { return Digest("SHA256"); }

Digest Digest::git_blob(uint64_t size) {
  Digest digest("SHA1");
  digest.add("blob " + std::to_string(size) + '\0');
  return digest;
}

void Digest::add(std::string_view bytes) {
  HF2Q_CHECK(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
}

std::string Digest::finish() {
  unsigned char bytes[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  HF2Q_CHECK(EVP_DigestFinal(context_.get(), bytes, &size) == 1);
  std::string digits;
  for (unsigned i = 0; i < size; ++i) digits += fmt::format("{:02x}", bytes[i]);
  return digits;
}

}  // namespace hf2q::hub
