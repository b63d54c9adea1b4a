// Runs a vision tower for a scheduler, on its thread. An image is encoded
// only when a step needs its rows, so one that lies in a cached prefix never is, and the rows of
// recent images are kept for when they come again with the same cache salt.
#pragma once

#include <list>
#include <memory>
#include <span>
#include <vector>

#include "engine/embedding/encoder_runner.h"
#include "engine/scheduler/batch.h"
#include "engine/vision/image_reader.h"

namespace hf2q {

struct Projector;

// The rows [tokens, features] of a picture that is a whole number of tokens on each side.
std::vector<float> run_tower(EncoderRunner& runner, const Projector& projector,
                             const RgbImage& pixels);

class ImageEncoder {
 public:
  ImageEncoder(std::shared_ptr<const ProjectorFile> file, std::shared_ptr<Backend> backend);

  // Gives the step that was planned for `batch` the positions and lookahead that its images call
  // for.
  static void place(std::span<const ScheduledRequest> batch, Step& step);

  // Gives it their rows, which are valid until the next call. Passes on a DeviceFailure.
  void supply(std::span<const ScheduledRequest> batch, Step& step);

  uint64_t encoded() const { return encoded_; }

 private:
  struct Entry {
    ImageKey key;
    std::string salt;
    std::vector<float> rows;  // [tokens, features]
    bool in_use = false;      // by the latest step
  };

  const float* rows_of(const PreparedImage& image, const std::string& salt);
  std::vector<float> encode(const PreparedImage& image);
  void forget_oldest();

  std::shared_ptr<const ProjectorFile> file_;
  EncoderRunner runner_;
  std::list<Entry> recent_;  // the latest first
  uint64_t encoded_ = 0;
};

}  // namespace hf2q
