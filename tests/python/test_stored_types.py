"""GGUFs of the types that only other programs write, against twins with the decoded weights."""

import gguf
import numpy as np
import pytest
import tiny
import torch
from checkpoints import Gguf, assert_same_values

TOKENS = tiny.random_tokens(24)
SIZES = {"hidden_size": 128, "moe_intermediate_size": 128, "num_hidden_layers": 1}


def random_q1_0(random, count):
    bits = random.integers(0, 2, (count // 128, 128), "u1")
    scales = random.uniform(0.5, 1, (len(bits), 1)).astype("f2")
    blocks = np.hstack([scales.view("u1"), np.packbits(bits, 1, "little")])
    return blocks, scales.astype("f4") * (2.0 * bits - 1)


def random_q2_0(random, count, size=64):
    codes = random.integers(0, 4, (count // size, size // 4, 4), "u1")
    scales = random.uniform(0.5, 1, (len(codes), 1)).astype("f2")
    blocks = np.hstack([scales.view("u1"), (codes << np.uint8([0, 2, 4, 6])).sum(2, "u1")])
    return blocks, scales.astype("f4") * (codes.reshape(-1, size) - 1.0)


def random_nvfp4(random, count):
    blocks = random.integers(0, 256, (count // 64, 36), "u1")
    blocks[:, :4] = random.integers(32, 48, (len(blocks), 4))
    return blocks, gguf.dequantize(blocks, gguf.GGMLQuantizationType.NVFP4)


def random_fp8(random, count):
    codes = torch.tensor(random.standard_normal(count)).to(torch.float8_e4m3fn)
    return codes.view(torch.uint8).numpy(), codes.float().numpy()


TYPES = {40: random_nvfp4, 41: random_q1_0, 42: random_q2_0, 43: random_fp8}


def write(path, original, tensors, keys=()):
    """`tensors` replace or join the original's: arrays, or (type number, shape, blocks)."""
    reader = gguf.GGUFReader(original)
    writer = gguf.GGUFWriter(path, reader.fields["general.architecture"].contents())
    for name, field in reader.fields.items():
        if not name.startswith("GGUF.") and name != "general.architecture":
            writer.add_key_value(name, field.contents(), *field.types[:2])
    for name, value in dict(keys).items():
        writer.add_uint32(name, value)
    for name, tensor in ({tensor.name: tensor.data for tensor in reader.tensors} | tensors).items():
        if isinstance(tensor, tuple):
            number, shape, blocks = tensor
            writer.add_tensor(name, blocks.view("i1"), raw_shape=shape, raw_dtype=number)
        else:
            writer.add_tensor(name, tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@pytest.fixture(scope="module")
def plain(hf2q, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    tiny.save_checkpoint("qwen3_moe", folder, **SIZES)
    hf2q("convert", folder, "--quant", "f32", "-o", folder / "model.gguf")
    return folder / "model.gguf"


def quantized_and_twin(plain, number, folder):
    """Each matrix of a layer gets random blocks and scales, which the twin has multiplied out."""
    random, stored, decoded = np.random.default_rng(number), {}, {}
    for name, tensor in Gguf(plain).tensors.items():
        shape = tensor.data.shape
        if len(shape) < 2 or shape[-1] % 128 != 0 or "gate_inp" in name or "embd" in name:
            continue
        blocks, values = TYPES[number](random, tensor.n_elements)
        scales = random.uniform(0.05, 0.15, shape[0] if len(shape) == 3 else 1).astype("f4")
        stored[name] = (number, shape, blocks)
        stored[name.replace(".weight", ".scale")] = scales
        stored[name.replace(".weight", ".input_scale")] = 7 * scales
        decoded[name] = (values.astype("f4").reshape(len(scales), -1).T * scales).T.reshape(shape)
    return write(folder / "stored.gguf", plain, stored), write(folder / "twin.gguf", plain, decoded)


@pytest.mark.parametrize("number", TYPES)
def test_a_file_with_scales_runs_and_converts_as_its_decoded_twin(
    plain, number, convert, our_logits, tmp_path
):
    stored, twin = quantized_and_twin(plain, number, tmp_path)
    expected = our_logits(twin, TOKENS)
    assert np.abs(our_logits(stored, TOKENS) - expected).max() < 1e-3
    assert np.median(np.abs(our_logits(stored, TOKENS, "cpu") - expected)) < 0.02
    assert "give --allow-requantize" in convert.error(stored)
    assert_same_values(convert(stored, "--allow-requantize"), Gguf(twin))


@pytest.mark.full
@pytest.mark.parametrize("number", TYPES)
def test_llama_cpp_applies_the_same_scales(plain, number, peer_python, our_logits, tmp_path):
    """It rounds the activations, so only the bulk of its results is near."""
    from test_llama_cpp import Peer

    stored, _ = quantized_and_twin(plain, number, tmp_path)
    ours = torch.tensor(our_logits(stored, tiny.random_tokens())).log_softmax(-1).numpy()
    assert np.median(np.abs(ours - Peer(peer_python).log_probabilities(stored))) < 0.02


def test_gemmas_own_scales_are_applied_once(hf2q, our_logits, tmp_path):
    model = tiny.save_checkpoint("gemma4_moe", tmp_path)
    hf2q("convert", tmp_path, "--quant", "f32", "-o", tmp_path / "plain.gguf")
    file = Gguf(tmp_path / "plain.gguf")
    assert "blk.0.ffn_down_exps.scale" in file.tensors
    halved = {"blk.0.attn_output.weight": file.values("blk.0.attn_output.weight") / 2}
    halved["blk.0.attn_output.scale"] = np.float32([2])
    path = write(tmp_path / "scaled.gguf", tmp_path / "plain.gguf", halved)
    assert np.abs(our_logits(path, TOKENS) - tiny.logits_of(model, TOKENS)).max() < 1e-3


QUERY = "blk.0.attn_q"


@pytest.mark.parametrize(
    "tensors, keys, words",
    [
        ({f"{QUERY}.scale": np.float32([1, 2])}, {}, "one real number for each of its 1 matrices"),
        ({f"{QUERY}.scale": np.float32([np.inf])}, {}, "is not finite"),
        ({"output_norm.scale": np.float32([2])}, {}, "only a matrix"),
        ({"blk.0.other.scale": np.float32([2])}, {}, "would not use: blk.0.other.scale"),
        ({}, {"prism.hadamard.version": 1}, "Hadamard rotation"),
    ],
)
def test_what_would_run_wrongly_is_refused(plain, convert, tmp_path, tensors, keys, words):
    assert words in convert.error(write(tmp_path / "bad.gguf", plain, tensors, keys))


@pytest.mark.parametrize("place", [0, -1])
@pytest.mark.parametrize(
    "number, size, block_bytes, words", [(42, 128, 34, "blocks of 128"), (43, 32, 33, "MXFP8")]
)
def test_another_layout_under_the_same_number_is_refused(
    plain, convert, tmp_path, place, number, size, block_bytes, words
):
    name = ["token_embd.weight", "last.weight"][place]
    blocks = np.zeros(320 * 128 // size * block_bytes, "u1")
    path = write(tmp_path / "bad.gguf", plain, {name: (number, (320, 128), blocks)})
    assert words in convert.error(path, "--allow-requantize")
