"""Our samples follow the distribution that transformers' logits processors define."""

import subprocess

import pytest
import torch
from transformers.generation import logits_process as processors

VOCABULARY = 40
SAMPLES = 20000
DEFAULTS = {
    "temperature": 1.0,
    "top_k": 0,
    "top_p": 1.0,
    "min_p": 0.0,
    "repetition_penalty": 1.0,
    "frequency_penalty": 0.0,
    "presence_penalty": 0.0,
    "repetition_window": -1,
}


def expected_chances(logits, biases, prompt, reply, options):
    history = torch.tensor([prompt + reply])
    if (window := options["repetition_window"]) >= 0:
        history, reply = history[:, max(0, history.numel() - window) :], reply[::-1][:window]
    scores = logits[None].clone()
    if biases:
        by_token = {(token,): bias for token, bias in enumerate(biases)}
        scores = processors.SequenceBiasLogitsProcessor(by_token)(history, scores)
    penalty = processors.RepetitionPenaltyLogitsProcessor(options["repetition_penalty"])
    scores = penalty(history, scores)
    # transformers lacks these two; this is the formula in OpenAI's API reference.
    uses = torch.bincount(torch.tensor(reply, dtype=torch.long), minlength=VOCABULARY)
    scores -= uses * options["frequency_penalty"] + (uses > 0) * options["presence_penalty"]
    for warper in [
        processors.TemperatureLogitsWarper(options["temperature"]),
        processors.TopKLogitsWarper(options["top_k"] or VOCABULARY),
        processors.TopPLogitsWarper(options["top_p"]),
        processors.MinPLogitsWarper(options["min_p"]),
    ]:
        scores = warper(history, scores)
    return scores[0].softmax(0)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"temperature": 0.4},
        {"top_k": 7},
        {"top_p": 0.6},
        {"top_p": 0.0},
        {"min_p": 0.2},
        {"repetition_penalty": 1.8},
        {"repetition_penalty": 0.6},
        {"frequency_penalty": 0.5, "presence_penalty": -0.8},
        *(
            {"repetition_penalty": 3.0, "frequency_penalty": 0.5, "repetition_window": window}
            for window in (0, 1, 4, 9, 99)
        ),
        {"presence_penalty": 2, "repetition_window": 2},
        {"temperature": 2.0, "top_k": 20, "top_p": 0.8, "min_p": 0.4, "repetition_penalty": 1.3},
    ],
    ids=str,
)
@pytest.mark.parametrize("biases", [[], [1.5, -100.0, 2.5, -1.0]], ids=["plain", "biased"])
def test_draws_follow_transformers(build_dir, changes, biases):
    options = DEFAULTS | changes
    logits = torch.randn(VOCABULARY, generator=torch.Generator().manual_seed(len(str(changes))))
    prompt, reply = [0, 5, 6, 7, 7, 8], [2, 9, 9, 9, 10, 11, 5]
    words = [SAMPLES, *options.values()]
    for values in (logits.tolist(), biases, prompt, reply):
        words += [len(values), *values]
    output = subprocess.check_output(
        [build_dir / "sampling_driver"], input=" ".join(map(str, words)), text=True
    )

    counts = torch.tensor([int(count) for count in output.split()])
    expected = SAMPLES * expected_chances(logits, biases, prompt, reply, options)
    assert counts[expected == 0].sum() == 0
    assert ((counts - expected).abs() <= 4.5 * expected.sqrt() + 1).all()
