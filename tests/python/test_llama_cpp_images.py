"""llama.cpp runs our projector files, with our text files."""

import re
import subprocess

import httpx
import numpy as np
import pytest
import tiny_vision
from pictures import data_uri, file_of, picture
from serving import wait_for

pytestmark = pytest.mark.full


def ask(command, log, request, path="/v1/chat/completions"):
    with log.open("w") as output:
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=output)

    def address():
        assert process.poll() is None, log.read_text()
        return re.search(r"listening on (http://127.0.0.1:\d+)", log.read_text())

    try:
        url = f"{wait_for(address)[1]}{path}"
        response = httpx.post(url, json=request, timeout=120, trust_env=False)
        assert response.status_code == 200, response.text
        return response.json()
    finally:
        process.kill()
        process.wait()


# That build of llama.cpp is older than Gemma 4 12B, and marks SmolVLM's tiles in its own way.
FAMILIES = [name for name in tiny_vision.FAMILIES if name not in ("gemma4_unified", "smolvlm")]


@pytest.mark.parametrize("family", FAMILIES)
def test_llama_cpp_sees_with_our_files(family, hf2q, llama_program, tmp_path):
    llama_server = llama_program("llama-server")
    # llama.cpp resamples otherwise, so neither the picture nor Qwen's positions need it here.
    is_gemma = family.startswith("gemma")
    image, tokens = (picture(480, 336), 70) if is_gemma else (picture(96, 96), 9)
    table = {} if is_gemma else {"num_position_embeddings": 36}
    # Where sections are uneven, it gives the spare pairs a fourth axis, and transformers the first.
    even = {"rope_parameters": tiny_vision.MROPE["rope_parameters"] | {"mrope_section": [6, 5, 5]}}
    text = even if family.startswith("qwen3_vl") else {}
    checkpoint = tiny_vision.save_checkpoint(family, tmp_path / "tiny", text, **table)
    hf2q("convert", checkpoint.folder, "--quant", "f16", "-o", tmp_path / "tiny.gguf")

    def chat(part):
        return [{"role": "user", "content": [part, {"type": "text", "text": "Well?"}]}]

    command = [
        llama_server,
        "-m",
        tmp_path / "tiny.gguf",
        "--mmproj",
        tmp_path / "tiny-mmproj.gguf",
    ]
    command += ["--host", "127.0.0.1", "--port", 0, "--threads", 1, "--no-warmup"]
    command += ["--image-min-tokens", tokens, "--image-max-tokens", tokens]
    part = {"type": "image_url", "image_url": {"url": data_uri(file_of(image))}}
    request = {"messages": chat(part), "max_tokens": 1, "logprobs": True, "top_logprobs": 20}
    letter = checkpoint.tokenizer.convert_tokens_to_ids("a")  # a stray byte would get no scores
    reply = ask(command, tmp_path / "log", request | {"logit_bias": {letter: 100}})

    prompt, inputs = checkpoint.inputs(chat({"type": "image"}), [image])
    assert reply["usage"]["prompt_tokens"] == len(prompt)
    # llama.cpp orders Gemma's last norm and projection otherwise than transformers.
    if not is_gemma:
        found = [
            top["logprob"] for top in reply["choices"][0]["logprobs"]["content"][0]["top_logprobs"]
        ]
        expected = checkpoint.greedy_log_probabilities(prompt, inputs, 1)[0].topk(20).values
        assert np.abs(found - expected.numpy()).max() < 0.02
