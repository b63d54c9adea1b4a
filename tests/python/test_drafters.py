"""Trained drafters: their drafts are their references', and replies are those of plain decoding."""

import functools
import json
import shutil
import sys
from importlib.machinery import ModuleSpec
from types import SimpleNamespace
from unittest.mock import MagicMock

import gguf
import numpy as np
import pytest
import tiny
import tiny_drafters
import torch
from checkpoints import checkpoint_of
from conftest import GPUS
from downloading import REPO
from drafter_references import IN_OTHER_PACKAGES, IN_TRANSFORMERS
from rewriting import rewrite_gguf
from tiny_drafters import DRAFTERS


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("drafters")


@pytest.fixture(scope="module")
def pair(hf2q, folder):
    """A drafter and its model, by the drafter's name."""

    def convert(checkpoint, name):
        source = checkpoint.save(folder / name)
        if name.startswith("drafter"):
            (source / "tokenizer.json").unlink()  # drafters are published without one
        hf2q("convert", source, "--quant", "f32", "-o", folder / f"{name}.gguf")
        return folder / f"{name}.gguf"

    @functools.cache
    def make(name):
        save, family, changes = DRAFTERS[name]
        checkpoint = save and save()
        if checkpoint:
            path = convert(checkpoint_of(family, **changes), f"model-{name}")
            drafter = convert(checkpoint, f"drafter-{name}")
        else:
            path = convert(tiny_drafters.deepseek_with_dspark(), f"model-{name}")
            drafter = path.with_name(f"{path.stem}-drafter.gguf")
        model = tiny.make_model(family, **changes)
        return SimpleNamespace(model=model, path=path, checkpoint=checkpoint, drafter=drafter)

    return make


@pytest.fixture
def serve(serve, folder):
    """Its servers share a state root, so that a GPU's self-check runs once."""

    def start(*flags):
        return serve(*flags, "--threads=1", "--kv-cache-budget=256MiB", state_root=folder)

    return start


@pytest.fixture(scope="module")
def packages(request):
    environment = request.config.getoption("--drafters")
    if environment is None:
        pytest.skip("needs --drafters, which `make test-full` passes")
    sys.path.append(str(next(environment.absolute().glob("lib/*/site-packages"))))
    for unused in ("datasets", "hs_connectors"):
        sys.modules.setdefault(unused, MagicMock(__spec__=ModuleSpec(unused, None)))


@pytest.mark.parametrize("device", ["reference", "cpu", *GPUS])
@pytest.mark.parametrize("name", IN_TRANSFORMERS)
def test_drafts_have_the_logits_of_transformers(pair, check_drafts, name, device):
    files = pair(name)
    reference = functools.partial(IN_TRANSFORMERS[name], files.model, files.checkpoint)
    rounding = "unrounded" if name == "deepseek" else "rounded"
    moves = check_drafts(reference, files.path, files.drafter, device=device, rounding=rounding)
    assert {1, 2} <= set(moves) and moves.max() > 10


@pytest.mark.full
@pytest.mark.parametrize("device", ["reference", "cpu", *GPUS])
@pytest.mark.parametrize("name", IN_OTHER_PACKAGES)
def test_drafts_have_the_logits_of_their_packages(pair, check_drafts, packages, name, device):
    files = pair(name)
    reference = functools.partial(IN_OTHER_PACKAGES[name], files.model, files.checkpoint)
    with torch.compiler.set_stance("force_eager"):
        moves = check_drafts(reference, files.path, files.drafter, device=device)
    assert {1, 2} <= set(moves) and moves.max() > 10


def complete(server, prompt, temperature, **options):
    options = {"max_tokens": 40, "ignore_eos": True, "seed": 3, "logprobs": 3} | options
    choices = server.post("/v1/completions", prompt=prompt, temperature=temperature, **options)
    return [choice["logprobs"] for choice in choices["choices"]]


def stop(server):
    server.process.terminate()
    server.process.wait(60)


@pytest.mark.parametrize("device", ["cpu", *GPUS], indirect=True)
@pytest.mark.parametrize("name", DRAFTERS)
def test_replies_are_those_of_plain_decoding(pair, serve, tmp_path, name, device):
    """Greedy and sampled, alone and in a batch, from the prefix cache and from the disk."""
    files = pair(name)
    prompts = [tiny.random_tokens(length, 256, seed=length) for length in (300, 5, 70)]

    def replies(server):
        """A prompt of one token runs as a decode does, so its scores keep their bits on a GPU."""
        alone = [complete(server, [7], heat, presence_penalty=0.5) for heat in (0, 2)]
        complete(server, prompts[0], 0, max_tokens=1)
        batches = [complete(server, prompts, heat, n=2) for heat in (0, 2)]
        if device == "cpu":
            return alone, batches
        # There, a batch's rounding depends on its size, and heat keeps that from mattering.
        return alone, [choice["tokens"][:8] for choice in batches[1]]

    flags = [files.path, "--device", device]
    expected = replies(serve(*flags, "--speculative=off"))
    flags += ["--draft-model", files.drafter, "--speculative=draft", "--kv-persist", tmp_path]
    for fetched in (0, 256):
        drafting = serve(*flags)
        assert replies(drafting) == expected
        assert drafting.metric("hf2q_fetched_tokens_total") == fetched
        assert drafting.metric("hf2q_accepted_tokens_total") > 10
        stop(drafting)


