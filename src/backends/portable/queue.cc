#include "backends/portable/queue.h"

#include <algorithm>

#include "backends/portable/launchers/recorder.h"
#include "backends/portable/submitter.h"
#include "base/overloaded.h"

namespace hf2q::portable {
namespace {

using gpu::Extent;
using gpu::Operand;

// Systems end a list that holds the GPU for long. So a list ends after about this many products,
// which take a tenth of a second on the smallest GPU of each kind.
constexpr double kUnifiedListWork = 1e11;
constexpr double kDiscreteListWork = 5e11;

// No launch makes more dispatches.
constexpr int kLaunchDispatches = 2 * gpu::kMatmulsPerLaunch;

constexpr uint64_t kStagingBytes = 16 << 20;

struct Jobs final : gpu::CommandGraph {
  std::vector<Job> jobs;
};

struct JobEvent final : gpu::Event {
  std::shared_ptr<Submitter> submitter;
  uint64_t job = 0;
};

class Queue final : public gpu::CommandQueue {
 public:
  explicit Queue(Library& library)
      : device_(library.device()),
        recorder_(library),
        submitter_(std::make_shared<Submitter>(device_)) {}

  ~Queue() override { submitter_->wait_for(submitter_->last()); }

  void begin_stage(const Stage& stage) override {
    if (first_stage_ == nullptr || recorder_.size() == 0) first_stage_ = &stage;
    last_stage_ = &stage;
    ends_with_own_task_ = false;
  }

  void dispatch(const gpu::Launch& launch) override {
    std::visit(Overloaded{[&](const gpu::Timestamp& task) { read_clock(task.out_on_host); },
                          [&](const auto& task) { record_launch(task); }},
               launch);
    keep_short();
  }

  void clear(Operand<> start, uint64_t bytes) override { move(start.address(), nullptr, {bytes}); }

  void copy(Operand<> to, Operand<> from, const Extent& extent) override {
    move(to.address(), from.address(), extent);
  }

  void write(Operand<> to, const void* from, const Extent& extent) override {
    through_staging(extent, [&](Operand<> staged, const Part& part) {
      for (int i = 0; i < part.count; ++i) {
        std::memcpy(staged.host() + i * part.bytes,
                    static_cast<const std::byte*>(from) + part.offset(i, extent.from_stride),
                    part.bytes);
      }
      copy(to + part.offset(0, extent.to_stride), staged,
           {part.bytes, part.count, extent.to_stride, part.bytes});
    });
  }

  void read(void* to, Operand<> from, const Extent& extent) override {
    through_staging(extent, [&](Operand<> staged, const Part& part) {
      copy(staged, from + part.offset(0, extent.from_stride),
           {part.bytes, part.count, part.bytes, extent.from_stride});
      end_list([=](const Submission* /*submission*/) {
        for (int i = 0; i < part.count; ++i) {
          std::memcpy(static_cast<std::byte*>(to) + part.offset(i, extent.to_stride),
                      staged.host() + i * part.bytes, part.bytes);
        }
      });
    });
  }

  // The lists that may run beside the call are submitted before it is made.
  void start_host_call(void (*function)(void*), void* argument) override {
    end_list();
    host_call_ = {.host_call = [=] { function(argument); }};
  }

  void await_host_call() override {
    end_list();
    add(std::exchange(host_call_, {}));
  }

  void mark(gpu::Event& event) override {
    end_list();
    static_cast<JobEvent&>(event).submitter = submitter_;
    static_cast<JobEvent&>(event).job = submitter_->last();
  }

  void await(const gpu::Event& event) override {
    const auto& marked = static_cast<const JobEvent&>(event);
    if (!marked.submitter) return;
    end_list();
    const auto wait = [marked] {
      marked.submitter->wait_for(marked.job);
      marked.submitter->throw_failure(marked.job);
    };
    add({.host_call = wait, .overlapped = submitter_->last()});
  }

  std::unique_ptr<gpu::CommandGraph> capture(FunctionRef<void()> work) override {
    end_list();
    captured_ = std::make_unique<Jobs>();
    try {
      work();
      end_list();
    } catch (...) {
      recorder_.take();
      captured_.reset();
      throw;
    }
    is_timing_ = false;
    return std::move(captured_);
  }

  // It compiles the pipelines, and leaves the device with enough spare lists.
  void rehearse(FunctionRef<void()> work) override { capture(work); }

  void replay(const gpu::CommandGraph& graph) override {
    end_list();
    for (const Job& job : static_cast<const Jobs&>(graph).jobs) add(job);
  }

  void signal() override {
    end_list();
    signalled_ = submitter_->last();
  }

  void wait() override {
    submitter_->wait_for(signalled_);
    submitter_->throw_failure(signalled_);
  }

  bool is_busy() override { return recorder_.size() > 0 || submitter_->is_busy(); }

