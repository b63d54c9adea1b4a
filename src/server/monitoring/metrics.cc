#include "server/monitoring/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "server/limits/allowance.h"
#include "server/pool/model_pool.h"

namespace hf2q::server {
namespace {

using prometheus::Registry;

// A histogram for each model, from 1 ms to about 9 minutes, doubling.
class Timings {
 public:
  Timings(Registry& registry, const char* name, const char* help)
      : family_(prometheus::BuildHistogram().Name(name).Help(help).Register(registry)) {
    for (int power = 0; power < 20; ++power) bounds_.push_back(0.001 * (1 << power));
  }

  prometheus::Histogram& of(const std::string& model) {
    return family_.Add({{"model_name", model}}, bounds_);
  }

 private:
  prometheus::Family<prometheus::Histogram>& family_;
  prometheus::Histogram::BucketBoundaries bounds_;
};

prometheus::Family<prometheus::Gauge>& gauges(Registry& registry, const char* name,
                                              const char* help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry);
}

// The names that start with "vllm:" are the ones that routers read.
void add_engine_metrics(Registry& registry, const ServedModel& model) {
  const EngineStatistics now = model.statistics();
  const auto gauge = [&](const char* name, const char* help, auto value,
                         prometheus::Labels labels = {}) {
    labels.emplace("model_name", model.id);
    gauges(registry, name, help).Add(labels).Set(static_cast<double>(value));
  };
  const auto counter = [&](const char* name, const char* help, uint64_t value) {
    auto& family = prometheus::BuildCounter().Name(name).Help(help).Register(registry);
    family.Add({{"model_name", model.id}}).Increment(static_cast<double>(value));
  };
  gauge("vllm:num_requests_running", "Requests that have a slot", now.running);
  gauge("vllm:num_requests_waiting", "Requests in the queue", now.waiting);
  gauge("vllm:kv_cache_usage_perc", "Share of the cache that running requests hold, from 0 to 1",
        now.state_usage);
  gauge("vllm:cache_config_info", "Tokens in a page, and pages in the cache", 1,
        {{"block_size", std::to_string(now.page_tokens)},
         {"num_gpu_blocks", std::to_string(now.pages)}});
  gauge("hf2q_engine_healthy", "0 after a device failure", !model.has_failed());
  gauge("hf2q_cache_bytes", "Capacity of the cache", now.state_bytes);
  gauge("hf2q_cache_used_bytes", "Held by requests and cached prefixes", now.state_bytes_used);
  counter("hf2q_steps_total", "Forward passes", now.steps);
  counter("hf2q_prompt_tokens_total", "Prompt tokens, cached ones included", now.prompt_tokens);
  counter("hf2q_cached_tokens_total", "Prompt tokens found in the cache", now.cached_tokens);
  counter("hf2q_fetched_tokens_total", "Cached tokens that came from host memory or disk",
          now.fetched_tokens);
  counter("hf2q_generated_tokens_total", "Tokens generated", now.generated_tokens);
  counter("hf2q_drafted_tokens_total", "Speculative tokens proposed", now.drafted_tokens);
  counter("hf2q_accepted_tokens_total", "Speculative tokens accepted", now.accepted_tokens);
  counter("hf2q_encoded_images_total", "Runs of the vision tower", now.encoded_images);
  counter("hf2q_preemptions_total", "Requests set aside for lack of cache", now.preemptions);
}

}  // namespace

struct Metrics::Parts {
  Registry registry;
  prometheus::Family<prometheus::Counter>& requests = prometheus::BuildCounter()
                                                          .Name("hf2q_http_requests_total")
                                                          .Help("Requests, by route and status")
                                                          .Register(registry);
  Timings first_token{registry, "hf2q_time_to_first_token_seconds",
                      "From submission to the first token"};
  Timings token_gap{registry, "hf2q_inter_token_seconds", "Between two tokens of one choice"};
};

Metrics::Metrics() : parts_(std::make_unique<Parts>()) {}

Metrics::~Metrics() = default;

void Metrics::count_request(std::string_view route, int status) {
  parts_->requests.Add({{"route", std::string(route)}, {"status", std::to_string(status)}})
      .Increment();
}

void Metrics::count_reply(const std::string& model, const Reply& reply) {
  if (reply.usage.completion_tokens == 0) return;
  parts_->first_token.of(model).Observe(reply.seconds_to_first_token);
}

void Metrics::count_token_gap(const std::string& model, double seconds) {
  parts_->token_gap.of(model).Observe(seconds);
}

std::string Metrics::render(const ModelPool& pool, const Allowance& allowance) const {
  Registry engine;
  const Allowance::Usage usage = allowance.usage();
  gauges(engine, "hf2q_request_memory_bytes", "Of --request-memory, what requests hold")
      .Add({})
      .Set(static_cast<double>(usage.bytes));
  gauges(engine, "hf2q_requests_waiting_for_memory", "Requests that wait for --request-memory")
      .Add({})
      .Set(usage.waiting);
  pool.for_each([&](const PooledModel& model) {
    gauges(engine, "hf2q_model_loaded", "1 while the model is in memory")
        .Add({{"model_name", model.source.id}})
        .Set(model.loaded ? 1 : 0);
    if (!model.loaded) return;
    add_engine_metrics(engine, *model.loaded);
    // A histogram is listed from the start, so that a rate covers its first observation.
    parts_->first_token.of(model.source.id);
    parts_->token_gap.of(model.source.id);
  });
  const prometheus::TextSerializer serializer;
  return serializer.Serialize(engine.Collect()) + serializer.Serialize(parts_->registry.Collect());
}

}  // namespace hf2q::server
