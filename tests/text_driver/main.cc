// Lets Python drive the tokenizers and the grammar engine: one JSON request on each line of stdin,
// one JSON reply on each line of stdout.
#include <bit>
#include <ctime>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>

#include "base/error.h"
#include "cli/flags/option_flags.h"
#include "formats/gguf_writer.h"
#include "support/grammars.h"
#include "text/grammar/matcher.h"
#include "text/tokenizer/import.h"

namespace hf2q {
namespace {

using Mask = std::vector<uint32_t>;

// Of this thread alone, so that other work on the machine does not count.
double cpu_seconds() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

bool has(const Mask& mask, Token token) { return mask[token / 32] >> token % 32 & 1; }

Token pick(const Mask& mask, std::mt19937& random) {
  // Guessing is much quicker than listing when many tokens are allowed, and as even.
  for (int guess = 0; guess < 32; ++guess) {
    const auto token = static_cast<Token>(random() % (mask.size() * 32));
    if (has(mask, token)) return token;
  }
  std::vector<Token> allowed;
  Token first = 0;
  for (const uint32_t word : std::span(mask)) {
    for (uint32_t bits = word; bits != 0; bits &= bits - 1) {
      allowed.push_back(first + std::countr_zero(bits));
    }
    first += 32;
  }
  return allowed[random() % allowed.size()];
}

// Each tool's name, then its arguments.
Grammar tools_grammar(const Json& tools) {
  GrammarBuilder b;
  std::vector<Rule> calls;
  for (const auto& tool : tools.items()) {
    const Rule head = b.literal("{\"name\": " + json_quote(tool.key()) + ", \"arguments\": ");
    const Rule arguments = arguments_rule(b, tool.value(), {}, Strictness::kStrict).rule;
    calls.push_back(b.sequence({head, arguments, b.literal("}")}));
  }
  return b.finish(b.choice(calls));
}

class Driver {
 public:
  Json handle(const std::string& operation, const Json& request) {
    if (operation == "convert") return convert(request);
    if (operation == "load") return load(request);
    if (operation == "encode") return encode(request);
    if (operation == "decode") return tokenizer_->decode(request["ids"].get<std::vector<Token>>());
    if (operation == "compile") return compile(request);
    if (operation == "matches") return matches(request["texts"]);
    if (operation == "sample") return sample(request);
    if (operation == "replay") return replay(request["ids"]);
    throw Error("unknown operation {}", operation);
  }

 private:
  static Json convert(const Json& request) {
    Metadata metadata;
    metadata.set_string("general.architecture", "llama");
    import_tokenizer({request["folder"].get<std::string>(), request["rows"]}, metadata);
    write_gguf(request["path"].get<std::string>(), metadata, {});
    return nullptr;
  }

  Json load(const Json& request) {
    index_.reset();
    tokenizer_.emplace(read_gguf(request["path"].get<std::string>()).metadata);
    return nullptr;
  }

  Json encode(const Json& request) const {
    std::vector<std::vector<Token>> ids;
    for (const std::string text : request["texts"]) {
      if (request.value("plain", false)) {
        ids.push_back(tokenizer_->encode(Prompt{text, {{0, text.size()}}}));
      } else {
        ids.push_back(tokenizer_->encode(text, {.add_special = request.value("special", false)}));
      }
    }
    return ids;
  }

  // Replies with the seconds taken.
  Json compile(const Json& request) {
    if (!index_) index_.emplace(*tokenizer_);
    const double start = cpu_seconds();
    if (request.contains("schema")) grammar_ = json_schema_grammar(request["schema"]);
    if (request.contains("tools")) grammar_ = tools_grammar(request["tools"]);
    if (request.contains("regex")) grammar_ = regex_grammar(request["regex"].get<std::string>());
    if (request.contains("gbnf")) grammar_ = gbnf_grammar(request["gbnf"].get<std::string>());
    return cpu_seconds() - start;
  }

  Json matches(const Json& texts) {
    std::vector<bool> results;
    SharedGrammar grammar(*index_, grammar_);
    for (const std::string text : texts) results.push_back(grammar.matches(0, text));
    return results;
  }

  // Texts drawn evenly from each mask; null for one that does not end in time. Chance would never
  // hit on a required key among free-form ones, so now and then the first hint that fits is taken.
  Json sample(const Json& request) const {
    std::mt19937 random(request["seed"].get<uint32_t>());
    const auto hints = request.value("hints", std::vector<std::string>());
    Json texts = Json::array();
    for (int i = 0; i < request["count"]; ++i)
      texts.push_back(sample_one(request["limit"], hints, random));
    return texts;
  }

  Json sample_one(int limit, const std::vector<std::string>& hints, std::mt19937& random) const {
    GrammarMatcher matcher(*index_, grammar_);
    Mask mask(index_->mask_words());
    std::string text;
    for (int step = 0; step < limit; ++step) {
      const bool is_between_members = text.ends_with(',') || text.ends_with('{');
      if (random() % (is_between_members ? 2 : 64) == 0) {
        const auto taken = std::find_if(hints.begin(), hints.end(), [&](const std::string& hint) {
          return matcher.try_accept_text(hint);
        });
        if (taken != hints.end()) text += *taken;
      }
      matcher.fill_mask(mask);
      const Token token = pick(mask, random);
      matcher.accept(token);
      if (index_->is_stop(token)) return text;
      text += tokenizer_->piece(token);
    }
    return nullptr;
  }

  // Replies with the seconds that masking and accepting took for each token.
  Json replay(const Json& ids) const {
    GrammarMatcher matcher(*index_, grammar_);
    Mask mask(index_->mask_words());
    std::vector<double> seconds;
    for (const Token token : ids) {
      const double start = cpu_seconds();
      matcher.fill_mask(mask);
      matcher.accept(token);
      seconds.push_back(cpu_seconds() - start);
      if (!has(mask, token)) throw Error("token {} was accepted but not in the mask", token);
    }
    if (!matcher.is_complete()) throw Error("the text is not complete");
    return seconds;
  }

  std::optional<Tokenizer> tokenizer_;
  std::optional<TokenIndex> index_;
  Grammar grammar_;
};

}  // namespace
}  // namespace hf2q

int main() {
  std::ios::sync_with_stdio(false);
  hf2q::name_options_with(hf2q::flag_for);
  hf2q::Driver driver;
  for (std::string line; std::getline(std::cin, line);) {
    hf2q::Json reply;
    try {
      const hf2q::Json request = hf2q::parse_json(line, "the request");
      reply["result"] = driver.handle(request["operation"], request);
    } catch (const hf2q::Error& error) {
      reply = {{"error", error.what()}};
    }
    // Unlike dump_json, this fails on broken UTF-8.
    std::cout << reply.dump() << std::endl;
  }
}
