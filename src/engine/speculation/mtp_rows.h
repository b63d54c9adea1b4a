// Rows for an MTP head, gathered from one or more steps of its trunk.
#pragma once

#include <vector>

#include "graph/backend.h"

namespace hf2q {

class MtpRows {
 public:
  // The head uses the page numbers of the trunk's `group`. A state has `width` values.
  MtpRows(int group, int page_rows, int width, int max_rows)
      : group_(group), page_rows_(page_rows), width_(width), max_rows_(max_rows) {}

  bool empty() const { return runs_.empty(); }

  // Whether the step only adds a token to each of the same sequences, and there is room for those.
  bool is_continued_by(const Step& step) const;

  // Call before adding rows of a step. Unless this is empty, the step must continue it.
  void begin(const Step& step, bool copy_pages);

  // A chunk's rows come in order. `state` is that for the token before, or null for zeros.
  void add(const Step& step, int row, const float* state);

  // The same, with no copy: `state` must last until the head has run the row. No later row of the
  // chunk may be copied.
  void borrow(const Step& step, int row, const float* state);

  // Empties this into a step with no outputs, which is valid until the next call.
  Step& take();

 private:
  struct Run {
    int past = 0;
    std::vector<Token> tokens;
    std::vector<std::array<int32_t, kAxes>> positions;
    std::vector<float> states;           // of its first rows
    std::vector<const float*> borrowed;  // of the others

    int length() const { return static_cast<int>(tokens.size()); }
  };

  Run& add_token(const Step& step, int row);

  int group_;
  int page_rows_;
  int width_;
  int max_rows_;
  std::vector<Run> runs_;  // by the trunk's chunk
  PageTable pages_;        // of the last step
  std::vector<PageCopy> page_copies_;

  Step taken_;
  std::vector<std::vector<float>> taken_states_;
};

}  // namespace hf2q