@pytest.mark.parametrize("device", ["cpu", *GPUS], indirect=True)
@pytest.mark.parametrize("name", ["dflash2", "eagle3", "assistant"])
def test_a_drafter_goes_with_options_that_rewrite_the_model(pair, serve, name, device):
    files = pair(name)
    flags = [files.path, f"--device={device},{device}", "--kv-bits=8"]
    schema = {"type": "array", "items": {"type": "integer"}, "minItems": 30}

    def replies(server):
        return complete(server, [7], 2), complete(
            server, [7], 2, json_schema=schema, ignore_eos=False
        )

    drafting = serve(*flags, "--draft-model", files.drafter, "--speculative=draft")
    assert replies(drafting) == replies(serve(*flags, "--speculative=off"))
    assert "the devices start at layers" in drafting.log
    assert drafting.metric("hf2q_accepted_tokens_total") > 0


@pytest.mark.parametrize("name", ["dflash", "eagle3"])
def test_a_disk_cache_that_was_written_without_the_drafter_is_read(pair, serve, tmp_path, name):
    """These drafters have windows, and their models have none."""
    files = pair(name)
    flags = [files.path, "--device=cpu", "--kv-persist", tmp_path]
    prompt = tiny.random_tokens(600, 256)
    plain = serve(*flags, "--speculative=off")
    expected = complete(plain, prompt, 2)
    stop(plain)
    drafting = serve(*flags, "--draft-model", files.drafter, "--speculative=draft")
    assert complete(drafting, prompt, 2) == expected
    assert drafting.metric("hf2q_fetched_tokens_total") >= 512


@pytest.mark.parametrize("name", ["dspark", "eagle3"])
def test_llama_cpp_holds_some_keys_as_tensors(pair, our_drafts, tmp_path, name):
    files = pair(name)
    tensors = {tensor.name: tensor.data for tensor in gguf.GGUFReader(files.drafter).tensors}
    tensors["d2t"] = files.checkpoint.tensors["d2t"].numpy() + np.arange(tiny_drafters.COVERED)
    keys = dict.fromkeys(["dflash.d2t", "dflash.markov_rank", "eagle3.d2t"])
    theirs = rewrite_gguf(files.drafter, tmp_path / "theirs.gguf", keys, tensors=tensors)
    ours, theirs = (
        our_drafts(files.path, path, device="cpu")[1] for path in (files.drafter, theirs)
    )
    assert all(np.array_equal(a[2], b[2]) for a, b in zip(ours, theirs, strict=True))


def test_a_checkpoint_is_converted_on_the_way(pair, serve, folder):
    server = serve(
        pair("dflash2").path, "--device=cpu", "--draft-model", folder / "drafter-dflash2"
    )
    assert "drafting with DFlash2 from" in server.log and "q8_0" in server.log


def test_the_drafter_in_a_checkpoint_is_used_unasked(pair, serve):
    path = pair("deepseek").path
    assert "drafting with DSpark from" in serve(path, "--device=cpu").log
    assert "DSpark" not in serve(path, "--device=cpu", "--speculative=ngram").log


def test_a_drafter_in_the_store_is_not_a_model(pair, hf2q, folder, tmp_path):
    pair("deepseek")
    hf2q("convert", folder / "model-deepseek", state_root=tmp_path)
    assert len(list(tmp_path.rglob("*.gguf"))) == 2
    assert "drafter" not in hf2q("list", state_root=tmp_path).stdout


def test_a_hosted_drafter_is_fetched_and_used_unasked(pair, online, hub):
    files = pair("dflash")
    model = files.path.read_bytes()
    hosted = {"X-Q8_0.gguf": model, "dflash-X-BF16.gguf": files.drafter.read_bytes()}
    hub.publish(hosted | {"mtp-X-Q8_0.gguf": model})
    command = ["generate", REPO, "--prompt=x", "--max-tokens=2", "--device=cpu"]
    for offline in ("0", "1"):
        assert "drafting with DFlash from" in online(*command, HF_HUB_OFFLINE=offline).stderr
    assert set(hub.downloaded_names()) == set(hosted)


def test_a_drafter_of_another_model(pair, hf2q, tmp_path):
    model = shutil.copy(pair("dflash2").path, tmp_path / "model.gguf")
    command = ["generate", model, "--prompt=x", "--max-tokens=2", "--device=cpu"]
    causes = {
        "dspark": "it reads the state after 5 layers, and the model has 4",
        "assistant": "the model's last sliding layer must have heads of 32 channels",
    }
    for name, cause in causes.items():
        drafter = shutil.copy(pair(name).drafter, tmp_path / "model-drafter.gguf")
        assert cause in hf2q(*command, "--draft-model", drafter, code=3).stderr
        log = hf2q(*command).stderr
        assert cause in log and "the model runs without it" in log


def test_a_drafter_is_not_a_model(pair, hf2q):
    refusal = hf2q("generate", pair("eagle3").drafter, "--prompt=x", code=3).stderr
    assert "is a drafter, which --draft-model takes" in refusal


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"markov_head_type": "rnn"}, "only vanilla is supported"),
        ({"mask_token_id": 320}, "the mask token 320 is not among the 320 tokens"),
        ({"draft_vocab_size": 321}, "draft_vocab_size"),
        ({"speculators_model_type": "peagle"}, "only dflash, dflash2, dspark and eagle3"),
    ],
)
def test_what_is_not_supported_is_named(hf2q, tmp_path, change, cause):
    source = tiny_drafters.dspark().save(tmp_path / "checkpoint")
    (source / "config.json").write_text(json.dumps(tiny_drafters.dspark().config | change))
    assert cause in hf2q("convert", source, "-o", tmp_path / "out.gguf", code=3).stderr
