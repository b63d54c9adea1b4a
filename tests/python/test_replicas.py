"""Two replicas behind the real vllm-router, as `make replicas` starts them."""

import os
import random
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "replicas.py"
CONVERSATIONS = 8


class Conversation:
    def __init__(self, client, seed):
        self.client, self.seed, self.prompt_tokens = client, seed, 0
        opening = "".join(random.Random(seed).choices("abcdefgijklmnopqrs ", k=300))
        self.messages = [{"role": "user", "content": opening}]

    def take_turn(self):
        """Whether the last turn's prompt came from the cache."""
        fields = {"model": "m", "messages": self.messages, "max_tokens": 4}
        response = self.client.post("/v1/chat/completions", json=fields)
        assert response.status_code == 200, response.text
        usage = response.json()["usage"]
        hit = usage["prompt_tokens_details"]["cached_tokens"] >= self.prompt_tokens > 0
        self.prompt_tokens = usage["prompt_tokens"]
        self.messages += [{"role": "assistant", "content": "Yes."}]
        self.messages += [{"role": "user", "content": "Go on."}]
        return hit


@pytest.fixture
def cluster(build_dir, tiny_gguf):
    """The URL and process of each replica, and then of the router."""
    command = [sys.executable, SCRIPT, "--port", "0", "--hf2q", build_dir / "hf2q", tiny_gguf]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as launcher:
        try:
            members = []
            for line in launcher.stdout:
                if match := re.match(r"(replica|router) (\S+) is process (\d+)", line):
                    members.append((match[2], psutil.Process(int(match[3]))))
                    if match[1] == "router":
                        break
            yield members
        finally:
            launcher.terminate()
            launcher.communicate(timeout=60)
    assert launcher.returncode == 0
    assert not any(process.is_running() for _, process in members)


def prompt_tokens_seen(url):
    return httpx.get(f"{url}/hf2q/v1/runtime", trust_env=False).json()["load"]["prompt_tokens"]


@pytest.mark.full
def test_conversations_keep_their_cache_and_outlive_a_replica(cluster):
    (doomed_url, doomed), (survivor_url, _), (url, router) = cluster
    listeners = [
        [each.laddr.ip for each in process.net_connections() if each.status == "LISTEN"]
        for _, process in cluster
    ]
    assert listeners == [["127.0.0.1"], ["127.0.0.1"], ["127.0.0.1"] * 2]

    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        on_doomed, on_survivor = [], []
        for seed in range(CONVERSATIONS):
            conversation, before = Conversation(client, seed), prompt_tokens_seen(doomed_url)
            assert not conversation.take_turn()
            is_doomed = prompt_tokens_seen(doomed_url) > before
            (on_doomed if is_doomed else on_survivor).append(conversation)
        assert on_doomed and on_survivor

        def everyone_takes_a_turn():
            with ThreadPoolExecutor(CONVERSATIONS) as pool:
                return list(pool.map(Conversation.take_turn, on_doomed + on_survivor))

        for _ in range(3):
            assert all(everyone_takes_a_turn())
        os.kill(doomed.pid, signal.SIGKILL)
        assert everyone_takes_a_turn() == [False] * len(on_doomed) + [True] * len(on_survivor)
        for _ in range(5):
            assert all(everyone_takes_a_turn())
