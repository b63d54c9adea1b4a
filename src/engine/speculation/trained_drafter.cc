// Runs the passes of a drafter that is part of the model's graph: an MTP head, or one that was
// trained for the model and has a file of its own. The model's steps keep its state up to date, so
// all there is to do here is to cut the steps of a draft out of the room that was planned for it.
//
// It samples as the model will, with the same noise, so they tend to agree when sampling too.
#include <algorithm>

#include "engine/sampling/sampler.h"
#include "engine/speculation/drafter.h"

namespace hf2q {
namespace {

// Adds some rows of one chunk of the room, as a chunk of their own.
void add_rows(Step& step, const Step& room, int chunk, int first, int count) {
  const Chunk& whole = room.chunks[chunk];
  for (int row = whole.first_row + first; row < whole.first_row + first + count; ++row) {
    step.tokens.push_back(room.tokens[row]);
    step.positions.push_back(room.positions[row]);
    if (!room.coordinates.empty()) step.coordinates.push_back(room.coordinates[row]);
    step.chunk_of_row.push_back(static_cast<int32_t>(step.chunks.size()));
    step.save_slots.push_back(kNoSlot);
  }
  step.chunks.push_back(
      {.first_row = step.row_count() - count, .length = count, .past = whole.past + first});
  for (size_t group = 0; group < room.page_tables.size(); ++group)
    step.page_tables[group].origins.push_back(room.page_tables[group].origins[chunk]);
}

Step empty_step(const Step& room, int pass) {
  Step step = {.pass = pass};
  for (const PageTable& table : room.page_tables)
    step.page_tables.push_back({.pages = table.pages});
  return step;
}

// The steps of one draft for each request.
class DraftPlan {
 public:
  std::vector<Step> steps;
  std::vector<SampleRequest> samples;
  std::vector<std::vector<Token>> drafts;  // as pending tokens

  DraftPlan(const DraftFacts& facts, std::span<const DraftRequest> requests, const Step& room)
      : drafts(requests.size()), facts_(facts), requests_(requests), room_(room) {
    if (facts.mask) add_block(*facts.mask);
    const int longest = std::ranges::max(requests, {}, &DraftRequest::maximum).maximum;
    for (int depth = 0; facts.has_token_pass && depth < longest; ++depth) {
      facts.mask ? add_choice(depth) : add_token(depth);
    }
    steps.front().page_copies = room.page_copies;
  }

 private:
  int request_count() const { return static_cast<int>(requests_.size()); }
  int anchor_rows() const { return facts_.drafts_from_anchor ? 0 : 1; }

  Token last_token(int request) const {
    return drafts[request].empty() ? requests_[request].tokens.back() : drafts[request].back();
  }

  // The row gives the request's next token.
  void add_output(Step& step, int request, int row) {
    const auto index = static_cast<int>(requests_[request].tokens.size() + drafts[request].size());
    step.output_rows.push_back(row);
    drafts[request].push_back(sampled_by(static_cast<int>(samples.size())));
    samples.push_back({sample_params(*requests_[request].sampling, index)});
  }

  void add_block(Token mask) {
    Step& step = steps.emplace_back(empty_step(room_, 1));
    for (int request = 0; request < request_count(); ++request) {
      const int first = step.row_count();
      const int length = anchor_rows() + requests_[request].maximum;
      add_rows(step, room_, request, 0, length);
      for (int i = 0; i < length; ++i) {
        if (i > 0) step.tokens[first + i] = mask;
        step.lookahead.push_back(length - 1 - i);
        if (!facts_.has_token_pass && i >= anchor_rows()) add_output(step, request, first + i);
      }
    }
  }

  // It has the rows of the block, of which it uses one for each request.
  void add_choice(int depth) {
    Step step = steps.front();
    step.pass = 2;
    for (int request = 0; request < request_count(); ++request) {
      if (depth >= requests_[request].maximum) continue;
      const int row = step.chunks[request].first_row + anchor_rows() + depth;
      step.tokens[row] = last_token(request);
      add_output(step, request, row);
    }
    steps.push_back(std::move(step));
  }

  void add_token(int depth) {
    Step& step = steps.emplace_back(empty_step(room_, 1));
    for (int request = 0; request < request_count(); ++request) {
      if (depth >= requests_[request].maximum) continue;
      add_rows(step, room_, request, depth, 1);
      step.tokens.back() = last_token(request);
      if (facts_.reads_model_cache) {
        step.positions.back() -= depth;
        step.lookahead.push_back(-1 - depth);
      }
      add_output(step, request, step.row_count() - 1);
    }
  }

  const DraftFacts& facts_;
  std::span<const DraftRequest> requests_;
  const Step& room_;
};

class TrainedDrafter final : public Drafter {
 public:
  TrainedDrafter(DraftFacts facts, Program& program)
      : facts_(std::move(facts)), program_(program) {}

  int reach() const override { return facts_.reach; }
  bool needs_room() const override { return true; }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                          const Step& room) override {
    DraftPlan plan(facts_, requests, room);
    const std::vector<Token> tokens = program_.draft(plan.steps, plan.samples);
    for (std::vector<Token>& draft : plan.drafts) {
      for (Token& token : draft) token = tokens[sampling_output(token)];
    }
    return std::move(plan.drafts);
  }

 private:
  DraftFacts facts_;
  Program& program_;
};

}  // namespace

std::unique_ptr<Drafter> make_trained_drafter(const DraftFacts& facts, Program& program) {
  return std::make_unique<TrainedDrafter>(facts, program);
}

}  // namespace hf2q
