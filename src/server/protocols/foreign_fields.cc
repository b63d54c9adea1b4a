#include "server/protocols/foreign_fields.h"

#include <algorithm>
#include <span>

namespace hf2q::server {
namespace {

constexpr std::string_view kAdvisory[] = {
    // OpenAI
    "model",
    "user",
    "safety_identifier",
    "metadata",
    "client_metadata",
    "store",
    "service_tier",
    "prediction",
    "prompt_cache_key",
    "prompt_cache_options",
    "prompt_cache_retention",
    "include",
    "include_obfuscation",
    "max_tool_calls",
    "verbosity",
    "summary",
    "generate_summary",
    "context",
    "storage_routing",
    "access_programs",
    "background_options",
    // Anthropic
    "cache_control",
    "speed",
    "inference_geo",
    "safeguards",
    "diagnostics",
    "betas",
    "anthropic_beta",
    "anthropic_version",
    "billing_policy",
    "block_binding",
    "fallbacks",
    "fallback_credit_token",
    "resumption",
    "server_timeout_minutes",
    "task_budget",
    "user_profile_id",
    "workspace_id",
    // llama.cpp
    "id_slot",
    "slot_id",
    "n_keep",
    "n_discard",
    "n_cache_reuse",
    "reasoning_format",
    "timings_per_token",
    "return_progress",
    "backend_sampling",
    "min_keep",
    "dynatemp_exponent",
    "mirostat_tau",
    "mirostat_eta",
    "xtc_threshold",
    "dry_base",
    "dry_allowed_length",
    "dry_penalty_last_n",
    "dry_sequence_breakers",
    "adaptive_decay",
    "t_max_prompt_ms",
    // Ollama
    "keep_alive",
    "options",
    "num_ctx",
    "num_keep",
    "num_batch",
    "num_gpu",
    "main_gpu",
    "num_thread",
    "numa",
    "low_vram",
    "use_mmap",
    "use_mlock",
    "f16_kv",
    "shift",
    "insecure",
    // vLLM and SGLang
    "priority",
    "request_id",
    "rid",
    "early_stopping",
    "spaces_between_special_tokens",
    "guided_decoding_backend",
    // Hosted services
    "input_type",
    "provider",
    "route",
    "usage",
    "session_id",
    "ttl",
    "tool_stream",
};

struct Neutral {
  std::string_view name;
  std::string_view values;
};

constexpr std::string_view kZero = "[0]";
constexpr std::string_view kOne = "[1]";
constexpr std::string_view kFalse = "[false]";
constexpr std::string_view kTrue = "[true]";
constexpr std::string_view kEmpty = R"([[], {}, ""])";
constexpr std::string_view kNever = "[]";

constexpr Neutral kGeneration[] = {
    // Ways to sample that hf2q lacks
    {"typical_p", kOne},
    {"typical", kOne},
    {"typ_p", kOne},
    {"tfs_z", kOne},
    {"tfs", kOne},
    {"length_penalty", kOne},
    {"num_beams", kOne},
    {"guidance_scale", kOne},
    {"encoder_repetition_penalty", kOne},
    {"mirostat", kZero},
    {"mirostat_mode", kZero},
    {"dry_multiplier", kZero},
    {"xtc_probability", kZero},
    {"dynatemp_range", kZero},
    {"top_a", kZero},
    {"smoothing_factor", kZero},
    {"epsilon_cutoff", kZero},
    {"eta_cutoff", kZero},
    {"penalty_alpha", kZero},
    {"no_repeat_ngram_size", kZero},
    {"n_indent", kZero},
    {"top_n_sigma", "[-1, 0]"},
    {"adaptive_target", "[-1, 0]"},
    {"t_max_predict_ms", "[-1, 0]"},
    {"use_beam_search", kFalse},
    {"dynamic_temperature", kFalse},
    {"grammar_lazy", kFalse},
    {"bad_words", kEmpty},
    {"banned_strings", kEmpty},
    {"allowed_token_ids", kEmpty},
    {"logits_processors", kEmpty},
    {"lora", kEmpty},
    {"lora_path", kEmpty},
    // Other prompts
    {"chat_template", kEmpty},
    {"documents", kEmpty},
    {"image_data", kEmpty},
    {"mm_processor_kwargs", kEmpty},
    {"add_special_tokens", kFalse},
    {"safe_prompt", kFalse},
    {"thread", R"([{"type": "create"}])"},
    {"compaction", kNever},
    // Other replies
    {"no_stop_trim", kFalse},
    {"include_stop_str_in_output", kFalse},
    {"return_hidden_states", kFalse},
    {"return_tokens", kFalse},
    {"return_tokens_as_token_ids", kFalse},
    {"skip_special_tokens", kTrue},
    {"separate_reasoning", kTrue},
    {"stream_reasoning", kTrue},
    {"parse_tool_calls", kTrue},
    {"n_probs", kZero},
    {"post_sampling_probs", kFalse},
    {"prompt_logprobs", kNever},
    {"audio", kNever},
    // What only some of our routes do
    {"n", kOne},
    {"best_of", kOne},
    {"logprobs", "[false]"},
    {"top_logprobs", kZero},
    {"echo", kFalse},
    {"return_token_ids", kFalse},
    {"include_reasoning", kTrue},
    {"tools", kEmpty},
    {"functions", kEmpty},
    {"suffix", kEmpty},
    {"system", kEmpty},
    {"instructions", kEmpty},
};

// For embedding, reranking and tokenizing.
constexpr Neutral kOther[] = {
    {"add_special_tokens", kTrue},
    {"embd_normalize", "[2]"},
    {"output_dtype", R"(["float"])"},
    {"embed_dtype", R"(["float32"])"},
    {"embedding_type", R"(["float"])"},
    {"late_chunking", kFalse},
    {"truncation_direction", R"(["right", "Right"])"},
    {"truncation_side", R"(["right"])"},
    {"relevant_spans", kNever},
};

// Real fields that are a slip away from one of ours. They are treated as any unknown one is.
constexpr std::string_view kLookalikes[] = {"mode",
                                            "models",
                                            "top_k",
                                            "top_p",
                                            "top_n",
                                            "text",
                                            "texts",
                                            "inputs",
                                            "max_tokens",
                                            "min_length",
                                            "max_tokens_per_query"};

bool has(std::span<const std::string_view> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

bool is_advisory(std::string_view name) { return has(kAdvisory, name); }

std::optional<std::string_view> neutral_values(std::string_view name, FieldTable table) {
  using Rows = std::span<const Neutral>;
  for (const Neutral& row : table == FieldTable::kGeneration ? Rows(kGeneration) : Rows(kOther)) {
    if (row.name == name) return row.values;
  }
  return std::nullopt;
}

bool is_foreign(std::string_view name) {
  return has(kLookalikes, name) || neutral_values(name, FieldTable::kGeneration);
}

}  // namespace hf2q::server
