// `hf2q generate`: one prompt in, one reply out.
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "chat/screen.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/flags/reply_flags.h"
#include "engine/vision/image_reader.h"
#include "resolve/resolve_model.h"
#include "runtime/load_model.h"
#include "runtime/one_reply.h"
#include "text/chat/format.h"

namespace hf2q {
namespace {

struct GenerateFlags {
  EngineFlags engine;
  std::vector<std::string> words;
  std::string prompt;
  std::string prompt_file;
  ReplyFlags reply;
  std::vector<std::string> images;
  bool raw = false;
  bool ignore_eos = false;
};

void check(const GenerateFlags& flags) {
  const bool sets_thinking = flags.reply.checked().thinking.has_value();
  if (flags.raw && (sets_thinking || !flags.reply.system.empty() || !flags.images.empty() ||
                    !flags.engine.chat_template_file.empty())) {
    throw UsageError("--raw uses no chat template, so it takes no flag that concerns one");
  }
}

// --prompt leaves stdin alone, since a script may be reading its own lines from there.
std::string prompt_of(const GenerateFlags& flags) {
  if (flags.prompt.empty() && flags.prompt_file.empty()) {
    if (std::optional<std::string> message = read_message(flags.words)) return *message;
  } else if (flags.words.empty()) {
    return read_prompt(flags.prompt, flags.prompt_file);
  }
  throw UsageError("give one of PROMPT, --prompt and --prompt-file, or pipe the message in");
}

std::vector<ImagePart> read_images(const GenerateFlags& flags, const LoadedModel& model) {
  if (!flags.images.empty() && !model.images) {
    throw InputError("--image needs a projector, and {} has none; --mmproj names one",
                     model.path.string());
  }
  std::vector<ImagePart> images;
  for (const std::string& path : flags.images) {
    const InputFile file(path);
    std::string bytes(file.size(), '\0');
    file.read_at(0, std::as_writable_bytes(std::span(bytes)));
    images.push_back(model.images->measure(path, std::move(bytes)));
  }
  return images;
}

Conversation conversation_for(const GenerateFlags& flags, const std::string& prompt,
                              const LoadedModel& model) {
  Conversation conversation;
  if (!flags.reply.system.empty()) {
    conversation.messages.push_back({.role = ChatRole::kSystem, .content = flags.reply.system});
  }
  conversation.messages.push_back(
      {.role = ChatRole::kUser, .content = prompt, .images = read_images(flags, model)});
  conversation.thinking.enabled = flags.reply.checked().thinking;
  return conversation;
}

void print(const std::vector<ReplyEvent>& events, chat::ReplyPrinter& printer) {
  for (const ReplyEvent& event : events) {
    if (event.kind == ReplyEvent::Kind::kReasoning) {
      printer.reasoning(event.text);
    } else {
      printer.answer(event.text);
    }
  }
}

void log_outcome(const GenerationEnd& end, const EngineStatistics& statistics, int context) {
  const auto prompt = static_cast<double>(statistics.prompt_tokens);
  const auto generated = static_cast<double>(statistics.generated_tokens);
  log::info("read {} tokens at {:.1f} a second, and wrote {} at {:.1f}", statistics.prompt_tokens,
            prompt / end.prefill_seconds, statistics.generated_tokens,
            generated > 1 ? (generated - 1) / end.decode_seconds : 0);
  if (statistics.drafted_tokens > 0) {
    log::info("kept {} of {} drafted tokens", statistics.accepted_tokens,
              statistics.drafted_tokens);
  }
  if (end.reason == FinishReason::kLength && prompt + generated == context) {
    log::warning("the reply was cut off at the end of the context, {} tokens", context);
  }
}

void generate(const GenerateFlags& flags, const GlobalOptions& global) {
  check(flags);
  const RuntimeOptions engine = runtime_options(flags.engine, global);
  const std::string prompt = prompt_of(flags);
  const LoadedModel model = load_text_generator(for_one_reply(resolve_files(engine)));
  const Tokenizer& tokenizer = *model.tokenizer;
  const auto source = flags.raw ? std::nullopt : chat_template_in(model.metadata);
  if (!flags.raw && !source) {
    throw InputError("the model has no chat template; give --raw or --chat-template-file");
  }

  const ChatFormat format(source, tokenizer, model.images ? &model.images->tokens() : nullptr);
  const PreparedChat prepared =
      flags.raw ? PreparedChat{.tokens = tokenizer.encode(prompt, {.add_special = true}),
                               .reply = format.raw_reply()}
                : format.prepare(conversation_for(flags, prompt, model));
  const chat::ReplyOptions& options = flags.reply.options;
  GenerationRequest request{.prompt = prepared.tokens,
                            .sampling = sampling_of(options).over(model.sampling).resolved()};
  if (model.images) request.images = model.images->prepare(prepared.images);
  if (options.max_tokens) request.max_tokens = static_cast<int>(*options.max_tokens);
  if (!flags.ignore_eos) {
    request.stop_tokens.assign(tokenizer.stop_tokens().begin(), tokenizer.stop_tokens().end());
  }

  const std::unique_ptr<ReplyParser> parser = prepared.reply.make_parser();
  chat::ReplyPrinter printer;
  const GenerationEnd end =
      run_one_reply(*model.generator, std::move(request),
                    [&](const ScoredToken& next) { print(parser->push(next.token), printer); });
  print(parser->finish(), printer);
  printer.finish();
  log_outcome(end, model.statistics(), model.settings.context);
}

}  // namespace

Command generate_command() {
  const auto flags = std::make_shared<GenerateFlags>();
  return {
      .name = "generate",
      .summary = "Answer one prompt",
      .example = "hf2q generate HuggingFaceTB/SmolLM2-135M-Instruct 'What is a GGUF?'",
      .flags = joined(
          joined(generation_flags(flags->engine),
                 reply_flags(flags->reply, SamplingRanges::kEngine)),
          {
              words_flag(flags->words),
              {"-p,--prompt", "The user's message, with nothing read from stdin", &flags->prompt},
              {"--prompt-file", "Read the message from a file, or from stdin with -",
               &flags->prompt_file},
              {"--image", "A PNG, JPEG, WebP or GIF file to show before the message",
               &flags->images},
              {"--raw", "Continue the text, with no chat template", &flags->raw},
              {"--ignore-eos", "Go on past the end of the turn", &flags->ignore_eos},
          }),
      .run = [flags](const GlobalOptions& global) { generate(*flags, global); }};
}

}  // namespace hf2q
