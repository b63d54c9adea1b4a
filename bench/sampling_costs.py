"""Times what penalties, a JSON schema and log-probabilities cost a busy server.

Every stream has the option. Rounds take the options in turn, and each speed is their median.
"""

import argparse
import statistics
from pathlib import Path
from typing import Any

from servers import HF2Q, serving_hf2q
from serving_speed import DECODE_FLAGS, decode_speed

PROMPT_TOKENS = 64

PERSON = {
    "type": "object",
    "properties": {
        "name": {"type": "string", "maxLength": 40},
        "age": {"type": "integer"},
        "role": {"enum": ["author", "editor", "reader"]},
    },
    "required": ["name", "age", "role"],
}

# So long that no reply gets to its end.
PEOPLE = {"type": "array", "items": PERSON, "minItems": 100}

OPTIONS: dict[str, dict[str, Any]] = {
    "No option": {},
    "`presence_penalty`, `top_k`": {"presence_penalty": 1.5, "top_k": 20},
    "`repetition_penalty`": {"repetition_penalty": 1.1},
    "JSON schema": {"json_schema": PEOPLE, "ignore_eos": False},
    "`logprobs`": {"logprobs": 5},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a GGUF with a tokenizer")
    parser.add_argument("--hf2q", type=Path, default=HF2Q, help="the program")
    parser.add_argument("--streams", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    with serving_hf2q(options.model, DECODE_FLAGS, options.hf2q) as server:
        rounds = [
            [decode_speed(server, options.streams, PROMPT_TOKENS, 1, **f) for f in OPTIONS.values()]
            for _ in range(options.rounds)
        ]
    speeds = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for name, speed in zip(OPTIONS, speeds, strict=True):
        print(f"| {name} | {speed:,.0f} | {speed / speeds[0] - 1:+.1%} |")


if __name__ == "__main__":
    main()
