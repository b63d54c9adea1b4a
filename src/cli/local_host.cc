#include "cli/local_host.h"

#include "base/error.h"
#include "cli/conversion.h"
#include "cli/load_model.h"
#include "cli/model_scan.h"
#include "cli/served_models.h"
#include "server/private_server.h"
#include "text/chat/format.h"

namespace hf2q {
namespace {

LoadedModel load_for_chat(const EngineFlags& flags, const GlobalOptions& global) {
  LoadedModel model = load_text_generator(flags, global);
  if (!chat_template_in(model.metadata)) {
    throw InputError("the model has no chat template; give --chat-template-file");
  }
  return model;
}

class LocalHost final : public chat::Host {
 public:
  LocalHost(EngineFlags flags, GlobalOptions global)
      : flags_(std::move(flags)), global_(std::move(global)) {
    flags_.max_slots = 1;
    flags_.mmproj = kNoProjector;
  }

  std::vector<std::string> models() override {
    std::vector<std::string> ids;
    for (const server::ModelSource& source : ModelScan({}, store()).find()) {
      if (source.plan.task == ModelTask::kGenerate) ids.push_back(source.id);
    }
    return ids;
  }

  chat::Endpoint open(const std::string& model) override {
    if (!server_ || model != open_model_) {
      const EngineFlags flags = flags_for(model);
      server_.reset();  // first, since two models may not fit
      server_.emplace(served_models(flags, {}, global_, load_for_chat));
      open_model_ = model;
    }
    return {server_->url() + "/v1", server_->token()};
  }

  std::string place() const override { return "on this machine"; }

 private:
  hub::ModelStore store() const { return hub::ModelStore(global_.state_root); }

  // Refuses what it can while the present model is still loaded.
  EngineFlags flags_for(const std::string& model) const {
    const bool is_another = !open_model_.empty() && model != open_model_;
    if (is_another && !(flags_.chat_template_file.empty() && flags_.draft_model.empty())) {
      throw InputError(
          "--chat-template-file and --draft-model suit one model, so it cannot change");
    }
    EngineFlags flags = flags_;
    flags.model = model;
    // Not every id in the store is a MODEL.
    for (const hub::StoredModel& stored : store().list()) {
      if (stored.id == flags.model && !std::filesystem::exists(model)) {
        flags.model = std::filesystem::absolute(stored.path).string();
      }
    }
    check_flags(flags);
    locate_model(flags.model);
    return flags;
  }

  EngineFlags flags_;
  GlobalOptions global_;
  std::string open_model_;
  std::optional<server::PrivateServer> server_;
};

}  // namespace

std::unique_ptr<chat::Host> make_local_host(EngineFlags flags, GlobalOptions global) {
  return std::make_unique<LocalHost>(std::move(flags), std::move(global));
}

}  // namespace hf2q
