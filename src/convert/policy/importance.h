// Importance matrices: how much energy each column of a weight meets in typical text. Rounding is
// then most careful where that is highest. The files are llama.cpp's.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "loader/declaration.h"

namespace hf2q {

// For a stack of `counts.size()` matrices.
struct ColumnEnergy {
  std::vector<float> sums;    // [matrices, columns]: of each input channel's squares
  std::vector<float> counts;  // of the tokens that each matrix saw

  size_t columns() const { return sums.size() / counts.size(); }

  // Of further tokens.
  void add(const ColumnEnergy& more);

  // The same, as if one matrix had seen them all.
  ColumnEnergy pooled() const;
};

struct ImportanceMatrix {
  std::map<std::string, ColumnEnergy> energies;  // by tensor name
  std::string dataset;
  int chunk_count = 0;
  int chunk_size = 0;
};

// Reads the GGUF format and the older ".dat" one, or throws an InputError.
ImportanceMatrix read_importance_matrix(const std::filesystem::path& path);

void write_importance_matrix(const std::filesystem::path& path, const ImportanceMatrix& matrix);

// By tensor name, a weight for each column of each matrix in the stack.
using Importances = std::map<std::string, std::vector<float>>;

// An expert that saw few tokens leans on the mean of its layer's experts. Both throw an InputError
// if the energies are for a model of another shape.
std::vector<float> weigh_columns(ColumnEnergy energy, const WeightSpec& spec);
Importances importances_of(const ImportanceMatrix& matrix, const DeclaredModel& model);

}  // namespace hf2q
