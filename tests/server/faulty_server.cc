// `hf2q serve` with the real engine and back end, and a wrapper between them that fails on cue.
//
// Each step of MODEL adds a byte to the file MODEL.steps, runs, and then reads MODEL.fault:
//   "hang"     the step does not end until the file says something else
//   "routing"  a router's status is bad
//   "device"   the device has failed

#include <fstream>
#include <thread>

#include "cli/command_line.h"
#include "cli/commands/serve.h"
#include "engine/engine.h"
#include "resolve/resolve_model.h"
#include "runtime/open_model.h"

namespace hf2q {
namespace {

class FaultyProgram final : public ProgramWrapper {
 public:
  FaultyProgram(std::unique_ptr<Program> real, std::string model)
      : ProgramWrapper(std::move(real)), model_(std::move(model)) {}

  void launch(const Step& step) override {
    std::ofstream(model_ + ".steps", std::ios::app) << '.';
    ProgramWrapper::launch(step);
  }

  StepResult complete() override {
    const StepResult result = ProgramWrapper::complete();
    std::string fault;
    while ((fault = read_fault()) == "hang") {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    if (fault == "device") throw DeviceFailure("the device was told to fail");
    if (fault == "routing") check_routing(std::array{kNonFiniteScore}, std::array{1});
    return result;
  }

 private:
  std::string read_fault() const {
    std::string fault;
    std::ifstream(model_ + ".fault") >> fault;
    return fault;
  }

  std::string model_;
};

LoadedModel load_faulty(const RuntimeOptions& options) {
  ModelFile file = open_model(resolve_files(options));
  const int slots = options.max_slots.value_or(4);
  CompiledModel model = place_and_compile(file, options, {.sequences = slots, .snapshots = 16});
  model.program = std::make_unique<FaultyProgram>(std::move(model.program), options.model);
  const auto engine = std::make_shared<Engine>(std::move(model), SchedulerOptions(), 16);
  return {.path = file.path,
          .files = file.gguf.mappings,
          .metadata = file.gguf.metadata,
          .facts = file.facts,
          .tokenizer = file.tokenizer,
          .generator = engine,
          .statistics = [engine] { return engine->statistics(); }};
}

}  // namespace
}  // namespace hf2q

int main(int argc, char** argv) {
  return hf2q::run_command_line(argc, argv, {hf2q::serve_command_using(hf2q::load_faulty)});
}
