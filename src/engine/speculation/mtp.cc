#include "engine/speculation/mtp.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/lazy_memory.h"
#include "engine/speculation/mtp_rows.h"

namespace hf2q {
namespace {

// The head was trained to guess one token, and each further one rests on its own states.
constexpr int kReach = 3;

// The states of a longer chunk come to megabytes, and copying them would keep a GPU waiting.
constexpr int kLongestCopiedChunk = 16;

// The trunk's group whose page numbers the head uses.
int shared_group(const Graph& trunk, const Graph& head) {
  if (!can_follow(trunk, head)) {
    throw InputError("an MTP head needs a model with both full and linear attention");
  }
  const std::vector<Retention>& groups = trunk.state.groups;
  return static_cast<int>(std::ranges::find(groups, head.state.groups.at(0)) - groups.begin());
}

std::map<std::string, uint64_t> matrix_sizes(const Graph& graph) {
  std::map<std::string, uint64_t> sizes;
  for (const Node& node : graph.nodes) {
    for (const Matrix& matrix : operands(node.op).matrices)
      sizes[matrix.tensor->name] = matrix.tensor->byte_size();
  }
  return sizes;
}

class MtpProgram final : public Program {
 public:
  MtpProgram(std::unique_ptr<Program> trunk, std::unique_ptr<Program> head, int group,
             int page_rows, int width, const Limits& limits)
      : trunk_(std::move(trunk)),
        head_(std::move(head)),
        group_(group),
        width_(width),
        last_states_(sizeof(float) * width * limits.state.slots),
        rows_(group, page_rows, width, limits.rows) {}

  void submit(const Step& step) override {
    if (std::exchange(kv_update_borrows_, false)) await_kv_update();
    step_ = step;
    step_.keep_features = true;
    trunk_->submit(step_);
    if (!rows_.is_continued_by(step_)) submit_kv_update();
  }

  StepResult drain() override {
    const StepResult result = trunk_->drain();
    plan_kv_update(result.features);
    if (kv_update_borrows_) submit_kv_update();
    return result;
  }

  std::vector<StageTime> profile(const Step& step) override { return trunk_->profile(step); }
  std::vector<Residence> residences() const override { return trunk_->residences(); }

  StateMemory state_memory() override {
    StateMemory last_states("last state");
    last_states.add_slots(sizeof(float) * width_, [this](int32_t slot) {
      return reinterpret_cast<std::byte*>(last_state(slot));
    });
    StateMemory memory = trunk_->state_memory();
    memory.append(head_->state_memory(), group_, [this] { finish_kv_update(); });
    memory.append(last_states, group_);
    return memory;
  }

  // Writes guesses over the drafted tokens of a planned step, one from each chunk at a time. The
  // head's rows go into the pages that the step has reserved, where its KV update replaces them.
  void guess(Step& step, std::span<const int> drafted) {
    std::vector<float> states(drafted.size() * width_);
    for (int depth = 0; depth < *std::max_element(drafted.begin(), drafted.end()); ++depth) {
      finish_kv_update();
      rows_.begin(step, depth == 0);
      std::vector<int> chunks;
      std::vector<SampleParams> sample_params;
      for (int chunk = 0; chunk < std::ssize(drafted); ++chunk) {
        if (depth >= drafted[chunk]) continue;
        const int row = step.chunks[chunk].first_row + depth;
        rows_.add(step, row,
                  depth == 0 ? last_state(step.chunks[chunk].slot) : &states[chunk * width_]);
        chunks.push_back(chunk);
        sample_params.push_back(sample_params_for(step, row));
      }
      Step& guesses = rows_.take();
      guesses.output_rows = guesses.chunk_of_row;  // one row to a chunk
      guesses.sample_params = std::move(sample_params);
      guesses.keep_features = true;
      head_->submit(guesses);
      const StepResult result = head_->drain();
      for (size_t i = 0; i < chunks.size(); ++i) {
        const Token token = result.tokens[i];
        step.tokens[step.chunks[chunks[i]].first_row + depth + 1] = token == kNoToken ? 0 : token;
        std::copy_n(&result.features[i * width_], width_, &states[chunks[i] * width_]);
      }
    }
  }

 private:
  float* last_state(int32_t slot) const {
    if (slot == kNoSlot) return nullptr;
    return reinterpret_cast<float*>(last_states_.data()) + slot * width_;
  }

