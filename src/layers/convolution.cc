#include "layers/convolution.h"

namespace hf2q {
namespace {

int span_of(const ConvolutionConfig& config) { return (config.taps - 1) * config.dilation + 1; }

// With zeros for the tokens between the taps.
Vector dilated(const Vector& filter, const ConvolutionConfig& config) {
  const int span = span_of(config);
  std::vector<float> wide(int64_t{config.width} * span);
  for (int i = 0; i < filter.size(); ++i) {
    wide[i / config.taps * span + i % config.taps * config.dilation] = filter.values()[i];
  }
  return make_vector(filter.tensor->name, wide);
}

}  // namespace

Convolution::Convolution(const Binder& binder, const std::string& gguf, const std::string& hf,
                         const ConvolutionConfig& config)
    : op_{.history = binder.rows({.width = config.width,
                                  .type = DType::kF32,
                                  .retention = {.window = span_of(config), .history_only = true}}),
          .activation = config.activation} {
  // PyTorch gives each filter one input channel.
  const Source filters = {.name = hf + ".weight", .stored = {config.width, 1, config.taps}};
  op_.filter = binder.vector(
      {.gguf = gguf + ".weight",
       .shape = config.keeps_input_axis ? filters.stored : Shape{config.width, config.taps},
       .transform = config.channel_order,
       .hf_layouts = {filters}});
  if (config.dilation > 1) op_.filter = dilated(op_.filter, config);
  const Declaration bias = {.gguf = gguf + ".bias",
                            .hf = hf + ".bias",
                            .shape = {config.width},
                            .transform = config.channel_order};
  if (binder.has(bias)) op_.bias = binder.vector(bias);
}

Value Convolution::operator()(Value x) const {
  CausalConv op = op_;
  op.x = x;
  return causal_conv(op);
}

}  // namespace hf2q
