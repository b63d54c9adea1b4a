#include "server/inference/infill.h"

#include <array>

#include "server/inference/prompts.h"

namespace hf2q::server {
namespace {

// A filled gap ends at these, which do not end a chat model's turn.
constexpr std::array<std::string_view, 6> kInfillEnds = {"<|endoftext|>", "<|fim_pad|>",
                                                         "<|file_sep|>",  "<|repo_name|>",
                                                         "<file_sep>",    "<|file_separator|>"};

// Empty if the vocabulary has none of them.
std::string_view first_marker(const Tokenizer& tokenizer, Field::Words spellings) {
  for (const std::string_view spelling : spellings) {
    if (tokenizer.find_marker(spelling)) return spelling;
  }
  return "";
}

std::vector<Token> encode_after(const Call& call, std::string_view marker, std::string_view text) {
  const Prompt prompt{fmt::format("{}{}", marker, text),
                      {{marker.size(), marker.size() + text.size()}}};
  std::vector<Token> tokens = call.tokenizer().encode(prompt);
  reserve_until_done(kBytesPerHeldToken * tokens.size());
  return tokens;
}

}  // namespace

void add_infill_prompt(ReplyJob& job, const Call& call, std::string_view prefix,
                       std::string_view suffix, const std::string& field) {
  const Tokenizer& tokenizer = call.tokenizer();
  try {
    job.prompts.push_back(tokenizer.encode_infill(prefix, suffix));
    reserve_until_done(kBytesPerHeldToken * job.prompts.back().size());
  } catch (const InputError& error) {
    throw HttpError(400, fmt::format("{} cannot be used: {}", field, error.what()), "", field);
  }
  if (job.ignore_eos) return;
  for (const std::string_view end : kInfillEnds) {
    if (const auto token = tokenizer.find_marker(end)) job.options.stop_tokens.push_back(*token);
  }
}

// Models that were trained on whole repositories have markers for the repository and for each file.
// An editor names neither the repository nor the current file, so those get llama.cpp's stand-ins.
size_t add_infill_context(ReplyJob& job, const Call& call, const std::vector<SourceFile>& files) {
  const Tokenizer& tokenizer = call.tokenizer();
  const std::string_view repo = first_marker(tokenizer, {"<|repo_name|>", "<repo_name>"});
  const std::string_view separator =
      first_marker(tokenizer, {"<|file_sep|>", "<file_sep>", "<|file_separator|>"});
  const std::vector<Token> head = encode_after(call, repo, repo.empty() ? "" : "myproject\n");
  std::vector<Token> context = encode_after(call, separator, separator.empty() ? "" : "filename\n");

  std::vector<Token>& prompt = job.prompts.back();
  const size_t max_tokens = truncated_size(call, job);
  size_t dropped = 0;
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    const std::vector<Token> tokens = encode_after(
        call, separator, separator.empty() ? file->text + "\n\n" : file->name + '\n' + file->text);
    if (dropped > 0 || head.size() + tokens.size() + context.size() + prompt.size() > max_tokens) {
      dropped += tokens.size();
    } else {
      context.insert(context.begin(), tokens.begin(), tokens.end());
    }
  }
  context.insert(context.begin(), head.begin(), head.end());
  if (context.size() + prompt.size() <= max_tokens) {
    prompt.insert(prompt.begin() + (tokenizer.adds_bos() ? 1 : 0), context.begin(), context.end());
  }
  return dropped;
}

}  // namespace hf2q::server
