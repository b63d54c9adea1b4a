#include "base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>

#include "base/json.h"
#include "base/strings.h"

namespace hf2q::log {
namespace {

constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                spdlog::level::err};

struct Log {
  Log() { configure(Level::kInfo, Format::kText); }

  void configure(Level least, Format new_format) {
    format = new_format;
    logger.set_level(kLevels.at(static_cast<size_t>(least)));
    logger.set_pattern(format == Format::kText
                           ? "%l: %v"
                           : R"({"time":"%Y-%m-%dT%H:%M:%S.%e%z","level":"%l","message":%v})");
  }

  spdlog::logger logger{"hf2q", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  Format format = Format::kText;
};

Log& the_log() {
  static Log log;
  return log;
}

}  // namespace

void configure(Level least, Format format) { the_log().configure(least, format); }

void write(Level level, std::string_view message) {
  Log& log = the_log();
  const std::string line = log.format == Format::kText ? printable(message) : json_quote(message);
  log.logger.log(kLevels.at(static_cast<size_t>(level)), spdlog::string_view_t(line));
}

}  // namespace hf2q::log
