// How the slots are divided among groups. A group is the choices of one client request, or else a
// lone request.
//
// A group may fill slots that nobody else wants, and gives them up to any group that has fewer.
// Every running choice also lengthens the step. So while there is a lone request, the choices
// beyond each group's first have only a few slots between them.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/scheduler/job.h"

namespace hf2q {

// Counts the jobs as they are when it is made. It must be told of each that starts or stops.
class SlotShares {
 public:
  SlotShares(Jobs& running, Jobs& waiting, const Limits& limits);

  // The waiting jobs, one from each group at a time, and otherwise in their order.
  std::vector<Jobs::iterator> turns() const;

  bool has_room_for(const Job& job) const;

  // A running job that must give up its slot: because too many choices run, or to `job`.
  std::optional<Jobs::iterator> excess() const;
  std::optional<Jobs::iterator> giver_to(const Job& job) const;

  // The one to preempt: the youngest job of the group that has most.
  Jobs::iterator last_in_line() const;

  void count_start(const Job& job) { ++held_[job.group()]; }
  void count_stop(const Job& job);

 private:
  int held_by(const Job& job) const;
  int extra_choices() const;
  std::optional<Jobs::iterator> giver_with(int min_held) const;

  Jobs& running_;
  Jobs& waiting_;
  int slots_;
  int max_extra_choices_;
  std::map<RequestId, int> held_;  // by each group that runs
};

// Notes which jobs belong to a group of several. Call before `arrivals` join the others.
void mark_choices(Jobs& arrivals, Jobs& running, Jobs& waiting);

// Once a choice has had its turn, the rest of its group go behind the others that wait.
void end_turn(const Job& job, Jobs& waiting);

}  // namespace hf2q
