#include "cli/launch/foreground.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <thread>

#include "base/error.h"
#include "base/interrupt.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it

namespace hf2q {
namespace {

constexpr std::chrono::milliseconds kChildPollTime(20);

// While one lives, what this process writes to a terminal's stderr goes to a file instead.
class HeldLog {
 public:
  HeldLog() : file_(isatty(STDERR_FILENO) != 0 ? std::tmpfile() : nullptr) {
    if (!file_) return;
    fcntl(fileno(file_), F_SETFD, FD_CLOEXEC);
    dup2(fileno(file_), STDERR_FILENO);
  }
  HeldLog(const HeldLog&) = delete;
  HeldLog& operator=(const HeldLog&) = delete;

  ~HeldLog() {
    dup2(original_, STDERR_FILENO);
    close(original_);
    if (!file_) return;
    std::rewind(file_);
    std::array<char, 4096> bytes{};
    while (const size_t size = std::fread(bytes.data(), 1, bytes.size(), file_)) {
      std::fwrite(bytes.data(), 1, size, stderr);
    }
    std::fclose(file_);
  }

  int original() const { return original_; }

 private:
  int original_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  std::FILE* file_;
};

std::vector<std::string> environment_with(const EnvironmentChanges& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry; ++entry) {
    if (!changes.contains(std::string(*entry, std::strcspn(*entry, "=")))) {
      entries.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : changes) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

pid_t spawn(std::vector<std::string> words, std::vector<std::string> environment, int errors) {
  // A signal that this process ignores would stay ignored.
  sigset_t ignored;
  sigemptyset(&ignored);
  for (const int signal : {SIGINT, SIGQUIT, SIGPIPE, SIGXFSZ}) sigaddset(&ignored, signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  pid_t child = 0;
  const int failure = posix_spawn(&child, words.front().c_str(), &actions, &attributes,
                                  pointers_to(words).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (failure != 0) throw Error("cannot run {}: {}", words.front(), std::strerror(failure));
  return child;
}

int wait_for_exit(pid_t child) {
  int status = 0;
  bool was_told = false;
  for (pid_t ended = 0; (ended = waitpid(child, &status, WNOHANG)) != child;) {
    if (ended < 0) throw Error("cannot wait for the program: {}", system_error_text());
    if (interrupt_requested() && !std::exchange(was_told, true)) kill(child, SIGTERM);
    std::this_thread::sleep_for(kChildPollTime);
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

std::optional<std::filesystem::path> find_on_path(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::filesystem::path program = std::filesystem::path(folder) / name;
    if (access(program.c_str(), X_OK) == 0 && is_regular_file(program)) return program;
  }
  return std::nullopt;
}

int run_in_foreground(const std::filesystem::path& program, std::vector<std::string> arguments,
                      const EnvironmentChanges& changes) {
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGQUIT, SIG_IGN);
  throw_if_interrupted();
  const HeldLog log;
  arguments.insert(arguments.begin(), program.string());
  return wait_for_exit(spawn(std::move(arguments), environment_with(changes), log.original()));
}

}  // namespace hf2q
