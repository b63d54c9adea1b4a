"""Serves MODEL from several replicas behind vllm-router, all on loopback, until interrupted.

Flags after MODEL go to each `hf2q serve`. A replica that dies is reported and left dead, and the
router sends its conversations to the others.
"""

import argparse
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path

LOOPBACK = "127.0.0.1"
HF2Q = Path(__file__).resolve().parents[1] / "build" / "hf2q"

# With the router's own defaults, it takes three minutes to notice a dead replica. Until it does,
# it retries on that replica, so the retries must outlast a health check. Ten tries take over 3 s.
ROUTER_FLAGS = [
    "--policy=cache_aware",
    "--health-check-endpoint=/readyz",
    "--health-check-interval-secs=1",
    "--health-failure-threshold=1",
    "--retry-max-retries=10",
    "--worker-startup-check-interval=1",
    "--log-level=error",
    f"--host={LOOPBACK}",
    f"--prometheus-host={LOOPBACK}",
]

Process = subprocess.Popen[bytes]


def free_port(wanted: int = 0) -> int:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, wanted))
        except OSError as error:
            raise SystemExit(f"cannot listen on port {wanted}: {error.strerror}") from None
        return int(probe.getsockname()[1])


def start(stack: ExitStack, command: list[str], ready_url: str) -> Process:
    """Returns once it answers. It is stopped, and waited for, when `stack` ends."""
    # In a session of its own, it gets one signal from us and not a second from the terminal.
    environment = os.environ | {"no_proxy": LOOPBACK, "NO_PROXY": LOOPBACK}
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    stack.enter_context(process)
    stack.callback(process.terminate)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    while process.poll() is None:
        try:
            opener.open(ready_url, timeout=5).close()
            return process
        except OSError:
            time.sleep(0.1)
    raise SystemExit(f"{Path(command[0]).name} ended with code {process.returncode} at start")


def watch(router: Process, replicas: dict[str, Process]) -> None:
    while replicas and router.poll() is None:
        time.sleep(0.2)
        for url in [url for url, process in replicas.items() if process.poll() is not None]:
            print(f"replica {url} ended with code {replicas.pop(url).returncode}", flush=True)
    raise SystemExit("the router has ended" if replicas else "every replica has ended")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicas", type=int, default=2)
    parser.add_argument("--port", type=int, default=8081, help="the router's; 0 picks a free one")
    parser.add_argument("--hf2q", type=Path, default=HF2Q)
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("flags", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if options.replicas < 1:
        parser.error("--replicas must be at least 1")
    if not any(flag.startswith("--threads") for flag in options.flags):
        options.flags.append(f"--threads={max(1, (os.cpu_count() or 1) // options.replicas)}")
    return options


def main() -> None:
    options = parse_arguments()
    free_port(options.port)
    for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
        signal.signal(number, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        replicas = {}
        # One at a time, since the first may have to download and convert the model.
        for _ in range(options.replicas):
            port = free_port()
            url = f"http://{LOOPBACK}:{port}"
            command = [str(options.hf2q), "serve", options.model, "--operator-ui=plain"]
            command += [f"--host={LOOPBACK}", f"--port={port}", *options.flags]
            replicas[url] = start(stack, command, f"{url}/readyz")
            print(f"replica {url} is process {replicas[url].pid}", flush=True)

        port, metrics_port = options.port or free_port(), free_port()
        url = f"http://{LOOPBACK}:{port}"
        command = [str(Path(sys.executable).with_name("vllm-router")), *ROUTER_FLAGS]
        command += [f"--port={port}", f"--prometheus-port={metrics_port}"]
        router = start(stack, [*command, "--worker-urls", *replicas], f"{url}/readiness")
        print(f"router {url} is process {router.pid}; metrics on port {metrics_port}", flush=True)
        watch(router, replicas)


if __name__ == "__main__":
    main()
