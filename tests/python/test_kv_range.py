"""Keys and values beyond the range of f16, against transformers, under default settings."""

import pytest
import tiny
import torch
from conftest import GPUS


@pytest.mark.parametrize("device", ["reference", "cpu", *GPUS], indirect=True)
@pytest.mark.parametrize(
    ("family", "factors"),
    [
        ("llama", {"v_proj": 1e6, "o_proj": 1e-6}),
        ("qwen2", {"k_proj": 1e6, "q_proj": 1e-6}),
        ("qwen35", {"v_proj": 3e5}),
    ],
    ids=["values", "keys", "residual"],
)
@torch.no_grad()
def test_the_tokens_are_those_of_transformers(hf2q, serve, tmp_path, family, factors, device):
    model = tiny.make_model(family)
    for name, tensor in model.named_parameters():
        tensor *= factors.get(name.split(".")[-2], 1)
    model.save_pretrained(tmp_path)
    tiny.save_tokenizer(tmp_path)
    hf2q("convert", tmp_path, "--quant", "f32", "-o", tmp_path / "model.gguf")

    prompt = tiny.random_tokens(30, 256)
    server = serve(tmp_path / "model.gguf", "--device", device)
    options = {"max_tokens": 12, "temperature": 0, "ignore_eos": True, "return_token_ids": True}
    reply = server.post("/v1/completions", prompt=prompt, **options)["choices"][0]["token_ids"]
    logits = tiny.logits_of(model, prompt + reply)[len(prompt) - 1 : -1, :261]
    assert reply == logits.argmax(-1).tolist()
