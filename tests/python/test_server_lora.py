"""`serve --lora`: choosing an adapter, and what it shares with the others."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tiny
import torch
import transformers
from adapters import save_adapter
from conftest import GPUS
from downloading import contents_of
from fake_hub import REPO
from serving import Server

PROMPT = tiny.random_tokens(300, 256)
NAMES = ["base", "pirate", "org/poet"]


@pytest.fixture(scope="module")
def trained(hf2q, tmp_path_factory):
    """A folder with a model and two adapters, and the model that each name stands for."""
    folder = tmp_path_factory.mktemp("lora")
    models = {"base": tiny.save_checkpoint("llama", folder / "tiny")}
    hf2q("convert", folder / "tiny", "--quant", "f32", "-o", folder / "model.gguf")
    models["pirate"] = save_adapter(folder / "pirate", "llama", 1, target_modules="all-linear")
    models["org/poet"] = save_adapter(folder / "poet", "llama", 2, target_modules=["v_proj"], r=3)
    return folder, models


def flags_for(folder, device="cpu", **adapters):
    adapters = adapters or {"pirate": folder / "pirate", "org/poet": folder / "poet"}
    flags = [
        folder / "model.gguf",
        "--alias=base",
        f"--device={device}",
        "--threads=1",
        "--ctx=512",
    ]
    return flags + [f"--lora={name}={path}" for name, path in adapters.items()]


@pytest.fixture(scope="module")
def server(build_dir, trained):
    with Server(build_dir / "hf2q", *flags_for(trained[0])) as server:
        yield server


def ask(server, name, prompt=PROMPT, **options):
    """The reply's log-probabilities, and how many tokens were cached."""
    options = {"max_tokens": 4, "temperature": 0, "logprobs": 1, "ignore_eos": True} | options
    reply = server.post("/v1/completions", model=name, prompt=prompt, **options)
    assert reply["model"] == name
    cached = reply["usage"]["prompt_tokens_details"]["cached_tokens"]
    return reply["choices"][0]["logprobs"]["token_logprobs"], cached


@torch.no_grad()
def greedy_logprobs(model, tokens, count=4):
    found = []
    for _ in range(count):
        best = torch.tensor(tiny.logits_of(model, tokens)[-1]).log_softmax(-1)
        tokens = [*tokens, int(best[:261].argmax())]  # the rest only pad the embedding
        found.append(float(best[tokens[-1]]))
    return found


def test_requests_side_by_side_each_get_their_own_adapter(server, trained):
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda name: ask(server, name, cache_salt="a")[0], NAMES * 2))
    expected = [greedy_logprobs(trained[1][name], PROMPT) for name in NAMES]
    assert np.abs(np.array(replies) - expected * 2).max() < 0.01
    assert (
        replies[:3] == replies[3:] == [ask(server, name, cache_prompt=False)[0] for name in NAMES]
    )


def test_the_base_keeps_its_bits_beside_adapters(server, serve, trained):
    plain = serve(*flags_for(trained[0])[:-2])
    assert ask(server, "base")[0] == ask(plain, "base")[0]


def test_adapters_are_listed_and_a_misspelt_one_is_not_the_base(server):
    listed = [(model.id, model.parent) for model in server.openai.models.list()]
    assert listed == [("base", None), ("pirate", "base"), ("org/poet", "base")]
    assert server.anthropic.models.retrieve("pirate").id == "pirate"
    error = server.post("/v1/completions", 404, model="pirat", prompt="Hi")["error"]
    assert '"base", "pirate", "org/poet"' in error["message"]
    assert server.post("/v1/completions", prompt="Hi", max_tokens=1)["model"] == "base"


def test_every_protocol_reaches_an_adapter(server):
    ascii = dict.fromkeys(range(94), 100)

    def texts(name):
        messages = [{"role": "user", "content": "Ahoy"}]
        common = {"model": name, "extra_body": {"temperature": 0, "logit_bias": ascii}}
        chat = server.openai.chat.completions.create(messages=messages, max_tokens=16, **common)
        response = server.openai.responses.create(input=messages, max_output_tokens=16, **common)
        message = server.anthropic.messages.create(messages=messages, max_tokens=16, **common)
        assert chat.model == response.model == message.model == name
        return {chat.choices[0].message.content, response.output_text, message.content[0].text}

    [base], [pirate] = texts("base"), texts("pirate")
    assert base != pirate


def test_each_adapter_has_a_prefix_cache_of_its_own(serve, trained, tmp_path):
    folder, disk = trained[0], ["--kv-persist", tmp_path]
    first = serve(*flags_for(folder), *disk)
    cold = [ask(first, name) for name in NAMES]
    assert [cached for _, cached in cold] == [0, 0, 0]
    warm = [(logprobs, len(PROMPT) - 1) for logprobs, _ in cold]
    assert [ask(first, name) for name in NAMES] == warm
    first.process.terminate()
    first.process.wait(60)

    # An adapter's records follow its name and weights, and not its place among the flags.
    second = serve(*flags_for(folder, other=folder / "pirate", pirate=folder / "pirate"), *disk)
    assert [ask(second, name) for name in ["base", "pirate", "other"]] == [*warm[:2], cold[1]]
    retrained = serve(*flags_for(folder, pirate=folder / "poet"), *disk)
    assert ask(retrained, "pirate") == cold[2]


