#include "base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "base/json.h"
#include "base/log_terminal.h"
#include "base/strings.h"

namespace hf2q::log {
namespace {

constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                spdlog::level::err};

struct Log {
  Log() { configure(Level::kInfo, Format::kText); }

  void configure(Level minimum, Format new_format) {
    format = new_format;
    logger.set_level(kLevels.at(static_cast<size_t>(minimum)));
    logger.set_pattern(format == Format::kText
                           ? "%l: %v"
                           : R"({"time":"%Y-%m-%dT%H:%M:%S.%e%z","level":"%l","message":%v})");
  }

  spdlog::logger logger{"hf2q", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  Format format = Format::kText;
  std::atomic<int> hushes = 0;

  // The cursor rests at the start of the footer, so erasing it needs no count of its lines.
  std::mutex mutex;
  std::string footer;
};

constexpr const char* kEraseBelow = "\r\x1b[J";

Log& the_log() {
  static Log log;
  return log;
}

}  // namespace

void configure(Level minimum, Format format) { the_log().configure(minimum, format); }

Hush::Hush() { ++the_log().hushes; }

Hush::~Hush() { --the_log().hushes; }

void write(Level level, std::string_view message) {
  Log& log = the_log();
  if (level == Level::kInfo && log.hushes > 0) level = Level::kDebug;
  const std::string line = log.format == Format::kText ? printable(message) : json_quote(message);
  const spdlog::level::level_enum severity = kLevels.at(static_cast<size_t>(level));
  if (!log.logger.should_log(severity)) return;
  const std::lock_guard lock(log.mutex);
  if (!log.footer.empty()) std::fputs(kEraseBelow, stderr);
  log.logger.log(severity, spdlog::string_view_t(line));
  std::fputs(log.footer.c_str(), stderr);
}

bool can_show_footer() {
  const char* terminal = std::getenv("TERM");
  return the_log().format == Format::kText && isatty(STDERR_FILENO) != 0 && terminal &&
         std::string_view(terminal) != "dumb";
}

size_t footer_height() {
  constexpr size_t kUsualRows = 24;
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  if (foreground > 0 && foreground != getpgrp()) return 0;
  winsize size{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0;
  return (known ? size.ws_row : kUsualRows) - 1;
}

void set_footer(const std::vector<std::string>& lines) {
  std::string footer;
  for (const std::string& line : lines) footer += printable(line) + "\n";
  // With wrapping off, each line takes one row.
  if (!lines.empty()) footer = fmt::format("\x1b[?7l{}\x1b[?7h\x1b[{}A", footer, lines.size());
  Log& log = the_log();
  const std::lock_guard lock(log.mutex);
  if (footer == log.footer) return;
  log.footer = footer;
  std::fputs((kEraseBelow + footer).c_str(), stderr);
}

}  // namespace hf2q::log
