// `hf2q doctor`: is this machine ready, and if not, what should be done?
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "base/system.h"
#include "base/version.h"
#include "cli/commands/commands.h"
#include "cli/flags/config_file.h"
#include "cli/flags/engine_flags.h"
#include "cli/model_scan.h"
#include "cli/report.h"
#include "hub/http.h"
#include "hub/model_store.h"
#include "hub/settings.h"
#include "runtime/device.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

// About what a small model and its checkpoint take.
constexpr uint64_t kLittleDisk = uint64_t{5} << 30;

constexpr std::chrono::seconds kHubPatience(10);

// A check that throws has failed.
struct Finding {
  std::string detail;
  bool warns = false;
};

Report row_of(std::string_view check, const Finding& finding, bool has_failed = false) {
  Report row;
  row.text("check", check);
  row.text("status", has_failed ? "failed" : finding.warns ? "warning" : "ok");
  row.text("detail", finding.detail);
  return row;
}

Finding check_processor() {
  const ProcessorFeatures has = processor_features();
  const std::string description = choose_backend({.devices = {{DeviceKind::kCpu}}})->description();
  if (has.avx2 || has.dot_product) return {description};
  return {description + "; with neither AVX2 nor Arm's dot product, it will be slow", true};
}

// The kernels' own rows go to `more`.
Finding check_gpus(const RuntimeOptions& options, std::vector<Report>& more) {
  Finding finding;
  std::vector<std::string> details;
  for (const GpuReport& gpu : examine_gpus(options)) {
    details.push_back(gpu.description);
    finding.warns |= !gpu.is_usable;
    for (const KernelReport& kernel : gpu.kernels) {
      std::vector<std::string> parts = {kernel.variant.empty() ? "no variant passes"
                                                               : kernel.variant};
      if (!kernel.speed.empty()) parts.push_back(kernel.speed);
      parts.insert(parts.end(), kernel.faults.begin(), kernel.faults.end());
      more.push_back(row_of("kernel", {fmt::format("{}: {}", kernel.name, join(parts, "; ")),
                                       !kernel.faults.empty()}));
      finding.warns |= kernel.variant.empty();
    }
  }
  finding.detail = details.empty() ? "none, so models run on the CPU" : join(details, "; and ");
  return finding;
}

Finding check_memory() { return {format_bytes(available_memory()) + " free"}; }

Finding check_config(GlobalOptions global) {
  const std::optional<fs::path> path = find_config(global);
  if (!path) return {fmt::format("none; `hf2q setup` writes {}", config_path(global).string())};
  const std::vector<Command> commands = all_commands();
  const std::vector<Flag> globals = global_flags(global);
  const std::vector<ConfigEntry> entries = read_config(*path, commands, globals);
  const std::string detail = fmt::format("{} sets {} flags", path->string(), entries.size());
  const bool has_token = std::ranges::any_of(
      entries, [](const ConfigEntry& entry) { return entry.flag->long_name() == "--auth-token"; });
  const bool is_public =
      (fs::status(*path).permissions() & fs::perms::others_read) != fs::perms::none;
  if (!has_token || !is_public) return {detail};
  return {detail + ", and every user can read its auth-token; `chmod 600` the file", true};
}

Finding check_folder(const fs::path& folder, std::string_view remedy) {
  fs::path existing = fs::absolute(folder);
  std::error_code error;
  while (!fs::exists(existing, error)) existing = existing.parent_path();
  if (!fs::is_directory(existing) || access(existing.c_str(), W_OK | X_OK) != 0) {
    throw Error("{} is not a folder that can be written; {}", existing.string(), remedy);
  }
  const uint64_t free = fs::space(existing).available;
  const std::string detail = fmt::format("{}, with {} free", folder.string(), format_bytes(free));
  if (free >= kLittleDisk) return {detail};
  return {fmt::format("{}; `hf2q cache clear` makes room, and {}", detail, remedy), true};
}

Finding check_models(const hub::ModelStore& store) {
  const std::vector<hub::StoredModel> models = store.list();
  std::vector<std::string> faults;
  for (const hub::StoredModel& model : models) {
    try {
      gguf_task(model.path);
    } catch (const InputError& error) {
      faults.push_back(
          fmt::format("{} (`hf2q cache clear --model {}` deletes it)", error.what(), model.id));
    }
  }
  if (!faults.empty()) throw Error("{}", join(faults, "; "));
  return {fmt::format("{} in the store, with sound headers", models.size())};
}

Finding check_hub() {
  const hub::Settings settings = hub::settings_from_environment();
  if (settings.offline) return {"HF_HUB_OFFLINE is set, so only cached models run"};
  try {
    hub::Http(settings.certificates)
        .exchange({.url = settings.endpoint,
                   .deadline = std::chrono::steady_clock::now() + kHubPatience});
  } catch (const Error& error) {
    throw_if_interrupted();
    return {fmt::format("{}; check HF_ENDPOINT and https_proxy", error.what()), true};
  }
  return {
      fmt::format("{} answers; {}", settings.endpoint,
                  settings.token.empty() ? "gated models will need HF_TOKEN" : "a token is set")};
}

struct DoctorFlags {
  std::string device = "auto";
  bool json = false;
};

void examine(const DoctorFlags& flags, const GlobalOptions& global) {
  const std::vector<DeviceName> devices = devices_named(flags.device);
  std::vector<Report> kernels;
  const auto store = [&] { return hub::ModelStore(global.state_root); };
  const std::pair<const char*, std::function<Finding()>> checks[] = {
      {"version", [] { return Finding{std::string(version())}; }},
      {"processor", check_processor},
      {"gpu",
       [&] { return check_gpus({.state_root = global.state_root, .devices = devices}, kernels); }},
      {"memory", check_memory},
      {"config", [&] { return check_config(global); }},
      {"store", [&] { return check_folder(store().root(), "--state-root names another"); }},
      {"models", [&] { return check_models(store()); }},
      {"downloads",
       [] {
         return check_folder(hub::settings_from_environment().cache, "HF_HOME names another");
       }},
      {"hub", check_hub}};
  std::vector<Report> rows;
  std::vector<std::string> failed;
  for (const auto& [name, check] : checks) {
    try {
      rows.push_back(row_of(name, check()));
    } catch (const std::runtime_error& error) {
      throw_if_interrupted();
      rows.push_back(row_of(name, {error.what()}, true));
      failed.emplace_back(name);
    }
  }
  rows.insert(rows.end(), kernels.begin(), kernels.end());
  Report::print_rows(rows, flags.json);
  if (!failed.empty()) throw Error("these checks failed: {}", join(failed, ", "));
}

}  // namespace

Command doctor_command() {
  const auto flags = std::make_shared<DoctorFlags>();
  return {
      .name = "doctor",
      .summary = "Check this machine, the config, the model store and the way to the Hub",
      .example = "hf2q doctor",
      .flags = {{"--device", "Check only this kind of GPU: cuda, metal or vulkan", &flags->device},
                {"--json", "Print JSON", &flags->json}},
      .run = [flags](const GlobalOptions& global) { examine(*flags, global); },
      .reads_config = false};
}

}  // namespace hf2q
