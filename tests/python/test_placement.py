"""Models that are shared among devices, or between a GPU and the host, as a server runs them."""

import functools
import json

import numpy as np
import pytest
import tiny

OPTIONS = {"max_tokens": 12, "ignore_eos": True, "temperature": 0, "logprobs": 1}
PROMPT = tiny.random_tokens(400, 256, seed=1)


@pytest.fixture(scope="module")
def model(hf2q, tmp_path_factory):
    """It has both kinds of state, and experts that outweigh all else."""
    folder = tmp_path_factory.mktemp("placed")
    tiny.save_checkpoint("qwen35_moe", folder / "checkpoint", moe_intermediate_size=2048)
    hf2q("convert", folder / "checkpoint", "--quant", "f32", "-o", folder / "model.gguf")
    return folder / "model.gguf"


@pytest.fixture
def serve(serve, model):
    """Its servers share a state root, so that a GPU's self-check runs once."""
    flags = [model, "--threads=2", "--ctx=1024", "--max-slots=2", "--step-tokens=300"]
    return functools.partial(serve, *flags, "--kv-cache-budget=16MiB", state_root=model.parent)


def logprobs(server):
    reply = server.post("/v1/completions", prompt=PROMPT, **OPTIONS)
    return reply["choices"][0]["logprobs"]["token_logprobs"], reply["usage"]


def test_layers_on_several_devices_give_the_bits_of_one_and_reuse_a_prefix(serve, tmp_path):
    expected, _ = logprobs(serve("--device=cpu"))
    flags = ["--device=cpu,cpu,cpu", "--kv-persist", tmp_path]
    server = serve(*flags)
    assert "the devices start at layers 0, " in server.log
    assert logprobs(server)[0] == expected
    server.process.terminate()
    server.process.wait(60)
    found, usage = logprobs(serve(*flags))
    assert found == expected
    assert usage["prompt_tokens_details"]["cached_tokens"] > 0


@pytest.mark.parametrize(
    ("device", "devices"),
    [("cuda", "cuda:0,cuda:0"), ("cuda", "cpu,cuda"), ("cuda", "cuda,vulkan")],
    indirect=["device"],
)
def test_layers_on_gpus_match_the_cpu(serve, device, devices):
    expected, _ = logprobs(serve("--device=cpu"))
    server = serve("--device", devices)
    for _ in range(2):
        found, usage = logprobs(server)
        np.testing.assert_allclose(found, expected, atol=0.02)
    assert usage["prompt_tokens_details"]["cached_tokens"] > 0


@pytest.mark.parametrize("device", ["cuda", "vulkan"], indirect=True)
def test_experts_that_do_not_fit_are_cached_and_the_proof_says_so(hf2q, model, serve, device):
    info = ["info", model, "--json", "--ctx=1024", "--step-tokens=300", "--kv-cache-budget=16MiB"]
    whole = json.loads(hf2q(*info, "--device", device, state_root=model.parent).stdout)
    margin = 768 << 20
    limit = f"--gpu-memory={whole['memory_bytes'] + margin - model.stat().st_size // 10}"
    refusal = hf2q(*info, limit, "--device", device, code=1, state_root=model.parent).stderr
    assert "does not fit" in refusal and "--device auto" in refusal

    expected, _ = logprobs(serve("--device=cpu"))
    server = serve(limit, f"--device={device},cpu", "--no-prefix-cache", "--kv-bits=16")
    assert "the expert cache holds up to" in server.log
    for _ in range(3):
        np.testing.assert_allclose(logprobs(server)[0], expected, atol=0.02)


@pytest.mark.parametrize(
    ("devices", "code", "cause"),
    [
        ("cpu,", 2, "--device"),
        ("cpu,auto", 2, "part of a list"),
        ("cpu:1", 2, "numbers GPUs from 0"),
        ("cuda:x", 2, '"cuda:x"'),
        ("cuda:99", 1, "cannot use --device cuda"),
        (",".join(["cpu"] * 9), 1, "cannot be shared among 9 devices"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_with_the_cause(hf2q, model, devices, code, cause):
    assert cause in hf2q("bench", model, "--device", devices, code=code).stderr
