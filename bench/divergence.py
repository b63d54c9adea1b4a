"""Prints the mean KL divergence of a GGUF from its original, with both run by llama.cpp."""

import argparse
from pathlib import Path
from typing import Any

import llama_cpp_peer as peer
import numpy as np
from texts import EVALUATION_TEXTS

CHUNK = 512  # tokens, of which the second half is scored


def score_chunks(model: Path, text: str, chunks: int, threads: int) -> list[Any]:
    """Like `hf2q eval`, it leaves out a chunk's last token, which has no successor."""
    with peer.load(model, threads) as context:
        tokens = context.tokenize(text)
        return [
            context.log_probabilities(tokens[start : start + CHUNK], first=CHUNK // 2)[:-1]
            for start in range(0, chunks * CHUNK, CHUNK)
        ]


def mean_divergence(reference: Any, other: Any) -> float:
    pairs = zip(reference, other, strict=True)
    return float(np.mean([(np.exp(p) * (p - q)).sum(axis=1).mean() for p, q in pairs]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("original", type=Path, help="its scores are kept beside it")
    parser.add_argument("--chunks", type=int, default=16, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--text", choices=EVALUATION_TEXTS, default="bilingual")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    text = EVALUATION_TEXTS[options.text]()
    kept = options.original.with_suffix(f".{options.text}-{options.chunks}.npy")
    if not kept.exists():
        partial = kept.with_suffix(".partial.npy")
        np.save(partial, score_chunks(options.original, text, options.chunks, options.threads))
        partial.rename(kept)
    scores = score_chunks(options.model, text, options.chunks, options.threads)
    print(mean_divergence(np.load(kept, mmap_mode="r"), scores))


if __name__ == "__main__":
    main()
