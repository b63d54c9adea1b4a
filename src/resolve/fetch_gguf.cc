#include "resolve/fetch_gguf.h"

#include <algorithm>

#include "base/log.h"
#include "hub/gguf_names.h"
#include "hub/hosted_gguf.h"
#include "loader/model_header.h"

namespace hf2q {

std::filesystem::path fetch_gguf(hub::Repository& repository, const std::string& name) {
  const auto is_cached = [&](const std::string& part) { return repository.is_cached(part); };
  if (!std::ranges::all_of(hub::gguf_parts(name), is_cached)) {
    hub::hosted_gguf_bytes(repository, name);  // a missing part has an error of its own
    try {
      check_header(hub::read_hosted_header(repository, name));
    } catch (const InputError& error) {
      throw InputError("cannot use {} of {}, so it was not downloaded: {}", name,
                       repository.reference().repo, error.what());
    }
  }
  return hub::download_gguf(repository, name);
}

void fetch_projector(hub::Repository& repository, const std::string& model) {
  const std::optional<std::string> name = hub::projector_for(model, repository.listing());
  if (!name || *name == model) return;
  try {
    fetch_gguf(repository, *name);
  } catch (const InputError& error) {
    log::warning("{}; the model will not see images", error.what());
  }
}

void fetch_drafter(hub::Repository& repository, const std::string& model) {
  std::vector<std::string> names = repository.listing();
  while (const std::optional<std::string> name = hub::drafter_for(model, names)) {
    try {
      if (repository.is_cached(*name) ||
          read_model_header(hub::read_hosted_header(repository, *name)).task == ModelTask::kDraft) {
        fetch_gguf(repository, *name);
        return;
      }
      log::info("{} is not a trained drafter, so it was not downloaded", *name);
    } catch (const InputError& error) {
      log::warning("cannot use {} as a drafter: {}", *name, error.what());
    }
    std::erase(names, *name);
  }
}

}  // namespace hf2q
