#include "engine/prediction.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/lazy_memory.h"

namespace hf2q {
namespace {

// The head was trained to guess one token, and each further one rests on its own states.
constexpr int kReach = 3;

// The trunk's group whose page numbers the head uses.
int shared_group(const Graph& trunk, const Graph& head) {
  const std::vector<Retention>& groups = trunk.state.groups;
  const auto found = std::find(groups.begin(), groups.end(), head.state.groups.at(0));
  if (found == groups.end() || trunk.state.recurrent.empty()) {
    throw InputError("a prediction head needs a model with both full and linear attention");
  }
  return static_cast<int>(found - groups.begin());
}

std::map<std::string, uint64_t> matrix_sizes(const Graph& graph) {
  std::map<std::string, uint64_t> sizes;
  for (const Node& node : graph.nodes) {
    for (const Matrix& matrix : operands(node.op).matrices)
      sizes[matrix.tensor->name] = matrix.tensor->byte_size();
  }
  return sizes;
}

class PredictingProgram final : public Program {
 public:
  PredictingProgram(std::unique_ptr<Program> trunk, std::unique_ptr<Program> head, int group,
                    int width, int slots)
      : trunk_(std::move(trunk)),
        head_(std::move(head)),
        group_(group),
        width_(width),
        last_states_(sizeof(float) * width * slots) {}

  void submit(const Step& step) override {
    step_ = step;
    step_.keep_features = true;
    trunk_->submit(step_);
    submit_upkeep();
  }

  StepResult drain() override {
    const StepResult result = trunk_->drain();
    plan_upkeep(result.features);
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
    memory.append(head_->state_memory(), group_, [this] { finish_upkeep(); });
    memory.append(last_states, group_);
    return memory;
  }

