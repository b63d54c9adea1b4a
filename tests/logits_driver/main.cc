// Prints every logit of a model, which no command of the product does.
//
//   logits_driver MODEL.gguf reference|cpu|cuda rounded|unrounded|mtp < token ids > raw f32
#include <cstdio>
#include <iostream>
#include <iterator>

#include "backends/cpu/cpu_backend.h"
#include "backends/cuda/cuda_backend.h"
#include "backends/reference/reference_backend.h"
#include "loader/model_file.h"
#include "logits_driver/mtp_logits.h"
#include "support/runner.h"

int main(int argument_count, char** arguments) try {
  using namespace hf2q;
  if (argument_count != 4) throw UsageError("expected a model, a device and a mode");
  const std::string device = arguments[2];
  if (device == "cuda" && find_cuda_devices().usable.empty()) {
    std::cerr << find_cuda_devices().obstacle;
    return 77;
  }
  const std::shared_ptr<Backend> backend = device == "cuda"  ? make_cuda_backend()
                                           : device == "cpu" ? make_cpu_backend()
                                                             : make_reference_backend();
  const std::string mode = arguments[3];
  const ModelFile model =
      open_model(arguments[1], {.cache_rounding = mode != "unrounded", .mtp_head = mode == "mtp"});
  const std::vector<Token> tokens(std::istream_iterator<Token>(std::cin), {});
  if (model.mtp_head) {
    print_mtp_logits(model, backend, tokens);
    return 0;
  }
  Runner runner(*backend, model.graph, static_cast<int>(tokens.size()));
  for (const std::vector<float>& row : runner.run(tokens)) {
    std::fwrite(row.data(), sizeof(float), row.size(), stdout);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
