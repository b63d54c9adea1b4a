// The two axes are resampled one after the other, each in fixed point and rounded to bytes.
#include "media/resize.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hf2q {
namespace {

constexpr int kFractionBits = 22;
constexpr int32_t kOneHalf = 1 << (kFractionBits - 1);

// The Catmull-Rom spline.
double cubic(double distance) {
  const double d = std::abs(distance);
  if (d < 1) return (1.5 * d - 2.5) * d * d + 1;
  return d < 2 ? ((-0.5 * d + 2.5) * d - 4) * d + 2 : 0;
}

double sinc(double x) {
  return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
}

double lanczos(double distance) {
  return std::abs(distance) < 3 ? sinc(distance) * sinc(distance / 3) : 0;
}

// How one new sample is mixed from a run of old ones.
struct Blend {
  int first = 0;
  std::vector<int32_t> weights;
};

// Shrinking widens the filter, so that every old sample counts.
std::vector<Blend> blends_between(int old_count, int new_count, Filter filter) {
  const auto kernel = filter == Filter::kBicubic ? cubic : lanczos;
  const double radius = filter == Filter::kBicubic ? 2 : 3;
  const double step = static_cast<double>(old_count) / new_count;
  const double spread = std::max(step, 1.0);
  std::vector<Blend> blends(new_count);
  for (int sample = 0; sample < new_count; ++sample) {
    const double centre = (sample + 0.5) * step;
    const auto edge = [&](double side) {
      return std::clamp(static_cast<int>(std::lround(centre + side * spread)), 0, old_count);
    };
    Blend& blend = blends[sample];
    blend.first = edge(-radius);
    std::vector<double> shares;
    for (int old = blend.first; old < edge(radius); ++old) {
      shares.push_back(kernel((old + 0.5 - centre) / spread));
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (const double share : shares) {
      blend.weights.push_back(
          static_cast<int32_t>(std::lround(std::ldexp(share / total, kFractionBits))));
    }
  }
  return blends;
}

uint8_t to_byte(int32_t sum) {
  return static_cast<uint8_t>(std::clamp((sum + kOneHalf) >> kFractionBits, 0, 255));
}

RgbImage with_width(const RgbImage& old, int width, Filter filter) {
  RgbImage image({width, old.size.height});
  const std::vector<Blend> blends = blends_between(old.size.width, width, filter);
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < width; ++x) {
      const uint8_t* source = old.at(blends[x].first, y);
      int32_t sums[kColours] = {};
      for (const int32_t weight : blends[x].weights) {
        for (int32_t& sum : sums) sum += weight * *source++;
      }
      std::transform(sums, sums + kColours, image.at(x, y), to_byte);
    }
  }
  return image;
}

RgbImage with_height(const RgbImage& old, int height, Filter filter) {
  RgbImage image({old.size.width, height});
  const std::vector<Blend> blends = blends_between(old.size.height, height, filter);
  std::vector<int32_t> sums;
  for (int y = 0; y < height; ++y) {
    sums.assign(image.offset(0, 1), 0);
    const uint8_t* source = old.at(0, blends[y].first);
    for (const int32_t weight : blends[y].weights) {
      for (int32_t& sum : sums) sum += weight * *source++;
    }
    std::transform(sums.begin(), sums.end(), image.at(0, y), to_byte);
  }
  return image;
}

}  // namespace

RgbImage resize_image(RgbImage image, ImageSize size, Filter filter) {
  // The order shows in the rounding. Pillow takes the height first where that saves the most work.
  if (image.size.height - size.height > std::max(0, 2 * (image.size.width - size.width))) {
    image = with_height(image, size.height, filter);
  }
  if (image.size.width != size.width) image = with_width(image, size.width, filter);
  if (image.size.height != size.height) image = with_height(image, size.height, filter);
  return image;
}

}  // namespace hf2q