  // Writes guesses over the drafted tokens of a planned step, one from each chunk at a time. The
  // head's rows go into the pages that the step has reserved, where its upkeep replaces them.
  void guess(Step& step, std::span<const int> drafted) {
    std::vector<float> states(drafted.size() * width_);
    for (int depth = 0; depth < *std::max_element(drafted.begin(), drafted.end()); ++depth) {
      start_head_step(step, depth == 0);
      head_step_.keep_features = true;
      std::vector<int> chunks;
      for (int chunk = 0; chunk < std::ssize(drafted); ++chunk) {
        if (depth >= drafted[chunk]) continue;
        chunks.push_back(chunk);
        const float* own_state = &states[chunk * width_];
        add_guess(step, chunk, depth, depth == 0 ? last_state(step.chunks[chunk].slot) : own_state);
      }
      head_->submit(head_step_);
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

  void start_head_step(const Step& step, bool copy_pages) {
    finish_upkeep();
    head_step_ = {.page_tables = {{.pages = step.page_tables[group_].pages}}};
    for (const PageCopy& copy : step.page_copies) {
      if (copy_pages && copy.group == group_) {
        head_step_.page_copies.push_back({.from = copy.from, .to = copy.to});
      }
    }
  }

  // Gives the head `length` of a chunk's tokens, after the first `skipped`.
  void add_chunk(const Step& step, int chunk, int skipped, int length) {
    const Chunk& whole = step.chunks[chunk];
    for (int row = whole.first_row + skipped; row < whole.first_row + skipped + length; ++row) {
      head_step_.tokens.push_back(step.tokens[row]);
      head_step_.positions.push_back(step.positions[row]);
      if (!step.coordinates.empty()) head_step_.coordinates.push_back(step.coordinates[row]);
      head_step_.chunk_of_row.push_back(static_cast<int32_t>(head_step_.chunks.size()));
      head_step_.save_slots.push_back(kNoSlot);
    }
    head_step_.chunks.push_back({.first_row = head_step_.row_count() - length,
                                 .length = length,
                                 .past = whole.past + skipped});
    head_step_.page_tables[0].origins.push_back(step.page_tables[group_].origins[chunk]);
  }

  // The head draws as the trunk will, with the same noise, so they tend to agree when sampling too.
  void add_guess(const Step& step, int chunk, int depth, const float* state) {
    const auto output = std::lower_bound(step.output_rows.begin(), step.output_rows.end(),
                                         step.chunks[chunk].first_row + depth);
    head_step_.output_rows.push_back(head_step_.row_count());
    head_step_.draws.push_back(step.draws[output - step.output_rows.begin()]);
    head_step_.supplied.push_back(state);
    add_chunk(step, chunk, depth, 1);
  }

  // The upkeep stores the head's rows for the step that the trunk has run. Nothing waits for that
  // but the head's own later work, copies of its pages included. So it is submitted just after the
  // trunk's next step, where on a GPU it costs no time. `states` has a row for each token.
  void plan_upkeep(std::span<const float> states) {
    start_head_step(step_, true);
    followed_states_.resize(states.size());
    for (int chunk = 0; chunk < std::ssize(step_.chunks); ++chunk) {
      const Chunk& rows = step_.chunks[chunk];
      add_chunk(step_, chunk, 0, rows.length);
      const float* before = last_state(rows.slot);
      for (int row = rows.first_row; row < rows.first_row + rows.length; ++row) {
        float* const supplied = &followed_states_[row * width_];
        if (before != nullptr) {
          std::copy_n(before, width_, supplied);
        } else {
          std::fill_n(supplied, width_, 0.0F);
        }
        head_step_.supplied.push_back(supplied);
        const float* const own = before = &states[row * width_];
        if (float* kept = last_state(step_.save_slots[row])) std::copy_n(own, width_, kept);
      }
    }
    upkeep_ = Upkeep::kPlanned;
  }

  void submit_upkeep() {
    if (upkeep_ != Upkeep::kPlanned) return;
    upkeep_ = Upkeep::kSubmitted;
    head_->submit(head_step_);
  }

  void finish_upkeep() {
    submit_upkeep();
    if (std::exchange(upkeep_, Upkeep::kDone) != Upkeep::kSubmitted) return;
    try {
      head_->drain();
    } catch (const RoutingFailure&) {
      // The rows are stored before the router runs, and nothing reads what follows it.
    }
  }

  std::unique_ptr<Program> trunk_;
  std::unique_ptr<Program> head_;
  int group_;
  int64_t width_;
  LazyMemory last_states_;  // [slots, width]
  Step step_;
  Step head_step_;
  std::vector<float> followed_states_;  // what that step supplies, if it is the upkeep
  enum class Upkeep { kDone, kPlanned, kSubmitted } upkeep_ = Upkeep::kDone;
};

class PredictionDrafter final : public Drafter {
 public:
  explicit PredictionDrafter(PredictingProgram& program) : program_(program) {}

  int reach() const override { return kReach; }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests) override {
    std::vector<std::vector<Token>> blanks;
    for (const DraftRequest& request : requests) blanks.emplace_back(request.most);
    return blanks;
  }

  void fill_in(Step& step, std::span<const int> drafted) override { program_.guess(step, drafted); }

 private:
  PredictingProgram& program_;
};

}  // namespace

StateLayout joint_layout(const Graph& trunk, const Graph& head) {
  StateLayout layout = trunk.state;
  for (const Rows& rows : head.state.rows) layout.add(rows.spec);
  layout.add_recurrent(trunk.features.width);
  return layout;
}

Limits head_limits(const Graph& trunk, const Graph& head, Limits limits) {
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

std::unique_ptr<Drafter> attach_prediction_head(CompiledModel& model, const Graph& trunk,
                                                const Graph& head,
                                                std::unique_ptr<Program> program) {
  auto both = std::make_unique<PredictingProgram>(std::move(model.program), std::move(program),
                                                  shared_group(trunk, head), trunk.features.width,
                                                  model.limits.state.slots);
  auto drafter = std::make_unique<PredictionDrafter>(*both);
  model.program = std::move(both);
  model.state = joint_layout(trunk, head);
  return drafter;
}

}  // namespace hf2q
