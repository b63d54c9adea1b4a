// A file for each record, whose modification time says when it was last used.
//
// Readers take no lock: a file is whole once it has its name. Writers take turns through a ledger
// file, which also says how much is stored. That figure is raised before each write, so a crash
// leaves it too high, never too low; it is counted afresh whenever the budget seems to be reached.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <thread>

#include "base/arithmetic.h"
#include "base/atomic_file.h"
#include "base/error.h"
#include "base/files.h"
#include "base/stopwatch.h"
#include "state/offload/store.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

// A file takes whole blocks, and its folder may take one more.
uint64_t disk_bytes(uint64_t size) {
  constexpr uint64_t kBlock = 4096;
  return (ceil_div(size, kBlock) + 1) * kBlock;
}

// Whoever can read the folder can read prompts, and whoever can write there can steer replies.
void make_private_folder(const fs::path& path) {
  struct stat status {};
  if ((mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST) || lstat(path.c_str(), &status) != 0) {
    throw Error("cannot make the folder {}: {}", path.string(), system_error_text());
  }
  if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
    throw Error("{} is not a folder of this user's", path.string());
  }
  if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0 && chmod(path.c_str(), S_IRWXU) != 0) {
    throw Error("cannot make {} private: {}", path.string(), system_error_text());
  }
}

// Nothing for a folder that has gone, as any may at any time.
std::vector<fs::path> paths_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error)) {
    paths.push_back(next->path());
  }
  return paths;
}

// The right to write, for as long as it lives.
class Ledger {
 public:
  explicit Ledger(const fs::path& root) : path_(root / "ledger") {
    constexpr double kPatienceSeconds = 5;
    make_private_folder(root);
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor_ < 0) throw Error("cannot open {}: {}", path_.string(), system_error_text());
    const Stopwatch waited;
    while (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK || waited.seconds() > kPatienceSeconds) {
        const std::string cause = system_error_text();
        close(descriptor_);
        throw Error("cannot lock {}: {}", path_.string(), cause);
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger() { close(descriptor_); }

  std::optional<uint64_t> read() const {
    std::array<char, kDigits> text{};
    uint64_t bytes = 0;
    if (pread(descriptor_, text.data(), kDigits, 0) != kDigits) return std::nullopt;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + kDigits, bytes);
    if (error != std::errc() || stop != text.data() + kDigits) return std::nullopt;
    return bytes;
  }

  void write(uint64_t bytes) const {
    if (pwrite(descriptor_, fmt::format("{:0{}}", bytes, kDigits).data(), kDigits, 0) != kDigits) {
      throw Error("cannot write {}: {}", path_.string(), system_error_text());
    }
  }

 private:
  static constexpr int kDigits = 20;

  fs::path path_;
  int descriptor_ = -1;
};

class DiskStore final : public RecordStore {
 public:
  DiskStore(const fs::path& folder, uint64_t budget)
      : root_(fs::absolute(folder) / "hf2q-prefixes"), budget_(budget) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw Error("cannot make the folder {}: {}", folder.string(), error.message());
    const Ledger ledger(root_);
    ledger.write(trim(budget_));
  }

  // A tenth of the budget is freed at a time, since that means looking at every file.
  uint64_t room() const override { return budget_ - budget_ / 10; }

  void put(const RecordName& name, Record record, Time used) override {
    const uint64_t bytes = disk_bytes(record.size());
    if (bytes > room()) throw Error("a record is larger than the disk cache");
    const Ledger ledger(root_);
    std::optional<uint64_t> stored = ledger.read();
    if (!stored || *stored > budget_ - bytes) stored = trim(room() - bytes);
    ledger.write(*stored + bytes);

    make_private_folder(root_ / name.folder);
    AtomicFile file(path_of(name));
    chmod(file.partial_path().c_str(), S_IRUSR | S_IWUSR);
    file.write_at(0, record);
    file.commit(Durability::kCached);  // the checksum shows what a power cut has spoilt
    touch(name, used);
  }

  bool touch(const RecordName& name, Time used) override {
    std::error_code error;
    fs::last_write_time(path_of(name), used, error);
    return !error;
  }

  std::shared_ptr<const Record> get(const RecordName& name, uint64_t maximum) const override {
    std::error_code error;
    if (!fs::is_regular_file(path_of(name), error)) return nullptr;
    try {
      const InputFile file(path_of(name));
      auto record = std::make_shared<Record>(std::min(file.size(), maximum));
      file.read_at(0, *record);
      return record;
    } catch (const Error&) {
      return nullptr;
    }
  }

  std::vector<RecordName> list(const std::string& folder) const override {
    std::vector<RecordName> names;
    for (const fs::path& path : paths_in(root_ / folder)) {
      names.push_back({folder, path.filename().string()});
    }
    return names;
  }

  void remove(const RecordName& name) override { unlink(path_of(name).c_str()); }

 private:
  struct File {
    Time used;
    fs::path path;
    uint64_t bytes = 0;
  };

  fs::path path_of(const RecordName& name) const { return root_ / name.folder / name.file; }

  // Call with the ledger held. No write is then under way, so a partial file is a dead writer's.
  std::vector<File> sweep() const {
    std::vector<File> files;
    std::error_code error;
    for (const fs::path& folder : paths_in(root_)) {
      if (fs::is_symlink(folder, error)) continue;
      for (const fs::path& path : paths_in(folder)) {
        if (is_partial_file(path)) unlink(path.c_str());
        const uint64_t size = fs::file_size(path, error);
        if (!error) files.push_back({fs::last_write_time(path, error), path, disk_bytes(size)});
      }
      rmdir(folder.c_str());  // if it is empty
    }
    return files;
  }

  // Removes the oldest files until at most `maximum` bytes are left, and says how many are.
  uint64_t trim(uint64_t maximum) const {
    std::vector<File> files = sweep();
    std::sort(files.begin(), files.end(),
              [](const File& a, const File& b) { return a.used < b.used; });
    uint64_t stored = 0;
    for (const File& file : files) stored += file.bytes;
    for (const File& file : files) {
      if (stored <= maximum) break;
      if (unlink(file.path.c_str()) != 0 && errno != ENOENT) {
        throw Error("cannot remove {}: {}", file.path.string(), system_error_text());
      }
      rmdir(file.path.parent_path().c_str());
      stored -= file.bytes;
    }
    return stored;
  }

  const fs::path root_;
  const uint64_t budget_;
};

}  // namespace

std::unique_ptr<RecordStore> make_disk_store(const fs::path& folder, uint64_t budget) {
  return std::make_unique<DiskStore>(folder, budget);
}

}  // namespace hf2q
