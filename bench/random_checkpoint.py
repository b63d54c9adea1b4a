"""Writes a BF16 checkpoint of Llama 3 8B's shape, with random weights and a made-up vocabulary."""

import argparse
import json
import math
import struct
from pathlib import Path

import numpy as np

WIDTH, HIDDEN, HEADS, KV_HEADS, LAYERS, VOCABULARY = 4096, 14336, 32, 8, 32, 128256
POOL = 8_388_593  # random values that repeat; a prime, so that no two rows are alike


def shapes_of(layers: int, vocabulary: int) -> dict[str, list[int]]:
    kv_width = WIDTH // HEADS * KV_HEADS
    layer = {
        "input_layernorm": [WIDTH],
        "self_attn.q_proj": [WIDTH, WIDTH],
        "self_attn.k_proj": [kv_width, WIDTH],
        "self_attn.v_proj": [kv_width, WIDTH],
        "self_attn.o_proj": [WIDTH, WIDTH],
        "post_attention_layernorm": [WIDTH],
        "mlp.gate_proj": [HIDDEN, WIDTH],
        "mlp.up_proj": [HIDDEN, WIDTH],
        "mlp.down_proj": [WIDTH, HIDDEN],
    }
    shapes = {"model.embed_tokens": [vocabulary, WIDTH]}
    shapes |= {f"model.layers.{i}.{name}": layer[name] for i in range(layers) for name in layer}
    return shapes | {"model.norm": [WIDTH], "lm_head": [vocabulary, WIDTH]}


def write_weights(path: Path, shapes: dict[str, list[int]]) -> None:
    header, end = {}, 0
    for name, shape in shapes.items():
        start, end = end, end + 2 * math.prod(shape)
        header[f"{name}.weight"] = {"dtype": "BF16", "shape": shape, "data_offsets": [start, end]}
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    generator = np.random.default_rng(0)
    values = generator.standard_normal(2 * POOL, np.float32) / np.float32(math.sqrt(WIDTH))
    pool = (values.view("u4") >> 16).astype("<u2")
    with path.open("wb") as file:
        file.write(struct.pack("<Q", len(text)) + text)
        for shape in shapes.values():
            count, offset = math.prod(shape), generator.integers(POOL)
            own = pool[offset:] if len(shape) == 2 else np.full(count, 0x3F80, "<u2")  # 1.0
            for first in range(0, count, POOL):
                file.write(own[: min(POOL, count - first)].data)


def write_tokenizer(path: Path, vocabulary: int) -> None:
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    tokens = [*map(chr, printable), *map(chr, range(256, 512 - len(printable))), "he"]
    tokens += [f"t{i}" for i in range(vocabulary - len(tokens) - 1)]
    level = {"type": "ByteLevel", "add_prefix_space": False, "use_regex": True}
    model = {"type": "BPE", "vocab": {t: i for i, t in enumerate(tokens)}, "merges": ["h e"]}
    end = {"id": len(tokens), "content": "<|endoftext|>", "special": True, "normalized": False}
    parts = {"added_tokens": [end], "pre_tokenizer": level, "decoder": level, "model": model}
    path.write_text(json.dumps(parts))


def write_checkpoint(folder: Path, layers: int = LAYERS, vocabulary: int = VOCABULARY) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    config = {
        "architectures": ["LlamaForCausalLM"],
        "model_type": "llama",
        "hidden_size": WIDTH,
        "intermediate_size": HIDDEN,
        "num_attention_heads": HEADS,
        "num_key_value_heads": KV_HEADS,
        "num_hidden_layers": layers,
        "vocab_size": vocabulary,
        "max_position_embeddings": 8192,
        "rms_norm_eps": 1e-5,
        "rope_theta": 500000,
        "eos_token_id": vocabulary - 1,
    }
    (folder / "config.json").write_text(json.dumps(config))
    write_tokenizer(folder / "tokenizer.json", vocabulary)
    write_weights(folder / "model.safetensors", shapes_of(layers, vocabulary))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--layers", type=int, default=LAYERS)
    parser.add_argument("--vocabulary", type=int, default=VOCABULARY)
    options = parser.parse_args()
    write_checkpoint(options.folder, options.layers, options.vocabulary)


if __name__ == "__main__":
    main()
