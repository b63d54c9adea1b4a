"""The dashboard, as a terminal emulator shows it."""

import os
import pty
import shutil
import subprocess
import termios
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from serving import inject, wait_for
from terminal import Terminal


@contextmanager
def serving_on_a_terminal(command, rows=24, columns=100, term="xterm"):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (rows, columns))
    words = [str(word) for word in [*command, "--port", 0, "--threads", 1, "--ctx", 256]]
    with subprocess.Popen(words, stderr=theirs, env=os.environ | {"TERM": term}) as process:
        terminal = Terminal(ours, rows, columns)
        try:
            yield terminal, terminal.shows(r"serving .* on (http://[\d.:]+)")[1]
            process.terminate()
            wait_for(lambda: terminal.text() and process.poll() is not None)
            assert process.returncode == 0
        finally:
            process.kill()
            terminal.last_text = terminal.text()
            os.close(ours)
            os.close(theirs)


def complete(url, model="m"):
    fields = {"model": model, "prompt": "a secret " * 5, "max_tokens": 4, "ignore_eos": True}
    httpx.post(f"{url}/v1/completions", json=fields, trust_env=False, verify=False, timeout=60)


def test_requests_are_shown_below_the_log_and_leave_no_trace(build_dir, tiny_gguf, tmp_path):
    (tmp_path / "models").mkdir()
    model = shutil.copy(tiny_gguf, tmp_path / "models" / "red\x1b[31m.gguf")
    command = [build_dir / "faulty_server", "--state-root", tmp_path, "serve"]
    command += ["--model-dir", model.parent, "--memory-budget", "1GiB"]
    with (
        ThreadPoolExecutor(12) as clients,
        serving_on_a_terminal(command) as (terminal, url),
    ):
        terminal.shows(f"^{url} is ready, 0 B of 1.0 GiB in use$")
        inject(model, "hang")
        clients.submit(complete, url)
        terminal.shows(r"^prefill +\d+ +0/45 +0 +/v1/completions +red")
        for _ in range(11):
            clients.submit(complete, url)
        terminal.shows(r"^ +1 +11 +0 +0\.0 .* red")
        terminal.shows(r"(^queued .*\n){4}and 7 more\Z")
        assert terminal.text().count("is ready") == 1

        inject(model, "")
        terminal.shows(r"/v1/completions 200 in .*\n\n.* is ready.*\n.*\n +0 +0 +[1-9]\d* .*\Z")
    assert all(line.startswith("info: ") for line in terminal.last_text.splitlines())
    assert b"secret" not in terminal.received and b"\x1b[31m" not in terminal.received


def test_a_narrow_terminal_cuts_lines_and_does_not_wrap_them(build_dir, tiny_gguf):
    command = [build_dir / "hf2q", "serve", tiny_gguf]
    with serving_on_a_terminal(command, rows=40, columns=50) as (terminal, url):
        complete(url)
        terminal.shows(r"is ready\nrunning.*\n +0 +0 +[1-9]\d* .*\Z")
        assert terminal.text().count("is ready") == 1


@pytest.mark.parametrize(
    ("flags", "term"),
    [(["--operator-ui", "plain"], "xterm"), (["--log-format", "json"], "xterm"), ([], "dumb")],
)
def test_a_plain_log_has_no_escapes(build_dir, tiny_gguf, flags, term):
    command = [build_dir / "hf2q", "serve", tiny_gguf, *flags]
    with serving_on_a_terminal(command, columns=200, term=term) as (terminal, url):
        complete(url)
        terminal.shows("/v1/completions 200")
    assert b"\x1b" not in terminal.received
