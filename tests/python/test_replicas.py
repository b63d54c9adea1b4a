"""Two replicas behind the real vllm-router, as `make replicas` starts them."""

import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import compress
from pathlib import Path

import httpx
import psutil
import pytest
from serving import wait_for

SCRIPT = Path(__file__).parents[2] / "scripts" / "replicas.py"
CONVERSATIONS = 8


class Conversation:
    def __init__(self, client, seed):
        self.client, self.seed, self.prompt_tokens = client, seed, 0
        opening = "".join(random.Random(seed).choices("abcdefgijklmnopqrs ", k=300))
        self.messages = [{"role": "user", "content": opening}]

    def take_turn(self):
        """Whether the last turn's prompt came from the cache."""
        fields = {"model": "m", "messages": self.messages, "max_tokens": 200, "ignore_eos": True}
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
    (doomed_url, doomed), (survivor_url, _), (url, _) = cluster
    listeners = [
        [each.laddr.ip for each in process.net_connections() if each.status == "LISTEN"]
        for _, process in cluster
    ]
    assert listeners == [["127.0.0.1"], ["127.0.0.1"], ["127.0.0.1"] * 2]

    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        everyone = [Conversation(client, seed) for seed in range(CONVERSATIONS)]

        def everyone_takes_a_turn():
            with ThreadPoolExecutor(CONVERSATIONS) as pool:
                return list(pool.map(Conversation.take_turn, everyone))

        # The router spreads conversations that begin at once, and then keeps each where it is.
        assert not any(everyone_takes_a_turn())
        survives = []
        for conversation in everyone:
            before = prompt_tokens_seen(survivor_url)
            assert conversation.take_turn()
            survives.append(prompt_tokens_seen(survivor_url) > before)
        assert set(survives) == {True, False}
        assert all(everyone_takes_a_turn())

        with ThreadPoolExecutor(1) as pool:
            before = prompt_tokens_seen(doomed_url)
            hits = pool.submit(everyone_takes_a_turn)
            wait_for(lambda: prompt_tokens_seen(doomed_url) > before)
            doomed.kill()
            assert all(compress(hits.result(), survives))
        assert all(compress(everyone_takes_a_turn(), survives))
        for _ in range(3):
            assert all(everyone_takes_a_turn())


@pytest.mark.full
def test_a_lone_conversation_outlives_its_replica(cluster):
    """One request fails too few times to open the router's circuit breaker."""
    *replicas, (url, _) = cluster
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        conversation = Conversation(client, 0)
        assert not conversation.take_turn()
        (doomed,) = [process for address, process in replicas if prompt_tokens_seen(address)]
        doomed.kill()
        assert not conversation.take_turn()
        assert conversation.take_turn()
