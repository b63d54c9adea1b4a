// Which of a sequence's pages go into which record, and the copying between the two.
//
// A record has the pages of unbounded rows that its segment fills. A tip also has their unfinished
// last pages, every window, and the recurrent slot.
#pragma once

#include <vector>

#include "graph/state_memory.h"
#include "state/offload/record.h"
#include "state/prefix_cache.h"

namespace hf2q {

// Pages `first` to `end` of a sequence in one group. In kSlotGroup, 0 to 1 is its slot.
struct PageRange {
  int group = 0;
  int first = 0;
  int end = 0;
};

// `load` is for the program's thread, between steps. Any thread may call the rest.
class RecordCodec {
 public:
  // `model` names the weights and the options that they run with. The memory's program must outlive
  // this. `kv_scales` are the factors that rows hold, by their id; those that it lacks are 1.
  //
  // For records that lack a drafter's state, `all_groups` has the layout's and then the drafter's,
  // whose pages are only cleared.
  RecordCodec(std::string model, StateLayout layout, StateMemory memory,
              std::vector<float> kv_scales, std::vector<Retention> all_groups = {});

  // One that only loads, from records that were written with no factors. Nothing if there are none,
  // or if such records cannot be converted.
  std::optional<RecordCodec> for_unscaled_records() const;

  const StateLayout& layout() const { return layout_; }

  // The segments of a sequence that can resume after `tokens`. No two scopes share a record.
  std::vector<Segment> segments(const CacheScope& scope, std::span<const Token> tokens) const;

  // Those of an entry, and a second tip if it can go back to before its last segment. A prompt that
  // parts from it there has no way to the first.
  std::vector<Segment> segments_to_save(const PrefixCache::Entry& entry) const;

  // In the order that the record has them.
  std::vector<PageRange> ranges(const Segment& segment) const;
  uint64_t state_bytes(const Segment& segment) const;

  // The record is not yet sealed.
  Record save(const Segment& segment, const Snapshot& snapshot) const;

  // `pages` has as many for each range as the range is long. The record must be sound. False if
  // it was written with no factors, and a key or value had overflowed.
  bool load(const Segment& segment, const Record& record,
            std::span<const std::vector<Reference>> pages) const;

 private:
  uint64_t bytes(const PageRange& range) const;
  bool scale_pages(int group, std::span<std::byte> pages) const;

  std::string model_;
  StateLayout layout_;
  StateMemory memory_;
  std::vector<float> kv_scales_;
  bool scales_on_loading_ = false;
  std::string identity_;
  bool all_are_tips_;  // a full segment leaves nothing more for a tip to have
};

}  // namespace hf2q
