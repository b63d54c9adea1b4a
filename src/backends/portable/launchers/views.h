// The planner's views of memory, as the kernels' arguments spell them.
#pragma once

#include <bit>

#include "backends/portable/launchers/recorder.h"

namespace hf2q::portable {

inline const uint8_t* bytes(const void* address) { return static_cast<const uint8_t*>(address); }

inline bool is_multiple(const void* address, int alignment) {
  return std::bit_cast<uintptr_t>(address) % alignment == 0;
}

// Whether kernels can take its rows four floats at a time.
inline bool has_quads(gpu::Floats array) {
  return is_multiple(array.data, 16) && array.stride % 4 == 0;
}

inline args::Floats view(gpu::Floats array) { return {array.data, array.stride}; }
inline args::Indices view(gpu::Indices array) { return {array.data, array.stride}; }

// No launch runs with a count of 0, so a kernel for one row need not wait to read it.
inline args::Count view(gpu::Count count) {
  return {count.maximum > 1 ? count.actual : nullptr, count.maximum};
}

inline args::Target view(const gpu::Target& target) {
  return {view(target.out), view(target.rows), target.width};
}

inline args::Pool view(const gpu::KvPool& pool) {
  return {bytes(pool.data), pool.pages,          pool.origins, pool.width,
          pool.page_shift,  pool.tokens_per_row, pool.window,  pool.bits};
}

inline args::Activation view(Activation activation) {
  static_assert(static_cast<int>(Activation::kIdentity) ==
                static_cast<int>(args::Activation::kIdentity));
  return static_cast<args::Activation>(activation);
}

inline args::Gating view(const Gating& gating) {
  return {view(gating.activation), gating.limit, gating.up_offset, gating.beta,
          gating.gate_cap,         gating.up_cap};
}

// For an array that the host writes, and kernels read as structures of their own.
template <typename Theirs, typename Ours>
const Theirs* same_layout(const Ours* array) {
  static_assert(sizeof(Theirs) == sizeof(Ours));
  return reinterpret_cast<const Theirs*>(array);
}

inline const args::Span* view(const gpu::Span* spans) { return same_layout<args::Span>(spans); }
inline const args::Chunk* view(const Chunk* chunks) { return same_layout<args::Chunk>(chunks); }

// For a kernel in which a thread takes one channel of one row.
template <typename Arguments>
void dispatch_channels(Recorder& recorder, const char* name, const Arguments& arguments) {
  const args::Target& target = arguments.target;
  recorder.dispatch({name, {}, args::kWideThreads},
                    {ceil_div(target.width, args::kWideThreads), target.rows.maximum, 1},
                    arguments);
}

}  // namespace hf2q::portable
