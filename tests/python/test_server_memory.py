"""All requests share one allowance of memory, and costly work stops when nobody wants it."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import costly_requests
import pytest
from scripted import HELLO
from serving import read_reply, wait_for

CHAT = "/v1/chat/completions"
HELD, WAITING = "hf2q_request_memory_bytes", "hf2q_requests_waiting_for_memory"
MIB = 1 << 20


@pytest.fixture
def start(serve, seeing):
    return lambda *flags: serve(seeing("qwen35")[1], "--threads", 1, "--ctx", 16384, *flags)


@pytest.mark.parametrize("kind", costly_requests.KINDS)
def test_a_request_that_could_never_fit_is_refused_before_it_takes_the_memory(start, kind):
    server = start("--request-memory", "32MiB")
    before = server.memory("VmHWM")
    route, body = costly_requests.KINDS[kind](4 * MIB)
    response = server.http.post(route, content=json.dumps(body))
    assert response.status_code == 413, response.text
    assert "--request-memory" in response.json()["error"]["message"]
    if before:
        assert server.memory("VmHWM") - before < 48 * MIB
    wait_for(lambda: server.metric(HELD) == 0)
    server.post(CHAT, messages=HELLO, max_tokens=1)


def test_large_requests_wait_their_turn_while_small_ones_pass(start_scripted):
    server = start_scripted("--request-memory", "32MiB")
    server.say("Hi!", prefill_seconds=600)
    large = {"messages": HELLO, "metadata": [0] * 190_000}
    with ExitStack() as stack:
        first = stack.enter_context(server.send(CHAT, **large))
        wait_for(server.requests)
        server.say("Hi!")
        second = stack.enter_context(server.send(CHAT, **large))
        with server.send(CHAT, **large):
            wait_for(lambda: server.metric(WAITING) == 2)
        wait_for(lambda: server.metric(WAITING) == 1)
        server.post(CHAT, messages=HELLO)
        assert server.metric(HELD) <= 32 * MIB
        first.close()
        assert read_reply(second)[0] == 200
    wait_for(lambda: server.metric(HELD) == 0)


def test_large_requests_run_side_by_side_while_they_fit(start_scripted):
    server = start_scripted("--request-memory", "32MiB")
    server.say("x" * 3000, token_seconds=0.05)
    with ExitStack() as stack:
        for count, values in enumerate([70_000, 60_000, 50_000, 40_000], 1):
            stack.enter_context(server.send(CHAT, messages=HELLO, metadata=[0] * values))
            wait_for(lambda count=count: server.load() == (count, 0))

        def generated():
            return min(each["generated_tokens"] for each in server.runtime()["requests"])

        wait_for(lambda: generated() > 5)
        assert server.metric(WAITING) == 0


def test_requests_that_each_need_most_of_the_allowance_all_finish(start):
    server = start("--request-memory", "128MiB")
    before = server.memory("VmHWM")
    body = costly_requests.images(side=2900, count=1)[1]
    with ThreadPoolExecutor(8) as clients:
        replies = list(clients.map(lambda _: server.post(CHAT, **body), range(8)))
    assert all(reply["usage"]["completion_tokens"] == 1 for reply in replies)
    if before:
        assert server.memory("VmHWM") - before < 160 * MIB


def start_decoding(server):
    """A request whose images would take minutes to decode."""
    route, body = costly_requests.images(side=4096, count=500)
    connection = server.send(route, **body)
    wait_for(lambda: server.metric(HELD) > 10 * 4096**2)
    return connection


def test_decoding_stops_when_the_client_leaves(start):
    server = start("--image-tokens", 4)
    start_decoding(server).close()
    wait_for(lambda: server.metric("hf2q_http_requests_total", status="499"))
    assert server.metric(HELD) == server.metric("hf2q_encoded_images_total") == 0


def test_decoding_stops_when_the_server_drains(start):
    server = start("--image-tokens", 4, "--drain-timeout", 600)
    with start_decoding(server) as connection:
        server.process.send_signal(signal.SIGTERM)
        status, body = read_reply(connection)
    assert status == 503 and b"shutting down" in body
    assert server.process.wait(60) == 0
