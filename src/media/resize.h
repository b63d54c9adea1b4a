// Resampling that gives the same bytes as Pillow, which transformers' image processors use.
#pragma once

#include "media/image.h"

namespace hf2q {

enum class Filter { kBicubic, kLanczos };

RgbImage resize_image(RgbImage image, ImageSize size, Filter filter = Filter::kBicubic);

}  // namespace hf2q
