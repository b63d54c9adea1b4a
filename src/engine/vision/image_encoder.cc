#include "engine/vision/image_encoder.h"

#include <algorithm>

#include "base/log.h"
#include "base/stopwatch.h"
#include "engine/vision/prompt_images.h"
#include "loader/projector_file.h"

namespace hf2q {
namespace {

// Of rows. Those that the last step used stay regardless, since their images may be half read.
constexpr size_t kKeptBytes = size_t{256} << 20;

}  // namespace

ImageEncoder::ImageEncoder(std::shared_ptr<const ProjectorFile> file,
                           std::shared_ptr<Backend> backend)
    : file_(std::move(file)),
      runner_(
          compile_graph(file_->gguf, file_->projector.graph, std::move(backend), file_->limits)) {}

void ImageEncoder::place(std::span<const ScheduledRequest> batch, Step& step) {
  for (int row = 0; row < step.row_count(); ++row) {
    const std::span<const PromptImage> images = batch[step.chunk_of_row[row]].job->tokens.images();
    if (images.empty()) continue;
    if (step.coordinates.empty()) {
      step.lookahead.resize(step.row_count());
      for (const int32_t position : step.positions)
        step.coordinates.push_back({position, position});
    }
    const int index = step.index(row);
    const std::array<int32_t, kAxes> position = position_at(images, index);
    step.positions[row] = position[0];
    step.coordinates[row] = {position[1], position[2]};
    const PromptImage* placed = image_at(images, index);
    if (placed != nullptr && placed->image->use.bidirectional) {
      step.lookahead[row] = end_of(*placed) - 1 - index;
    }
  }
}

void ImageEncoder::supply(std::span<const ScheduledRequest> batch, Step& step) {
  for (Entry& entry : recent_) entry.in_use = false;
  const int64_t width = file_->projector.graph.features.width;
  for (int row = 0; row < step.row_count(); ++row) {
    const Job& job = *batch[step.chunk_of_row[row]].job;
    const PromptImage* placed = image_at(job.tokens.images(), step.index(row));
    if (placed == nullptr) continue;
    step.supplied.resize(step.row_count());
    step.supplied[row] =
        rows_of(*placed->image, job.cache_salt) + (step.index(row) - placed->first) * width;
  }
  forget_oldest();
}

const float* ImageEncoder::rows_of(const PreparedImage& image, const std::string& salt) {
  const auto found = std::find_if(recent_.begin(), recent_.end(), [&](const Entry& entry) {
    return entry.key == image.key && entry.salt == salt;
  });
  if (found == recent_.end()) {
    recent_.push_front({image.key, salt, encode(image)});
  } else {
    recent_.splice(recent_.begin(), recent_, found);
  }
  recent_.front().in_use = true;
  return recent_.front().rows.data();
}

std::vector<float> ImageEncoder::encode(const PreparedImage& image) {
  const Stopwatch stopwatch;
  std::vector<float> rows = run_tower(runner_, file_->projector, image.pixels);
  ++encoded_;
  log::debug("encoded an image of {} x {} tokens in {:.2f} s", image.grid.width, image.grid.height,
             stopwatch.seconds());
  return rows;
}

void ImageEncoder::forget_oldest() {
  if (recent_.empty() || !recent_.front().in_use) return;
  size_t bytes = 0;
  recent_.remove_if([&](const Entry& entry) {
    bytes += entry.rows.size() * sizeof(float);
    return bytes > kKeptBytes && !entry.in_use;
  });
}

std::vector<float> run_tower(EncoderRunner& runner, const Projector& projector,
                             const RgbImage& pixels) {
  const PatchLayout& layout = projector.layout;
  const ImageSize grid = {pixels.size.width / layout.token_side(),
                          pixels.size.height / layout.token_side()};
  const std::vector<PatchPlace> places = patches_in_order(grid, layout);
  const size_t width = projector.graph.supplied_width;
  std::vector<float> inputs(places.size() * width);
  const std::vector<Token> no_tokens(places.size());
  const EncoderRunner::Piece whole[] = {{no_tokens}};
  const std::span<const float> rows = runner.run(whole, [&](Step& step) {
    see_whole_chunks(step);
    for (int row = 0; row < step.row_count(); ++row) {
      const PatchPlace place = places[row];
      const std::span<float> input = std::span(inputs).subspan(row * width, width);
      read_patch(pixels, place, layout, input.first(layout.patch_values()));
      projector.embed_position(grid * layout.merge_side, place,
                               input.subspan(layout.patch_values()));
      step.supplied.push_back(input.data());
      step.coordinates.push_back({place.y, place.x});
      if ((row + 1) % layout.patches_per_token() == 0) step.output_rows.push_back(row);
    }
  });
  return {rows.begin(), rows.end()};
}

}  // namespace hf2q
