// Tasks whose matrices are in host memory.
#include "backends/gpu/encoder.h"
#include "base/overloaded.h"

namespace hf2q::gpu {

void Encoder::encode_offloaded(const Task& task) {
  if (bound_.offload.streams(task, shape_.rows)) {
    flush_matmuls();  // which may still read the matrices that were streamed before
    bound_.offload.stream(queue_, task);
    return std::visit([this](const auto& each) { this->encode(each); }, task);
  }
  std::visit(Overloaded{[&](const Embed& op) { encode_on_host(task, op); },
                        [&](const NgramEmbed& op) { encode_on_host(task, op); },
                        [&](const Projection& each) { encode_on_host(task, each); },
                        [&](const ExpertSum& each) { encode_on_host(task, each); },
                        [](const auto& /*op*/) { HF2Q_CHECK(false); }},
             task);
}

void Encoder::encode_on_host(const Task& task, const Embed& op) {
  const Count rows = rows_of(op.out);
  const Choices tokens = {.ids = {step().tokens.address(), 1}, .top_k = 1};
  const Floats found =
      bound_.offload.start_on_host(queue_, task, {.rows = rows, .choices = tokens});
  queue_.await_host_call();
  queue_.dispatch(ExpertTotal{found, {}, rows, op.out.width, {}, floats(op.out)});
}

void Encoder::encode_on_host(const Task& task, const NgramEmbed& op) {
  const Count rows = rows_of(op.out);
  const Floats found =
      bound_.offload.start_on_host(queue_, task, {floats(op.tokens), op.tokens.width, rows});
  queue_.await_host_call();
  queue_.dispatch(ExpertTotal{found, {}, rows, op.out.width, {}, floats(op.out)});
}

void Encoder::encode_on_host(const Task& task, const Projection& projection) {
  const Value& x = projection.x;
  Floats results = bound_.offload.start_on_host(queue_, task, {floats(x), x.width, rows_of(x)});
  queue_.await_host_call();
  for (const Matmul& matmul : projection.matmuls) {
    const int width = matmul.out.width;
    queue_.dispatch(
        ExpertTotal{results, {}, rows_of(x), width, {floats(matmul.addend)}, floats(matmul.out)});
    results = results.from_column(width);
  }
}

// The device sums the experts that it has cached while the host sums the others.
void Encoder::encode_on_host(const Task& task, const ExpertSum& sum) {
  const Experts& op = sum.experts;
  const Count rows = rows_of(op.out);
  Handoff handoff = {floats(op.x), op.x.width, rows,
                     Choices{indices(op.ids), floats(op.weights), op.ids.width}};
  const CachedExperts* cached = bound_.offload.cached(task);
  if (cached != nullptr) {
    handoff.slot_of_expert = cached->slot_of_expert;
    handoff.slots = bound_.workspace.cache_slots.address();
    handoff.empty_slot = cached->stack.count - 1;
  }
  if (is_pending(op.x)) flush_matmuls();
  const Floats misses = bound_.offload.start_on_host(queue_, task, handoff);
  Addends addends = addends_of(sum);
  if (cached != nullptr) {
    encode_experts(sum, cached->stack, {handoff.slots, op.ids.width});
    addends = {floats(op.out)};
  }
  flush_matmuls();
  queue_.await_host_call();
  queue_.dispatch(ExpertTotal{misses, {}, rows, op.out.width, addends, floats(op.out)});
}

}  // namespace hf2q::gpu
