#include "cli/store_access.h"

#include <memory>
#include <mutex>

#include "base/error.h"
#include "cli/model_scan.h"
#include "hub/local_models.h"
#include "resolve/resolve_model.h"

namespace hf2q {

namespace fs = std::filesystem;

std::function<void(const std::string&)> store_puller(const RuntimeOptions& options) {
  return [options, turn = std::make_shared<std::mutex>()](const std::string& repository) {
    std::error_code unreadable;
    if (fs::exists(repository, unreadable)) {
      throw InputError("that name cannot be pulled; give the repository's huggingface.co URL");
    }
    RuntimeOptions wanted = options;
    wanted.model = repository;
    const std::lock_guard lock(*turn);
    gguf_task(pull_model(wanted));  // refuses a file that is no model
  };
}

std::function<bool(const fs::path&)> store_remover(const RuntimeOptions& options) {
  return [store = hub::ModelStore(options.state_root)](const fs::path& path) {
    for (const hub::LocalModel& model : hub::local_models(store)) {
      if (fs::absolute(model.path) != path) continue;
      hub::remove_local_model(store, model);
      return true;
    }
    return false;
  };
}

}  // namespace hf2q
