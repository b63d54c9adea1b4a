"""llama.cpp through its C interface, as a peer for benchmarks and an oracle for tests.

This runs in the peer's own environment. Tests, which do not, call it as a program.
"""

import argparse
import ctypes
import random
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import llama_cpp as llama
import numpy as np

BATCH = 512
LOG_LEVEL_ERROR = 4
TYPE_F32 = 0
FILE_TYPE_NAMES = {"f32": "ALL_F32", "mxfp4": "MOSTLY_MXFP4_MOE"}


def log_errors(level: int, text: bytes, _: Any) -> None:
    if level == LOG_LEVEL_ERROR:
        sys.stderr.write(text.decode(errors="replace"))


LOG_CALLBACK = llama.llama_log_callback(log_errors)
llama.llama_log_set(LOG_CALLBACK, None)
llama.llama_backend_init()


class Entry(NamedTuple):
    token: int
    position: int
    stream: int = 0
    wants_logits: bool = True


@dataclass(frozen=True)
class Workload:
    """As `hf2q bench` defines it: each stream is filled to `depth`, prefills, then decodes."""

    prompt: int
    gen: int
    depth: int = 0
    streams: int = 1


class Context:
    def __init__(self, model: Any, parameters: Any) -> None:
        self.handle = llama.llama_init_from_model(model, parameters)
        if not self.handle:
            raise RuntimeError("llama.cpp cannot make a context")
        self.vocabulary = llama.llama_model_get_vocab(model)
        self.vocabulary_size: int = llama.llama_vocab_n_tokens(self.vocabulary)
        self.batch = llama.llama_batch_init(BATCH, 0, 1)

    def run(self, entries: Sequence[Entry]) -> None:
        for start in range(0, len(entries), BATCH):
            part = entries[start : start + BATCH]
            self.batch.n_tokens = len(part)
            for i, entry in enumerate(part):
                self.batch.token[i] = entry.token
                self.batch.pos[i] = entry.position
                self.batch.n_seq_id[i] = 1
                self.batch.seq_id[i][0] = entry.stream
                self.batch.logits[i] = entry.wants_logits
            if llama.llama_decode(self.handle, self.batch) != 0:
                raise RuntimeError("llama_decode failed")
        llama.llama_synchronize(self.handle)

    def clear(self) -> None:
        llama.llama_memory_clear(llama.llama_get_memory(self.handle), True)

    def tokenize(self, text: str) -> list[int]:
        data = text.encode()
        ids = (llama.llama_token * (len(data) + 1))()
        count = llama.llama_tokenize(self.vocabulary, data, len(data), ids, len(ids), False, False)
        return list(ids[:count])

    def log_probabilities(self, tokens: Sequence[int], first: int = 0) -> Any:
        """[len(tokens) - first, vocabulary]: what follows each token from `first` on."""
        assert len(tokens) <= BATCH
        self.clear()
        self.run([Entry(token, i, wants_logits=i >= first) for i, token in enumerate(tokens)])
        shape = (len(tokens) - first, self.vocabulary_size)
        logits = np.ctypeslib.as_array(llama.llama_get_logits(self.handle), shape)
        shifted = logits - logits.max(axis=1, keepdims=True)
        return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


@contextmanager
def load(
    path: Path,
    threads: int,
    length: int = BATCH,
    streams: int = 1,
    exact: bool = False,
    observer: Any = None,
) -> Iterator[Context]:
    """With `exact`, attention and its cache are f32. Otherwise they are llama.cpp's fastest."""
    model = llama.llama_model_load_from_file(bytes(path), llama.llama_model_default_params())
    if not model:
        raise RuntimeError(f"llama.cpp cannot load {path}")
    parameters = llama.llama_context_default_params()
    parameters.n_ctx = length * streams
    parameters.n_seq_max = streams
    parameters.n_batch = parameters.n_ubatch = BATCH
    parameters.n_threads = parameters.n_threads_batch = threads
    parameters.swa_full = False
    parameters.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_ENABLED
    if observer:
        parameters.cb_eval = observer
    if exact:
        parameters.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_DISABLED
        parameters.type_k = parameters.type_v = TYPE_F32
    context = Context(model, parameters)
    try:
        yield context
    finally:
        llama.llama_batch_free(context.batch)
        llama.llama_free(context.handle)
        llama.llama_model_free(model)


