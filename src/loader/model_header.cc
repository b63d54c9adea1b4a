#include "loader/model_header.h"

#include "loader/conventions.h"
#include "loader/file_weights.h"
#include "models/projector.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {

ModelHeader read_model_header(GgufFile file) {
  adopt_conventions(file);
  FileWeights weights(file);
  const ModelFacts facts = declare_weights(file.metadata, weights);
  ModelHeader header = {.task = facts.task, .has_experts = facts.experts > 0};
  for (const Tensor& tensor : file.tensors) header.weights += element_count(tensor.shape);
  return header;
}

void check_header(GgufFile file) {
  adopt_conventions(file);
  FileWeights weights(file);
  if (is_projector(file.metadata)) return declare_projector_weights(file.metadata, weights);
  declare_weights(file.metadata, weights);
  weights.check_all_claimed();
  if (Tokenizer::is_in(file.metadata)) const Tokenizer tokenizer(file.metadata);
}

}  // namespace hf2q
