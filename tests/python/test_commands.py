"""The commands that run a model, on SmolLM2-135M-Instruct and against transformers."""

import json
import math
import signal
import subprocess

import pytest
import torch
import transformers

QUESTION = "Name the capital of France, and one river there."
TEXT = """A lighthouse keeper climbed the stairs each evening to light the lamp. From the top
she could see the fishing boats coming home, and she counted them until all were in the harbour.
One night a boat was missing, so she rang the bell until its lantern showed through the fog.
"""


@pytest.fixture(scope="module")
def original(smollm_checkpoint):
    model = transformers.AutoModelForCausalLM.from_pretrained(smollm_checkpoint, dtype="float32")
    return model, transformers.AutoTokenizer.from_pretrained(smollm_checkpoint)


@pytest.fixture(scope="module")
def exact(smollm_gguf):
    return smollm_gguf("bf16")


@pytest.fixture(scope="module")
def small(smollm_gguf):
    return smollm_gguf("q8_0")


def continue_with_transformers(original, tokens, count, **options):
    model, tokenizer = original
    output = model.generate(
        torch.tensor([tokens]), do_sample=False, max_new_tokens=count, **options
    )
    return tokenizer.decode(output[0, len(tokens) :], skip_special_tokens=True)


def test_a_greedy_chat_reply_is_that_of_transformers(hf2q, exact, original):
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": QUESTION}]
    tokens = original[1].apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
    flags = ["--system", "Be brief.", "--temperature", 0, "--max-tokens", 12]
    reply = hf2q("generate", exact, "--prompt", QUESTION, *flags).stdout
    assert reply == continue_with_transformers(original, tokens, 12) + "\n"


def test_a_penalized_raw_reply_is_that_of_transformers(hf2q, exact, original):
    prompt = "one two three one two three one two"
    flags = ["--raw", "--temperature", 0, "--max-tokens", 8, "--repetition-penalty", 1.7]
    reply = hf2q("generate", exact, "--prompt-file", "-", *flags, input=prompt).stdout
    tokens = original[1].encode(prompt)
    assert reply == continue_with_transformers(original, tokens, 8, repetition_penalty=1.7) + "\n"


def test_the_seed_decides_a_reply_and_speculation_does_not(hf2q, small):
    def generate(*flags):
        prompt = " red, green, blue," * 3
        return hf2q("generate", small, "--raw", "-p", prompt, "--max-tokens", 16, *flags)

    plain = generate("--seed", 1, "--speculative", "off").stdout
    assert generate("--seed", 1).stdout == plain
    assert generate("--seed", 2, "--temperature", 3).stdout != plain
    for flags in (["--speculative", "ngram"], ["--speculative", "draft", "--draft-model", small]):
        drafted = generate("--seed", 1, *flags)
        assert drafted.stdout == plain
        assert "drafted tokens" in drafted.stderr


def test_a_template_file_replaces_the_models(hf2q, small, tmp_path):
    template = tmp_path / "template.jinja"
    template.write_text("{% for m in messages %}{{ m.content }}{% endfor %}, 4, 5,")
    flags = ["--temperature", 0, "--max-tokens", 5]
    reply = hf2q("generate", small, "-p", "1, 2, 3", "--chat-template-file", template, *flags)
    assert reply.stdout.strip() == "6, 7"


def test_a_template_may_come_through_a_pipe(hf2q, small):
    template = "{% for m in messages %}{{ m.content }}{% endfor %}, 4, 5,"
    flags = ["--chat-template-file", "/dev/stdin", "--temperature", 0, "--max-tokens", 5]
    reply = hf2q("generate", small, "-p", "1, 2, 3", *flags, input=template)
    assert reply.stdout.strip() == "6, 7"


def test_eval_gives_the_perplexity_that_transformers_does(hf2q, exact, small, original, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT)
    flags = ["--text", tmp_path / "text.txt", "--ctx", 24, "--json"]
    result = json.loads(hf2q("eval", small, "--reference", exact, *flags).stdout)

    model, tokenizer = original
    chunks = torch.tensor(tokenizer.encode(TEXT)[:48]).view(2, 24)
    with torch.no_grad():
        logits = model(chunks).logits[:, 12:-1]
    loss = torch.nn.functional.cross_entropy(logits.flatten(0, 1), chunks[:, 13:].flatten())
    assert (result["chunks"], result["tokens"]) == (2, 22)
    assert math.log(result["reference_perplexity"]) == pytest.approx(loss.item(), abs=0.01)
    assert 0 < result["mean_kl"] < result["p99_kl"] < 0.1
    assert result["top1_agreement"] > 0.8


