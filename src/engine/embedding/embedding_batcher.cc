#include "engine/embedding/embedding_batcher.h"

#include <algorithm>
#include <cmath>

namespace hf2q {
namespace {

using Kind = EmbeddingEnd::Kind;

bool is_all_packed(const EmbeddingJob& job) { return job.next_input == job.inputs.size(); }

}  // namespace

EmbeddingBatcher::EmbeddingBatcher(CompiledModel model, EmbeddingFacts facts)
    : runner_(std::move(model)), facts_(std::move(facts)) {
  HF2Q_CHECK(!facts_.bidirectional || limits().rows >= limits().context);
}

void EmbeddingBatcher::cancel(RequestId id) {
  for (EmbeddingJob& job : jobs_) {
    if (job.id == id) job.end = {.kind = Kind::kCancelled};
  }
  remove_ended();
}

void EmbeddingBatcher::end_all(FinishReason reason, const std::string& error) {
  const Kind kind = reason == FinishReason::kFailed ? Kind::kFailed : Kind::kCancelled;
  for (EmbeddingJob& job : jobs_) job.end = {kind, error};
  remove_ended();
}

bool EmbeddingBatcher::step() {
  if (idle()) return false;
  pack();
  run(0, pieces_.size());
  for (const EncoderRunner::Piece& piece : pieces_) tokens_ += piece.tokens.size();
  ++steps_;
  remove_ended();
  return true;
}

// The job whose input does not fit stays in front, so it opens the next step.
void EmbeddingBatcher::pack() {
  pieces_.clear();
  batch_.clear();
  Jobs packed;
  size_t room = limits().rows;
  while (!jobs_.empty() && room > 0 && std::ssize(pieces_) < limits().chunks) {
    EmbeddingJob& job = jobs_.front();
    const auto rest = std::span(job.inputs[job.next_input].tokens).subspan(job.next_token);
    const bool is_cut = rest.size() > room;
    if (is_cut && facts_.bidirectional) break;
    pieces_.push_back({.tokens = is_cut ? rest.first(room) : rest,
                       .resumes = job.next_token > 0,
                       .unfinished = is_cut});
    batch_.push_back({&job, job.next_input});
    if (is_cut) {
      job.next_token += room;
      break;
    }
    room -= rest.size();
    job.next_token = 0;
    ++job.next_input;
    Jobs& line = is_all_packed(job) ? packed : jobs_;
    line.splice(line.end(), jobs_, jobs_.begin());
  }
  add(std::move(packed));
}

// Runs some of the pieces. If a router fails, it runs them in halves until the cause is alone.
void EmbeddingBatcher::run(size_t first, size_t count) {
  try {
    deliver(first, count, runner_.run(std::span(pieces_).subspan(first, count), [&](Step& step) {
      complete(first, step);
    }));
  } catch (const RoutingFailure& failure) {
    if (count == 1) {
      batch_[first].job->end = {Kind::kFailed, failure.what()};
      return;
    }
    run(first, count / 2);
    run(first + count / 2, count - count / 2);
  }
}

void EmbeddingBatcher::complete(size_t first, Step& step) const {
  for (size_t i = first; i < first + step.chunks.size(); ++i) {
    const Chunk& chunk = step.chunks[i - first];
    const int row = facts_.pooling == Pooling::kFirst ? 0 : chunk.length - 1;
    if (!pieces_[i].unfinished) step.output_rows.push_back(chunk.first_row + row);
    if (!facts_.bidirectional) continue;
    // An encoder reads a token's segment from the second axis of its position.
    const int document =
        batch_[i].job->inputs[batch_[i].input].document_start.value_or(chunk.length);
    for (int index = 0; index < chunk.length; ++index) {
      step.coordinates.push_back({index < document ? 0 : 1, 0});
    }
  }
  if (facts_.bidirectional) see_whole_chunks(step);
}

void EmbeddingBatcher::deliver(size_t first, size_t count, std::span<const float> features) {
  for (size_t i = first; i < first + count && !pieces_[i].unfinished; ++i) {
    const std::span<const float> row = features.subspan((i - first) * facts_.width, facts_.width);
    EmbeddingEnd& end = batch_[i].job->end;
    if (end.kind != Kind::kDone) continue;
    if (std::all_of(row.begin(), row.end(), [](float value) { return std::isfinite(value); })) {
      end.values.insert(end.values.end(), row.begin(), row.end());
    } else {
      end = {Kind::kFailed, fmt::format("the result for item {} is not finite", batch_[i].input)};
    }
  }
}

void EmbeddingBatcher::remove_ended() {
  for (auto job = jobs_.begin(); job != jobs_.end();) {
    if (job->end.kind == Kind::kDone && !is_all_packed(*job)) {
      ++job;
      continue;
    }
    job->on_end(std::move(job->end));
    job = jobs_.erase(job);
  }
}

}  // namespace hf2q
