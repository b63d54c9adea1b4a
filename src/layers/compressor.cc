#include "layers/compressor.h"

namespace hf2q {

Compressor::Compressor(const Binder& binder, const CompressorConfig& config)
    : config_(config),
      value_(binder, {.gguf = config.gguf + "_kv",
                      .hf = "wkv",
                      .shape = {input_width(), config.width},
                      .role = Role::kAttentionOther}),
      score_(binder, {.gguf = config.gguf + "_gate",
                      .hf = "wgate",
                      .shape = {input_width(), config.width},
                      .role = Role::kAttentionOther}),
      position_bias_(binder.vector({.gguf = config.gguf + "_ape.weight",
                                    .hf = "ape",
                                    .shape = {config.ratio, input_width()}})),
      norm_(binder, config.gguf + "_norm", "norm", config.row_width, config.norm),
      value_history_(
          binder.rows({.width = input_width(),
                       .type = DType::kF32,
                       .retention = {.window = span() * config.ratio, .history_only = true}})),
      score_history_(binder.rows(value_history_.spec)),
      rows_(
          binder.rows({.width = config.row_width, .retention = {.tokens_per_row = config.ratio}})) {
}

PagedState Compressor::operator()(Value x) const {
  const Value pooled = compress({.values = value_(x),
                                 .scores = score_(x),
                                 .value_history = value_history_,
                                 .score_history = score_history_,
                                 .position_bias = position_bias_,
                                 .ratio = config_.ratio},
                                config_.row_width);
  // A row is made at its block's last token, but takes the position of the first.
  const Value placed = config_.rotary(norm_(pooled), config_.row_width, 1 - config_.ratio);
  store(config_.rounding(placed), rows_);
  return rows_;
}

}  // namespace hf2q
