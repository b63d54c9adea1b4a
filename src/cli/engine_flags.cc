#include "cli/engine_flags.h"

namespace hf2q {

std::vector<Flag> model_flags(EngineFlags& flags) {
  return {
      {"MODEL,--model", "A GGUF, a checkpoint folder, owner/repo[:QUANT] or a huggingface.co URL",
       &flags.model},
      {"--device", "auto, cpu, cuda or reference (default: auto)", &flags.device},
      {"--threads", "CPU threads (default: one per core)", &flags.threads, 1, 1024},
      {"--ctx", "Most tokens in one sequence (default: the model's, if it fits)", &flags.context, 2,
       1 << 24},
      {"--kv-cache-budget", "Memory for all sequences and cached prefixes, such as 8GiB",
       &flags.kv_cache_budget},
      {.names = "--cpu-experts",
       .help = "Keep the experts of the first N layers, or of all, in host memory",
       .target = &flags.cpu_experts,
       .number_is_optional = true},
      {"--no-cache-rounding", "Run DeepSeek-V4 without the cache rounding it was trained with",
       &flags.no_cache_rounding},
  };
}

std::vector<Flag> generation_flags(EngineFlags& flags) {
  std::vector<Flag> all = model_flags(flags);
  all.push_back({"--chat-template-file", "A Jinja template to use in place of the model's",
                 &flags.chat_template_file});
  return all;
}

std::vector<Flag> serving_flags(EngineFlags& flags) {
  std::vector<Flag> all = generation_flags(flags);
  all.push_back({"--max-slots", "Most requests that run at once (default: 128, memory allowing)",
                 &flags.max_slots, 1, 512});
  all.push_back({"--queue-capacity", "Most requests that wait for a slot (default: 1024)",
                 &flags.queue_capacity});
  return all;
}

}  // namespace hf2q
