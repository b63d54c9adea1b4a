"""Access, limits, failure, shutdown and metrics, against the scripted engine."""

import json
import os
import random
import signal
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from scripted import ADD, HELLO
from serving import read_reply, wait_for

CHAT = "/v1/chat/completions"
BODY = json.dumps({"messages": HELLO}).encode()


def read_to_end(connection):
    return connection.makefile("rb").read()


def exchange(server, data):
    """All that the server sends before it closes the connection."""
    with server.connect() as connection:
        connection.sendall(data)
        return read_to_end(connection)


def test_probes_are_answered_while_the_model_loads(start_scripted, tmp_path):
    (tmp_path / "loading").touch()
    server = start_scripted(ready=False)
    try:
        assert server.http.get("/health").status_code == 200
        assert server.http.get("/version").json()["version"]
        assert server.http.get("/readyz").status_code == 503
        assert server.post(CHAT, 503, messages=HELLO)["error"]["code"] == "not_ready"
    finally:
        (tmp_path / "loading").unlink()
    wait_for(lambda: server.http.get("/readyz").status_code == 200)


def test_request_ids_are_made_or_repeated(scripted):
    def request_id(**headers):
        return scripted.http.get("/nowhere", headers=headers).headers["x-request-id"]

    assert request_id() != request_id()
    assert request_id(**{"x-request-id": "trace-7"}) == "trace-7"
    assert request_id(**{"x-request-id": "a b"}).startswith("req_")


def test_unknown_routes_and_methods_are_told_apart(scripted):
    scripted.post("/v1/audio/speech", 404, input="a")
    response = scripted.http.get(CHAT)
    assert (response.status_code, response.headers["allow"]) == (405, "POST")
    assert scripted.http.head("/health").status_code == 200


@pytest.mark.parametrize("from_environment", [False, True])
def test_a_token_guards_all_but_the_probes(start_scripted, from_environment):
    if from_environment:
        server = start_scripted(env=os.environ | {"HF2Q_AUTH_TOKEN": "secret"})
    else:
        server = start_scripted("--auth-token", "secret")
    for headers in [{"Authorization": "Bearer secret"}, {"x-api-key": "secret"}]:
        assert server.http.post(CHAT, content=BODY, headers=headers).status_code == 200
    for wrong in ["", "secre", "secret2", "Secret"]:
        response = server.http.post(CHAT, content=BODY, headers={"x-api-key": wrong})
        assert (response.status_code, response.json()["error"]["code"]) == (401, "invalid_api_key")
    for path in ["/metrics", "/hf2q/v1/runtime", "/v1/models"]:
        assert server.http.get(path).status_code == 401
    server.post("/shutdown", 401)
    assert server.http.get("/readyz").status_code == 200
    assert "secret" not in server.log and "Hello" not in server.log


def test_only_listed_hosts_and_origins_get_in(scripted, start_scripted):
    def status(server, **headers):
        return server.http.get("/v1/models", headers=headers).status_code

    for host in ["localhost:1", "127.0.0.1", "[::1]:8081"]:
        assert status(scripted, Host=host) == 200
    for host in ["llm.example", "localhost.example", "127.0.0.1.example:8081"]:
        assert status(scripted, Host=host) == 403
    assert status(scripted, Origin="https://app.example") == 403

    server = start_scripted("--allowed-host", "llm.example", "--cors-origin", "https://app.example")
    assert status(server, Host="LLM.example:8081") == 200
    assert status(server, Origin="https://app.example.org") == 403
    headers = {"Origin": "https://app.example", "Access-Control-Request-Headers": "authorization"}
    preflight = server.http.options(CHAT, headers=headers).headers
    assert preflight["access-control-allow-origin"] == "https://app.example"
    assert preflight["access-control-allow-headers"] == "authorization"


def test_listening_beyond_loopback_with_no_token_warns(start_scripted):
    """The server counts only 127.0.0.0/8 and ::1 as loopback. The IPv6 spelling of 127.0.0.1 is
    neither, yet no other machine can reach it."""
    mapped = "::ffff:127.0.0.1"
    try:
        socket.create_server((mapped, 0), family=socket.AF_INET6, dualstack_ipv6=True).close()
    except (OSError, ValueError):
        pytest.skip("this system has no IPv4-mapped addresses")
    server = start_scripted("--host", mapped)
    assert "set --auth-token" in server.log
    with server.send("/shutdown") as connection:
        assert read_reply(connection)[0] == 403


