// Times the real scheduler on random tokens, with no speculation and no prefix cache.
#pragma once

#include <vector>

#include "loader/compiled_model.h"

namespace hf2q {

// Each stream is filled to `depth` untimed, then prefills `prompt` tokens, then decodes `gen`.
struct BenchCase {
  int prompt = 512;
  int gen = 128;
  int depth = 0;
  int streams = 1;

  int context() const { return depth + prompt + gen + 1; }
};

// Profiling stops after this many decode steps.
constexpr int kProfiledDecodes = 16;

struct BenchPhase {
  double tokens_per_second = 0;   // the median, summed over streams; 0 if the phase has no tokens
  std::vector<StageTime> stages;  // from `profile`: summed over its steps, slowest first
};

struct BenchResult {
  BenchPhase prefill;
  BenchPhase decode;
};

// The weight bytes that one decode step is expected to read, if routers choose evenly.
double weight_bytes_per_step(const Graph& graph, int streams);

class Benchmark {
 public:
  // The model's limits must hold every case that will be run.
  explicit Benchmark(CompiledModel model);

  // Profiling is one more run, after the timed ones.
  BenchResult run(const BenchCase& bench, int repeats, bool profile);

 private:
  class Probe;
  struct Seconds {
    double prefill = 0;
    double decode = 0;
  };

  Seconds run_once(const BenchCase& bench, BenchResult* profile);

  CompiledModel model_;
  Probe* probe_;  // it is the model's program
};

}  // namespace hf2q
