"""Qwen's MTP head, against one that is built from transformers' layers."""

import functools
import json
import re

import pytest
import tiny
import torch
from conftest import GPUS
from safetensors.torch import load_file, save_file

REACH = 3


class Head(torch.nn.Module):
    """transformers has no such head, but its block and last norm are a model of one layer."""

    def __init__(self, family):
        super().__init__()
        self.block = tiny.make_model(family, num_hidden_layers=1, full_attention_interval=1).model
        self.config, width = self.block.config, self.block.config.hidden_size
        self.pre_fc_norm_embedding = type(self.block.norm)(width)
        self.pre_fc_norm_hidden = type(self.block.norm)(width)
        self.fc = torch.nn.Linear(2 * width, width, bias=False)
        tiny.randomize(self, seed=1)

    def tensors(self):
        named = {f"mtp.{k.removeprefix('block.')}": v for k, v in self.state_dict().items()}
        return {name: tensor for name, tensor in named.items() if "embed_tokens" not in name}

    def forward(self, embeddings, states):
        both = [self.pre_fc_norm_embedding(embeddings), self.pre_fc_norm_hidden(states)]
        inputs = self.fc(torch.cat(both, -1))
        return self.block(inputs_embeds=inputs[None], use_cache=False).last_hidden_state[0]


@pytest.fixture(scope="module", params=["qwen35", "qwen35_moe"])
def with_mtp(request, hf2q, tmp_path_factory):
    """A model, its head, and a GGUF of both."""
    folder = tmp_path_factory.mktemp(request.param) / "checkpoint"
    model, head = tiny.save_checkpoint(request.param, folder), Head(request.param)
    weights = folder / "model.safetensors"
    save_file({k: v.clone() for k, v in (load_file(weights) | head.tensors()).items()}, weights)
    hf2q("convert", folder, "--quant", "f32", "-o", folder.parent / "model.gguf")
    return model, head, folder.parent / "model.gguf"


@pytest.fixture
def serve(serve, with_mtp):
    """Its servers share a state root, so that a GPU's self-check runs once."""
    return functools.partial(serve, state_root=with_mtp[2].parent)


def test_the_head_is_not_counted_as_a_layer(with_mtp, hf2q):
    model, _, path = with_mtp
    info = json.loads(hf2q("info", path, "--json").stdout)
    assert info["layers"] == model.config.num_hidden_layers


@pytest.mark.parametrize("device", ["reference", "cpu", *GPUS])
def test_drafts_have_the_logits_of_a_pytorch_head(with_mtp, check_drafts, device):
    model, head, path = with_mtp

    def reference(tokens):
        trunk = model.model(torch.tensor([tokens])).last_hidden_state[0]
        trunk = torch.cat([torch.zeros_like(trunk[:1]), trunk])  # row i comes before token i

        def logits_of(start, draft):
            read, states = tokens[: start + 1], trunk[: start + 1]
            for token in draft:
                state = head(model.model.embed_tokens(torch.tensor(read)), states)[-1:]
                read, states = [*read, token], torch.cat([states, state])
            return model.lm_head(states[start + 1 :])

        return logits_of

    moves = check_drafts(reference, path, device=device)
    assert {1, REACH + 1} <= set(moves) and moves.max() > 10


@pytest.mark.parametrize("device", ["cpu", *GPUS], indirect=True)
@pytest.mark.parametrize("mode", ["mtp", "auto"])
def test_replies_are_those_of_plain_decoding(with_mtp, serve, tmp_path, mode, device):
    """Greedy and sampled, batched, and with the head's state brought back from the disk."""
    prompts = [tiny.random_tokens(length, 256, seed=length) for length in (300, 5, 70)]

    def replies(server, temperature):
        options = {"max_tokens": 40, "ignore_eos": True, "seed": 3, "temperature": temperature}
        choices = server.post("/v1/completions", prompt=prompts, **options)["choices"]
        return [choice["text"] for choice in choices]

    flags = [with_mtp[2], "--device", device, "--threads=1", "--kv-cache-budget=256MiB"]
    plain = serve(*flags, "--speculative=off")
    flags += ["--speculative", mode, "--kv-persist", tmp_path]
    accepted = []
    for fetched in (0, 256):
        drafting = serve(*flags)
        assert re.search("drafting with .*MTP head", drafting.log)
        # Drafts then start at the same token, whether the prompt comes from memory or the disk.
        drafting.post("/v1/completions", prompt=prompts[0], max_tokens=1)
        for temperature in (2, 0):
            assert replies(drafting, temperature) == replies(plain, temperature)
        assert drafting.metric("hf2q_fetched_tokens_total") == fetched
        accepted.append(drafting.metric("hf2q_accepted_tokens_total"))
        drafting.process.terminate()
        drafting.process.wait(60)
    if mode == "mtp":
        assert accepted[0] == accepted[1] > 30


def scored_reply(server, prompt, temperature=0):
    options = {"max_tokens": 40, "ignore_eos": True, "seed": 3, "logprobs": 5}
    reply = server.post("/v1/completions", prompt=prompt, temperature=temperature, **options)
    return reply["choices"][0]["logprobs"], reply["usage"]["prompt_tokens_details"]["cached_tokens"]


@pytest.mark.parametrize("device", ["cpu", *GPUS], indirect=True)
def test_no_drafter_changes_a_bit_of_a_lone_reply(with_mtp, serve, device):
    flags = [with_mtp[2], "--device", device, "--kv-cache-budget=256MiB", "--step-tokens=64"]
    prompt = tiny.random_tokens(30, 256) * 10

    def replies(server):
        return [scored_reply(server, prompt, temperature) for temperature in (0, 2)]

    expected = replies(serve(*flags, "--speculative=off"))
    for mode in ([], ["--speculative=mtp"], ["--draft-model", with_mtp[2]]):
        server = serve(*flags, *mode)
        assert replies(server) == expected
        assert server.metric("hf2q_drafted_tokens_total") > 0


@pytest.mark.parametrize("device", ["cpu", *GPUS], indirect=True)
def test_the_default_reads_a_disk_cache_that_was_written_without_the_head(
    with_mtp, serve, tmp_path, device
):
    flags = [
        with_mtp[2],
        "--device",
        device,
        "--kv-cache-budget=256MiB",
        "--kv-persist",
        tmp_path,
    ]
    prompt = tiny.random_tokens(300, 256)
    plain = serve(*flags, "--speculative=off")
    scored_reply(plain, prompt)
    expected = scored_reply(plain, prompt)
    plain.process.terminate()
    plain.process.wait(60)

    drafting = serve(*flags)
    assert re.search("drafting with .*MTP head", drafting.log)
    assert scored_reply(drafting, prompt) == expected
    assert drafting.metric("hf2q_fetched_tokens_total") == 256 < expected[1]


def test_the_default_does_without_a_head_that_would_cost_context(with_mtp, serve, hf2q):
    flags = [with_mtp[2], "--device=cpu", "--max-slots=1", "--ctx=1024"]
    refused = ["serve", "--port=0"]
    refusal = hf2q(*refused, *flags, "--speculative=off", "--kv-cache-budget=1KiB", code=1).stderr
    needed = float(re.search(r"tokens need ([\d.]+) KiB", refusal)[1])
    flags.append(f"--kv-cache-budget={int(needed) + 2}KiB")
    assert "tokens need" in hf2q(*refused, *flags, "--speculative=auto", code=1).stderr

    server = serve(*flags)
    assert "MTP head does not fit" in server.log
    reply, _ = scored_reply(server, tiny.random_tokens(980, 256))
    assert len(reply["tokens"]) == 40
