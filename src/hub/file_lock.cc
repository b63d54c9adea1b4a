#include "hub/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"

namespace hf2q::hub {

FileLock::FileLock(const std::filesystem::path& path, std::string_view subject) {
  std::error_code ignored;  // opening fails too, and says why
  std::filesystem::create_directories(path.parent_path(), ignored);
  descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw Error("cannot write {}: {}", path.string(), system_error_text());
  for (int wait = 0; flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++wait) {
    if (wait == 0) log::info("waiting for another process to finish with {}", subject);
    if (interrupt_requested()) {
      close(descriptor_);
      throw Interrupted();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace hf2q::hub
