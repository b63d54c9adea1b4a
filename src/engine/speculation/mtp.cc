#include "engine/speculation/mtp.h"

#include <algorithm>
#include <map>

#include "base/lazy_memory.h"
#include "engine/sampling/sampler.h"
#include "engine/speculation/mtp_rows.h"

namespace hf2q {
namespace {

// The head was trained to guess one token, and each further one rests on its own states.
constexpr int kReach = 3;

// The states of a longer chunk come to megabytes, and copying them would keep a GPU waiting.
constexpr int kLongestCopiedChunk = 16;

DrafterNeeds needs_of(const Graph& head) {
  DrafterNeeds needs = {.tapped_width = head.supplied_width, .state = head.state};
  needs.state.add_recurrent(head.supplied_width);
  return needs;
}

// The trunk's group whose page numbers the head uses.
int shared_group(const ModelFile& file) {
  const std::vector<Retention>& groups = file.graph.state.groups;
  return static_cast<int>(std::ranges::find(groups, file.mtp_head->state.groups.at(0)) -
                          groups.begin());
}

std::map<std::string, uint64_t> matrix_sizes(const Graph& graph) {
  std::map<std::string, uint64_t> sizes;
  for (const Node& node : graph.nodes) {
    for (const Matrix& matrix : operands(node.op).matrices) {
      if (!matrix.on_host) sizes[matrix.tensor->name] = matrix.tensor->byte_size();
    }
  }
  return sizes;
}

// The stored size of the matrices that both have on the device: the embedding and the output.
uint64_t shared_matrix_bytes(const Graph& trunk, const Graph& head) {
  const std::map<std::string, uint64_t> in_trunk = matrix_sizes(trunk);
  uint64_t total = 0;
  for (const auto& [name, bytes] : matrix_sizes(head)) total += in_trunk.contains(name) ? bytes : 0;
  return total;
}

class MtpDrafter final : public Drafter {
 public:
  MtpDrafter(const ModelFile& file, const Limits& limits, CompiledModel head)
      : Drafter(needs_of(*file.mtp_head)),
        group_(shared_group(file)),
        width_(needs().tapped_width),
        last_states_(sizeof(float) * width_ * limits.state.slots),
        rows_(group_, head.state.groups.at(0).page_rows(), needs().tapped_width, limits.rows),
        head_(std::move(head)) {}

  int reach() const override { return kReach; }

  // Guesses one token for each request at a time. The head samples as the trunk will, with the same
  // noise, so they tend to agree when sampling too.
  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                          const Step& room) override {
    std::vector<std::vector<Token>> drafts(requests.size());
    std::vector<float> states(requests.size() * width_);
    Step step = room;
    for (int depth = 0; depth < kReach; ++depth) {
      std::vector<int> chunks;
      for (int chunk = 0; chunk < std::ssize(requests); ++chunk) {
        if (depth < requests[chunk].maximum) chunks.push_back(chunk);
      }
      if (chunks.empty()) break;
      finish_kv_update();
      rows_.begin(step, depth == 0);
      std::vector<SampleRequest> samples;
      for (const int chunk : chunks) {
        const int row = step.chunks[chunk].first_row + depth;
        rows_.add(step, row,
                  depth == 0 ? last_state(step.chunks[chunk].slot) : &states[chunk * width_]);
        samples.push_back({sample_params(*requests[chunk].sampling, step.index(row) + 1)});
      }
      const std::optional<StepResult> result = guess(samples);
      if (!result) break;
      for (size_t i = 0; i < chunks.size(); ++i) {
        const Token token = std::max(result->samples[i].token, 0);
        drafts[chunks[i]].push_back(token);
        step.tokens[step.chunks[chunks[i]].first_row + depth + 1] = token;
        std::copy_n(&result->features[i * width_], width_, &states[chunks[i] * width_]);
      }
    }
    return drafts;
  }

