// `hf2q eval`: perplexity on a text, and divergence from a reference model.
#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/report.h"
#include "engine/evaluation.h"
#include "resolve/resolve_model.h"
#include "runtime/open_model.h"

namespace hf2q {
namespace {

constexpr int kDefaultChunk = 512;

struct EvalFlags {
  EngineFlags engine;
  std::string reference;
  std::string text;
  std::optional<int64_t> chunks;
  bool json = false;
};

void eval(const EvalFlags& flags, const GlobalOptions& global) {
  if (flags.text.empty()) throw UsageError("give a text with --text FILE");
  if (flags.engine.context.value_or(kDefaultChunk) < 4) throw UsageError("--ctx must be 4 or more");
  const std::string text = read_text_file(flags.text);
  RuntimeOptions engine = runtime_options(flags.engine, global);
  engine.fix_arithmetic();
  ModelFile file = open_model(resolve_files(engine));
  engine.context = engine.context.value_or(std::clamp(file.facts.context, 4, kDefaultChunk));
  const Tokenizer& tokenizer = file.require_tokenizer();
  auto chunks =
      cut_into_chunks(tokenizer.encode(text, {.add_special = true, .parse_special = false}),
                      tokenizer, *engine.context);
  chunks.resize(std::min<size_t>(chunks.size(), flags.chunks.value_or(INT64_MAX)));

  std::optional<CompiledModel> reference;
  if (!flags.reference.empty()) {
    RuntimeOptions exact = engine;
    exact.model = flags.reference;
    exact.kv_bits = 16;
    ModelFile reference_file = open_model(resolve_files(exact));
    check_same_vocabulary(file, reference_file);
    reference = place_and_compile(reference_file, exact);
  }
  CompiledModel model = place_and_compile(file, engine);
  Evaluation evaluation(model, reference ? &*reference : nullptr);
  {
    Progress progress("evaluating", chunks.size());
    for (const std::vector<Token>& chunk : chunks) {
      evaluation.add(chunk, static_cast<int>(chunk.size() / 2 + 1));
      progress.advance(1);
    }
  }

  const Quality quality = evaluation.quality();
  Report report;
  report.count("chunks", std::ssize(chunks));
  report.count("tokens", quality.tokens);
  report.number("perplexity", quality.perplexity, 4);
  if (quality.agreement) {
    report.number("reference_perplexity", quality.agreement->reference_perplexity, 4);
    report.number("mean_kl", quality.agreement->mean_kl, 6);
    report.number("p99_kl", quality.agreement->p99_kl, 6);
    report.number("top1_agreement", quality.agreement->top1, 4);
  }
  report.print(flags.json);
}

}  // namespace

Command eval_command() {
  const auto flags = std::make_shared<EvalFlags>();
  return {.name = "eval",
          .summary = "Measure perplexity, and divergence from a reference model",
          .example = "hf2q eval model-q4_k_m.gguf --reference model-bf16.gguf --text book.txt",
          .flags =
              joined(model_flags(flags->engine),
                     {
                         {"--text", "Cut into chunks of --ctx tokens (default: 512)", &flags->text},
                         {"--reference", "A MODEL with the same vocabulary", &flags->reference},
                         {"--chunks", "Stop after this many chunks", &flags->chunks, 1},
                         {"--json", "Print JSON", &flags->json},
                     }),
          .run = [flags](const GlobalOptions& global) { eval(*flags, global); }};
}

}  // namespace hf2q
