"""Runs `hf2q serve` on a free loopback port.

def test_something(serve, smollm_gguf):
    server = serve(smollm_gguf("q8_0"), "--ctx", 512)
    server.post("/v1/completions", prompt="Hi", max_tokens=4)
    server.openai.chat.completions.create(...)
"""

import http.client
import json
import re
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families


def wait_for(condition, seconds=60):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return value


class Server:
    """A context manager. It is ready for requests unless `ready` is false.

    It samples with a fixed seed, or else any reply could by chance end at its first token.
    """

    def __init__(self, program, *words, ready=True, env=None, state_root=None, seed=1):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        command = [program, "--state-root", state_root or self._folder.name, "serve", "--port", 0]
        command += words if seed is None else [*words, "--seed", seed]
        with self._log.open("w") as log:
            self.process = subprocess.Popen([str(word) for word in command], stderr=log, env=env)
        self.expected_exit_code = 0
        try:
            self.url = self.wait_for_log(r"listening on (https?://[\w.:\[\]]+)")[1]
            if ready:
                self.wait_for_log("serving .* on http")
        except BaseException:
            self.process.kill()
            raise
        self.port = int(self.url.rpartition(":")[2])
        # Loading the system's certificates is slow, and plain HTTP has no use for them.
        self.http = httpx.Client(base_url=self.url, timeout=600, trust_env=False, verify=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        try:
            assert self.process.wait(60) == self.expected_exit_code, self.log
        finally:
            self.process.kill()
            self._folder.cleanup()

    def wait_for_log(self, pattern):
        def search():
            assert self.process.poll() is None, self.log
            return re.search(pattern, self.log)

        return wait_for(search, 600)

    @property
    def log(self):
        return self._log.read_text()

    @cached_property
    def openai(self):
        import openai

        return openai.OpenAI(base_url=f"{self.url}/v1", api_key="unused", max_retries=0)

    @cached_property
    def anthropic(self):
        import anthropic

        return anthropic.Anthropic(base_url=self.url, api_key="unused", max_retries=0)

    @cached_property
    def ollama(self):
        import ollama

        return ollama.Client(self.url, trust_env=False, verify=False)

    def post(self, path, status=200, **body):
        response = self.http.post(path, json=body)
        assert response.status_code == status, response.text
        return response.json()

    def events(self, path, **body):
        """The data of each event of a stream: JSON, or "[DONE]"."""
        response = self.http.post(path, json=body | {"stream": True})
        assert response.status_code == 200, response.text
        lines = [line[6:] for line in response.text.split("\n") if line.startswith("data: ")]
        return [line if line == "[DONE]" else json.loads(line) for line in lines]

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def send(self, path, **body):
        """Sends a request on a socket of its own, and leaves the reply unread."""
        connection, data = self.connect(), json.dumps(body)
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(data)}\r\n\r\n"
        connection.sendall((head + data).encode())
        return connection

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.http.get("/metrics").text)
        samples = [
            sample for family in families for sample in family.samples if sample.name == name
        ]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def runtime(self):
        return self.http.get("/hf2q/v1/runtime").json()

    def load(self):
        """How many requests are running and waiting."""
        load = self.runtime()["load"]
        return load["running"], load["waiting"]

    def memory(self, field):
        """Bytes, by a field of Linux's /proc/PID/status. None elsewhere, and under a sanitizer."""
        folder = Path(f"/proc/{self.process.pid}")
        if not folder.exists() or re.search(r"lib[at]san", (folder / "maps").read_text()):
            return None
        return 1024 * int(re.search(rf"{field}:\s+(\d+)", (folder / "status").read_text())[1])


def config_for(folder, server=None, **settings):
    """A state root whose config.toml sends commands to that server, or else to none."""
    settings = {"port": server.port if server else 0} | settings
    lines = [f"{key.replace('_', '-')} = {json.dumps(value)}" for key, value in settings.items()]
    folder.mkdir(exist_ok=True)
    (folder / "config.toml").write_text("\n".join(["[serve]", *lines]))
    return folder


def read_reply(connection):
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    return reply.status, reply.read()


def inject(model, fault):
    """What the steps of a model do from now on; see tests/server/faulty_server.cc."""
    Path(f"{model}.next").write_text(fault)
    Path(f"{model}.next").replace(f"{model}.fault")


def steps_submitted(model):
    steps = Path(f"{model}.steps")
    return steps.stat().st_size if steps.exists() else 0


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory):
    import tiny

    folder = tmp_path_factory.mktemp("tiny") / "tiny"
    tiny.save_checkpoint("llama", folder, max_position_embeddings=2048)
    return folder


@pytest.fixture(scope="session")
def tiny_gguf(hf2q, tiny_checkpoint):
    """A Llama with random weights, a byte-level tokenizer and a chat template."""
    path = tiny_checkpoint.with_suffix(".gguf")
    hf2q("convert", tiny_checkpoint, "--quant", "f16", "-o", path)
    return path


@pytest.fixture
def serve(build_dir):
    """Starts servers that last until the test ends."""
    with ExitStack() as stack:
        yield lambda *words, program="hf2q", **options: stack.enter_context(
            Server(build_dir / program, *words, **options)
        )
