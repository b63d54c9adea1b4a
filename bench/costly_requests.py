"""The requests of each kind that cost a server most, within its limits."""

import base64
import functools
import struct
import zlib
from collections.abc import Callable
from typing import Any

Request = tuple[str, dict[str, Any]]  # a route and a body

CHAT = "/v1/chat/completions"
HELLO = [{"role": "user", "content": "Hello"}]


@functools.cache
def blank_png(side: int) -> str:
    """As a data URI. A one-bit picture of 8192 x 8192 takes 11 kB."""

    def chunk(name: bytes, data: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(name + data))
        return struct.pack(">I", len(data)) + name + data + checksum

    rows = bytes(side * (1 + (side + 7) // 8))
    file = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    file += chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return "data:image/png;base64," + base64.b64encode(file).decode()


def images(side: int, count: int) -> Request:
    parts = [{"type": "image_url", "image_url": {"url": blank_png(side)}}] * count
    return CHAT, {"messages": [{"role": "user", "content": parts}], "max_tokens": 1}


def one_word(size: int) -> Request:
    return CHAT, {"messages": [{"role": "user", "content": "he" * (size // 2)}]}


def many_messages(size: int) -> Request:
    return CHAT, {"messages": HELLO * min(size // 40, 100_000)}


def small_values(size: int) -> Request:
    return CHAT, {"messages": HELLO, "max_tokens": 1, "metadata": [{"a": 0}] * (size // 20)}


def nested_arguments(size: int) -> Request:
    """A call's arguments are JSON inside a string."""
    function = {"name": "f", "arguments": '{"x": [' + "1," * (size // 16) + "1]}"}
    message = {"role": "assistant", "tool_calls": [{"id": "a", "function": function}]}
    return CHAT, {"messages": [*HELLO, message]}


def choices_of_an_enum(size: int) -> Request:
    words = [f"{number * 2654435761 % 2**32:08x} of the many" for number in range(size // 64)]
    return CHAT, {"messages": HELLO, "n": 128, "max_tokens": 8, "json_schema": {"enum": words}}


def tokenize(size: int) -> Request:
    return "/tokenize", {"content": "1 " * (size // 2), "with_pieces": True}


def detokenize(size: int) -> Request:
    return "/detokenize", {"tokens": [260] * (size // 9)}


def scored_prompts(size: int) -> Request:
    prompts = [[1 + number] * min(size // 1024, 4000) for number in range(128)]
    return "/v1/completions", {"prompt": prompts, "echo": True, "logprobs": 20, "max_tokens": 0}


# Each makes a body of at most so many bytes.
KINDS: dict[str, Callable[[int], Request]] = {
    "images": lambda size: images(side=8192, count=12),
    "one word": one_word,
    "many messages": many_messages,
    "small values": small_values,
    "nested arguments": nested_arguments,
    "choices of an enum": choices_of_an_enum,
    "tokenize": tokenize,
    "detokenize": detokenize,
    "scored prompts": scored_prompts,
}
