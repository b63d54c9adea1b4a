// The Hub's HTTP interface, for one repository. Passing failures are retried. The token goes only
// to the endpoint's own scheme, host and port, wherever redirects lead.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hub/http.h"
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

  // A server that lists nothing is asked about `known_file`, and its reply names the commit.
  Revision resolve(const std::string& revision, const std::string& known_file);

  // Gives nothing if there is no such file.
  std::optional<RemoteFile> describe(const std::string& commit, const std::string& name);

  // Passes the file's bytes from `offset` on to `sink`, each once and in order.
  void read(const std::string& commit, const RemoteFile& file, uint64_t offset, const Sink& sink);

 private:
  std::string file_url(const std::string& revision, const std::string& name) const;
  Reply follow_redirects(Request request);
  Reply send(const Request& request);
  std::optional<Revision> list(const std::string& revision);
  [[noreturn]] void refuse(const Reply& reply, const std::string& revision) const;

  Settings settings_;
  std::string repo_;
  Http http_;
};

}  // namespace hf2q::hub
