// `hf2q bench`: prefill and decode speed.
#include <algorithm>
#include <charconv>
#include <cstdio>
#include <map>

#include "base/error.h"
#include "base/system.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/report.h"
#include "engine/benchmark.h"
#include "resolve/resolve_model.h"
#include "runtime/device.h"
#include "runtime/open_model.h"

namespace hf2q {
namespace {

constexpr int kMaxTokens = 1 << 22;
constexpr int kMaxStreams = 512;

struct BenchFlags {
  EngineFlags engine;
  std::optional<int64_t> prompt;
  std::optional<int64_t> gen;
  std::optional<int64_t> depth;
  std::optional<int64_t> streams;
  std::vector<std::string> cases;
  std::optional<int64_t> repeat;
  bool profile = false;
  bool json = false;
};

// "prompt=2048,streams=8".
BenchCase changed(BenchCase bench, std::string_view settings) {
  const std::map<std::string_view, int*> fields = {{"prompt", &bench.prompt},
                                                   {"gen", &bench.gen},
                                                   {"depth", &bench.depth},
                                                   {"streams", &bench.streams}};
  while (!settings.empty()) {
    const std::string_view setting = settings.substr(0, settings.find(','));
    settings.remove_prefix(std::min(settings.size(), setting.size() + 1));
    const auto field = fields.find(setting.substr(0, setting.find('=')));
    const std::string_view digits = setting.substr(setting.find('=') + 1);
    const char* const end = digits.data() + digits.size();
    int number = -1;
    if (field == fields.end() || std::from_chars(digits.data(), end, number).ptr != end ||
        number < 0 || number > kMaxTokens) {
      throw UsageError("--case takes prompt=N, gen=N, depth=N and streams=N, not \"{}\"", setting);
    }
    *field->second = number;
  }
  if (bench.streams < 1 || bench.streams > kMaxStreams) {
    throw UsageError("there must be from 1 to {} streams", kMaxStreams);
  }
  if (bench.prompt + bench.gen == 0)
    throw UsageError("with no prompt and no gen, nothing is timed");
  return bench;
}

std::vector<BenchCase> cases_of(const BenchFlags& flags) {
  BenchCase base;
  base.prompt = static_cast<int>(flags.prompt.value_or(base.prompt));
  base.gen = static_cast<int>(flags.gen.value_or(base.gen));
  base.depth = static_cast<int>(flags.depth.value_or(base.depth));
  base.streams = static_cast<int>(flags.streams.value_or(base.streams));
  std::vector<BenchCase> cases;
  for (const std::string& settings : flags.cases) cases.push_back(changed(base, settings));
  if (cases.empty()) cases.push_back(changed(base, ""));
  return cases;
}

std::vector<Report> stage_rows(const std::vector<StageTime>& stages, int steps) {
  double total = 0;
  for (const StageTime& stage : stages) total += stage.seconds;
  std::vector<Report> rows;
  for (const StageTime& stage : stages) {
    Report& row = rows.emplace_back();
    row.number("milliseconds", stage.seconds / steps * 1e3, 3);
    row.number("share", stage.seconds / total, 3);
    row.text("stage", stage.name);
  }
  return rows;
}

void bench(const BenchFlags& flags, const GlobalOptions& global) {
  const std::vector<BenchCase> cases = cases_of(flags);
  Workload workload;
  for (const BenchCase& one : cases) {
    workload.context = std::max(workload.context, one.context());
    workload.sequences = std::max(workload.sequences, one.streams);
  }
  RuntimeOptions engine = runtime_options(flags.engine, global);
  engine.context = engine.context.value_or(workload.context);
  if (*engine.context < workload.context) {
    throw UsageError("--ctx is {}, but this benchmark needs {}", *engine.context, workload.context);
  }
  ModelFile file = open_model(resolve_files(engine));
  require_generator(file.facts, file.path);
  const DeviceChoice device = choose_device(file, engine, workload);
  const double bandwidth = device.backend->measure_bandwidth();
  Benchmark benchmark(compile_model(file, device.backend, device.limits));

  for (const BenchCase& one : cases) {
    const BenchResult result =
        benchmark.run(one, static_cast<int>(flags.repeat.value_or(3)), flags.profile);
    const double bytes_read = weight_bytes_per_step(file.graph, one.streams);
    Report report;
    report.text("model", file.path.filename().string());
    report.text("device", device.backend->description());
    report.count("threads", engine.threads.value_or(default_thread_count()));
    report.count("prompt", one.prompt);
    report.count("gen", one.gen);
    report.count("depth", one.depth);
    report.count("streams", one.streams);
    report.number("prefill_tokens_per_sec", result.prefill.tokens_per_second, 1);
    report.number("decode_tokens_per_sec", result.decode.tokens_per_second, 1);
    report.bytes("weight_bytes_per_step", static_cast<uint64_t>(bytes_read));
    report.bytes("memory_bytes_per_sec", static_cast<uint64_t>(bandwidth));
    report.number("bandwidth_share",
                  bytes_read * result.decode.tokens_per_second / one.streams / bandwidth, 3);
    if (flags.profile) {
      report.rows("prefill_profile", stage_rows(result.prefill.stages, 1));
      report.rows("decode_profile",
                  stage_rows(result.decode.stages, std::min(one.gen, kProfiledDecodes)));
    }
    if (!flags.json && &one != &cases.front()) std::puts("");
    report.print(flags.json);
  }
}

}  // namespace

Command bench_command() {
  const auto flags = std::make_shared<BenchFlags>();
  return {.name = "bench",
          .summary = "Time prefill and decode on random tokens",
          .example = "hf2q bench model.gguf --case prompt=2048 --case depth=16384,prompt=0",
          .flags = joined(
              model_flags(flags->engine),
              {
                  {"--prompt", "Tokens to prefill (default: 512)", &flags->prompt, 0, kMaxTokens},
                  {"--gen", "Tokens to decode (default: 128)", &flags->gen, 0, kMaxTokens},
                  {"--depth", "Tokens to fill first, untimed", &flags->depth, 0, kMaxTokens},
                  {"--streams", "Sequences at once", &flags->streams, 1, kMaxStreams},
                  {"--case", "A run with some of those four changed; may be given many times",
                   &flags->cases},
                  {"--repeat", "Runs to take the median of (default: 3)", &flags->repeat, 1, 1000},
                  {"--profile", "Time each stage of the prefill, and of a decode step",
                   &flags->profile},
                  {"--json", "Print a line of JSON for each case", &flags->json},
              }),
          .run = [flags](const GlobalOptions& global) { bench(*flags, global); }};
}

}  // namespace hf2q
