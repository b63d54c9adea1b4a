#include "server/inference/vectors.h"

#include <cmath>
#include <numeric>

#include "server/protocols/fields.h"

namespace hf2q::server {
namespace {

void normalize(std::vector<float>& vector) {
  double squares = 0;
  for (const float value : vector) squares += double{value} * value;
  if (squares == 0) return;
  const double length = std::sqrt(squares);
  for (float& value : vector) value = static_cast<float>(value / length);
}

// The mean of the vectors that the windows would get as texts of their own, weighted by length.
std::vector<float> mean_of(std::vector<WindowResult> windows, bool normalized) {
  if (windows.size() == 1) return std::move(windows.front().row);
  size_t length = 0;
  for (const WindowResult& window : windows) length += window.length;
  std::vector<float> mean(windows.front().row.size());
  for (WindowResult& window : windows) {
    if (normalized) normalize(window.row);
    const float weight = static_cast<float>(window.length) / static_cast<float>(length);
    for (size_t i = 0; i < mean.size(); ++i) mean[i] += weight * window.row[i];
  }
  return mean;
}

std::vector<float> finished(std::vector<float> vector, size_t dimensions, bool normalized,
                            const EmbeddingFacts& facts) {
  const bool centers = facts.centered && dimensions < vector.size();
  const double mean =
      centers ? std::accumulate(vector.begin(), vector.end(), 0.0) / vector.size() : 0;
  vector.resize(dimensions);
  for (float& value : vector) value = static_cast<float>(value - mean);
  if (normalized || centers) normalize(vector);
  return vector;
}

}  // namespace

std::vector<std::vector<float>> embed(const Call& call, EmbeddingRequest& request,
                                      const VectorShape& shape) {
  reserve_until_done(kBytesPerSentNumber * shape.dimensions * request.inputs());
  const EmbeddingFacts& facts = call.model.facts.embedding;
  std::vector<std::vector<float>> vectors;
  for (std::vector<WindowResult>& windows : request.run()) {
    vectors.push_back(finished(mean_of(std::move(windows), facts.normalized), shape.dimensions,
                               shape.normalized, facts));
  }
  report_changes(call, request.changes());
  return vectors;
}

}  // namespace hf2q::server
