#include "loader/model_identity.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/interrupt.h"
#include "base/system.h"
#include "base/thread_pool.h"

namespace hf2q {

// The names of stored records follow from this recipe, so it must not change.
std::string identify(const GgufFile& file) {
  constexpr size_t kPieceBytes = size_t{16} << 20;
  std::vector<std::span<const std::byte>> pieces;
  for (const auto& mapping : file.mappings) {
    for (auto rest = mapping->bytes(); !rest.empty(); rest = rest.subspan(pieces.back().size())) {
      pieces.push_back(rest.first(std::min(kPieceBytes, rest.size())));
    }
  }
  std::vector<XXH128_canonical_t> hashes(pieces.size());
  ThreadPool(default_thread_count()).for_each(std::ssize(pieces), [&](int64_t i, int /*worker*/) {
    throw_if_interrupted();
    XXH128_canonicalFromHash(&hashes[i], XXH3_128bits(pieces[i].data(), pieces[i].size()));
  });
  const XXH128_hash_t hash = XXH3_128bits(hashes.data(), std::span(hashes).size_bytes());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace hf2q
