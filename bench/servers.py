"""Starts a server on loopback for a benchmark, and calls it."""

import json
import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HF2Q = Path(__file__).resolve().parents[1] / "build" / "hf2q"


class Server:
    def __init__(self, port: int) -> None:
        self.url = f"http://127.0.0.1:{port}"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def timed(self, route: str, **body: Any) -> tuple[bytes, float]:
        """The reply, and the seconds from connecting until it is read. Without a body, a GET."""
        data = json.dumps(body).encode() if body else None
        request = urllib.request.Request(
            self.url + route, data, {"Content-Type": "application/json"}
        )
        start = time.perf_counter()
        with self.opener.open(request) as response:
            return response.read(), time.perf_counter() - start

    def call(self, route: str, **body: Any) -> Any:
        return json.loads(self.timed(route, **body)[0])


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


@contextmanager
def serving_hf2q(model: Path, flags: list[str], program: Path = HF2Q) -> Iterator[Server]:
    command = [str(program), "serve", str(model), "--log-level=error", "--operator-ui=plain"]
    with serving([*command, *flags], "/readyz") as server:
        yield server


@contextmanager
def serving_llama_cpp(model: Path, flags: list[str], program: Path) -> Iterator[Server]:
    command = [str(program), "--model", str(model), "--jinja", "--log-disable"]
    with serving([*command, *flags], "/health") as server:
        yield server
