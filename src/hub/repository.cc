#include "hub/repository.h"

#include <algorithm>

#include "base/atomic_file.h"
#include "base/files.h"
#include "base/log.h"
#include "base/strings.h"
#include "hub/blob_download.h"

namespace hf2q::hub {

Repository::Repository(ModelReference reference, const Settings& settings)
    : reference_(std::move(reference)),
      client_(settings, reference_.repo),
      cache_(settings.cache, reference_.repo),
      offline_(settings.offline) {
  require_relative_name(reference_.revision, "the revision");
  if (offline_) {
    if (pin_from_cache()) return;
    throw InputError("HF_HUB_OFFLINE is set, and {} holds no copy of {} at revision '{}'",
                     settings.cache.string(), reference_.repo, reference_.revision);
  }
  const bool has_copy = pin_from_cache();
  try {
    pin_from_server(has_copy ? kBrief : kPatient);
  } catch (const ConnectionError& error) {
    if (!has_copy) throw;
    log::warning("{}; using the cached copy of {}", error.what(), reference_.repo);
    offline_ = true;
  }
}

void Repository::pin_from_server(Patience patience) {
  Revision revision = client_.resolve(
      reference_.revision, reference_.file.empty() ? "config.json" : reference_.file, patience);
  commit_ = std::move(revision.commit);
  listing_ = std::move(revision.files);
}

bool Repository::pin_from_cache() {
  const std::optional<std::string> commit = read_ref(cache_.refs(), reference_.revision);
  if (!commit) return false;
  commit_ = *commit;
  listing_ = files_in_snapshot(folder());
  return !listing_.empty();
}

const std::optional<RemoteFile>& Repository::describe(const std::string& name) {
  if (!described_.contains(name)) described_[name] = client_.describe(commit_, name);
  return described_[name];
}

bool Repository::contains(const std::string& name) {
  require_relative_name(name, "the file name");
  if (!listing_.empty()) return std::find(listing_.begin(), listing_.end(), name) != listing_.end();
  return is_cached(name) || describe(name).has_value();
}

uint64_t Repository::size_of(const std::string& name) {
  if (!contains(name)) throw InputError("{}", lacks(name));
  if (is_cached(name)) return std::filesystem::file_size(folder() / name);
  if (!describe(name)) throw InputError("{}", lacks(name));
  return describe(name)->size;
}

std::string Repository::read(const std::string& name, uint64_t offset, uint64_t end) {
  end = std::min(end, size_of(name));
  std::string bytes;
  if (is_cached(name)) {
    bytes.resize(end - offset);
    InputFile(folder() / name).read_at(offset, std::as_writable_bytes(std::span(bytes)));
    return bytes;
  }
  // A server that knows no ranges would go on to the file's end.
  class Enough : public std::exception {};
  try {
    client_.read(commit_, *describe(name), offset, end, [&](std::string_view more) {
      bytes += more;
      if (bytes.size() > end - offset) throw Enough();
    });
  } catch (const Enough&) {
    bytes.resize(end - offset);
  }
  return bytes;
}

std::string Repository::lacks(std::string_view what) const {
  if (!offline_) return fmt::format("{} has no {}", reference_.repo, what);
  return fmt::format("the cached copy of {} has no {}, and the Hub is offline", reference_.repo,
                     what);
}

void Repository::download(const std::vector<std::string>& names) {
  std::vector<RemoteFile> files;
  uint64_t bytes = 0;
  for (const std::string& name : names) {
    if (!contains(name)) throw InputError("{}", lacks(name));
    if (is_cached(name)) continue;
    if (!describe(name)) throw InputError("{}", lacks(name));
    files.push_back(*describe(name));
    bytes += bytes_to_download(cache_, files.back());
  }
  if (bytes > 0) {
    require_free_disk(cache_.blob(files.front().hash), bytes);
    log::info("downloading {} of {}: {}", format_bytes(bytes), reference_.repo,
              files.size() == 1 ? files.front().name : fmt::format("{} files", files.size()));
  }
  Progress progress("downloading", bytes);
  for (const RemoteFile& file : files) {
    download_blob(client_, cache_, commit_, file, progress);
    cache_.add_to_snapshot(commit_, file.name, file.hash);
  }
}

void Repository::remember_revision() const {
  write_ref(cache_.refs(), reference_.revision, commit_);
}

}  // namespace hf2q::hub
