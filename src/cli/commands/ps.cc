// `hf2q ps`: the models that a running server has loaded.
#include "base/log.h"
#include "base/strings.h"
#include "cli/commands/commands.h"
#include "cli/report.h"
#include "cli/running_server.h"
#include "hub/http.h"

namespace hf2q {
namespace {

struct PsFlags {
  ServerAddress server;
  bool json = false;
};

std::string processor_of(int64_t bytes, int64_t on_gpu) {
  if (on_gpu == 0) return "100% CPU";
  if (on_gpu >= bytes) return "100% GPU";
  const int64_t share = 100 * on_gpu / bytes;
  return fmt::format("{}%/{}% CPU/GPU", 100 - share, share);
}

// A model that is never unloaded expires centuries from now, as in Ollama.
std::string until(const std::string& expiry) {
  if (expiry >= "2200") return "forever";
  return expiry.ends_with('Z') ? replace_all(expiry.substr(0, 19), "T", " ") + " UTC" : expiry;
}

JsonField loaded_models(const RunningServer& server) {
  try {
    const JsonField reply = server.request("/api/ps");
    if (!reply) throw Error("what listens at {} is not hf2q", server.root());
    return reply["models"];
  } catch (const hub::Unreachable& error) {
    throw Error("{}; `hf2q serve` starts a server, and --url names another", error.what());
  }
}

void print_loaded(const PsFlags& flags, const GlobalOptions& global) {
  check_address(flags.server, {});
  const RunningServer server = RunningServer::at(flags.server, global);
  std::vector<Report> rows;
  for (const JsonField& model : loaded_models(server).items()) {
    Report& row = rows.emplace_back();
    row.text("name", model["name"].text());
    row.bytes("size", model["size"].index());
    row.text("processor", processor_of(model["size"].index(), model["size_vram"].index()));
    row.count("context", model["context_length"].index());
    row.text("until", until(model["expires_at"].text()));
  }
  if (rows.empty()) log::info("the server at {} has no model loaded", server.root());
  Report::print_rows(rows, flags.json);
}

}  // namespace

Command ps_command() {
  const auto flags = std::make_shared<PsFlags>();
  return {.name = "ps",
          .summary = "List the models that a running server has loaded",
          .example = "hf2q ps",
          .flags = {{"--url", "The server (default: where config.toml has `hf2q serve` listen)",
                     &flags->server.url},
                    {.names = "--auth-token",
                     .help = "Its token (default: $HF2Q_AUTH_TOKEN on this machine)",
                     .target = &flags->server.token,
                     .default_yields_to = "--url"},
                    {"--json", "Print JSON", &flags->json}},
          .run = [flags](const GlobalOptions& global) { print_loaded(*flags, global); }};
}

}  // namespace hf2q
