#include "engine/sampling/masks.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/arithmetic.h"

namespace hf2q {
namespace {

Mask mask_of(TokenConstraint& constraint, int words) {
  Mask mask(constraint.restricts() ? words : 0);
  if (!mask.empty()) constraint.fill_mask(mask);
  return mask;
}

bool allows(const Mask& mask, Token token) {
  return mask.empty() || (mask[token / 32] >> token % 32 & 1) != 0;
}

}  // namespace

MaskWorkers::~MaskWorkers() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  task_posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void MaskWorkers::start(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  if (++unfinished_ > threads_.size()) threads_.emplace_back([this] { work(); });
  task_posted_.notify_one();
  tasks_.push_back(std::move(task));
}

void MaskWorkers::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    task_posted_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
    if (closing_) return;
    {
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      if (on_ready_) on_ready_();
    }
    lock.lock();
    --unfinished_;
  }
}

// What a worker and a feed share. The worker is done with the reply's own constraint once it has
// published the first mask.
struct MaskFeed::Work {
  explicit Work(std::span<const Token> tokens) : draft(tokens.begin(), tokens.end()) {}

  void run(TokenConstraint& constraint, std::span<const Token> unseen, int words) {
    std::exception_ptr failure;
    try {
      for (const Token token : unseen) constraint.accept(token);
      Mask mask = mask_of(constraint, words);
      const std::unique_ptr<TokenConstraint> trial = draft.empty() ? nullptr : constraint.clone();
      for (size_t i = 0;; ++i) {
        const bool goes_on = i < draft.size() && allows(mask, draft[i]);
        if (!publish(std::move(mask)) || !goes_on) break;
        trial->accept(draft[i]);
        mask = mask_of(*trial, words);
      }
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(mutex);
    // The reply meets an error within the draft itself, if it follows the draft that far.
    if (masks.empty()) error = std::move(failure);
    is_done = true;
    finished.notify_one();
  }

  // False if no more are wanted.
  bool publish(Mask mask) {
    const std::lock_guard lock(mutex);
    masks.push_back(std::move(mask));
    return wants_more;
  }

  const std::vector<Token> draft;
  std::mutex mutex;  // over all below
  std::condition_variable finished;
  std::vector<Mask> masks;
  std::exception_ptr error;
  bool is_done = false;
  bool wants_more = true;
};

MaskFeed::MaskFeed(std::shared_ptr<TokenConstraint> constraint, MaskWorkers& workers,
                   int vocabulary)
    : constraint_(std::move(constraint)), workers_(workers), words_(ceil_div(vocabulary, 32)) {}

bool MaskFeed::needs_mask() const {
  return constraint_ && (!unseen_.empty() || constraint_->restricts());
}

void MaskFeed::begin(std::span<const Token> draft) {
  if (work_ || !needs_mask()) return;
  work_ = std::make_shared<Work>(draft);
  workers_.start([work = work_, constraint = constraint_, unseen = std::exchange(unseen_, {}),
                  words = words_] { work->run(*constraint, unseen, words); });
}

bool MaskFeed::wait_until(Clock::time_point deadline) const {
  if (!work_) return true;
  std::unique_lock lock(work_->mutex);
  return work_->finished.wait_until(lock, deadline, [this] { return work_->is_done; });
}

std::optional<std::vector<Mask>> MaskFeed::take(std::span<const Token> draft) {
  if (!work_) return std::vector<Mask>();
  const std::shared_ptr<Work> work = work_;
  const std::lock_guard lock(work->mutex);
  work->wants_more = false;
  if (work->masks.empty() && !work->is_done) return std::nullopt;
  work_.reset();
  if (work->error) std::rethrow_exception(std::exchange(work->error, nullptr));
  // They may have been begun for a step that never ran, with another draft.
  const size_t common = std::ranges::mismatch(draft, work->draft).in1 - draft.begin();
  std::vector<Mask> masks = std::move(work->masks);
  masks.resize(std::min(masks.size(), common + 1));
  return masks;
}

// A constraint that rules nothing out is only watching for its trigger, which is quick. Feeding it
// here shows at once that the next token needs no mask, as most tokens of an agent's reply do.
void MaskFeed::accept(Token token) {
  if (needs_mask()) {
    unseen_.push_back(token);
  } else if (constraint_) {
    constraint_->accept(token);
  }
}

}  // namespace hf2q
