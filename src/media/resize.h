// Bicubic resampling that gives the same bytes as Pillow, which transformers' image processors use.
#pragma once

#include "media/image.h"

namespace hf2q {

RgbImage resize_image(RgbImage image, ImageSize size);

}  // namespace hf2q
