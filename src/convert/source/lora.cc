#include "convert/source/lora.h"

#include "base/error.h"
#include "loader/lora/peft_folder.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

class MergedTensor final : public SourceTensor {
 public:
  MergedTensor(SourceTensorPtr base, const PeftUpdate& update)
      : SourceTensor(base->name(), base->shape()),
        base_(std::move(base)),
        up_(plain_tensor(update.up)),
        down_(plain_tensor(update.down)),
        scale_(update.scale) {
    // Every read takes all of `down`, which is slow across the grain of a file.
    if (update.is_embedding) down_ = copy_in_memory(*down_);
  }

  void read(std::span<const ValueRun> runs, std::span<float> values) const override {
    const int64_t columns = shape().back();
    const int64_t rank = up_->shape().back();
    std::vector<float> down(rank * columns);
    std::vector<float> up(rank);
    std::vector<float> update;
    down_->read_run({0, rank * columns}, down);
    base_->read(runs, values);
    for_each_row_piece(runs, columns, values, [&](int64_t row, int64_t column, auto piece) {
      up_->read_run({row * rank, rank}, up);
      update.assign(piece.size(), 0);
      for (int64_t k = 0; k < rank; ++k) {
        const float* direction = &down[k * columns + column];
        for (size_t i = 0; i < piece.size(); ++i) update[i] += up[k] * direction[i];
      }
      for (size_t i = 0; i < piece.size(); ++i) piece[i] += scale_ * update[i];
    });
  }

 private:
  SourceTensorPtr base_;
  SourceTensorPtr up_;
  SourceTensorPtr down_;
  float scale_;
};

}  // namespace

std::vector<fs::path> merge_lora(const fs::path& folder, const Description& description,
                                 SourceTensors& tensors) {
  const PeftAdapter adapter = read_peft_adapter(folder);
  bool has_changed = false;
  // Null for a tensor that the description leaves out.
  const auto target = [&](const std::string& tensor) -> SourceTensorPtr* {
    const std::optional<std::string> name = description.source_name(tensor);
    if (!name) return nullptr;
    const auto found = tensors.find(*name);
    if (found == tensors.end() || found->second->is_integer()) {
      throw InputError("the adapter changes {}, which is not a weight of the checkpoint", *name);
    }
    has_changed = true;
    return &found->second;
  };
  for (const StoredArray& saved : adapter.saved) {
    if (SourceTensorPtr* tensor = target(saved.name)) *tensor = plain_tensor(saved);
  }
  for (const PeftUpdate& update : adapter.updates) {
    SourceTensorPtr* const tensor = target(update.module + ".weight");
    if (tensor == nullptr) continue;
    update.check_fits((*tensor)->shape());
    *tensor = std::make_shared<MergedTensor>(*tensor, update);
  }
  return has_changed ? adapter.files : std::vector<fs::path>();
}

void adopt_adapter_vocabulary(const fs::path& folder, Description& description) {
  for (const StoredArray& saved : read_peft_adapter(folder).saved) {
    if (description.source_name(saved.name) != "embed_tokens.weight" || saved.shape.size() != 2) {
      continue;
    }
    Metadata& metadata = description.metadata;
    metadata.set_integer(metadata.string("general.architecture") + ".vocab_size",
                         saved.shape.front());
  }
}

}  // namespace hf2q
