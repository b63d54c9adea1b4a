#include "engine/scheduler/slot_shares.h"

#include <algorithm>
#include <set>

namespace hf2q {
namespace {

// Beside a lone request, extra choices get this part of a step's rows, or else the least number.
constexpr int kRowsPerExtraChoice = 16;
constexpr int kMinExtraChoices = 8;

bool has_lone_request(const Jobs& jobs) {
  return std::any_of(jobs.begin(), jobs.end(), [](const Job& job) { return !job.is_choice; });
}

}  // namespace

SlotShares::SlotShares(Jobs& running, Jobs& waiting, const Limits& limits)
    : running_(running), waiting_(waiting), slots_(limits.chunks), max_extra_choices_(slots_) {
  for (const Job& job : running) count_start(job);
  if (has_lone_request(running) || has_lone_request(waiting)) {
    max_extra_choices_ = std::max(kMinExtraChoices, limits.rows / kRowsPerExtraChoice);
  }
}

std::vector<Jobs::iterator> SlotShares::turns() const {
  std::vector<std::vector<Jobs::iterator>> rounds;
  std::map<RequestId, int> ahead = held_;
  for (auto job = waiting_.begin(); job != waiting_.end(); ++job) {
    const size_t round = job->is_choice ? ahead[job->group()]++ : 0;
    if (round >= rounds.size()) rounds.resize(round + 1);
    rounds[round].push_back(job);
  }
  std::vector<Jobs::iterator> all;
  for (const auto& round : rounds) all.insert(all.end(), round.begin(), round.end());
  return all;
}

bool SlotShares::has_room_for(const Job& job) const {
  return std::ssize(running_) < slots_ &&
         (held_by(job) == 0 || extra_choices() < max_extra_choices_);
}

std::optional<Jobs::iterator> SlotShares::excess() const {
  return extra_choices() > max_extra_choices_ ? giver_with(2) : std::nullopt;
}

// From a group with only one more, it would take the slot straight back.
std::optional<Jobs::iterator> SlotShares::giver_to(const Job& job) const {
  return giver_with(held_by(job) + 2);
}

Jobs::iterator SlotShares::last_in_line() const {
  const auto has_fewer = [&](const Job& a, const Job& b) { return held_by(a) < held_by(b); };
  return std::prev(std::max_element(running_.rbegin(), running_.rend(), has_fewer).base());
}

void SlotShares::count_stop(const Job& job) {
  if (--held_[job.group()] == 0) held_.erase(job.group());
}

int SlotShares::held_by(const Job& job) const {
  const auto found = held_.find(job.group());
  return found == held_.end() ? 0 : found->second;
}

int SlotShares::extra_choices() const { return static_cast<int>(running_.size() - held_.size()); }

// The youngest of the group that has most. One that awaits a mask or a fetch is passed over, since
// only running jobs are woken for those.
std::optional<Jobs::iterator> SlotShares::giver_with(int min_held) const {
  std::optional<Jobs::iterator> giver;
  for (auto job = running_.begin(); job != running_.end(); ++job) {
    if (!job->is_choice || job->fetch || job->reply.parked()) continue;
    if (const int held = held_by(*job); held >= min_held) {
      min_held = held;
      giver = job;
    }
  }
  return giver;
}

void mark_choices(Jobs& arrivals, Jobs& running, Jobs& waiting) {
  std::set<RequestId> groups;
  for (const Job& job : arrivals) {
    if (job.first_choice) groups.insert(job.group());
  }
  if (groups.empty()) return;
  for (Jobs* jobs : {&arrivals, &running, &waiting}) {
    for (Job& job : *jobs) job.is_choice |= groups.contains(job.group());
  }
}

void end_turn(const Job& job, Jobs& waiting) {
  if (!job.is_choice) return;
  Jobs rest;
  for (auto next = waiting.begin(); next != waiting.end();) {
    const auto other = next++;
    if (other->group() == job.group()) rest.splice(rest.end(), waiting, other);
  }
  waiting.splice(waiting.end(), rest);
}

}  // namespace hf2q
