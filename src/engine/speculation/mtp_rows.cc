#include "engine/speculation/mtp_rows.h"

#include <algorithm>
#include <utility>

namespace hf2q {
namespace {

// Longer runs would save little more, and would delay the next guess.
constexpr int kLongestRun = 8;

}  // namespace

bool MtpRows::is_continued_by(const Step& step) const {
  const auto copies_a_page = [&](const PageCopy& copy) { return copy.group == group_; };
  if (step.chunks.size() != runs_.size() || step.row_count() != std::ssize(runs_) ||
      std::any_of(step.page_copies.begin(), step.page_copies.end(), copies_a_page)) {
    return false;
  }
  int rows = step.row_count();
  for (int chunk = 0; chunk < std::ssize(runs_); ++chunk) {
    const Run& run = runs_[chunk];
    const int end = run.past + run.length();
    if (run.length() >= kLongestRun || end != step.chunks[chunk].past) return false;
    for (int index = run.past; index < end; ++index) {
      const int64_t place = step.page_tables[group_].locate(chunk, index, page_rows_);
      if (place != pages_.locate(chunk, index, page_rows_)) return false;
    }
    rows += run.length();
  }
  return rows <= max_rows_;
}

void MtpRows::begin(const Step& step, bool copy_pages) {
  runs_.resize(step.chunks.size());
  pages_ = step.page_tables[group_];
  for (const PageCopy& copy : step.page_copies) {
    if (copy_pages && copy.group == group_)
      page_copies_.push_back({.from = copy.from, .to = copy.to});
  }
}

MtpRows::Run& MtpRows::add_token(const Step& step, int row) {
  Run& run = runs_[step.chunk_of_row[row]];
  if (run.tokens.empty()) run.past = step.index(row);
  run.tokens.push_back(step.tokens[row]);
  run.positions.push_back({step.position(row, 0), step.position(row, 1), step.position(row, 2)});
  return run;
}

void MtpRows::borrow(const Step& step, int row, const float* state) {
  add_token(step, row).borrowed.push_back(state);
}

void MtpRows::add(const Step& step, int row, const float* state) {
  Run& run = add_token(step, row);
  if (state != nullptr) {
    run.states.insert(run.states.end(), state, state + width_);
  } else {
    run.states.resize(run.states.size() + width_);
  }
}

Step& MtpRows::take() {
  taken_ = {.page_tables = {{.pages = std::move(pages_.pages)}},
            .page_copies = std::exchange(page_copies_, {})};
  taken_states_.clear();
  for (size_t chunk = 0; chunk < runs_.size(); ++chunk) {
    Run& run = runs_[chunk];
    if (run.tokens.empty()) continue;
    const auto number = static_cast<int32_t>(taken_.chunks.size());
    taken_.chunks.push_back(
        {.first_row = taken_.row_count(), .length = run.length(), .past = run.past});
    taken_.page_tables[0].origins.push_back(pages_.origins[chunk]);
    taken_.tokens.insert(taken_.tokens.end(), run.tokens.begin(), run.tokens.end());
    taken_.chunk_of_row.resize(taken_.tokens.size(), number);
    for (const std::array<int32_t, kAxes>& position : run.positions) {
      taken_.positions.push_back(position[0]);
      taken_.coordinates.push_back({position[1], position[2]});
    }
    const std::vector<float>& states = taken_states_.emplace_back(std::move(run.states));
    for (size_t at = 0; at < states.size(); at += width_) taken_.supplied.push_back(&states[at]);
    taken_.supplied.insert(taken_.supplied.end(), run.borrowed.begin(), run.borrowed.end());
  }
  taken_.save_slots.assign(taken_.tokens.size(), kNoSlot);
  runs_.clear();
  return taken_;
}

}  // namespace hf2q