def measure(path: Path, work: Workload, threads: int) -> dict[str, float]:
    """Speeds on random tokens after a warm-up, under the names that `hf2q bench` uses."""
    filled = work.depth + work.prompt
    with load(path, threads, max(BATCH, filled + work.gen), work.streams) as context:
        generator = random.Random(0)

        def feed(start: int, end: int) -> float:
            entries = [
                Entry(generator.randrange(context.vocabulary_size), i, stream, i == end - 1)
                for stream in range(work.streams)
                for i in range(start, end)
            ]
            started = time.perf_counter()
            context.run(entries)
            return time.perf_counter() - started

        # Enough tokens to touch nearly every expert's pages.
        feed(0, 128 // work.streams)
        context.clear()
        feed(0, work.depth)
        prefill_seconds = feed(work.depth, filled)
        decode_seconds = sum(feed(i, i + 1) for i in range(filled, filled + work.gen))
    return {
        "prefill_tokens_per_sec": work.streams * work.prompt / prefill_seconds,
        "decode_tokens_per_sec": work.streams * work.gen / decode_seconds,
    }


def float_pointer(array: Any) -> Any:
    return array.ctypes.data_as(ctypes.POINTER(ctypes.c_float))


def encode(values: Any, type_number: int, importance: Any) -> bytes:
    """An f32 matrix as blocks. `importance` has a weight for each column, or is None."""
    quantize_chunk = llama.llama_cpp._lib.ggml_quantize_chunk
    quantize_chunk.restype = ctypes.c_size_t
    blocks = ctypes.create_string_buffer(values.nbytes)
    start_and_shape = [ctypes.c_int64(number) for number in (0, *values.shape)]
    weights = None if importance is None else float_pointer(importance)
    size = quantize_chunk(type_number, float_pointer(values), blocks, *start_and_shape, weights)
    return blocks.raw[:size]


def decode(blocks: bytes, type_name: str, count: int) -> Any:
    """`type_name` is as llama.cpp spells it, such as q1_0."""
    values = np.empty(count, np.float32)
    dequantize = getattr(llama.llama_cpp._lib, f"dequantize_row_{type_name}")
    dequantize(blocks, float_pointer(values), ctypes.c_int64(count))
    return values


def quantize(
    source: Path, output: Path, recipe: str, threads: int, importance: dict[str, Any] | None = None
) -> None:
    name = FILE_TYPE_NAMES.get(recipe, f"MOSTLY_{recipe.upper()}")
    parameters = llama.llama_model_quantize_default_params()
    parameters.ftype = getattr(llama, f"LLAMA_FTYPE_{name}")
    parameters.nthread = threads
    parameters.allow_requantize = True
    if importance:
        entries = [(key.encode(), float_pointer(row), row.size) for key, row in importance.items()]
        parameters.imatrix = (llama.llama_model_imatrix_data * (len(entries) + 1))(*entries)
    if llama.llama_model_quantize(bytes(source), bytes(output), ctypes.byref(parameters)) != 0:
        raise RuntimeError(f"llama.cpp cannot quantize {source} to {recipe}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1)
    commands = parser.add_subparsers(dest="command", required=True)
    scoring = commands.add_parser("score", help="save the log-probabilities after each token")
    scoring.add_argument("model", type=Path)
    scoring.add_argument("output", type=Path, help="a .npy file")
    scoring.add_argument("tokens", type=int, nargs="+")
    quantizing = commands.add_parser("quantize", help="write FOLDER/RECIPE.gguf for each recipe")
    quantizing.add_argument("model", type=Path)
    quantizing.add_argument("folder", type=Path)
    quantizing.add_argument("recipes", nargs="+")
    quantizing.add_argument("--importance", type=Path, help="a .npz file, by tensor name")
    encoding = commands.add_parser("encode", help="write one matrix's blocks")
    encoding.add_argument("arrays", type=Path, help="a .npz file: values, and maybe importance")
    encoding.add_argument("type", type=int, help="numbered as in GGUF")
    encoding.add_argument("output", type=Path)
    decoding = commands.add_parser("decode", help="save the values that blocks stand for")
    decoding.add_argument("blocks", type=Path)
    decoding.add_argument("type", help="as in q1_0")
    decoding.add_argument("count", type=int, help="of values")
    decoding.add_argument("output", type=Path, help="a .npy file")
    options = parser.parse_args()

    if options.command == "score":
        with load(options.model, options.threads, exact=True) as context:
            np.save(options.output, context.log_probabilities(options.tokens))
    elif options.command == "decode":
        np.save(options.output, decode(options.blocks.read_bytes(), options.type, options.count))
    elif options.command == "encode":
        arrays = np.load(options.arrays)
        options.output.write_bytes(encode(arrays["values"], options.type, arrays.get("importance")))
    else:
        importance = dict(np.load(options.importance)) if options.importance else None
        for recipe in options.recipes:
            output = options.folder / f"{recipe}.gguf"
            quantize(options.model, output, recipe, options.threads, importance)


if __name__ == "__main__":
    main()
