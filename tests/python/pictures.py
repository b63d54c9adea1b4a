"""Pictures and their files, made by Pillow."""

import base64
import io
import struct
import zlib

import numpy as np
from PIL import Image


def picture(width=83, height=57, seed=0, channels=3):
    """Smooth blotches under fine noise, so that both place and filtering matter."""
    random = np.random.default_rng(seed)
    coarse = Image.fromarray(random.integers(256, size=(5, 6, channels), dtype=np.uint8))
    smooth = np.asarray(coarse.resize((width, height), Image.BILINEAR))
    noisy = smooth + random.integers(-60, 60, size=smooth.shape)
    return Image.fromarray(noisy.clip(0, 255).astype(np.uint8))


def file_of(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def data_uri(file):
    return "data:image/png;base64," + base64.b64encode(file).decode()


def png_chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png_claiming(width, height):
    """A header, with no pixels behind it."""
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", b"")
