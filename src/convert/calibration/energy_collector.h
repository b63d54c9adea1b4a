// Sums the energy of each column of the inputs that matrices meet.
#pragma once

#include <map>
#include <mutex>

#include "convert/calibration/matrix_inputs.h"
#include "convert/policy/importance.h"

namespace hf2q {

class EnergyCollector {
 public:
  explicit EnergyCollector(const SlicedModel& model) : specs_(model.source().declaration.weights) {}

  // Different experts may be added at once.
  void add(const MatrixInput& input, const HostMatrix& x);

  std::map<size_t, ColumnEnergy> energies;  // by weight

 private:
  const std::vector<WeightSpec>& specs_;
  std::mutex mutex_;
};

}  // namespace hf2q
