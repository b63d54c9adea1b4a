#include "loader/file_guard.h"

namespace hf2q {
namespace {

class GuardedProgram final : public Program {
 public:
  GuardedProgram(std::unique_ptr<Program> program, MappedFiles files)
      : files_(std::move(files)), program_(std::move(program)) {}

  void submit(const Step& step) override { program_->submit(step); }

  StepResult drain() override {
    try {
      const StepResult result = program_->drain();
      check_intact(files_);
      return result;
    } catch (const RoutingFailure&) {
      check_intact(files_);
      throw;
    }
  }

  std::vector<StageTime> profile(const Step& step) override { return program_->profile(step); }
  std::vector<Residence> residences() const override { return program_->residences(); }
  StateMemory state_memory() override { return program_->state_memory(); }

 private:
  MappedFiles files_;
  std::unique_ptr<Program> program_;
};

}  // namespace

std::unique_ptr<Program> guard_files(std::unique_ptr<Program> program, MappedFiles files) {
  return std::make_unique<GuardedProgram>(std::move(program), std::move(files));
}

}  // namespace hf2q
