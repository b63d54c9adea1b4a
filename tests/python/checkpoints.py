"""Tiny checkpoints that a test can edit before saving, and GGUFs as the gguf package reads them."""

import copy
import functools
import json
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import gguf
import numpy as np
import tiny
import torch
from safetensors.torch import load_file, save_file

EMBEDDING = "model.embed_tokens.weight"
HEAD = "lm_head.weight"
UP = "model.layers.0.mlp.up_proj.weight"


@dataclass
class Checkpoint:
    config: dict
    tensors: dict
    files: dict = field(default_factory=dict)  # more of them, by name: bytes, text or JSON

    def save(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        tiny.save_tokenizer(folder)
        if self.tensors:
            tensors = {name: tensor.contiguous().clone() for name, tensor in self.tensors.items()}
            save_file(tensors, folder / "model.safetensors")
        for name, content in ({"config.json": self.config} | self.files).items():
            text = json.dumps(content) if isinstance(content, dict) else content
            (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return folder


@functools.cache
def saved_by_transformers(family, changes):
    with tempfile.TemporaryDirectory() as folder:
        tiny.make_model(family, **json.loads(changes)).save_pretrained(folder)
        tensors = load_file(Path(folder, "model.safetensors"))
        config = json.loads(Path(folder, "config.json").read_text())
        return Checkpoint(config, {name: tensor.clone() for name, tensor in tensors.items()})


def checkpoint_of(family="llama", **changes):
    return copy.deepcopy(saved_by_transformers(family, json.dumps(changes)))


def add_mtp_head(qwen):
    """For the dense Qwen 3.5, from its layer of full attention."""
    for name, tensor in list(qwen.tensors.items()):
        if ".layers.3." in name:
            qwen.tensors["mtp.layers.0." + name.partition(".layers.3.")[2]] = tensor
    for name in ["pre_fc_norm_embedding", "pre_fc_norm_hidden", "norm"]:
        qwen.tensors[f"mtp.{name}.weight"] = torch.full((64,), 0.5)
    qwen.tensors["mtp.fc.weight"] = torch.ones(64, 128)


class Gguf:
    def __init__(self, path):
        reader = gguf.GGUFReader(path)
        self.keys = {
            key: entry.contents() for key, entry in reader.fields.items() if key[:5] != "GGUF."
        }
        self.tensors = {tensor.name: tensor for tensor in reader.tensors}
        self.types = {tensor.name: tensor.tensor_type.name for tensor in reader.tensors}

    def values(self, name):
        tensor = self.tensors[name]
        if self.types[name] == "I32":
            return tensor.data
        return gguf.quants.dequantize(tensor.data, tensor.tensor_type)


def assert_same_values(ours, theirs, tolerance=0):
    assert ours.tensors.keys() == theirs.tensors.keys()
    for name in ours.tensors:
        np.testing.assert_allclose(
            ours.values(name), theirs.values(name), rtol=0, atol=tolerance, err_msg=name
        )


class Converter:
    """Converts checkpoints in a test's own folder. `log` is what the last run said."""

    def __init__(self, hf2q, folder):
        self.hf2q = hf2q
        self.folder = folder
        self.runs = 0

    def run(self, source, flags, code):
        self.runs += 1
        place = self.folder / f"run{self.runs}"
        if isinstance(source, Checkpoint):
            source = source.save(place / "tiny")
        self.output = place / "out" / "tiny.gguf"
        quant = [] if "--quant" in flags else ["--quant", "f32"]
        self.log = self.hf2q("convert", source, "-o", self.output, *quant, *flags, code=code).stderr

    def __call__(self, source, *flags):
        self.run(source, flags, 0)
        return Gguf(self.output)

    def error(self, source, *flags, code=3):
        """The one message of a conversion that must fail and leave nothing behind."""
        self.run(source, flags, code)
        assert not list(self.output.parent.glob("*"))
        (message,) = [line for line in self.log.splitlines() if not line.startswith("info: ")]
        return message
