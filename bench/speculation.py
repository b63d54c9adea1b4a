"""Times greedy decoding with each kind of speculation, on an edit and on free prose."""

import argparse
import re
import statistics
import subprocess
from pathlib import Path

from servers import HF2Q

CODE = """def summarize_orders(orders, tax_rate):
    totals = {}
    for order in orders:
        if order["status"] == "cancelled":
            continue
        price = sum(item["price"] * item["count"] for item in order["items"])
        customer = order["customer"].strip().lower()
        totals[customer] = totals.get(customer, 0) + round(price * (1 + tax_rate), 2)
    return sorted(totals.items(), key=lambda pair: pair[1], reverse=True)
"""
PROMPTS = {
    "edit": f"Rename this function to rank_customers. Reply with the code only.\n\n{CODE}",
    "prose": "Write a long story about a lighthouse keeper.",
}


def generate(model: Path, prompt: str, flags: list[str]) -> tuple[str, float]:
    """The reply, and its tokens per second."""
    command = [str(HF2Q), "generate", str(model), "--temperature=0", "--max-tokens=120"]
    result = subprocess.run(
        [*command, "--prompt", prompt, *flags], capture_output=True, text=True, check=False
    )
    speed = re.search(r"wrote \d+ at ([\d.]+)", result.stderr)
    if not speed:
        raise SystemExit(result.stderr)
    return result.stdout, float(speed[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a GGUF")
    parser.add_argument("--draft-model", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    modes = {mode: ["--speculative", mode] for mode in ("ngram", "auto")}
    if options.draft_model:
        modes["auto with the draft model"] = ["--draft-model", str(options.draft_model)]

    for name, prompt in PROMPTS.items():
        ratios: dict[str, list[float]] = {mode: [] for mode in modes}
        plain_speeds = []
        for _ in range(options.rounds):
            plain, plain_speed = generate(options.model, prompt, ["--speculative", "off"])
            plain_speeds.append(plain_speed)
            for mode, flags in modes.items():
                reply, speed = generate(options.model, prompt, flags)
                ratios[mode].append(speed / plain_speed)
                if reply != plain:
                    raise SystemExit(f"{name}, {mode}: the reply differs")
        print(f"{name}, off: {statistics.median(plain_speeds):.1f} tokens/s")
        for mode, each in ratios.items():
            spread = f"{min(each):.2f} to {max(each):.2f}"
            print(f"{name}, {mode}: {statistics.median(each):.2f} times ({spread})", flush=True)


if __name__ == "__main__":
    main()
