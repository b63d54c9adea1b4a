"""Starts a server on loopback for a benchmark, and calls it."""

import json
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple

HF2Q = Path(__file__).resolve().parents[1] / "build" / "hf2q"


class Reply(NamedTuple):
    status: int
    body: bytes
    seconds: float  # from sending the request until all of this was read


class Server:
    def __init__(self, port: int) -> None:
        self.port = port

    def send(self, route: str, fields: dict[str, Any] | None, pause: float = 0) -> Reply:
        """A GET if there are no fields. The connection is opened `pause` seconds before it is used,
        as a client that keeps its connections would have it."""
        data = json.dumps(fields).encode() if fields else None
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.connect()
            time.sleep(pause)
            start = time.perf_counter()
            headers = {"Content-Type": "application/json"}
            connection.request("POST" if data else "GET", route, data, headers)
            response = connection.getresponse()
            return Reply(response.status, response.read(), time.perf_counter() - start)

    def ask(self, route: str, fields: dict[str, Any] | None = None, pause: float = 0) -> Reply:
        """The same, where any status but 200 is an error."""
        reply = self.send(route, fields, pause)
        if reply.status != 200:
            raise ConnectionError(f"{route} gave {reply.status}: {reply.body.decode()}")
        return reply

    def call(self, route: str, **fields: Any) -> Any:
        return json.loads(self.ask(route, fields).body)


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
