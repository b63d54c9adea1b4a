"""Times what `--speculative auto` costs when no guess is right, as with random weights.

Two servers hold the model, one with speculation and one without, and answer the same prompts in
turn. A time is that of a whole request, its prompt included.
"""

import argparse
import random
import statistics
from pathlib import Path

from servers import HF2Q, Server, serving_hf2q

FLAGS = ["--ctx=4096", "--max-slots=1", "--kv-cache-budget=4GiB", "--kv-host-budget=0"]


def seconds_for(server: Server, prompt: list[int], tokens: int) -> float:
    fields = {"temperature": 0, "ignore_eos": True, "return_token_ids": True}
    return server.ask("/v1/completions", {"prompt": prompt, "max_tokens": tokens, **fields}).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a GGUF from synthetic_gguf")
    parser.add_argument("--hf2q", type=Path, default=HF2Q, help="the program")
    parser.add_argument("--draft-model", type=Path)
    parser.add_argument("--prompt-tokens", type=int, default=200)
    parser.add_argument("--reply-tokens", type=int, nargs="+", default=[32, 400])
    parser.add_argument("--total-tokens", type=int, default=2000, help="for each length of reply")
    options = parser.parse_args()
    drafts = [f"--draft-model={options.draft_model}"] if options.draft_model else []
    rng = random.Random(0)

    with (
        serving_hf2q(options.model, [*FLAGS, "--speculative=off"], options.hf2q) as plain,
        serving_hf2q(options.model, [*FLAGS, "--speculative=auto", *drafts], options.hf2q) as auto,
    ):
        for tokens in options.reply_tokens:
            pairs = []
            for _ in range(1 + options.total_tokens // tokens):
                prompt = rng.choices(range(1000), k=options.prompt_tokens)
                pairs.append([seconds_for(server, prompt, tokens) for server in (plain, auto)])
            off, on = map(statistics.fmean, zip(*pairs[1:], strict=True))  # the first warms up
            print(f"{tokens} tokens: off {1000 * off:.1f} ms, auto {on / off - 1:+.1%}", flush=True)
        for line in auto.ask("/metrics").body.decode().splitlines():
            if line.startswith(("hf2q_drafted_tokens", "hf2q_accepted_tokens")):
                print(line)


if __name__ == "__main__":
    main()