  void finish() override {
    drain();
    submitter_->throw_failure(submitter_->last());
  }

 private:
  // What fits the staging buffer of an extent: some of its pieces, or some bytes of one.
  struct Part {
    int first = 0;
    int count = 0;
    uint64_t skipped = 0;
    uint64_t bytes = 0;

    uint64_t offset(int piece, uint64_t stride) const { return (first + piece) * stride + skipped; }
  };

  // These launches are whole tasks that use no scratch. Tasks of one stage do not depend on each
  // other.
  template <typename Task>
  void record_launch(const Task& task) {
    constexpr bool kIsOwnTask =
        std::is_same_v<Task, gpu::Elementwise> || std::is_same_v<Task, gpu::RowPipelines> ||
        std::is_same_v<Task, gpu::ExpertChoice> || std::is_same_v<Task, gpu::DeltaRule>;
    const bool follows_one = std::exchange(ends_with_own_task_, kIsOwnTask);
    if (!kIsOwnTask) return record(recorder_, task);
    recorder_.side_by_side([&] { record(recorder_, task); }, follows_one);
  }

  void through_staging(const Extent& extent, FunctionRef<void(Operand<>, const Part&)> move_part) {
    if (extent.bytes == 0) return;
    if (!staging_) staging_ = device_.allocate(kStagingBytes, gpu::Heap::kHost);
    const auto pieces = static_cast<int>(std::max<uint64_t>(kStagingBytes / extent.bytes, 1));
    for (int first = 0; first < extent.count; first += pieces) {
      for (uint64_t skipped = 0; skipped < extent.bytes; skipped += kStagingBytes) {
        const Part part = {first, std::min(pieces, extent.count - first), skipped,
                           std::min(kStagingBytes, extent.bytes - skipped)};
        const uint64_t bytes = round_up<uint64_t>(part.count * part.bytes, 16);
        if (staged_bytes_ + bytes > kStagingBytes) drain();
        move_part({staging_.get(), std::exchange(staged_bytes_, staged_bytes_ + bytes)}, part);
      }
    }
  }

  void move(std::byte* to, const std::byte* from, const Extent& extent) {
    record_copy(recorder_, to, from, extent);
    ends_with_own_task_ = false;
    keep_short();
  }

  // The clock counts only the time for which lists ran.
  void read_clock(uint64_t* out) {
    end_list([this, out](const Submission* /*submission*/) {
      *out = static_cast<uint64_t>(1e9 * seconds_);
    });
    is_timing_ = true;
  }

  void keep_short() {
    const Traits& traits = device_.traits();
    const double most_work =
        traits.info.memory == MemoryKind::kDiscrete ? kDiscreteListWork : kUnifiedListWork;
    if (recorder_.work() > most_work ||
        recorder_.size() + kLaunchDispatches > traits.max_dispatches)
      end_list();
  }

  void end_list(const std::function<void(const Submission*)>& on_end = {}) {
    if (recorder_.size() > 0) {
      Job job = {.commands = device_.record({recorder_.take(), is_timing_}), .label = label()};
      if (is_timing_) {
        job.on_end = [this](const Submission* submission) {
          seconds_ += submission != nullptr ? submission->seconds() : 0;
        };
      }
      add(std::move(job));
    }
    if (on_end) add({.on_end = on_end});
    first_stage_ = nullptr;
  }

  std::string label() const {
    const auto name = [](const Stage* stage) {
      return fmt::format("layer {}, op {}", stage->layer, stage->name);
    };
    if (first_stage_ == nullptr) return "";
    return first_stage_ == last_stage_
               ? name(first_stage_)
               : fmt::format("from {} to {}", name(first_stage_), name(last_stage_));
  }

  void add(Job job) {
    ++host_call_.overlapped;
    if (captured_) return captured_->jobs.push_back(std::move(job));
    submitter_->add(std::move(job));
  }

  void drain() {
    end_list();
    submitter_->wait_for(submitter_->last());
    staged_bytes_ = 0;
  }

  Device& device_;
  Recorder recorder_;
  const Stage* first_stage_ = nullptr;  // of the list that is being recorded
  const Stage* last_stage_ = nullptr;
  bool ends_with_own_task_ = false;
  std::unique_ptr<Jobs> captured_;
  std::unique_ptr<gpu::Buffer> staging_;
  uint64_t staged_bytes_ = 0;
  bool is_timing_ = false;
  double seconds_ = 0;
  uint64_t signalled_ = 0;
  Job host_call_;  // that has been started
  std::shared_ptr<Submitter> submitter_;
};

}  // namespace

std::unique_ptr<gpu::CommandQueue> make_queue(Library& library) {
  return std::make_unique<Queue>(library);
}

std::unique_ptr<gpu::Event> make_event() { return std::make_unique<JobEvent>(); }

}  // namespace hf2q::portable
