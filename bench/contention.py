"""A small request's time, and the server's memory, beside ordinary clients and beside costly ones.

The server is our own, on loopback. To cover images, give it a model that has a projector.
"""

import argparse
import collections
import itertools
import json
import resource
import socket
import statistics
import sys
import threading
import time
from http.client import HTTPException, HTTPResponse
from pathlib import Path

from costly_requests import CHAT, HELLO, KINDS, Request
from servers import HF2Q, Server, serving_hf2q

BODY_BYTES = (32 << 20) - 1024
SMALL = {"messages": HELLO, "max_tokens": 8, "ignore_eos": True, "cache_prompt": False}


def ordinary(number: int) -> Request:
    message = {"role": "user", "content": f"Tell story {number} about the sea. " * 10}
    return CHAT, SMALL | {"messages": [message], "max_tokens": 64}


def as_bytes(request: Request) -> bytes:
    route, fields = request
    body = json.dumps(fields).encode()
    head = f"POST {route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


class Clients:
    """Each sends its request again and again, until the block ends."""

    def __init__(self, port: int, requests: list[bytes]) -> None:
        self.port = port
        self.statuses: collections.Counter[int] = collections.Counter()
        self.ended = threading.Event()
        self.threads = [threading.Thread(target=self.repeat, args=[each]) for each in requests]

    def __enter__(self) -> "Clients":
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.ended.set()
        for thread in self.threads:
            thread.join()

    def repeat(self, request: bytes) -> None:
        while not self.ended.is_set():
            with socket.create_connection(("127.0.0.1", self.port), timeout=0.5) as connection:
                try:
                    self.exchange(connection, memoryview(request))
                except (OSError, HTTPException):
                    self.statuses[0] += 1

    def exchange(self, connection: socket.socket, unsent: memoryview) -> None:
        while not self.ended.is_set():
            try:
                if unsent:
                    unsent = unsent[connection.send(unsent) :]
                    continue
                connection.recv(1, socket.MSG_PEEK)
            except TimeoutError:
                continue
            connection.settimeout(60)
            reply = HTTPResponse(connection)
            reply.begin()
            reply.read()
            self.statuses[reply.status] += 1
            return


def measure(name: str, server: Server, requests: list[bytes], seconds: float) -> None:
    times = []
    with Clients(server.port, requests) as clients:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(0.2)
            times.append(server.ask(CHAT, SMALL).seconds)
    print(
        f"beside {name}: median {statistics.median(times):.3f} s, longest {max(times):.3f} s, "
        f"of {len(times)}; their statuses: {dict(clients.statuses)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--program", type=Path, default=HF2Q)
    options, flags = parser.parse_known_args()
    # The server starts first, since a child's peak memory counts what its parent held then.
    with serving_hf2q(options.model, flags, options.program) as server:
        usual = [as_bytes(ordinary(number)) for number in range(options.clients)]
        measure("ordinary clients", server, usual, options.seconds)
        kinds = itertools.cycle([as_bytes(make(BODY_BYTES)) for make in KINDS.values()])
        costly = list(itertools.islice(kinds, options.clients))
        measure("costly clients", server, costly, options.seconds)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
    print(f"the server's peak memory: {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