  // The head samples as the trunk will, with the same noise, so they tend to agree when sampling
  // too.
  static SampleParams sample_params_for(const Step& step, int row) {
    const auto output = std::lower_bound(step.output_rows.begin(), step.output_rows.end(), row);
    return step.sample_params[output - step.output_rows.begin()];
  }

  // The KV update stores the head's rows for what the trunk has run. Nothing waits for that but the
  // head's own later work, copies of its pages included. So it gathers several decodes, and is
  // submitted just after a step of the trunk, which on a GPU hides it. That of a long chunk reads
  // the trunk's own `states`, which have a row for each token, so it runs before the trunk's next
  // step.
  void plan_kv_update(std::span<const float> states) {
    rows_.begin(step_, true);
    for (const Chunk& chunk : step_.chunks) {
      const float* before = last_state(chunk.slot);
      for (int row = chunk.first_row; row < chunk.first_row + chunk.length; ++row) {
        if (chunk.length > kLongestCopiedChunk && row > chunk.first_row) {
          rows_.borrow(step_, row, before);
          kv_update_borrows_ = true;
        } else {
          rows_.add(step_, row, before);
        }
        const float* const own = before = &states[row * width_];
        if (float* kept = last_state(step_.save_slots[row])) std::copy_n(own, width_, kept);
      }
    }
  }

  void submit_kv_update() {
    if (rows_.empty()) return;
    await_kv_update();
    head_->submit(rows_.take());
    kv_update_runs_ = true;
  }

  void await_kv_update() {
    if (!std::exchange(kv_update_runs_, false)) return;
    try {
      head_->drain();
    } catch (const RoutingFailure&) {
      // The rows are stored before the router runs, and nothing reads what follows it.
    }
  }

  void finish_kv_update() {
    submit_kv_update();
    await_kv_update();
  }

  std::unique_ptr<Program> trunk_;
  std::unique_ptr<Program> head_;
  int group_;
  int64_t width_;
  LazyMemory last_states_;  // [slots, width]
  MtpRows rows_;            // between calls, those of the KV update that is yet to be submitted
  Step step_;
  bool kv_update_runs_ = false;
  bool kv_update_borrows_ = false;
};

class MtpDrafter final : public Drafter {
 public:
  explicit MtpDrafter(MtpProgram& program) : program_(program) {}

  int reach() const override { return kReach; }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests) override {
    std::vector<std::vector<Token>> blanks;
    for (const DraftRequest& request : requests) blanks.emplace_back(request.maximum);
    return blanks;
  }

  void fill_in(Step& step, std::span<const int> drafted) override { program_.guess(step, drafted); }

 private:
  MtpProgram& program_;
};

}  // namespace

bool can_follow(const Graph& trunk, const Graph& head) {
  return std::ranges::count(trunk.state.groups, head.state.groups.at(0)) > 0 &&
         !trunk.state.recurrent.empty();
}

StateLayout joint_layout(const Graph& trunk, const Graph& head) {
  StateLayout layout = trunk.state;
  for (const PagedState& rows : head.state.rows) layout.add(rows.spec);
  layout.add_recurrent(trunk.features.width);
  return layout;
}

Limits mtp_limits(const Graph& trunk, const Graph& head, Limits limits) {
  limits.outputs = limits.chunks;
  limits.state = {.pages = {limits.state.pages[shared_group(trunk, head)]}};
  return limits;
}

uint64_t shared_matrix_bytes(const Graph& trunk, const Graph& head) {
  const std::map<std::string, uint64_t> in_trunk = matrix_sizes(trunk);
  uint64_t total = 0;
  for (const auto& [name, bytes] : matrix_sizes(head)) total += in_trunk.contains(name) ? bytes : 0;
  return total;
}

std::unique_ptr<Drafter> attach_mtp_head(CompiledModel& model, const Graph& trunk,
                                         const Graph& head, std::unique_ptr<Program> program) {
  auto both = std::make_unique<MtpProgram>(
      std::move(model.program), std::move(program), shared_group(trunk, head),
      head.state.groups.at(0).page_rows(), trunk.features.width, model.limits);
  auto drafter = std::make_unique<MtpDrafter>(*both);
  model.program = std::move(both);
  model.state = joint_layout(trunk, head);
  return drafter;
}

}  // namespace hf2q
