#include "server/monitoring/dashboard.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/log_terminal.h"
#include "base/strings.h"

namespace hf2q::server {
namespace {

using Lines = std::vector<std::string>;

// The log keeps at least half of the terminal.
constexpr size_t kMaxLines = 20;

std::string percent(uint64_t part, uint64_t whole) {
  return whole == 0 ? "-" : fmt::format("{}%", 100 * part / whole);
}

// Names come last in both tables, since a narrow terminal cuts the ends off lines.
void add_models(const ModelPool& pool, Lines& lines) {
  constexpr std::string_view kRow = "{:>7} {:>7} {:>9} {:>8} {:>5} {:>5}  {}";
  lines.push_back(
      fmt::format(kRow, "running", "waiting", "prefill/s", "decode/s", "cache", "hits", "model"));
  pool.for_each([&](const PooledModel& model) {
    if (model.in_transit) {
      lines.push_back(fmt::format(kRow, "loading", "", "", "", "", "", model.source.id));
    }
    if (!model.loaded) return;
    const EngineStatistics now = model.loaded->statistics();
    const Speedometer& speed = model.loaded->speed;
    lines.push_back(fmt::format(
        kRow, now.running, now.waiting, fmt::format("{:.0f}", speed.prefill()),
        fmt::format("{:.1f}", speed.decode()), percent(now.state_bytes_used, now.state_bytes),
        percent(now.cached_tokens, now.prompt_tokens), model.source.id));
  });
}

void add_requests(const std::vector<ActiveRequest>& requests, size_t height, Lines& lines) {
  if (requests.empty()) return;
  constexpr std::string_view kRow = "{:<7} {:>7} {:>13} {:>6}  {:<20} {}";
  lines.push_back(fmt::format(kRow, "phase", "seconds", "prompt", "reply", "route", "model"));
  for (size_t shown = 0; shown < requests.size(); ++shown) {
    const size_t left = requests.size() - shown;
    if (left > 1 && lines.size() + 1 >= height) {
      lines.push_back(fmt::format("and {} more", left));
      return;
    }
    const ActiveRequest& request = requests[shown];
    const RequestProgress& progress = request.progress;
    lines.push_back(
        fmt::format(kRow, phase_name(progress.phase), fmt::format("{:.0f}", request.age.seconds()),
                    fmt::format("{}/{}", progress.prefilled_tokens, progress.prompt_tokens),
                    progress.generated_tokens, request.route, request.model));
  }
}

}  // namespace

void draw_dashboard(std::string_view title, const ModelPool& pool, const Activity& activity) {
  Lines lines = {"", std::string(title)};
  if (const auto budget = pool.budget()) {
    lines.back() +=
        fmt::format(", {} of {} in use", format_bytes(pool.bytes_in_use()), format_bytes(*budget));
  }
  const size_t height = std::min(kMaxLines, log::footer_height() / 2);
  add_models(pool, lines);
  add_requests(activity.requests(), height, lines);
  lines.resize(std::min(lines.size(), height));
  log::set_footer(lines);
}

}  // namespace hf2q::server
