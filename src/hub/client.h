// The Hub's HTTP interface, for one repository. Passing failures are retried. The token goes only
// to the endpoint's own scheme, host and port, wherever redirects lead.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hub/http.h"
#include "hub/retry.h"
#include "hub/settings.h"

namespace hf2q::hub {

struct RemoteFile {
  std::string name;
  std::string hash;  // SHA-256, or the SHA-1 of a Git blob
  uint64_t size = 0;
};

struct Revision {
  std::string commit;
  std::vector<std::string> files;  // empty if the server will not list them
};

class Client {
 public:
  Client(Settings settings, std::string repo);

  // A copy has connections of its own, for another thread.
  Client(const Client& other);

  // A server that lists nothing is asked about `known_file`, and its reply names the commit.
  Revision resolve(const std::string& revision, const std::string& known_file, Patience patience);

  // Gives nothing if there is no such file.
  std::optional<RemoteFile> describe(const std::string& commit, const std::string& name);

  // Passes the file's bytes from `offset` up to `end` to `sink`, each once and in order. From a
  // server that knows no ranges, the rest of the file follows.
  void read(const std::string& commit, const RemoteFile& file, uint64_t offset, uint64_t end,
            const Sink& sink);

 private:
  // Where the redirects for a file ended.
  struct Storage {
    std::string hash;
    std::string url;
  };

  std::string file_url(const std::string& revision, const std::string& name) const;
  Reply follow_redirects(Request request);
  Reply send(const Request& request, Patience patience = kPatient);
  [[noreturn]] void refuse(const Reply& reply, const std::string& revision) const;

  Settings settings_;
  std::string repo_;
  Http http_;
  bool has_connected_ = false;
  Storage storage_;
};

}  // namespace hf2q::hub