def test_tls_serves_streams_and_notices_disconnects(start_scripted, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-out", certificate, "-keyout", key], check=True)
    server = start_scripted("--tls-cert", certificate, "--tls-key", key)
    trust = ssl.create_default_context(cafile=certificate)
    with httpx.Client(base_url=server.url, verify=trust, trust_env=False) as client:
        fields = {"messages": HELLO, "stream": True}
        assert client.post(CHAT, json=fields).text.endswith("data: [DONE]\n\n")
        server.say("Hi!", prefill_seconds=600)
        with client.stream("POST", CHAT, json=fields):
            assert server.load() == (1, 0)
    wait_for(lambda: server.load() == (0, 0))


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        (["--auth-token", ""], 2, "not empty"),
        (["--tls-cert", "a.pem"], 2, "--tls-key"),
        (["--tls-cert", __file__, "--tls-key", __file__], 3, "not a PEM certificate"),
        (["--cors-origin", "https://app.example/"], 2, "scheme://host"),
        (["--allowed-host", "llm.example:80"], 2, "no scheme or port"),
        (["--overflow-policy", "forget"], 2, "truncate-left"),
        (["--operator-ui", "dashboard"], 2, "on a terminal"),
        (["--memory-budget", "1GiB"], 2, "--model-dir"),
        (["--port", 65536], 2, "--port"),
    ],
)
def test_bad_flags_are_refused_before_the_model_loads(hf2q, flags, code, words):
    assert words in hf2q("serve", "absent.gguf", *flags, code=code).stderr


def test_a_taken_port_is_reported(hf2q, scripted):
    result = hf2q("serve", "absent.gguf", "--port", scripted.port, code=1)
    assert f"cannot listen on 127.0.0.1 port {scripted.port}" in result.stderr


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "not valid JSON"),
        (b'{"messages": [', "not valid JSON"),
        (b'{"messages": "\xff"}', "not valid JSON"),
        (b"[]", "must be a JSON object"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_body_is_a_400_and_the_next_request_works(scripted, body, words):
    response = scripted.http.post(CHAT, content=body)
    assert response.status_code == 400
    assert words in response.json()["error"]["message"]
    scripted.post(CHAT, messages=HELLO)


def test_no_damaged_request_gets_more_than_a_400(scripted):
    text = [{"type": "text", "text": "a"}]
    call = {"id": "1", "type": "function", "function": {"name": "add", "arguments": "{}"}}
    use = {"type": "tool_use", "id": "1", "name": "add", "input": {}}
    requests = {
        CHAT: {
            "messages": [*HELLO, {"role": "assistant", "content": text, "tool_calls": [call]}],
            "tools": [{"type": "function", "function": {"name": "add", "parameters": ADD}}],
            "response_format": {"type": "json_schema", "json_schema": {"schema": ADD}},
            "stream_options": {"include_usage": True},
            "logit_bias": {"1": 1},
        },
        "/v1/completions": {"prompt": [[1, 2]], "echo": True, "logprobs": 1, "stop": ["a"], "n": 2},
        "/v1/responses": {
            "input": [*HELLO, {"type": "function_call", "call_id": "1", **call["function"]}],
            "tools": [
                {"type": "namespace", "name": "n", "tools": [{"type": "custom", "name": "c"}]}
            ],
            "text": {"format": {"type": "json_object"}},
        },
        "/v1/messages": {
            "system": text,
            "messages": [*HELLO, {"role": "assistant", "content": [use]}],
            "tools": [{"name": "add", "input_schema": ADD}],
            "thinking": {"type": "enabled", "budget_tokens": 1},
        },
    }
    rng = random.Random(7)

    def damage(value):
        if not isinstance(value, dict | list) or rng.random() < 0.15:
            return rng.choice([None, "", "\0", -1, 2**64, 0.5, True, [], [None], {}, {"type": 1}])
        place = (
            rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            if value
            else None
        )
        if place is None:
            return [value]
        copy = value.copy()
        copy[place] = damage(value[place])
        return copy

    for path, fields in requests.items():
        scripted.post(path, **fields)
        for _ in range(100):
            body = json.dumps(damage(fields))
            assert scripted.http.post(path, content=body).status_code in (200, 400), body


def test_http_is_spoken_as_proxies_and_curl_speak_it(scripted):
    head = f"POST {CHAT} HTTP/1.1\r\nContent-Length: {len(BODY)}\r\n".encode()
    pipelined = exchange(
        scripted, head + b"\r\n" + BODY + head + b"Connection: close\r\n\r\n" + BODY
    )
    assert pipelined.count(b"HTTP/1.1 200 OK") == 2
    assert scripted.http.post(CHAT, content=iter([BODY[:9], BODY[9:]])).status_code == 200

    with scripted.connect() as connection:
        connection.sendall(head + b"Expect: 100-continue\r\n\r\n")
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(BODY)
        assert read_reply(connection)[0] == 200

    body = json.dumps({"messages": HELLO, "stream": True})
    old = f"POST {CHAT} HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    assert exchange(scripted, old.encode()).endswith(b"}\n\ndata: [DONE]\n\n")
    assert exchange(scripted, b"hello there\r\n\r\n").startswith(b"HTTP/1.1 400")


