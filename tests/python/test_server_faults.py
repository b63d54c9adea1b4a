"""Faults and hangs of a real back end, beneath the real engine and server."""

import json
import shutil
from contextlib import ExitStack

import pytest
from serving import inject, read_reply, steps_submitted, wait_for

PATH = "/v1/completions"
GREEDY = {"temperature": 0, "max_tokens": 8, "ignore_eos": True, "return_token_ids": True}


@pytest.fixture
def model(tiny_gguf, tmp_path):
    return shutil.copy(tiny_gguf, tmp_path / "model.gguf")


@pytest.fixture
def start(serve, model):
    flags = ["--max-slots", 2, "--threads", 1, "--ctx", 256]
    return lambda *more: serve(model, *flags, *more, program="faulty_server")


def send_behind_a_held_step(server, model, stack, count):
    """One request is in a step that hangs, and the others, streamed and not, are behind it."""
    inject(model, "hang")
    before, connections = steps_submitted(model), []
    for number in range(count):
        request = server.send(PATH, prompt=[number + 1] * 40, stream=number % 2 == 1, **GREEDY)
        connections.append(stack.enter_context(request))
        wait_for(lambda: steps_submitted(model) == before + 1)
    wait_for(lambda: sum(server.load()) == count)
    return connections


def assert_failed_closed(server, connections):
    for number, connection in enumerate(connections):
        status, body = read_reply(connection)
        assert status == (200 if number % 2 else 500)
        assert body.count(b'"engine_failed"') == 1 and b'"finish_reason":"' not in body
    assert server.post(PATH, 503, prompt=[1])["error"]["code"] == "engine_failed"
    assert server.http.get("/readyz").status_code == 503
    assert server.http.get("/health").status_code == 200
    assert server.metric("hf2q_engine_healthy") == 0


def test_a_device_failure_ends_active_and_queued_requests_once(start, model):
    server = start()
    with ExitStack() as stack:
        connections = send_behind_a_held_step(server, model, stack, 6)
        inject(model, "device")
        assert_failed_closed(server, connections)
    assert steps_submitted(model) == 1


def test_a_hung_step_ends_them_too_and_is_not_forgiven_when_it_ends(start, model):
    server = start("--step-timeout", 1.5)
    server.expected_exit_code = 1
    with ExitStack() as stack:
        assert_failed_closed(server, send_behind_a_held_step(server, model, stack, 6))
    inject(model, "")
    wait_for(lambda: server.metric("hf2q_steps_total"))
    wait_for(lambda: server.metric("vllm:num_requests_running") == 0)
    assert server.http.get("/readyz").status_code == 503
    assert server.metric("hf2q_steps_total") == 1


def test_a_bad_routing_status_fails_its_step_and_commits_nothing(start, model):
    server = start()
    prompt = list(range(80))
    inject(model, "routing")
    error = server.post(PATH, 500, prompt=prompt, **GREEDY)["error"]
    assert error["code"] == "engine_failed" and "layer 1" in error["message"]
    assert server.http.get("/readyz").status_code == 200
    assert server.runtime()["load"]["state_bytes_used"] == 0

    inject(model, "")
    reply = server.post(PATH, prompt=prompt, **GREEDY)
    assert reply["usage"]["prompt_tokens_details"]["cached_tokens"] == 0
    assert reply["choices"] == start().post(PATH, prompt=prompt, **GREEDY)["choices"]


def test_sigterm_lets_active_and_queued_requests_finish(start, model):
    server = start()
    with ExitStack() as stack:
        connections = send_behind_a_held_step(server, model, stack, 5)
        server.process.terminate()
        wait_for(lambda: server.http.get("/readyz").status_code == 503)
        inject(model, "")
        bodies = [read_reply(connection)[1] for connection in connections]
    assert [body.count(b'"finish_reason":"length"') for body in bodies] == [1] * 5
    assert json.loads(bodies[4])["usage"]["completion_tokens"] == 8
    assert server.process.wait(60) == 0


def test_the_runtime_route_follows_requests_through_their_phases(start, model):
    server = start()

    def progress():
        keys = ["phase", "prompt_tokens", "prefilled_tokens", "generated_tokens"]
        return [tuple(each[key] for key in keys) for each in server.runtime()["requests"]]

    with ExitStack() as stack:
        connections = send_behind_a_held_step(server, model, stack, 2)
        wait_for(lambda: progress() == [("prefill", 40, 0, 0), ("queued", 40, 0, 0)])
        inject(model, "")
        for connection in connections:
            read_reply(connection)
    load = wait_for(lambda: (now := server.runtime()["load"])["decode_tokens_per_sec"] and now)
    assert (load["prompt_tokens"], load["generated_tokens"]) == (80, 16)
    assert load["prefill_tokens_per_sec"] > 0
    wait_for(lambda: progress() == [])


def test_more_choices_than_the_queue_holds_are_served_in_turn(serve, model):
    fields = {"prompt": [5, 6, 7], "n": 9, "seed": 1, "max_tokens": 6}
    narrow = serve(model, "--ctx", 64, "--max-slots", 1, "--queue-capacity", 2)
    expected = serve(model, "--ctx", 64).post(PATH, **fields)["choices"]
    assert narrow.post(PATH, **fields)["choices"] == expected
