// A source model's graph, cut into slices that run one after another, so that only one slice's
// matrices need be in memory. A slice is a layer, or what comes before or after the layers.
//
// Every array has a row for each token, and nothing is rounded on purpose.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "convert/calibration/host_matrix.h"
#include "convert/source/source_model.h"

namespace hf2q {

// Nodes from `first` up to `end`.
struct Slice {
  int layer = -1;
  int first = 0;
  int end = 0;
};

// Rows of one matrix of a weight.
struct WeightPart {
  size_t weight = 0;  // among the declared ones
  int matrix = 0;     // in its stack
  int first_row = 0;
  int rows = 0;

  WeightPart row_range(int first, int count) const {
    return {weight, matrix, first_row + first, std::min(count, rows - first)};
  }
};

// The values of a slice's matrices, and of any norms that differ from the source's, by weight.
using SliceWeights = std::map<size_t, Tensor>;

// A graph that computes some of a slice's arrays. Arrays are named by their ids in the whole graph.
struct Excerpt {
  Graph graph;
  std::vector<int> supplied;
  std::vector<int> emitted;
};

class SlicedModel {
 public:
  // `source` must outlive this.
  SlicedModel(const SourceModel& source, ThreadPool& threads);

  const SourceModel& source() const { return source_; }
  const Graph& graph() const { return graph_; }
  const Wiring& wiring() const { return wiring_; }
  const std::vector<Slice>& slices() const { return slices_; }

  size_t weight_of(const Tensor& tensor) const { return weights_by_name_.at(tensor.name); }

  // How many ops of the whole graph read a weight.
  int use_count(size_t weight) const { return use_counts_[weight]; }

  // Whether its layer runs several times, so that the same rows multiply several inputs.
  bool is_looped(size_t weight) const { return looped_.contains(weight); }

  // Whether a slice after this one multiplies by a weight.
  bool multiplies_later(size_t weight, const Slice& slice) const {
    return last_matmuls_[weight] >= slice.end;
  }

  // Whether a slice after this one needs an array.
  bool outlives(int array, const Slice& slice) const { return last_readers_[array] >= slice.end; }

  // Those that the slice writes, and that outlive it.
  std::set<int> results_of(const Slice& slice) const;

  // The matrices that the wanted arrays need. One that cannot have `type`
  // has BF16, or the type that it always has.
  SliceWeights load(const Slice& slice, const std::set<int>& wanted, DType type,
                    ThreadPool& threads) const;

  // Exactly as the source has them.
  HostMatrix read(const WeightPart& part) const;
  HostMatrix read(const WeightPart& part, ThreadPool& threads) const;

  // A table of n-grams is never loaded, so an excerpt is supplied with this. The sequences are of
  // one length.
  HostMatrix embed_ngrams(const NgramEmbed& op,
                          std::span<const std::span<const Token>> sequences) const;

  // It is supplied with what earlier slices write, and with the `given` arrays of this one.
  Excerpt excerpt(const Slice& slice, const SliceWeights& weights, std::set<int> wanted,
                  const std::set<int>& given = {}) const;

 private:
  bool is_supplied(int array, const Slice& slice) const;
  std::vector<int> nodes_for(const Slice& slice, const std::set<int>& wanted,
                             const std::set<int>& given = {}) const;

  const SourceModel& source_;
  Graph graph_;
  Wiring wiring_;
  std::vector<Slice> slices_;
  std::map<std::string, size_t> weights_by_name_;
  std::vector<int> use_counts_;
  std::vector<int> last_matmuls_;  // the last node that multiplies by each weight
  std::set<size_t> looped_;
  std::map<int, int> stores_;      // the node that writes each pool of rows
  std::vector<int> last_readers_;  // of each array, or of the rows that it is stored in
};

}  // namespace hf2q
