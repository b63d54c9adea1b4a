// `hf2q info`: what a GGUF holds, and whether it would run here. Reads no matrix.
#include <algorithm>
#include <map>

#include "base/error.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/report.h"
#include "loader/projector_file.h"
#include "resolve/resolve_model.h"
#include "runtime/device.h"
#include "runtime/find_projector.h"
#include "runtime/open_model.h"
#include "text/chat/format.h"

namespace hf2q {
namespace {

struct InfoFlags {
  EngineFlags engine;
  bool tensors = false;
  bool json = false;
};

struct Totals {
  int tensors = 0;
  int64_t values = 0;
  uint64_t bytes = 0;

  void add(const Tensor& tensor) {
    ++tensors;
    values += element_count(tensor.shape);
    bytes += tensor.byte_size();
  }
};

void describe_file(const GgufFile& file, Report& report) {
  for (const std::string key : {"name", "architecture"}) {
    const MetadataEntry* const entry = file.metadata.find("general." + key);
    if (entry && entry->strings.size() == 1) report.text(key, entry->strings.front());
  }
  Totals all;
  std::map<std::string_view, Totals> by_type;
  for (const Tensor& tensor : file.tensors) {
    all.add(tensor);
    by_type[info(tensor.type).name].add(tensor);
  }
  report.count("parameters", all.values);
  report.bytes("weight_bytes", all.bytes);
  report.number("bits_per_weight", 8.0 * all.bytes / all.values, 2);
  std::vector<Report> types;
  for (const auto& [name, totals] : by_type) {
    Report& row = types.emplace_back();
    row.text("type", name);
    row.count("tensors", totals.tensors);
    row.bytes("bytes", totals.bytes);
  }
  report.rows("types", types);
}

void list_tensors(const GgufFile& file, Report& report) {
  std::vector<Report> rows;
  for (const Tensor& tensor : file.tensors) {
    Report& row = rows.emplace_back();
    row.text("name", tensor.name);
    row.text("type", info(tensor.type).name);
    row.text("shape", format_shape(tensor.shape));
    row.bytes("bytes", tensor.byte_size());
  }
  report.rows("tensors", rows);
}

void describe_task(const ModelFacts& facts, Report& report) {
  constexpr const char* kTasks[] = {"generate", "embed", "rerank"};
  constexpr const char* kPoolings[] = {"none", "mean", "cls", "last"};
  report.text("task", kTasks[static_cast<int>(facts.task)]);
  if (facts.task != ModelTask::kEmbed) return;
  report.text("pooling", kPoolings[static_cast<int>(facts.embedding.pooling)]);
  report.count("dimensions", facts.embedding.width);
  report.flag("normalized", facts.embedding.normalized);
  if (!facts.embedding.prompt.empty()) report.text("prompt", facts.embedding.prompt);
}

// The file's own count of blocks includes an MTP head's, which is not a layer of the model.
int layers_in(const Graph& graph) {
  int layers = 0;
  for (const Node& node : graph.nodes) layers = std::max(layers, node.layer + 1);
  return layers;
}

void describe_model(ModelFile& model, const RuntimeOptions& options, Report& report) {
  const ModelFacts& facts = model.facts;
  describe_task(facts, report);
  report.count("layers", layers_in(model.graph));
  if (facts.experts > 0) {
    report.count("experts", facts.experts);
    report.count("experts_used", facts.experts_used);
  }
  report.count("vocabulary", facts.vocabulary);
  report.count("context", facts.context);
  report.flag("tokenizer", model.tokenizer != nullptr);
  report.flag("chat_template", chat_template_in(model.gguf.metadata).has_value());
  if (model.projector) {
    report.text("projector", model.projector->gguf.paths.front().string());
    report.count("image_tokens", model.projector->projector.layout.max_tokens());
  }

  const DeviceChoice device = choose_device(model, options);
  report.text("device", device.backend->description());
  report.count("usable_context", device.limits.context);
  report.count("kv_bits", device.kv_bits);
  report.bytes("state_bytes", model.graph.state.bytes(device.limits.state));
  report.bytes("memory_bytes", device.memory_bytes +
                                   (device.backend->device().is_gpu() ? 0 : model.tensor_bytes()));
}

std::string status_of(const ModelFile& model) {
  if (!model.tokenizer || model.facts.task != ModelTask::kGenerate) return "ready";
  const std::string fault =
      ChatFormat(chat_template_in(model.gguf.metadata), *model.tokenizer).template_fault();
  return fault.empty() ? "ready" : "it loads, but " + fault;
}

void show_info(const InfoFlags& flags, const GlobalOptions& global) {
  RuntimeOptions engine = runtime_options(flags.engine, global);
  engine.model = resolve_model(engine.model, engine).string();
  const GgufFile file = read_gguf(engine.model);
  Report report;
  report.text("path", engine.model);
  describe_file(file, report);
  if (flags.tensors) list_tensors(file, report);
  try {
    engine = resolve_files(engine);
    ModelFile model = open_model(engine);
    attach_projector(model, engine);
    describe_model(model, engine, report);
    report.text("status", status_of(model));
  } catch (const Error& refusal) {
    report.text("status", refusal.what());
    report.print(flags.json);
    throw;
  }
  report.print(flags.json);
}

}  // namespace

Command info_command() {
  const auto flags = std::make_shared<InfoFlags>();
  return {.name = "info",
          .summary = "Describe a model, and say whether it would run here",
          .example = "hf2q info model.gguf --ctx 32768",
          .flags = joined(seeing_flags(flags->engine),
                          {{"--tensors", "List every tensor", &flags->tensors},
                           {"--json", "Print JSON", &flags->json}}),
          .run = [flags](const GlobalOptions& global) { show_info(*flags, global); }};
}

}  // namespace hf2q
