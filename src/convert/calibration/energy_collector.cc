#include "convert/calibration/energy_collector.h"

#include <cmath>
#include <numeric>

#include "base/error.h"
#include "convert/write/row_batches.h"

namespace hf2q {

void EnergyCollector::add(const MatrixInput& input, const HostMatrix& x) {
  const std::vector<float> sums = column_energies(x);
  const std::lock_guard lock(mutex_);
  std::set<size_t> counted;  // fused gate and up read one input
  for (const WeightPart& reader : input.readers) {
    const WeightSpec& spec = specs_[reader.weight];
    // A table's rows are also looked up, and then every column counts.
    if (spec.role == Role::kEmbedding || !counted.insert(reader.weight).second) continue;
    ColumnEnergy& energy = energies[reader.weight];
    energy.counts.resize(MatrixStack(spec.shape).count);
    energy.sums.resize(energy.counts.size() * sums.size());
    energy.counts[reader.matrix] += static_cast<float>(x.rows());
    float* const totals = &energy.sums[reader.matrix * sums.size()];
    for (size_t i = 0; i < sums.size(); ++i) totals[i] += sums[i];
    if (!std::isfinite(std::accumulate(totals, totals + sums.size(), 0.0F))) {
      throw InputError("on the calibration text, the input of {} is not finite", spec.name);
    }
  }
}

}  // namespace hf2q
