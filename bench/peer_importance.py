"""Collects an importance matrix from llama.cpp's own activations, and saves it as a .npz file.

It has the figures of `llama-imatrix`, whose packaged builds use no wide vectors for experts.
"""

import argparse
import ctypes
from pathlib import Path
from typing import Any

import llama_cpp as llama
import llama_cpp_peer as peer
import numpy as np

CHUNK = 512


class Tensor(ctypes.Structure):
    """The start of `ggml_tensor`."""


Tensor._fields_ = [
    ("type", ctypes.c_int),
    ("buffer", ctypes.c_void_p),
    ("shape", ctypes.c_int64 * 4),
    ("strides", ctypes.c_size_t * 4),
    ("op_and_parameters", ctypes.c_int32 * 18),
    ("sources", ctypes.POINTER(Tensor) * 10),
    ("view", ctypes.c_size_t * 2),
    ("data", ctypes.c_void_p),
    ("name", ctypes.c_char * 64),
]

describe_op = llama.llama_cpp._lib.ggml_op_desc
describe_op.argtypes, describe_op.restype = [ctypes.c_void_p], ctypes.c_char_p


def values_of(tensor: Any, element: Any) -> Any:
    """Its first three dimensions, the outermost first."""
    first = np.ctypeslib.as_array(ctypes.cast(tensor.data, ctypes.POINTER(element)), [1])
    return np.lib.stride_tricks.as_strided(first, tensor.shape[2::-1], tensor.strides[2::-1])


class Collector:
    def __init__(self) -> None:
        self.sums: dict[str, Any] = {}  # [experts, columns]
        self.counts: dict[str, Any] = {}  # [experts, 1]

    def observe(self, address: int, is_question: bool, _: Any) -> bool:
        """llama.cpp asks of each op whether it is wanted, and calls again once it has run."""
        op, sources = describe_op(address), Tensor.from_address(address).sources
        if is_question:
            return op in (b"MUL_MAT", b"MUL_MAT_ID") and sources[0][0].name.startswith(b"blk.")
        weight, squares = sources[0][0], np.square(values_of(sources[1][0], ctypes.c_float))
        if op == b"MUL_MAT":
            chosen = [squares.reshape(-1, weight.shape[0])]
        else:
            ids = values_of(sources[2][0], ctypes.c_int32)[0]
            squares = np.broadcast_to(squares, (*ids.shape, weight.shape[0]))
            chosen = [squares[ids == expert] for expert in range(weight.shape[2])]
        name = weight.name.decode()
        self.sums[name] = self.sums.get(name, 0) + np.array([rows.sum(axis=0) for rows in chosen])
        self.counts[name] = self.counts.get(name, 0) + np.array([[len(rows)] for rows in chosen])
        return True

    def means(self) -> dict[str, Any]:
        """The columns of an expert that saw no token count the same."""
        return {
            name: np.where(counts > 0, self.sums[name] / counts.clip(1), 1).astype("f4").ravel()
            for name, counts in self.counts.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("text", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    collector = Collector()
    observer = llama.ggml_backend_sched_eval_callback(collector.observe)
    with peer.load(options.model, options.threads, observer=observer) as context:
        tokens = context.tokenize(options.text.read_text())
        for start in range(0, len(tokens) - CHUNK + 1, CHUNK):
            context.clear()
            context.run([peer.Entry(tokens[start + i], i) for i in range(CHUNK)])
    np.savez(options.output, **collector.means())


if __name__ == "__main__":
    main()
