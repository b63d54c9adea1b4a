// DeepSeek-V4, Flash and Pro: latent attention and a mixture of experts, each inside a
// hyper-connection.
#include "models/deepseek4/block.h"
#include "models/deepseek4/describe.h"
#include "models/deepseek4/dspark.h"
#include "models/family.h"

namespace hf2q::deepseek4 {
namespace {

class Model {
 public:
  Model(const Settings& settings, const Binder& binder, const ModelOptions& options)
      : trunk_(settings.transformer()),
        hyper_(settings.hyper_connection()),
        ends_(binder, trunk_),
        last_read_(binder, "output_hc", "hc_head", hyper_, HyperConnection::Use::kReadOnly) {
    const LatentConfig latent(settings, options.cache_rounding);
    for (int index = 0; index < trunk_.layers; ++index) {
      blocks_.push_back(make_block(settings, binder, index, latent));
    }
  }

  Value operator()(GraphBuilder& graph) const {
    const Value streams = run_blocks(blocks_, repeat(ends_.embed(graph), hyper_.streams));
    return ends_.logits(last_read_.read(streams).x);
  }

 private:
  TransformerConfig trunk_;
  HyperConnectionConfig hyper_;
  TokenEnds ends_;
  HyperConnection last_read_;
  std::vector<Block> blocks_;
};

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& options) {
  return Model(settings, binder, options);
}

}  // namespace
}  // namespace hf2q::deepseek4

std::vector<hf2q::Family> hf2q::deepseek4_families() {
  return {{.architecture = "deepseek4",
           .model_types = {"deepseek_v4"},
           .describe = deepseek4::describe,
           .build = deepseek4::build,
           .has_cache_rounding = true,
           .renames = deepseek4::renames,
           .describe_bundled_drafter = deepseek4::describe_dspark}};
}