def test_bodies_and_headers_have_limits(start_scripted):
    server = start_scripted("--max-body-size", "1MiB")
    full = BODY.ljust(2**20)
    assert server.http.post(CHAT, content=full).status_code == 200
    assert server.http.post(CHAT, content=full + b" ").status_code == 413
    assert server.http.post(CHAT, content=iter([full, b" "])).status_code == 413
    assert server.http.get("/health", headers={"x-long": "x" * 2**15}).status_code == 431


def test_stalled_and_idle_connections_are_closed(start_scripted):
    server = start_scripted("--client-timeout", 0.5, "--idle-timeout", 0.2)
    assert exchange(server, b"") == b""
    assert exchange(server, b"GET /health HTTP/1.1\r\n\r\n").endswith(b'{"status":"ok"}')
    assert exchange(server, b"GET /hea").startswith(b"HTTP/1.1 408")
    partial = f"POST {CHAT} HTTP/1.1\r\nContent-Length: 9\r\n\r\n{{"
    assert exchange(server, partial.encode()).startswith(b"HTTP/1.1 408")


def test_a_slow_reader_is_dropped_and_holds_nobody_up(start_scripted):
    server = start_scripted("--client-timeout", 0.5)
    server.say("x" * 20_000)
    with server.send(CHAT, messages=HELLO, stream=True, logprobs=True, top_logprobs=10) as slow:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        wait_for(server.requests)
        assert server.post(CHAT, messages=HELLO, max_tokens=2)["usage"]["completion_tokens"] == 2
        wait_for(lambda: server.metric("hf2q_http_requests_total", status="499"))
        assert b"[DONE]" not in read_to_end(slow)


def test_connections_beyond_the_limit_are_told_to_retry(start_scripted):
    server = start_scripted("--max-connections", 2)
    with server.connect(), server.connect():
        response = server.http.get("/health")
        assert (response.status_code, response.headers["retry-after"]) == (503, "1")
        assert response.headers["connection"] == "close"
    wait_for(lambda: server.http.get("/health").status_code == 200)


def test_a_full_queue_is_a_429(scripted):
    scripted.say("", queue_full=True)
    response = scripted.http.post(CHAT, json={"messages": HELLO, "stream": True})
    assert (response.status_code, response.headers["retry-after"]) == (429, "1")
    assert response.json()["error"]["code"] == "queue_full"


@pytest.mark.parametrize(
    ("style", "path", "frame"),
    [
        ("event", CHAT, '"delta":{},"logprobs":null,"finish_reason":null'),
        ("event", "/v1/responses", "event: response.in_progress"),
        ("event", "/v1/messages", "event: ping"),
        ("comment", CHAT, "\n: keep-alive\n"),
    ],
)
def test_a_silent_stream_is_kept_alive(start_scripted, style, path, frame):
    server = start_scripted("--keep-alive", style, "--keep-alive-interval", 0.01)
    server.say("Hi!", prefill_seconds=600)
    fields = {"input" if path == "/v1/responses" else "messages": HELLO, "stream": True}
    with server.http.stream("POST", path, json=fields, timeout=30) as response:
        text, pieces = "", response.iter_text()
        while text.count(frame) < 5:
            text += next(pieces)
    assert "Hi" not in text


def test_keep_alives_add_nothing_to_what_the_sdks_read(start_scripted):
    server = start_scripted("--keep-alive-interval", 0.01)
    server.say("Hi!", token_seconds=0.04)
    with server.openai.chat.completions.stream(model="m", messages=HELLO) as stream:
        assert stream.get_final_completion().choices[0].message.content == "Hi!"
    with server.openai.responses.stream(model="m", input="a") as stream:
        assert stream.get_final_response().output_text == "Hi!"
    with server.anthropic.messages.stream(model="m", messages=HELLO, max_tokens=9) as stream:
        assert stream.get_final_text() == "Hi!"


