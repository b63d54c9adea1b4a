// The kernels that come in several variants, and which variant each use of them takes. The
// self-check chooses, by their results and their speed on this machine.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "backends/portable/device.h"
#include "quant/dtype.h"

namespace hf2q::portable {

struct Variant {
  int matrix_side = 0;  // 0 if it uses no matrix instructions
  int rows = 0;         // of the weight, for a thread of a GEMV or a group of a GEMM
  int slots = 0;        // for a group of a GEMM

  bool operator==(const Variant&) const = default;

  // "64 rows, 32 tokens, matrices of 8".
  std::string name() const;
};

// For each kernel, the likeliest to be best comes first.
std::vector<Variant> gemv_variants(const Traits& traits);
std::vector<Variant> gemm_variants(const Traits& traits);
std::vector<Variant> tile_variants(const Traits& traits);  // of attention and selection

// The names of the uses that are chosen for. With its variant, each fixes the pipelines it takes.
std::string gemv_use(DType type, bool is_ragged);
std::string gemm_use(DType type, bool is_ragged);
std::string attention_use(int head_dim, int value_dim, int group, int bits);
std::string selection_use(int key_width, int bits);

// By use. One that is not listed takes its first variant.
using Choices = std::map<std::string, Variant>;

}  // namespace hf2q::portable