@pytest.mark.parametrize("device", ["cpu", *GPUS], indirect=True)
def test_drafts_change_no_bit_of_an_adapters_reply(serve, trained, device):
    flags = [*flags_for(trained[0], device), "--kv-cache-budget=256MiB"]
    plain = serve(*flags, "--speculative=off")
    drafting = serve(*flags, "--speculative=draft", "--draft-model", trained[0] / "model.gguf")
    for temperature in (0, 1):
        options = {"max_tokens": 60, "temperature": temperature, "seed": 3}
        assert ask(drafting, "org/poet", **options) == ask(plain, "org/poet", **options)
    accepted = drafting.metric("hf2q_accepted_tokens_total")
    assert 0 < accepted < drafting.metric("hf2q_drafted_tokens_total")


def test_an_adapter_brings_its_template_and_its_end_of_turn(serve, trained, tmp_path):
    folder = shutil.copytree(trained[0] / "pirate", tmp_path / "own")
    tiny.save_tokenizer(folder)
    settings = {"eos_token": "<|done|>", "chat_template": "{{ messages[0].content }}<|done|>"}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    tokenizer = folder / "tokenizer.json"
    tokenizer.write_text(tokenizer.read_text().replace("<|im_start|>", "<|done|>"))
    server = serve(*flags_for(trained[0], own=folder))

    def prompt(name):
        messages = [{"role": "user", "content": "Hi"}]
        return server.post("/apply-template", model=name, messages=messages)["prompt"]

    def finish(name):
        options = {"prompt": "Hi", "max_tokens": 2, "logit_bias": {"259": 100}}
        return server.post("/v1/completions", model=name, **options)["choices"][0]["finish_reason"]

    assert prompt("own") == "Hi<|done|>" and prompt("base").startswith("<|im_start|>user")
    assert (finish("own"), finish("base")) == ("stop", "length")


def test_an_adapter_is_listed_and_loads_again_after_its_model_was_evicted(serve, trained, tmp_path):
    shutil.copy(trained[0] / "model.gguf", tmp_path / "second.gguf")
    budgets = ["--kv-cache-budget=64MiB", "--memory-budget=100MiB"]
    server = serve(*flags_for(trained[0]), "--model-dir", tmp_path, *budgets)
    before = ask(server, "pirate")
    assert ask(server, "second") != before
    loaded = {model.id: model.loaded for model in server.openai.models.list()}
    assert loaded == dict.fromkeys(NAMES, False) | {"second": True}
    assert ask(server, "pirate") == before


@pytest.mark.full
def test_a_real_model_takes_an_adapter_as_a_trainer_saves_it(
    serve, smollm_checkpoint, smollm_gguf, tmp_path
):
    base = transformers.AutoModelForCausalLM.from_pretrained(smollm_checkpoint, dtype=torch.float32)
    model = save_adapter(tmp_path, base, target_modules="all-linear", lora_alpha=36)
    tokenizer = transformers.AutoTokenizer.from_pretrained(smollm_checkpoint)
    tokenizer.save_pretrained(tmp_path)
    tokens = tokenizer.encode("<|im_start|>user\nThe largest animal that I have seen was a")
    server = serve(smollm_gguf("f32"), "--device=cpu", "--ctx=256", f"--lora=tuned={tmp_path}")
    reply = server.post(
        "/v1/completions", model="tuned", prompt=tokens, max_tokens=1, logprobs=5, temperature=0
    )
    ours = reply["choices"][0]["logprobs"]["top_logprobs"][0]

    def error():
        theirs = torch.tensor(tiny.logits_of(model, tokens)[-1]).log_softmax(-1)
        return max(abs(theirs[tokenizer.encode(text)[0]] - value) for text, value in ours.items())

    assert error() < 0.03 and "was trained on" not in server.log
    with model.disable_adapter():
        assert error() > 0.3


def test_an_adapter_is_downloaded_and_cannot_have_its_models_name(online, hub, trained):
    folder = trained[0]
    hub.publish(contents_of(folder / "pirate"))
    log = online("serve", folder / "model.gguf", "--port=0", f"--lora=tiny={REPO}", code=2).stderr
    assert "the adapter tiny updates 14 matrices" in log and "a name of its model" in log


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--lora=./adapter"], "NAME=PATH"),
        (["--lora==./adapter"], "NAME=PATH"),
        (["--lora=a=x", "--lora=a=y"], 'two adapters "a"'),
    ],
)
def test_a_mistake_in_the_flag_is_named(hf2q, trained, flags, words):
    assert words in hf2q("serve", trained[0] / "model.gguf", "--port=0", *flags, code=2).stderr


def test_ollama_lists_an_adapter_and_reaches_it_under_its_tag(server):
    assert [model.model for model in server.ollama.list().models] == NAMES
    request = {
        "prompt": "the",
        "raw": True,
        "logprobs": True,
        "options": {"num_predict": 1, "temperature": 0},
    }
    names = ["pirate", "pirate:latest", "base"]
    plain, tagged, base = (server.ollama.generate(name, **request).logprobs for name in names)
    assert plain == tagged != base
