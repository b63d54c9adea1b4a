// Shows what the program makes of pictures, which no command of the product does.
//
//   image_driver pixels [WIDTH HEIGHT] < file > "WIDTH HEIGHT\n" and RGB bytes
//   image_driver nearest|largest TOKEN_SIDE MIN_PIXELS MAX_PIXELS < sizes > grids
#include <iostream>
#include <iterator>
#include <string>

#include "base/error.h"
#include "media/decode.h"
#include "media/patches.h"
#include "media/resize.h"

namespace hf2q {
namespace {

void print_pixels(const std::vector<int>& size) {
  const std::string file(std::istreambuf_iterator<char>(std::cin), {});
  const ImageSize measured = measure_image(file);
  RgbImage image = decode_image(file);
  HF2Q_CHECK(image.size == measured);
  if (!size.empty()) image = resize_image(std::move(image), {size.at(0), size.at(1)});
  std::cout << image.size.width << ' ' << image.size.height << '\n'
            << std::string(image.bytes.begin(), image.bytes.end());
}

void print_grids(ImageFit fit, const std::vector<int>& numbers) {
  const PatchLayout layout{numbers.at(0), 1, fit, numbers.at(1), numbers.at(2)};
  for (ImageSize picture; std::cin >> picture.width >> picture.height;) {
    const ImageSize grid = token_grid(picture, layout);
    std::cout << grid.width << ' ' << grid.height << '\n';
  }
}

}  // namespace
}  // namespace hf2q

int main(int argument_count, char** arguments) try {
  using namespace hf2q;
  const std::string mode = argument_count > 1 ? arguments[1] : "pixels";
  std::vector<int> numbers;
  for (int i = 2; i < argument_count; ++i) numbers.push_back(std::stoi(arguments[i]));
  if (mode == "pixels") {
    print_pixels(numbers);
  } else {
    print_grids(mode == "nearest" ? ImageFit::kNearest : ImageFit::kLargest, numbers);
  }
} catch (const hf2q::InputError& error) {
  std::cerr << error.what() << '\n';
  return 3;
}