def test_after_a_device_failure_nothing_more_is_submitted(start_scripted):
    server = start_scripted()
    server.say("Hi!", fail_after=1, device_fails=True)
    assert server.post(CHAT, 500, messages=HELLO)["error"]["code"] == "engine_failed"
    assert server.post(CHAT, 503, messages=HELLO)["error"]["code"] == "engine_failed"
    assert len(server.requests()) == 1
    assert server.http.get("/readyz").status_code == 503
    assert server.http.get("/health").status_code == 200
    assert server.metric("hf2q_engine_healthy") == 0


def test_a_hung_step_ends_every_request_once_with_an_error(start_scripted):
    server = start_scripted("--step-timeout", 0.5)
    server.expected_exit_code = 1
    server.say("Hi!", prefill_seconds=600)
    with (
        server.send(CHAT, messages=HELLO) as whole,
        server.send(CHAT, messages=HELLO, stream=True) as streamed,
    ):
        for connection in [whole, streamed]:
            assert read_reply(connection)[1].count(b'"engine_failed"') == 1
    assert server.http.get("/readyz").status_code == 503
    assert server.http.get("/health").status_code == 200


@pytest.mark.parametrize("how", ["signal", "route"])
def test_shutdown_lets_running_requests_finish(start_scripted, how):
    server = start_scripted()
    server.say("Hi!", prefill_seconds=1)
    with server.send(CHAT, messages=HELLO) as connection:
        wait_for(server.requests)
        server.process.terminate() if how == "signal" else server.post("/shutdown")
        status, body = read_reply(connection)
    assert (status, json.loads(body)["choices"][0]["message"]["content"]) == (200, "Hi!")
    assert server.process.wait(60) == 0


def test_shutdown_refuses_new_work_and_waits_only_so_long(start_scripted):
    server = start_scripted("--drain-timeout", 600)
    server.say("Hi!", prefill_seconds=600)
    with server.send(CHAT, messages=HELLO):
        wait_for(server.requests)
        server.post("/shutdown")
        assert server.post(CHAT, 503, messages=HELLO)["error"]["code"] == "not_ready"
        assert server.http.get("/readyz").status_code == 503
    assert server.process.wait(60) == 0

    server = start_scripted("--drain-timeout", 0.1)
    server.say("Hi!", prefill_seconds=600)
    with server.send(CHAT, messages=HELLO):
        wait_for(server.requests)
        server.process.terminate()
        assert server.process.wait(60) == 0


def test_metrics_count_what_happened(start_scripted):
    server = start_scripted()
    server.say("Hi!")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: server.post(CHAT, messages=HELLO), range(24)))
    server.post(CHAT, 400)
    wait_for(lambda: server.metric("hf2q_http_requests_total", route=CHAT) == 25)
    assert server.metric("hf2q_http_requests_total", route=CHAT, status="400") == 1
    assert server.metric("hf2q_time_to_first_token_seconds_sum") == 24 * 0.25
    assert server.metric("hf2q_inter_token_seconds_count") == 24 * 3
    assert server.metric("vllm:cache_config_info", block_size="16", num_gpu_blocks="64") == 1
    server.say("Hi!", prefill_seconds=600)
    with server.send(CHAT, messages=HELLO, n=2):
        wait_for(lambda: server.metric("vllm:num_requests_running") == 2)


def test_time_in_which_the_process_was_stopped_cuts_nobody_off(start_scripted):
    server = start_scripted("--client-timeout", 2, "--step-timeout", 2)
    server.say("x" * 300, token_seconds=0.002)
    with ExitStack() as stack:
        unfinished = stack.enter_context(server.connect())
        head = f"POST {CHAT} HTTP/1.1\r\nContent-Length: {len(BODY)}\r\n\r\n"
        unfinished.sendall(head.encode() + BODY[:5])
        streams = [
            stack.enter_context(server.send(CHAT, messages=HELLO, stream=True)) for _ in range(16)
        ]
        wait_for(lambda: len(server.requests()) == len(streams))
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(3)
        server.process.send_signal(signal.SIGCONT)
        unfinished.sendall(BODY[5:])
        assert read_reply(unfinished)[0] == 200
        for stream in streams:
            body = read_reply(stream)[1]
            assert body.count(b'"content":"x"') == 300 and body.endswith(b"data: [DONE]\n\n")


def test_an_alias_is_the_models_id(start_scripted):
    server = start_scripted("--alias", "gpt-local")
    assert [model.id for model in server.openai.models.list()] == ["gpt-local"]
    assert server.post(CHAT, messages=HELLO)["model"] == "gpt-local"
