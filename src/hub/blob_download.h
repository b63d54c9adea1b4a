// Bringing one file's bytes into the cache.
#pragma once

#include <string>

#include "base/progress.h"
#include "hub/cache.h"
#include "hub/client.h"

namespace hf2q::hub {

// How much of the file the cache still lacks.
uint64_t bytes_to_download(const Cache& cache, const RemoteFile& file);

// Carries on from what an earlier run left, and waits for a process that is at the same work. The
// blob gets its name only once its hash is right.
void download_blob(Client& client, const Cache& cache, const std::string& commit,
                   const RemoteFile& file, Progress& progress);

}  // namespace hf2q::hub
