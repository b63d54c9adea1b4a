// Reads a file from the Hub as bounded ranges, several at once. The Hub's storage refuses a request
// for the whole of a very large file, and one connection seldom fills a fast link.
#pragma once

#include "hub/client.h"

namespace hf2q::hub {

// Passes the file's bytes from `offset` on to `sink`, each once and in order, from one thread at a
// time. Ranges that arrive early wait in memory, one for each connection at most, so what has been
// written is always a start of the file, from which any client can resume.
void download_in_ranges(Client& client, const std::string& commit, const RemoteFile& file,
                        uint64_t offset, const Sink& sink);

}  // namespace hf2q::hub
