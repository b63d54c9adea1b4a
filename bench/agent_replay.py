"""Replays coding agents against a server, and reports how much of their prompts it reused.

The agents share a system prompt and run at once. Each turn resends the conversation with one more
file in it. The history holds a fixed reply and not the model's, so every server gets the same
prompts, and the last turn is always rewritten. hf2q is then restarted on its disk cache, and each
agent takes another turn.
"""

import argparse
import json
import os
import socket
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

HF2Q = Path(__file__).resolve().parents[1] / "build" / "hf2q"
REPLY_TOKENS = 16


@dataclass(frozen=True)
class Replay:
    agents: int = 4
    turns: int = 8
    system_tokens: int = 4000
    turn_tokens: int = 200
    slots: int = 2

    @property
    def context(self) -> int:
        return self.system_tokens + (self.turns + 2) * (self.turn_tokens + 160)


class Turn(NamedTuple):
    prompt: int
    unchanged: int  # tokens in common with the agent's previous prompt
    cached: int
    seconds_to_first_token: float | None


class Server:
    def __init__(self, port: int) -> None:
        self.url = f"http://127.0.0.1:{port}"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(self, route: str, **body: Any) -> Any:
        data = json.dumps(body).encode() if body else None
        request = urllib.request.Request(
            self.url + route, data, {"Content-Type": "application/json"}
        )
        with self.opener.open(request) as response:
            return json.load(response)

    def source_text(self, skip: int, tokens: int) -> str:
        """About that many tokens of Python source, from a place that `skip` decides."""
        source = Path(argparse.__file__).read_text()[skip * 1000 % 50000 :][: 10 * tokens]
        pieces = self.call("/tokenize", content=source)["tokens"][:tokens]
        return str(self.call("/detokenize", tokens=pieces)["content"])


@contextmanager
def serving(command: list[str], ready_route: str) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = Server(port)
    with subprocess.Popen([*command, "--host", "127.0.0.1", "--port", str(port)]) as process:
        try:
            while True:
                try:
                    server.call(ready_route)
                    break
                except OSError:
                    if process.poll() is not None:
                        raise SystemExit(f"{command[0]} stopped before it was ready") from None
                    time.sleep(0.1)
            yield server
        finally:
            process.terminate()


class Agent:
    def __init__(self, server: Server, replay: Replay, number: int) -> None:
        self.server, self.replay, self.number = server, replay, number
        self.messages = [{"role": "system", "content": server.source_text(0, replay.system_tokens)}]
        self.previous: list[int] = []

    def take_turn(self) -> Turn:
        place = 20 + 11 * self.number + len(self.messages)
        source = self.server.source_text(place, self.replay.turn_tokens)
        self.messages.append({"role": "user", "content": f"{self.number}: review this.\n{source}"})
        prompt = self.server.call("/apply-template", messages=self.messages)["prompt"]
        tokens = self.server.call("/tokenize", content=prompt)["tokens"]
        reply = self.server.call(
            "/v1/chat/completions",
            model="replay",
            messages=self.messages,
            max_tokens=REPLY_TOKENS,
            temperature=0,
            # llama-server fails on a random model's broken UTF-8, so the reply is all one letter.
            logit_bias={self.server.call("/tokenize", content="a")["tokens"][0]: 100},
        )
        self.messages.append({"role": "assistant", "content": "It looks right. Send the next."})
        unchanged = len(os.path.commonprefix([self.previous, tokens]))
        self.previous = tokens
        usage, timing = reply["usage"], reply.get("x_hf2q_timing")
        return Turn(
            usage["prompt_tokens"],
            unchanged,
            usage["prompt_tokens_details"]["cached_tokens"],
            timing and timing["time_to_first_token_ms"] / 1000,
        )


def least_share_reused(turns: list[Turn]) -> float:
    return min(min(1, turn.cached / turn.unchanged) for turn in turns)


def run_agents(server: Server, replay: Replay) -> tuple[list[Agent], dict[str, float]]:
    agents = [Agent(server, replay, number) for number in range(replay.agents)]
    turns: list[Turn] = []
    with ThreadPoolExecutor(replay.agents) as pool:
        for _ in range(replay.turns):
            turns += pool.map(Agent.take_turn, agents)
    later = turns[replay.agents :]
    return agents, {
        "prompt_tokens": sum(turn.prompt for turn in turns),
        "computed_tokens": sum(turn.prompt - turn.cached for turn in turns),
        "least_share_reused": least_share_reused(later),
    }


def take_turns_alone(server: Server, agents: list[Agent]) -> list[Turn]:
    for agent in agents:
        agent.server = server
    return [agent.take_turn() for agent in agents]


def first_token_seconds(turns: list[Turn]) -> float:
    seconds = [turn.seconds_to_first_token for turn in turns if turn.seconds_to_first_token]
    if len(seconds) < len(turns):
        raise SystemExit("a reply gave no time to its first token")
    return statistics.median(seconds)


def first_token_ratio(program: Path, model: Path, turns: list[Turn]) -> float:
    """A cached turn's time to first token, over that of prefilling its new tokens at its depth."""
    new = int(statistics.median(turn.prompt - turn.cached for turn in turns))
    flags = [f"--depth={turns[0].cached}", f"--prompt={new}", "--gen=0", "--log-level=warning"]
    report = json.loads(subprocess.check_output([program, "bench", model, "--json", *flags]))
    return float(first_token_seconds(turns) * report["prefill_tokens_per_sec"] / new)


def hf2q_command(program: Path, model: Path, replay: Replay, flags: list[str]) -> list[str]:
    sizes = [f"--ctx={replay.context}", f"--max-slots={replay.slots}"]
    return [str(program), "serve", str(model), "--log-level=error", *sizes, *flags]


def llama_command(program: Path, model: Path, replay: Replay, flags: list[str]) -> list[str]:
    sizes = ["--ctx-size", str(replay.context * replay.slots), "--parallel", str(replay.slots)]
    return [str(program), "--model", str(model), "--jinja", "--log-disable", *sizes, *flags]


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
        command = hf2q_command(options.hf2q, options.model, replay, flags + disk)
        with serving(command, "/readyz") as server:
            agents, result = run_agents(server, replay)
            alone = take_turns_alone(server, agents)
        if disk:
            with serving(command, "/readyz") as server:
                restarted = take_turns_alone(server, agents)
            result["least_share_after_restart"] = least_share_reused(restarted)
            result["first_token_seconds_after_restart"] = first_token_seconds(restarted)
    result["first_token_seconds"] = first_token_seconds(alone)
    result["first_token_ratio"] = first_token_ratio(options.hf2q, options.model, alone)
    print("hf2q", json.dumps(result), flush=True)
    if options.llama_server:
        command = llama_command(options.llama_server, options.model, replay, flags)
        with serving(command, "/health") as server:
            print("llama-server", json.dumps(run_agents(server, replay)[1]))


if __name__ == "__main__":
    main()
