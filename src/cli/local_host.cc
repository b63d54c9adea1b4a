#include "cli/local_host.h"

#include "base/error.h"
#include "cli/model_scan.h"
#include "cli/served_models.h"
#include "resolve/model_name.h"
#include "resolve/resolve_model.h"
#include "runtime/load_model.h"
#include "server/server.h"
#include "text/chat/format.h"

namespace hf2q {
namespace {

LoadedModel load_for_chat(const RuntimeOptions& options) {
  LoadedModel model = load_text_generator(resolve_files(options));
  if (!chat_template_in(model.metadata)) {
    throw InputError("the model has no chat template; give --chat-template-file");
  }
  return model;
}

class LocalHost final : public chat::Host {
 public:
  explicit LocalHost(RuntimeOptions options) : options_(std::move(options)) {}

  std::vector<std::string> models() override {
    std::vector<std::string> ids;
    for (const server::ModelSource& source : ModelScan({}, store()).find()) {
      if (source.plan.task == ModelTask::kGenerate) ids.push_back(source.id);
    }
    return ids;
  }

  chat::Endpoint open(const std::string& model) override {
    if (!server_ || model != open_model_) {
      const RuntimeOptions options = options_for(model);
      server_.reset();  // first, since two models may not fit
      server_.emplace(served_models(options, {}, load_for_chat));
      open_model_ = model;
    }
    return {server_->url() + "/v1", server_->token()};
  }

  std::string place() const override { return "on this machine"; }

 private:
  hub::ModelStore store() const { return hub::ModelStore(options_.state_root); }

  // Refuses what it can while the present model is still loaded.
  RuntimeOptions options_for(const std::string& model) const {
    const bool is_another = !open_model_.empty() && model != open_model_;
    if (is_another && !(options_.chat_template_file.empty() && options_.draft_model.empty())) {
      throw InputError(
          "--chat-template-file and --draft-model suit one model, so it cannot change");
    }
    RuntimeOptions options = options_;
    options.model = model;
    if (model.empty()) throw UsageError("name a MODEL: a GGUF, a folder or owner/repo");
    locate_named(model, options.state_root);
    return options;
  }

  RuntimeOptions options_;
  std::string open_model_;
  std::optional<server::PrivateServer> server_;
};

}  // namespace

std::unique_ptr<chat::Host> make_local_host(RuntimeOptions options) {
  return std::make_unique<LocalHost>(std::move(options));
}

}  // namespace hf2q
