"""Decoding and resizing against Pillow, and grids against transformers' image processors."""

import io
import struct
import subprocess

import numpy as np
import pytest
from pictures import file_of, picture, png_claiming
from PIL import Image, ImageOps


@pytest.fixture(scope="module")
def driver(build_dir):
    def run(data, *arguments):
        command = [build_dir / "image_driver", *map(str, arguments)]
        return subprocess.run(command, input=data, capture_output=True)

    return run


@pytest.fixture(scope="module")
def decode(driver):
    def run(file, *size):
        result = driver(file, "pixels", *size)
        assert result.returncode == 0, result.stderr
        header, _, pixels = result.stdout.partition(b"\n")
        width, height = map(int, header.split())
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)

    return run


def as_shown(file):
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(file))).convert("RGBA")
    page = Image.new("RGBA", upright.size, "white")
    return np.asarray(Image.alpha_composite(page, upright).convert("RGB"))


RGB, RGBA = picture(), picture(channels=4)
FILES = {
    "png": file_of(RGB),
    "png grey": file_of(RGB.convert("L")),
    "png one bit": file_of(RGB.convert("1")),
    "png palette": file_of(RGB.quantize(13), bits=4),
    "png transparent palette": file_of(RGBA.quantize(40)),
    "png transparent colour": file_of(RGB.convert("L"), transparency=120),
    "png alpha": file_of(RGBA),
    "png grey alpha": file_of(RGBA.convert("LA")),
    "png animation": file_of(RGB, save_all=True, append_images=[picture(seed=1)]),
    "jpeg": file_of(RGB, "JPEG"),
    "jpeg full chroma": file_of(RGB, "JPEG", subsampling=0, quality=95),
    "jpeg progressive": file_of(RGB, "JPEG", progressive=True),
    "jpeg grey": file_of(RGB.convert("L"), "JPEG"),
    "jpeg cmyk": file_of(Image.frombytes("CMYK", RGBA.size, RGBA.tobytes()), "JPEG"),
    "jpeg with a video after it": file_of(RGB, "JPEG") + b"ftypmp42" * 50,
    "jpeg with damaged exif": file_of(RGB, "JPEG", exif=b"Exif\0\0MM\0*\xff\xff\xff\xf0"),
    "gif": file_of(RGB, "GIF"),
    "gif not interlaced": file_of(RGB, "GIF", interlace=False),
    "gif transparent": file_of(RGB.quantize(13), "GIF", transparency=3),
    "gif animation": file_of(RGB, "GIF", save_all=True, append_images=[picture(seed=1)]),
    "webp": file_of(RGB, "WEBP"),
    "webp lossless": file_of(RGB, "WEBP", lossless=True),
    "webp alpha": file_of(RGBA, "WEBP"),
}


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("name", FILES)
def test_pixels_are_those_that_pillow_shows(name, decode):
    assert np.array_equal(decode(FILES[name]), as_shown(FILES[name]))


def test_sixteen_bit_grey_keeps_its_high_bytes(decode):
    levels = np.random.default_rng(0).integers(1 << 16, size=(9, 14), dtype=np.uint16)
    assert np.array_equal(decode(file_of(Image.fromarray(levels)))[..., 1], levels >> 8)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_every_exif_orientation_comes_out_upright(kind, decode):
    for orientation in range(10):
        exif = Image.Exif()
        exif.endian = "<>"[orientation % 2]
        exif[0x010F], exif[0x0112] = "A maker", orientation
        file = file_of(RGB, kind, exif=exif)
        assert np.array_equal(decode(file), as_shown(file)), orientation


def test_resizing_gives_pillows_bytes(decode):
    random = np.random.default_rng(1)
    sizes = [*random.integers(1, 200, size=(30, 4)).tolist(), [900, 7, 32, 64], [64, 48, 64, 96]]
    for width, height, *size in sizes:
        image = picture(width, height)
        assert np.array_equal(decode(file_of(image), *size), image.resize(size, Image.BICUBIC))


def jpeg_claiming(width, height):
    file = FILES["jpeg"]
    at = file.index(b"\xff\xc0") + 5
    return file[:at] + struct.pack(">HH", height, width) + file[at + 4 :]


def webp_claiming(width, height):
    file = FILES["webp"]
    return file[:26] + struct.pack("<HH", width, height) + file[30:]


REFUSED = {
    "it is empty": b"",
    "not a PNG, JPEG, WebP or GIF image": file_of(RGB, "BMP"),
    "not a readable GIF": FILES["gif"][:-500],
    "it is an animation": file_of(RGB, "WEBP", save_all=True, append_images=[picture(seed=1)]),
    "8193 x 8192 pixels, and the limit is 67108864": png_claiming(8193, 8192),
    "2000000000 x 2000000000 pixels": png_claiming(2 * 10**9, 2 * 10**9),
    "1 x 70000 pixels": png_claiming(1, 70000),
    "60000 x 50000 pixels": jpeg_claiming(60000, 50000),
    "16000 x 15000 pixels": webp_claiming(16000, 15000),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause, driver):
    result = driver(REFUSED[cause])
    assert (result.returncode, cause in result.stderr.decode()) == (3, True), result.stderr


@pytest.mark.parametrize("name", ["png", "jpeg", "jpeg progressive", "webp", "webp lossless"])
def test_a_cut_file_is_refused_and_a_damaged_one_never_crashes(name, driver):
    file, random = FILES[name], np.random.default_rng(2)
    for length in [13, 30, *random.integers(13, len(file) - 30, size=8)]:
        result = driver(file[:length])
        assert (result.returncode, b"not a readable" in result.stderr) == (3, True), length
    for at in random.integers(300, size=15):
        assert driver(file[:at] + random.bytes(2) + file[at + 2 :]).returncode in (0, 3), at


def test_grids_are_those_of_the_image_processors(driver):
    from transformers.models.gemma4 import image_processing_pil_gemma4 as gemma
    from transformers.models.qwen2_vl import image_processing_pil_qwen2_vl as qwen

    sides = np.exp(np.random.default_rng(3).uniform(0, 9, size=(4000, 2))).astype(int).tolist()
    sides += [[16 * width, 16 * height] for width in range(1, 40) for height in range(1, 40)]

    def ours(sizes, fit, side, *bounds):
        lines = "".join(f"{width} {height}\n" for width, height in sizes)
        grids = np.array(driver(lines.encode(), fit, side, *bounds).stdout.split(), int)
        return [(height * side, width * side) for width, height in grids.reshape(-1, 2)]

    assert ours(sides, "largest", 48, 0, 280 * 48**2) == [
        gemma.get_aspect_ratio_preserving_size(height, width, 16, 280 * 9, 3)
        for width, height in sides
    ]
    sides = [size for size in sides if max(size) <= 200 * min(size)]  # Qwen's refuses the rest
    assert ours(sides, "nearest", 32, 1 << 16, 1 << 21) == [
        qwen.smart_resize(height, width, 32, 1 << 16, 1 << 21) for width, height in sides
    ]
