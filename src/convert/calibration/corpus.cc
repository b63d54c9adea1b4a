#include "convert/calibration/corpus.h"

#include <future>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/option.h"
#include "base/progress.h"
#include "convert/calibration/built_in_text.h"
#include "convert/calibration/host_matrix.h"
#include "convert/calibration/other_languages.h"
#include "convert/calibration/prompts.h"
#include "engine/evaluation.h"
#include "text/chat/format.h"

namespace hf2q {
namespace {

constexpr size_t kGeneratedTokens = 16384;  // at least
constexpr int kLongestAnswer = 384;
constexpr int kLongestBuiltIn = 640;  // tokens of a conversation; a usual vocabulary needs fewer

constexpr size_t kChunksPerForeignChunk = 8;  // at least

// Empty if there is no template, or it refuses the conversation.
std::vector<Token> in_chat_format(const Conversation& conversation, const ChatFormat& format) {
  try {
    return format.prepare(conversation).tokens;
  } catch (const ChatError&) {
    return {};
  }
}

// A prompt that the template refuses, as it may one with tools, is left out.
std::vector<std::vector<Token>> tokenize_prompts(const LoadedModel& model) {
  const std::optional<std::string> source = chat_template_in(model.metadata);
  const ChatFormat format(source, *model.tokenizer);
  const bool chats = source && format.template_fault().empty();
  std::vector<std::vector<Token>> prompts;
  for (Conversation& conversation : calibration_prompts()) {
    // Half of a reasoning model's answers would otherwise never begin.
    if (prompts.size() % 2 == 0) conversation.thinking.enabled = false;
    try {
      prompts.push_back(
          chats ? format.prepare(conversation).tokens
                : model.tokenizer->encode(conversation.messages.front().content + "\n\n",
                                          {.add_special = true}));
    } catch (const ChatError&) {
      continue;
    }
    if (std::ssize(prompts.back()) >= model.settings.context) prompts.pop_back();
  }
  if (prompts.empty())
    throw InputError("the model takes none of the built-in prompts; give {}",
                     Option::kImatrixCorpus);
  return prompts;
}

// The prompt, and then its answer.
std::future<std::vector<Token>> ask(const LoadedModel& model, const std::vector<Token>& prompt,
                                    uint64_t seed) {
  const auto tokens = std::make_shared<std::vector<Token>>(prompt);
  const auto promise = std::make_shared<std::promise<std::vector<Token>>>();
  const std::span<const Token> stops = model.tokenizer->stop_tokens();
  const auto on_end = [tokens, promise](const GenerationEnd& end) {
    if (end.reason != FinishReason::kFailed) return promise->set_value(std::move(*tokens));
    promise->set_exception(
        std::make_exception_ptr(Error("cannot write calibration text: {}", end.error)));
  };
  std::future<std::vector<Token>> answer = promise->get_future();
  const Submission submission = model.generator->submit(
      {.prompt = prompt,
       .sampling = {.seed = seed},
       .max_tokens = kLongestAnswer,
       .stop_tokens = {stops.begin(), stops.end()}},
      {.on_token = [tokens](const ScoredToken& next) { tokens->push_back(next.token); },
       .on_end = on_end});
  if (submission.refusal)
    throw Error("cannot write calibration text: {}", submission.refusal->message);
  return answer;
}

}  // namespace

Corpus Corpus::sample(int count) const {
  Corpus some{.name = name};
  for (const int index : spread_over(static_cast<int>(chunks.size()), count)) {
    some.chunks.push_back(chunks[index]);
  }
  return some;
}

Corpus corpus_from_text(std::string name, const std::string& text, const Tokenizer& tokenizer,
                        int chunk_size) {
  try {
    const std::vector<Token> tokens = tokenizer.encode(text, {.add_special = true});
    return {name, cut_into_chunks(tokens, tokenizer, chunk_size)};
  } catch (const InputError& error) {
    throw InputError("cannot calibrate on {}: {}", name, error.what());
  }
}

void add_other_languages(Corpus& corpus, const Tokenizer& tokenizer) {
  const std::vector<Token> tokens = tokenizer.encode(kOtherLanguages, {.add_special = true});
  if (tokens.size() < 4) return;  // the vocabulary cannot spell them
  std::vector<std::vector<Token>> more = cut_into_chunks(tokens, tokenizer, corpus.chunk_size());
  more.resize(std::clamp<size_t>(corpus.chunks.size() / kChunksPerForeignChunk, 1, more.size()));
  corpus.chunks.insert(corpus.chunks.end(), more.begin(), more.end());
  corpus.foreign_chunks = static_cast<int>(more.size());
}

Corpus built_in_corpus(const Metadata& metadata, int context) {
  const Tokenizer tokenizer(metadata);
  const ChatFormat format(chat_template_in(metadata), tokenizer);
  Corpus corpus = {"the built-in text"};
  for (const Conversation& conversation : built_in_conversations()) {
    std::vector<Token> tokens = in_chat_format(conversation, format);
    if (tokens.empty()) tokens = tokenizer.encode(plain_text(conversation), {.add_special = true});
    // What is too long keeps its first token and its end, since a template's preamble may be long.
    const int64_t excess = std::ssize(tokens) - std::min(kLongestBuiltIn, context);
    if (excess > 0) tokens.erase(tokens.begin() + 1, tokens.begin() + 1 + excess);
    if (!tokens.empty()) corpus.chunks.push_back(std::move(tokens));
  }
  if (corpus.chunks.empty()) throw InputError("the tokenizer makes nothing of {}", corpus.name);
  return corpus;
}

Corpus generate_corpus(const LoadedModel& model, int chunk_size) {
  const std::vector<std::vector<Token>> prompts = tokenize_prompts(model);
  const size_t wanted = std::max<size_t>(kGeneratedTokens, size_t{4} * chunk_size);
  Progress progress("writing calibration text", wanted);
  std::vector<Token> tokens;
  for (uint64_t seed = 0; tokens.size() < wanted;) {
    std::vector<std::future<std::vector<Token>>> answers;
    for (const std::vector<Token>& prompt : prompts) answers.push_back(ask(model, prompt, seed++));
    for (std::future<std::vector<Token>>& answer : answers) {
      while (answer.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
        throw_if_interrupted();
      }
      const std::vector<Token> more = answer.get();
      tokens.insert(tokens.end(), more.begin(), more.end());
      progress.advance(more.size());
    }
  }
  return {"the model's own answers", cut_into_chunks(tokens, *model.tokenizer, chunk_size)};
}

}  // namespace hf2q
