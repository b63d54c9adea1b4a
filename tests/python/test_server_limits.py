"""Input at and just past each limit, sent to a real server whose memory is capped."""

import json
import resource

import pytest
from scripted import HELLO
from serving import Server

CHAT = "/v1/chat/completions"
BODY_BYTES = 32 << 20

# Does what `chat_template_kwargs` say, and then renders a short prompt.
TEMPLATE = """
{%- for a in range(loops | default(0)) %}{% for b in range(1000) %}{% if a < b %}{% endif %}
{%- endfor %}{% endfor %}
{%- set size = bytes | default(0) %}
{%- set text = 'x' * 1024 * (size // 1024) + 'x' * (size % 1024) %}
{%- set items = range(items | default(0)) %}
{%- for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"""


@pytest.fixture(scope="module")
def start(build_dir, tiny_gguf, tmp_path_factory):
    """Starts a server that may allocate only so many bytes more, on Linux."""
    template = tmp_path_factory.mktemp("limits") / "template.jinja"
    template.write_text(TEMPLATE)
    flags = ["--ctx", 256, "--max-slots", 2, "--threads", 1, "--chat-template-file", template]

    def start(cap):
        server = Server(build_dir / "hf2q", tiny_gguf, *flags)
        if used := server.memory("VmData"):
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (used + cap,) * 2)
        return server

    return start


@pytest.fixture(scope="module")
def server(start):
    with start(512 << 20) as server:
        yield server


def chat(**fields):
    return json.dumps({"messages": HELLO, "max_tokens": 1} | fields)


def nested(levels, wrap, core):
    for _ in range(levels):
        core = wrap(core)
    return core


def chain_of_references(length):
    links = {f"d{i}": {"$ref": f"#/$defs/d{i + 1}"} for i in range(length - 1)}
    return {"$ref": "#/$defs/d0", "$defs": links | {f"d{length - 1}": {"type": "null"}}}


# The limit, a body of a given size, and words of the refusal.
LIMITS = {
    "body": (BODY_BYTES, lambda n: chat().ljust(n), "32.0 MiB"),
    "JSON depth": (128, lambda n: chat(metadata=nested(n - 1, lambda x: [x], 0)), "128 levels"),
    "JSON values": (4_000_000, lambda n: chat(metadata=[0] * (n - 7)), "4000000 JSON values"),
    "context": (255, lambda n: chat(messages=[HELLO[0] | {"content": "x" * (n - 19)}]), "too long"),
    "choices": (128, lambda n: chat(n=n), "n must be"),
    "stop strings": (64, lambda n: chat(stop=["a"] * n), "64 strings"),
    "stop bytes": (1024, lambda n: chat(stop="a" * n), "1024 bytes"),
    "template range": (100_000, lambda n: chat(chat_template_kwargs={"items": n}), "range"),
    "template text": (64 << 20, lambda n: chat(chat_template_kwargs={"bytes": n}), "limit"),
    "pattern depth": (
        100,
        lambda n: chat(structured_outputs={"regex": "(" * n + "a" + ")" * n}),
        "nested",
    ),
    "grammar depth": (100, lambda n: chat(grammar=f'root ::= {"(" * n}"a"{")" * n}'), "nested"),
    "schema references": (63, lambda n: chat(json_schema=chain_of_references(n)), "deep"),
    "schema alternatives": (
        1024,
        lambda n: chat(json_schema={"anyOf": [{"minLength": i} for i in range(n)]}),
        "1024",
    ),
}


def assert_refused(server, body, words):
    response = server.http.post(CHAT, content=body)
    assert response.status_code in (400, 413), response.text
    assert words in response.json()["error"]["message"]
    assert server.http.post(CHAT, content=chat()).status_code == 200


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_admits_its_last_value_and_refuses_the_next(server, name):
    limit, body, words = LIMITS[name]
    response = server.http.post(CHAT, content=body(limit))
    assert response.status_code == 200, response.text
    assert_refused(server, body(limit + 1), words)


def test_a_template_that_runs_too_long_is_stopped(server):
    assert_refused(server, chat(chat_template_kwargs={"loops": 50_001}), "steps")


def test_an_array_has_at_most_so_many_items(server):
    assert_refused(server, chat(messages=HELLO * 100_000), "too long")
    assert_refused(server, chat(messages=HELLO * 100_001), "100000 items")


def filled(start, item, end):
    """A body of the largest size."""
    return start + item * ((BODY_BYTES - len(start + end)) // len(item)) + end


@pytest.mark.parametrize("item", ["1,", "{},", "["])
def test_the_largest_body_of_small_values_is_never_built(server, item):
    assert_refused(server, filled('{"metadata": [', item, "1]}"), "JSON values")


@pytest.mark.full
@pytest.mark.parametrize("item", ["x", "he", "the "])
def test_the_longest_text_is_tokenized_in_32_times_its_size(start, item):
    with start(32 * BODY_BYTES) as server:
        body = filled('{"messages": [{"role": "user", "content": "', item, '"}]}')
        assert_refused(server, body, "too long")
        print("peak bytes:", server.memory("VmHWM"))
