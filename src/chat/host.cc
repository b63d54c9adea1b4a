#include "chat/host.h"

#include "chat/client.h"

namespace hf2q::chat {
namespace {

class RemoteHost final : public Host {
 public:
  explicit RemoteHost(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  std::vector<std::string> models() override {
    std::vector<std::string> ids;
    for (const ListedModel& model : Client(endpoint_).models()) ids.push_back(model.id);
    return ids;
  }

  // Servers take names that they do not list, so the first request is what judges one.
  Endpoint open(const std::string& /*model*/) override { return endpoint_; }

  std::string place() const override { return "at " + endpoint_.url; }

 private:
  Endpoint endpoint_;
};

}  // namespace

std::unique_ptr<Host> make_remote_host(Endpoint endpoint) {
  return std::make_unique<RemoteHost>(std::move(endpoint));
}

}  // namespace hf2q::chat
