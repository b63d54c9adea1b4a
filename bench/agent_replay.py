"""Replays coding agents against a server, and reports how much of their prompts it reused.

The agents share a system prompt and run at once. Each turn resends the conversation with one more
file in it. The history holds a fixed reply and not the model's, so every server gets the same
prompts, and the last turn is always rewritten. hf2q is then restarted on its disk cache, and each
agent takes another turn.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from servers import HF2Q, Server, serving_hf2q, serving_llama_cpp

REPLY_TOKENS = 16
TIMED_TURNS = 3  # of each agent
PAUSE_SECONDS = 0.05  # before a timed turn, as while a tool runs


@dataclass(frozen=True)
class Replay:
    agents: int = 4
    turns: int = 8
    system_tokens: int = 4000
    turn_tokens: int = 200
    slots: int = 2

    @property
    def context(self) -> int:
        return self.system_tokens + (self.turns + TIMED_TURNS + 1) * (self.turn_tokens + 160)


class Turn(NamedTuple):
    prompt: int
    unchanged: int  # tokens in common with the agent's previous prompt
    cached: int
    seconds: float
    engine_seconds: float  # to the first token, where the server tells


def source_text(server: Server, skip: int, tokens: int) -> str:
    """About that many tokens of Python source, from a place that `skip` decides."""
    source = Path(argparse.__file__).read_text()[skip * 1000 % 50000 :][: 10 * tokens]
    pieces = server.call("/tokenize", content=source)["tokens"][:tokens]
    return str(server.call("/detokenize", tokens=pieces)["content"])


class Agent:
    def __init__(self, server: Server, replay: Replay, number: int) -> None:
        self.server, self.replay, self.number = server, replay, number
        self.messages = [
            {"role": "system", "content": source_text(server, 0, replay.system_tokens)}
        ]
        self.previous: list[int] = []

    def take_turn(self, pause: float = 0, **fields: Any) -> Turn:
        place = 20 + 11 * self.number + len(self.messages)
        source = source_text(self.server, place, self.replay.turn_tokens)
        self.messages.append({"role": "user", "content": f"{self.number}: review this.\n{source}"})
        fields |= {"model": "replay", "messages": self.messages, "temperature": 0}
        reply = self.server.ask("/v1/chat/completions", fields, pause)
        prompt = self.server.call("/apply-template", messages=self.messages)["prompt"]
        tokens = self.server.call("/tokenize", content=prompt)["tokens"]
        self.messages.append({"role": "assistant", "content": "It looks right. Send the next."})
        unchanged = len(os.path.commonprefix([self.previous, tokens]))
        self.previous = tokens
        answer = json.loads(reply.body)
        usage = answer["usage"]
        engine_ms = answer.get("x_hf2q_timing", {}).get("time_to_first_token_ms", math.nan)
        cached = usage["prompt_tokens_details"]["cached_tokens"]
        return Turn(usage["prompt_tokens"], unchanged, cached, reply.seconds, engine_ms / 1000)


def least_share_reused(turns: list[Turn]) -> float:
    return min(min(1, turn.cached / turn.unchanged) for turn in turns)


def run_agents(server: Server, replay: Replay) -> tuple[list[Agent], dict[str, float]]:
    agents = [Agent(server, replay, number) for number in range(replay.agents)]
    # llama-server fails on a random model's broken UTF-8, so each reply is all one letter.
    bias = {server.call("/tokenize", content="a")["tokens"][0]: 100}
    take_turn = partial(Agent.take_turn, max_tokens=REPLY_TOKENS, logit_bias=bias)
    turns: list[Turn] = []
    with ThreadPoolExecutor(replay.agents) as pool:
        for _ in range(replay.turns):
            turns += pool.map(take_turn, agents)
    later = turns[replay.agents :]
    return agents, {
        "prompt_tokens": sum(turn.prompt for turn in turns),
        "computed_tokens": sum(turn.prompt - turn.cached for turn in turns),
        "least_share_reused": least_share_reused(later),
    }


def take_turns_alone(server: Server, agents: list[Agent]) -> list[Turn]:
    """Replies have one token, so a turn's time is that to its first."""
    for agent in agents:
        agent.server = server
    return [agent.take_turn(PAUSE_SECONDS, max_tokens=1) for agent in agents]


def prefill_seconds(program: Path, model: Path, turns: list[Turn]) -> float:
    """What `hf2q bench` takes for as many new tokens as a turn has, at its depth."""
    new = statistics.median_low(turn.prompt - turn.cached for turn in turns)
    depth = statistics.median_low(turn.cached for turn in turns)
    flags = [f"--depth={depth}", f"--prompt={new}", "--gen=0", "--log-level=warning"]
    report = json.loads(subprocess.check_output([program, "bench", model, "--json", *flags]))
    return float(new / report["prefill_tokens_per_sec"])


def replay_on_hf2q(
    program: Path, model: Path, replay: Replay, flags: list[str], restart: bool
) -> dict[str, float]:
    flags = [f"--ctx={replay.context}", f"--max-slots={replay.slots}", *flags]
    with serving_hf2q(model, flags, program) as server:
        agents, result = run_agents(server, replay)
        alone = [turn for _ in range(TIMED_TURNS) for turn in take_turns_alone(server, agents)]
    if restart:
        with serving_hf2q(model, flags, program) as server:
            restarted = take_turns_alone(server, agents)
        result["least_share_after_restart"] = least_share_reused(restarted)
        result["first_token_seconds_after_restart"] = statistics.median(
            turn.seconds for turn in restarted
        )
    result["prefill_seconds"] = prefill = prefill_seconds(program, model, alone)
    result["engine_ratio"] = statistics.median(turn.engine_seconds for turn in alone) / prefill
    result["client_ratio"] = statistics.median(turn.seconds for turn in alone) / prefill
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a GGUF")
    parser.add_argument("--hf2q", type=Path, default=HF2Q, help="the program")
    parser.add_argument("--no-disk", action="store_true", help="no disk cache, and no restart")
    parser.add_argument("--chat-template-file")
    parser.add_argument("--llama-server", type=Path, help="replay against this program too")
    for name, default in vars(Replay()).items():
        parser.add_argument("--" + name.replace("_", "-"), type=int, default=default)
    options = parser.parse_args()
    replay = Replay(**{name: getattr(options, name) for name in vars(Replay())})
    if replay.turns < 2:
        parser.error("--turns must be at least 2")
    template = options.chat_template_file
    flags = ["--chat-template-file", template] if template else []

    with tempfile.TemporaryDirectory() as folder:
        disk = [] if options.no_disk else ["--kv-persist", folder]
        result = replay_on_hf2q(options.hf2q, options.model, replay, flags + disk, bool(disk))
    print("hf2q", json.dumps(result), flush=True)
    if options.llama_server:
        flags += ["--ctx-size", str(replay.context * replay.slots), "--parallel", str(replay.slots)]
        with serving_llama_cpp(options.model, flags, options.llama_server) as server:
            print("llama-server", json.dumps(run_agents(server, replay)[1]))


if __name__ == "__main__":
    main()
