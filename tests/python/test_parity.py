"""`parity`, on SmolLM2-135M-Instruct and against transformers."""

import json

import pytest
import torch
import transformers

PROMPT = "The three longest rivers in Europe are"


@pytest.fixture(scope="module")
def record(hf2q, smollm_gguf, tmp_path_factory):
    path = tmp_path_factory.mktemp("parity") / "record.json"
    flags = ["--prompt-file", "-", "--max-tokens", 12, "--record", path]
    hf2q("parity", "capture", smollm_gguf("bf16"), *flags, input=PROMPT)
    assert "--force" in hf2q("parity", "capture", smollm_gguf("bf16"), *flags, code=2).stderr
    return path


def test_a_record_holds_what_transformers_gives(record, smollm_checkpoint):
    saved = json.loads(record.read_text())
    prompt = transformers.AutoTokenizer.from_pretrained(smollm_checkpoint).encode(PROMPT)
    model = transformers.AutoModelForCausalLM.from_pretrained(smollm_checkpoint, dtype="float32")
    with torch.no_grad():
        logits = model(torch.tensor([prompt + saved["tokens"]])).logits[0, len(prompt) - 1 : -1]
    best = logits.log_softmax(-1).max(-1)
    assert saved["prompt_tokens"] == prompt
    assert saved["tokens"] == best.indices.tolist()
    assert saved["logprobs"] == pytest.approx(best.values.tolist(), abs=0.03)


def test_the_same_file_passes_and_a_coarse_one_fails(hf2q, record, smollm_gguf):
    def check(quant, *flags, **options):
        command = ["parity", "check", smollm_gguf(quant), "--record", record, "--json", *flags]
        return json.loads(hf2q(*command, **options).stdout)

    exact = {"tokens": 12, "same_tokens": 12, "largest_difference": 0, "passed": True}
    assert check("bf16", "--tolerance", 0) == exact
    coarse = check("q4_k_m", code=1)
    assert (coarse["tokens"], coarse["passed"]) == (12, False)
    assert check("q4_k_m", "--tolerance", coarse["largest_difference"] + 0.001)["passed"]


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"tokens": [7], "logprobs": [-0.1]}, 1, "token 1 is"),
        ({"prompt": "Another"}, 1, "other tokens"),
        ({"tokens": [10**6], "logprobs": [0]}, 3, "token 1000000"),
        ({"tokens": [2**32 + 7], "logprobs": [0]}, 3, "no token"),
        ({"logprobs": []}, 3, "one of its logprobs for each"),
        ({"tokens": "abc"}, 3, "wrong type"),
        ({"parity_version": 2}, 3, "reads only 1"),
    ],
)
def test_a_record_that_does_not_fit_says_why(
    hf2q, record, smollm_gguf, tmp_path, changes, code, words
):
    path = tmp_path / "changed.json"
    path.write_text(json.dumps(json.loads(record.read_text()) | changes))
    assert words in hf2q("parity", "check", smollm_gguf("q8_0"), "--record", path, code=code).stderr
