"""`hf2q chat`: from a pipe and on a terminal, with our server, another's, and a local model."""

import fcntl
import json
import os
import pty
import random
import re
import signal
import subprocess
import termios
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from serving import wait_for
from terminal import Terminal

CTRL_C, CTRL_D, UP, LEFT = "\x03", "\x04", "\x1b[A", "\x1b[D"
DONE = "data: [DONE]\n\n"
HOSTILE = "a\x1b]0;title\x07b\x1b[2Jc\x9b31md\re"


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in ["OPENAI_API_KEY", "OPENAI_BASE_URL", "HF2Q_AUTH_TOKEN", "NO_COLOR", "no_proxy"]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("NO_PROXY", raising=False)


def event(finish_reason=None, **delta):
    chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}
    return f"data: {json.dumps(chunk, ensure_ascii=False)}\n\n"


class OtherServer(ThreadingHTTPServer):
    """An OpenAI server that is not ours. It plays `replies` in turn, and then says "ok"."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.reply(200, [json.dumps({"data": [{"id": name} for name in self.server.models]})])

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.server.requests.append(body)
            self.server.seen = self.path, self.headers["Authorization"]
            replies = self.server.replies
            self.reply(*replies.pop(0) if replies else (200, [event(content="ok"), DONE]))

        def reply(self, status, pieces):
            """Each piece is a chunk of its own, which the client gets apart from the others."""
            self.send_response(status)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            pieces = [piece.encode() if isinstance(piece, str) else piece for piece in pieces]
            self.wfile.write(b"".join(b"%x\r\n%s\r\n" % (len(p), p) for p in [*pieces, b""]))

        def log_message(self, *_):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.models, self.replies, self.requests = ["only"], [], []

    def contents(self):
        return [message["content"] for message in self.requests[-1]["messages"]]


@pytest.fixture
def other():
    with OtherServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


class Chat(Terminal):
    def __init__(self, command):
        ours, self.device = pty.openpty()
        termios.tcsetwinsize(self.device, (60, 120))
        super().__init__(ours, 60, 120)
        self.process = subprocess.Popen(
            [str(word) for word in command],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.device),
            env=os.environ | {"TERM": "xterm", "LC_ALL": "C"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.descriptor)
        os.close(self.device)

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def until_prompt(self, keys):
        """Types, and waits for the editor to start on a new line."""
        start = len(self.received)
        self.type(keys)
        self.wait(lambda _: b"\x1b[?2004h>>> " in self.received[start:])

    def exit_code(self):
        self.wait(lambda _: self.process.poll() is not None)
        self.text()
        return self.process.returncode


@pytest.fixture
def terminal(build_dir, tmp_path):
    with ExitStack() as stack:

        def start(*words):
            chat = Chat([build_dir / "hf2q", "--state-root", tmp_path, "chat", *words])
            stack.callback(chat.close)
            chat.until_prompt("")
            return chat

        yield start


def test_a_pipe_gets_the_answers_only(hf2q, scripted):
    scripted.say("<think>\nHmm.\n</think>\n\nHi!", cached=7)
    lines = "\ufeffone\r\n\r\n/usr/bin is?\r\n /new"
    result = hf2q("chat", "--url", scripted.url, "--system", "Be brief.", input=lines)
    assert result.stdout == "Hi!\n" * 3
    assert result.stderr.count("Hmm.") == 3
    turns = [("system", "Be brief."), ("user", "one"), ("assistant", "Hi!")]
    turns += [("user", "/usr/bin is?"), ("assistant", "Hi!"), ("user", " /new")]
    prompt = "".join(f"<|im_start|>{role}\n{text}<|im_end|>\n" for role, text in turns)
    assert scripted.prompt() == prompt + "<|im_start|>assistant\n"
    read = len(scripted.requests()[-1]["prompt"])
    footer = rf"read {read} tokens \(7 cached\) at [\d.]+/s, wrote 14 at 26.0/s, [\d.]+ s\n$"
    assert re.search(footer, result.stderr), result.stderr


def test_flags_reach_the_engine(hf2q, scripted):
    sampling = {"temperature": 0.5, "top_p": 0.25, "top_k": 3, "min_p": 0.125, "seed": 9}
    sampling |= {"repetition_penalty": 1.5, "max_tokens": 2}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in sampling.items()]
    result = hf2q("chat", "--url", scripted.url, "--no-thinking", *flags, input="Hello")
    assert sampling.items() <= scripted.requests()[0].items()
    assert scripted.prompt().endswith("<think>\n\n</think>\n\n")
    assert result.stdout == "Hi\n"
    assert "cut off by --max-tokens 2" in result.stderr


def test_commands_change_the_next_request(hf2q, other):
    lines = ["a", "/thinking off", "b", "/model second", "/thinking auto", "c", "/trim", "d"]
    lines += ["/new", "/thinking high", "e", "/status", "/help", "/quit", "never"]
    result = hf2q("chat", "--url", other.url, "--reasoning-effort=low", input="\n".join(lines))
    sent = [[message["content"] for message in each.pop("messages")] for each in other.requests]
    assert ["-".join(each) for each in sent] == ["a", "a-ok-b", "a-ok-b-ok-c", "c-ok-d", "e"]
    always = {"stream": True, "stream_options": {"include_usage": True}}
    assert other.requests == [
        always | {"model": "only", "reasoning_effort": "low"},
        always | {"model": "only", "chat_template_kwargs": {"enable_thinking": False}},
        always | {"model": "second"},
        always | {"model": "second"},
        always | {"model": "second", "reasoning_effort": "high"},
    ]
    assert result.stdout == "ok\n" * 5
    assert f"model     second at {other.url}/v1\nthinking  high\nmessages  2\n" in result.stderr


def test_a_stream_reads_the_same_however_it_is_cut_and_its_lines_end(hf2q, other):
    stream = "\ufeff" + event(reasoning="Why ") + ": ping\n\nevent: message\nid: 1\n"
    stream += event(reasoning="not?", reasoning_content="not?", content=None)
    stream += 'data:{"choices": [{"delta":\ndata: {"content": "héllo "}}], "usage": null}\n\n'
    stream += event(content="世界 🙂") + 'data: {"choices": []}\n\n' + event("stop")
    generator = random.Random(1)
    for turn in range(30):
        data = (stream + DONE * (turn % 2)).replace("\n", ["\n", "\r\n", "\r"][turn % 3]).encode()
        cuts = sorted(generator.sample(range(1, len(data)), min(turn * 20, len(data) - 1)))
        ends = zip([0, *cuts], [*cuts, None], strict=True)
        other.replies.append((200, [data[start:end] for start, end in ends]))
    result = hf2q("chat", "--url", other.url, input="Hello\n" * 30)
    assert result.stdout == "héllo 世界 🙂\n" * 30
    assert re.fullmatch(r"(Why not\?\n\n[\d.]+ s\n){30}", result.stderr)


def test_calls_are_shown_and_a_reply_need_not_stream(hf2q, other):
    parts = [(0, {"name": "add", "arguments": '{"x"'}), (1, {"name": "now", "arguments": "{}"})]
    parts += [(0, {"arguments": ": 1}"})]
    calls = [event(tool_calls=[{"index": index, "function": part}]) for index, part in parts]
    whole = {"choices": [{"message": {"content": "whole"}, "finish_reason": "stop"}]}
    other.replies += [(200, [*calls, event("tool_calls")]), (200, [json.dumps(whole, indent=1)])]
    result = hf2q("chat", "--url", other.url, input="a\nb\n")
    assert 'tool call, not run: add({"x": 1})\ntool call, not run: now({})\n' in result.stderr
    assert result.stdout == "\nwhole\n"
    assert other.contents() == ["a", 'add({"x": 1})\nnow({})', "b"]


@pytest.mark.parametrize(
    ("status", "body", "code", "complaint"),
    [
        (200, event(content="Hi") + 'data: {"error": {"message": "melted"}}\n\n', 1, "melted"),
        (200, event(content="Hi"), 1, "broke off"),
        (200, "data: {\n\n", 1, "the server's reply"),
        (200, "<html>", 1, "not a chat completion: <html>"),
        (401, '{"error": "who?"}', 3, "HTTP 401: who? (--auth-token"),
        (502, "Bad \x1b[2J gateway", 1, r"HTTP 502: Bad \x1b[2J gateway"),
    ],
)
def test_a_failure_ends_a_piped_chat(hf2q, other, status, body, code, complaint):
    other.replies.append((status, [body]))
    result = hf2q("chat", "--url", other.url, input="a\nb\n", code=code)
    assert complaint in result.stderr
    assert result.stdout == ("Hi\n" if "Hi" in body else "")
    assert len(other.requests) == 1


def test_a_key_goes_only_to_its_own_server(hf2q, other):
    def sent(url, *flags, **env):
        hf2q("chat", "m", "--url", url, *flags, input="a", env=env)
        return other.seen

    route = "/v1/chat/completions"
    assert sent(other.url, OPENAI_API_KEY="k") == (route, None)
    assert sent(other.url, OPENAI_API_KEY="k", OPENAI_BASE_URL="http://127.0.0.1:1")[1] is None
    assert sent(other.url, OPENAI_API_KEY="k", OPENAI_BASE_URL=other.url + "/v1")[1] == "Bearer k"
    assert sent(other.url + "/v1/", "--auth-token=f", HF2Q_AUTH_TOKEN="h") == (route, "Bearer f")
    # The mock is the proxy too: it sees a whole URL if it is used as one.
    proxied = {"HF2Q_AUTH_TOKEN": "h", "OPENAI_API_KEY": "k", "http_proxy": other.url}
    assert sent(other.url + route, **proxied) == (route, "Bearer h")
    assert sent("http://other.invalid", **proxied) == ("http://other.invalid" + route, None)


@pytest.mark.parametrize(
    ("words", "lines", "code", "complaint"),
    [
        ("", "", 2, "no model on this machine; name one"),
        ("m --auth-token=t", "", 2, "--auth-token needs --url"),
        ("m --temperature=3", "", 2, "from 0 to 2"),
        ("m --reasoning-effort=low --no-thinking", "", 2, "contradicts --no-thinking"),
        ("--url=localhost:1", "", 2, "--url takes an address"),
        ("--url=URL --ctx=64", "", 2, "--ctx says how a model runs here"),
        ("--url=URL --device=cpu", "", 2, "--device says how"),
        ("--url=URL", "a", 2, "name a MODEL: first, second"),
        ("m --url=URL", "/nwe", 3, '"/nwe" is not a command'),
        ("m --url=URL", "/thinking hard", 3, "/thinking takes on, off"),
        ("m --url=URL", "\ncaf\udce9", 3, "line 2 of the input is not UTF-8"),
    ],
)
def test_mistakes_are_refused(hf2q, other, tmp_path, words, lines, code, complaint):
    other.models = ["first", "second"]
    words = words.replace("URL", other.url).split()
    options = {"input": lines, "errors": "surrogateescape", "state_root": tmp_path}
    assert complaint in hf2q("chat", *words, code=code, **options).stderr
    assert other.requests == []


def test_editing_pasting_and_history(terminal, other, tmp_path):
    chat = terminal("--url", other.url)
    chat.until_prompt(f"世界x\x7f!{LEFT}{LEFT}é\r")
    chat.shows("^>>> 世é界!\nok$")
    chat.until_prompt("See: \x1b[200~/new\r\tb\r\n\r\nc\n\x1b[201~d\x1b\re\r")
    pasted = "See: /new\n\tb\n\nc\nd\ne"
    assert other.contents() == ["世é界!", "ok", pasted]
    chat.type("a draft")
    chat.shows("a draft")
    chat.until_prompt(CTRL_C)
    chat.type(CTRL_D)
    assert chat.exit_code() == 0
    assert len(other.requests) == 2
    assert chat.received.rfind(b"\x1b[?2004l") > chat.received.rfind(b"\x1b[?2004h")
    assert (tmp_path / "chat-history").stat().st_mode & 0o777 == 0o600

    chat = terminal("--url", other.url)
    chat.until_prompt(UP + "\r")
    chat.until_prompt("\x12界\r")
    assert other.contents() == [pasted, "ok", "世é界!"]


def test_a_paste_may_be_taller_than_the_screen(terminal, other):
    text = "\n".join(f"line {number} " + "x" * (number % 150) for number in range(150))
    chat = terminal("--url", other.url)
    chat.until_prompt(f"\x1b[200~{text}\x1b[201~?\r")
    assert other.contents() == [text + "?"]
    chat.shows(r"x\?\nok$")


def test_a_server_cannot_drive_the_terminal(terminal, other):
    other.models = [HOSTILE, "second"]
    call = {"function": {"name": HOSTILE, "arguments": HOSTILE}}
    other.replies.append(
        (200, [event("stop", reasoning=HOSTILE, content=HOSTILE, tool_calls=[call])])
    )
    other.replies.append((400, [json.dumps({"error": {"message": HOSTILE}})]))
    chat = terminal("--url", other.url)
    for line in ["1", "a", "b", "/status"]:
        chat.until_prompt(line + "\r")
    escaped = rb"a\x1b]0;title\x07b\x1b[2Jc\u009b31md\x0de"
    assert chat.received.count(escaped) == chat.received.count(b"title") == 8
    assert b"\x1b[2m" + escaped + b"\x1b[0m\r\n\r\n" + escaped + b"\r\n" in chat.received


def test_ctrl_c_stops_a_reply_each_time_and_sigterm_ends_the_chat(terminal, scripted):
    chat = terminal("--url", scripted.url)
    for letter in "xy":
        scripted.say(letter * 10000, token_seconds=0.05)
        chat.type("Go\r")
        chat.shows(letter * 3)
        chat.until_prompt(CTRL_C)
        wait_for(lambda: scripted.load() == (0, 0))
    assert re.search(r"assistant\nxxx+<\|im_end\|>", scripted.prompt())
    chat.process.send_signal(signal.SIGTERM)
    assert chat.exit_code() == 130


def test_a_conversation_that_outgrows_the_context_is_kept(terminal, start_scripted):
    server = start_scripted("--ctx", 128)
    server.say("Hi!")
    chat = terminal("--url", server.url)
    chat.until_prompt("first\r")
    chat.until_prompt("long" * 24 + "\r")
    chat.shows(r"prompt is too long(.|\n)*The conversation is as it was")
    chat.until_prompt("short\r")
    assert re.findall(r"user\n(\w+)", server.prompt()) == ["first", "short"]
    chat.until_prompt("/new\r")
    chat.until_prompt(UP * 3 + "\r")
    assert re.findall(r"user\n(\w+)", server.prompt()) == ["long" * 24]


def test_a_local_model_answers_as_generate_does_and_reuses_its_cache(hf2q, smollm_gguf):
    flags = [smollm_gguf("q8_0"), "--temperature=0", "--max-tokens=8", "--ctx=256", "--threads=1"]
    flags += ["--device=cpu"]
    question = "What is the capital of France?"
    dead_proxy = {"http_proxy": "http://127.0.0.1:1"}
    result = hf2q("chat", *flags, input=f"{question}\nAnd of Italy?\n", env=dead_proxy)
    assert result.stdout.startswith(hf2q("generate", *flags, "--prompt", question).stdout)
    assert "Paris" in result.stdout
    assert "Rome" in result.stdout
    first, second = re.findall(r"read (\d+) tokens \((\d+) cached\)", result.stderr)
    assert int(second[1]) >= int(first[0])
    assert "/v1/chat/completions" not in result.stderr


def test_the_store_is_offered_and_a_bad_model_changes_nothing(
    hf2q, terminal, tiny_checkpoint, tmp_path
):
    for quant in ["f16", "f32"]:
        hf2q("convert", tiny_checkpoint, "--quant", quant, state_root=tmp_path)
    (tmp_path / "bad.gguf").write_text("not a model")
    chat = terminal("--max-tokens=4", "--ctx=256", "--threads=1", "--device=cpu", "--seed=1")
    chat.until_prompt(chat.shows(r"(\d)  tiny-f16")[1] + "\r")
    for line in ["a", f"/model {tmp_path}/bad.gguf", "b", "/model tiny-f32", "/status"]:
        chat.until_prompt(line + "\r")
    chat.shows(r"^error: .*bad\.gguf")
    chat.shows("model     tiny-f32 on this machine\nthinking  auto\nmessages  4\ncontext   256")