  // The KV update stores the head's rows for what the trunk has run. Nothing waits for that but the
  // head's own later work, copies of its pages included. So it gathers several decodes, and on a
  // GPU it runs beside the trunk. That of a long chunk reads the taps where they lie, so it ends
  // within the call.
  void follow(const Step& step, std::span<const float> taps) override {
    if (!rows_.is_continued_by(step)) launch_kv_update();
    rows_.begin(step, true);
    bool borrows = false;
    for (const Chunk& chunk : step.chunks) {
      const float* before = last_state(chunk.slot);
      for (int row = chunk.first_row; row < chunk.first_row + chunk.length; ++row) {
        if (chunk.length > kLongestCopiedChunk && row > chunk.first_row) {
          rows_.borrow(step, row, before);
          borrows = true;
        } else {
          rows_.add(step, row, before);
        }
        const float* const own = before = &taps[row * width_];
        if (float* kept = last_state(step.save_slots[row])) std::copy_n(own, width_, kept);
      }
    }
    if (borrows) finish_kv_update();
  }

  void add_state(StateMemory& memory, std::vector<float>& kv_scales) override {
    StateMemory last_states("last state");
    last_states.add_slots(sizeof(float) * width_, [this](int32_t slot) {
      return reinterpret_cast<std::byte*>(last_state(slot));
    });
    memory.append(head_.program->state_memory(), group_, [this] { finish_kv_update(); });
    memory.append(last_states, group_);
    kv_scales.insert(kv_scales.end(), head_.kv_scales.begin(), head_.kv_scales.end());
  }

 private:
  float* last_state(int32_t slot) const {
    if (slot == kNoSlot) return nullptr;
    return reinterpret_cast<float*>(last_states_.data()) + slot * width_;
  }

  // Nothing if a router fails.
  std::optional<StepResult> guess(std::span<const SampleRequest> samples) {
    Step& step = rows_.take();
    step.output_rows = step.chunk_of_row;  // one row to a chunk
    step.keep_features = true;
    try {
      return head_.program->run(step, samples);
    } catch (const RoutingFailure&) {
      return std::nullopt;
    }
  }

  void launch_kv_update() {
    if (rows_.empty()) return;
    await_kv_update();
    head_.program->launch(rows_.take());
    head_.program->sample({});
    kv_update_runs_ = true;
  }

  void await_kv_update() {
    if (!std::exchange(kv_update_runs_, false)) return;
    try {
      head_.program->complete();
    } catch (const RoutingFailure&) {
      // The rows are stored before the router runs, and nothing reads what follows it.
    }
  }

  void finish_kv_update() {
    launch_kv_update();
    await_kv_update();
  }

  int group_;
  int64_t width_;
  LazyMemory last_states_;  // [slots, width]
  MtpRows rows_;            // between calls, those of the KV update that is yet to be launched
  CompiledModel head_;
  bool kv_update_runs_ = false;
};

class MtpSpec final : public DrafterSpec {
 public:
  explicit MtpSpec(const ModelFile& file) : file_(file), head_(file.mtp_head.value()) {}

  std::string name() const override { return "the model's MTP head"; }
  DrafterNeeds needs() const override { return needs_of(head_); }

  // Each graph counts the matrices that both have, but a GPU holds them once.
  uint64_t memory_needed(const Backend& backend, const Limits& limits) const override {
    const uint64_t shared = backend.device().is_gpu() ? shared_matrix_bytes(file_.graph, head_) : 0;
    return backend.memory_needed(head_, mtp_limits(file_, limits)) - shared;
  }

  std::unique_ptr<Drafter> compile(const CompiledModel& model) const override {
    Graph head = head_;
    head.suppressed_tokens = model.suppressed_tokens;
    return make_mtp_drafter(
        file_, model.limits,
        compile_graph(file_.gguf, std::move(head), model.backend, mtp_limits(file_, model.limits)));
  }

 private:
  const ModelFile& file_;
  const Graph& head_;
};

}  // namespace

std::unique_ptr<DrafterSpec> mtp_drafter_spec(const ModelFile& file) {
  return std::make_unique<MtpSpec>(file);
}

std::unique_ptr<Drafter> make_mtp_drafter(const ModelFile& file, const Limits& model_limits,
                                          CompiledModel head) {
  return std::make_unique<MtpDrafter>(file, model_limits, std::move(head));
}

Limits mtp_limits(const ModelFile& file, Limits limits) {
  limits.outputs = limits.chunks;
  limits.state = {.pages = {limits.state.pages.at(shared_group(file))}};
  return limits;
}

}  // namespace hf2q
