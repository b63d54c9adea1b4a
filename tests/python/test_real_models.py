"""Published decoders and a published vision model, against transformers."""

import numpy as np
import pytest
import tiny
import torch
import transformers
from huggingface_hub import snapshot_download
from pictures import data_uri, file_of
from PIL import Image, ImageDraw
from transformers.models.idefics3.image_processing_pil_idefics3 import Idefics3ImageProcessorPil

pytestmark = pytest.mark.full

GRANITE = "ibm-granite/granite-3.1-1b-a400m-instruct"
SMOLLM3 = "HuggingFaceTB/SmolLM3-3B"
SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"
CHAT = "/v1/chat/completions"
TEXT = "What is 17 × 3? Réponds en français.\ndef answer():\n    return 17 * 3  # fifty-one"


@pytest.fixture
def published(hf2q, tmp_path):
    """A model's folder, and its GGUF, which is deleted afterwards."""

    def fetch(repo, quant):
        folder = snapshot_download(repo, allow_patterns=["*.json", "*.jinja", "model*.safetensors"])
        hf2q("convert", folder, "--quant", quant, "-o", tmp_path / "model.gguf")
        return folder, tmp_path / "model.gguf"

    yield fetch
    for path in tmp_path.glob("*.gguf"):
        path.unlink()


def in_float32_a_layer_at_a_time(folder):
    """The whole of a larger model would take twice its size in memory."""

    def cast(dtype):
        def hook(module, *_):
            module.to(dtype)

        return hook

    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16)
    for part in [model.model.embed_tokens, *model.model.layers, model.model.norm, model.lm_head]:
        part.register_forward_pre_hook(cast(torch.float32))
        part.register_forward_hook(cast(torch.bfloat16))
    return model


@pytest.mark.parametrize(
    ("repo", "device", "limit"), [(GRANITE, "reference", 1e-3), (SMOLLM3, "cpu", 0.03)]
)
def test_log_probabilities(repo, device, limit, published, our_logits):
    folder, path = published(repo, "bf16")
    tokens = transformers.AutoTokenizer.from_pretrained(folder).encode(TEXT)
    ours = torch.tensor(our_logits(path, tokens, device)).log_softmax(-1)
    theirs = torch.tensor(tiny.logits_of(in_float32_a_layer_at_a_time(folder), tokens))
    error = (ours - theirs.log_softmax(-1)).abs().max()
    print(f"largest difference {error:.5f}")
    assert error < limit


def test_granite_answers_when_quantized(published, serve):
    folder, path = published(GRANITE, "q8_0")
    # The template's own system message has today's date, and so another reply each day.
    messages = [
        {"role": "system", "content": "Answer in one short sentence."},
        {"role": "user", "content": "What is the capital of Australia?"},
    ]
    reply = serve(path).post(CHAT, messages=messages, temperature=0, max_tokens=60)
    assert "Canberra" in reply["choices"][0]["message"]["content"]
    assert reply["choices"][0]["finish_reason"] == "stop"
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    prompt = tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
    assert reply["usage"]["prompt_tokens"] == len(prompt)


def test_smolvlm_describes_a_picture_as_it_does_in_transformers(published, serve):
    image = Image.new("RGB", (600, 280), "white")
    ImageDraw.Draw(image).ellipse((190, 30, 410, 250), "red")
    question = {"type": "text", "text": "Describe this image."}
    folder, path = published(SMOLVLM, "f32")

    # Two tiles and the overview, where the default would be eight.
    server = serve(path, "--image-tokens", 5 * 64)
    part = {"type": "image_url", "image_url": {"url": data_uri(file_of(image))}}
    scoring = {"temperature": 0, "max_tokens": 24, "logprobs": True, "top_logprobs": 10}
    reply = server.post(CHAT, messages=[{"role": "user", "content": [part, question]}], **scoring)
    choice = reply["choices"][0]
    assert "red" in choice["message"]["content"].lower()
    assert "circle" in choice["message"]["content"].lower()

    images = Idefics3ImageProcessorPil.from_pretrained(folder, size={"longest_edge": 1024})
    processor = transformers.Idefics3Processor(
        images, transformers.AutoTokenizer.from_pretrained(folder), image_seq_len=64
    )
    text = f"<|im_start|>User:<image>{question['text']}<end_of_utterance>\nAssistant:"
    inputs = processor(text=text, images=[image], return_tensors="pt")
    assert reply["usage"]["prompt_tokens"] == inputs["input_ids"].shape[1]
    model = transformers.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32)
    with torch.no_grad():
        theirs = model(**inputs).logits[0, -1].log_softmax(-1).topk(10).values.numpy()
    ours = [top["logprob"] for top in choice["logprobs"]["content"][0]["top_logprobs"]]
    print(f"largest difference {np.abs(ours - theirs).max():.5f}: {choice['message']['content']}")
    assert np.abs(ours - theirs).max() < 0.03
