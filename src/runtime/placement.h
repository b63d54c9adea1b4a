// Fits a model onto devices that have been chosen: it shares out the layers, leaves matrices on the
// host where it must, and sizes the steps and the state.
#pragma once

#include "loader/model_file.h"
#include "runtime/memory_plan.h"
#include "runtime/options.h"

namespace hf2q {

class Placer {
 public:
  // The references must outlive this. `demand.workload.step_rows` is the least that a step needs.
  Placer(ModelFile& model, const RuntimeOptions& options, const Demand& demand);

  // Each of these rewrites the model's graph from the one that it came with. If they give nothing,
  // the model does not fit that way. The context is not lowered past `min_context`, or at all if
  // the options set it.

  // With nothing on the host but the experts that the options put there. If the seats have no
  // `shares` of the weights, GPUs take them in proportion to their memory.
  std::optional<Limits> fit_whole(std::span<const Seat> seats, int min_context,
                                  std::vector<double> shares = {});

  // With the cheapest remedy that makes room for a context of `min_context`.
  std::optional<Limits> fit_with_offload(std::span<const Seat> seats, int min_context);

  int kv_bits() const { return kv_bits_; }

  // Why the last `fit_whole` failed, and what to try.
  std::string shortfall(std::span<const Seat> seats) const;

 private:
  struct Remedy;

  void begin(int step_tokens, int min_context);
  bool compress_cache();
  bool split(std::span<const Seat> seats, std::vector<double> shares, const Limits& limits);
  std::optional<Limits> fit_with(const Remedy& remedy, std::span<const Seat> seats, int context);

  ModelFile& model_;
  const RuntimeOptions& options_;
  const Graph graph_;
  const Demand asked_;
  Demand demand_;
  int kv_bits_ = 16;
};

}  // namespace hf2q