def test_an_8_bit_cache_is_close_to_lossless(hf2q, exact, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT)
    flags = ["--reference", exact, "--text", tmp_path / "text.txt", "--json"]
    fine, coarse = (
        json.loads(hf2q("eval", exact, "--kv-bits", bits, *flags).stdout)["mean_kl"]
        for bits in (8, 4)
    )
    assert 0 < fine < 0.002 < coarse


@pytest.mark.parametrize(("bits", "block_bytes"), [(8, 34), (4, 18)])
def test_info_counts_a_compressed_cache(hf2q, small, bits, block_bytes):
    info = json.loads(hf2q("info", small, "--json", "--kv-bits", bits).stdout)
    assert info["kv_bits"] == bits
    assert info["state_bytes"] == 8192 * 30 * 2 * 192 // 32 * block_bytes


def test_info_counts_what_transformers_does(hf2q, small, original):
    info = json.loads(hf2q("info", "--model", small, "--json", "--tensors").stdout)
    assert info["status"] == "ready"
    assert (info["architecture"], info["layers"], info["context"]) == ("llama", 30, 8192)
    assert info["parameters"] == original[0].num_parameters()
    assert len(info["tensors"]) == len(list(original[0].parameters()))
    assert info["bits_per_weight"] == pytest.approx(8.5, abs=0.01)
    assert info["state_bytes"] == 8192 * 30 * 2 * 192 * 2


def test_info_gives_the_exact_refusal(hf2q, small, tmp_path):
    damaged = tmp_path / "damaged.gguf"
    damaged.write_bytes(small.read_bytes().replace(b"blk.7.ffn_up.", b"blk.7.ffn_UP."))
    info = json.loads(hf2q("info", damaged, "--json", code=3).stdout)
    assert "blk.7.ffn_up.weight is missing" in info["status"]


def test_a_budget_lowers_the_context_with_a_notice_unless_it_was_asked_for(hf2q, small):
    result = hf2q("info", small, "--json", "--kv-cache-budget", "30MiB")
    assert json.loads(result.stdout)["usable_context"] == 1024
    assert "lowered from 8192 to 1024" in result.stderr
    refusal = hf2q("info", small, "--kv-cache-budget", "30MiB", "--ctx", 8192, code=1).stderr
    assert "8192 tokens need 180.0 MiB" in refusal


def test_bench_runs_each_case_on_one_load(hf2q, small):
    cases = ["--case", "streams=2,depth=5", "--case", "prompt=0"]
    flags = ["--prompt", 8, "--gen", 2, "--repeat", 1, "--profile", "--json"]
    result = hf2q("bench", small, *flags, *cases)
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["streams"], first["depth"], first["prompt"], second["prompt"]) == (2, 5, 8, 0)
    assert first["prefill_tokens_per_sec"] > 0 == second["prefill_tokens_per_sec"]
    assert sum(stage["share"] for stage in second["decode_profile"]) == pytest.approx(1)
    assert result.stderr.count("0 B anonymous") == 1


@pytest.mark.full
def test_smoke_passes(hf2q, small):
    result = json.loads(hf2q("smoke", small, "--json").stdout)
    assert result["passed"]
    assert result["text"].startswith("The quick brown fox")


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["generate"], 2, "--prompt"),
        (["generate", "-p", "word " * 400, "--raw", "--ctx", 128], 3, "401 tokens"),
        (["generate", "-p", "x", "--top-p", "1.5"], 2, "--top-p"),
        (["generate", "-p", "x", "--temperature", "nan"], 2, "--temperature"),
        (["generate", "-p", "x", "--device", "tpu"], 2, "--device"),
        (["generate", "-p", "x", "--kv-bits", 5], 2, "--kv-bits"),
        (["generate", "-p", "x", "--speculative", "mtp"], 2, "no MTP head"),
        (["generate", "-p", "x", "--speculative", "draft"], 2, "--draft-model"),
        (["generate", "-p", "x", "--cpu-experts"], 2, "has none"),
        (["generate", "-p", "x", "--raw", "--no-thinking"], 2, "--raw"),
        (["generate", "--prompt-file", "absent.txt"], 3, "absent.txt"),
        (["bench", "--case", "width=3"], 2, "width=3"),
        (["bench", "--kv-cache-budget", "lots"], 2, "lots"),
        (["eval"], 2, "--text"),
    ],
)
def test_a_mistake_gets_one_message_and_its_exit_code(hf2q, small, arguments, code, words):
    result = hf2q(*arguments, small, "--log-level", "error", "--log-format", "json", code=code)
    assert words in json.loads(result.stderr)["message"]
    assert result.stdout == ""


def test_ctrl_c_ends_a_reply(build_dir, small):
    command = [build_dir / "hf2q", "generate", small, "-p", "Count.", "--ignore-eos"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        _, log = process.communicate()
    assert process.returncode == 130
    assert log.endswith(b"error: interrupted\n")
