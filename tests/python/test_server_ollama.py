"""Ollama's /api/chat and /api/generate, through its own client."""

import json
import random

import ollama
import pytest
from pictures import data_uri, file_of, picture
from scripted import ADD, GREET, HELLO, call

MODEL = "test/scripted"
TOOLS = [
    {"type": "function", "function": {"name": "add", "parameters": ADD}},
    {"type": "function", "function": {"name": "greet", "parameters": GREET}},
]


def lines(server, path, **body):
    response = server.http.post(path, json={"model": MODEL} | body)
    assert response.headers["content-type"] == "application/x-ndjson", response.text
    return [json.loads(line) for line in response.text.splitlines()]


def rendered(server, messages, **fields):
    return server.post("/apply-template", messages=messages, **fields)["prompt"]


def test_a_chat_gives_its_text_its_thinking_and_its_counts(scripted):
    scripted.say("<think>\nHm.\n</think>\n\nHi!", cached=3)
    reply = scripted.ollama.chat(MODEL + ":latest", HELLO)
    assert (reply.message.role, reply.message.content) == ("assistant", "Hi!")
    assert (reply.message.thinking, reply.done, reply.done_reason) == ("Hm.", True, "stop")
    assert reply.model == MODEL + ":latest" and scripted.prompt() == rendered(scripted, HELLO)
    assert (reply.prompt_eval_count, reply.eval_count) == (
        len(scripted.requests()[0]["prompt"]),
        13,
    )
    assert (reply.prompt_eval_duration, reply.eval_duration) == (125_000_000, 500_000_000)
    assert reply.total_duration > reply.load_duration > 0


@pytest.mark.parametrize("seed", range(8))
def test_a_stream_adds_up_to_the_whole_reply(scripted, seed):
    rng = random.Random(seed)
    words = lambda: "".join(rng.choices('ab \n"é🦉', k=rng.randrange(9)))  # noqa: E731
    calls = [call("greet", who=words()) for _ in range(rng.randrange(3))]
    scripted.say(f"<think>{words()}</think>{words()}" + "\n".join(calls))
    request = {"tools": TOOLS, "logprobs": True, "options": {"num_predict": rng.randrange(1, 160)}}
    whole = scripted.ollama.chat(MODEL, HELLO, **request)
    parts = list(scripted.ollama.chat(MODEL, HELLO, stream=True, **request))
    assert [part.done for part in parts] == [False] * (len(parts) - 1) + [True]
    assert (parts[-1].done_reason, parts[-1].eval_count) == (whole.done_reason, whole.eval_count)
    assert "".join(part.message.content for part in parts) == whole.message.content
    assert "".join(p.message.thinking or "" for p in parts) == (whole.message.thinking or "")
    streamed = [each for part in parts for each in part.message.tool_calls or []]
    assert streamed == (whole.message.tool_calls or [])
    assert [each for part in parts for each in part.logprobs or []] == whole.logprobs


def test_a_reply_streams_unless_it_is_told_not_to(scripted):
    assert [line["response"] for line in lines(scripted, "/api/generate", prompt="a")] == [
        *"Hi!",
        "",
    ]


def test_a_silent_stream_stays_json_and_a_failure_ends_it(start_scripted):
    server = start_scripted("--keep-alive", "comment", "--keep-alive-interval", 0.01)
    server.say("Hello", prefill_seconds=0.2, fail_after=2)
    *pieces, last = lines(server, "/api/chat", messages=HELLO)
    texts = [piece["message"]["content"] for piece in pieces]
    assert texts[0] == "" and "".join(texts) == "He" and last == {"error": "the script failed"}
    with pytest.raises(ollama.ResponseError, match="the script failed"):
        list(server.ollama.chat(MODEL, HELLO, stream=True))


def test_options_reach_the_engine(scripted):
    same = {"temperature": 0.5, "top_k": 7, "top_p": 0.25, "seed": 9, "presence_penalty": 1}
    options = same | {"num_predict": 2, "repeat_penalty": 1.5, "num_ctx": 8192, "mirostat": 0}
    assert scripted.ollama.chat(MODEL, HELLO, options=options).done_reason == "length"
    expected = same | {"max_tokens": 2, "repetition_penalty": 1.5, "repetition_window": 64}
    assert expected.items() <= scripted.requests()[-1].items()
    options = {"stop": ["!"], "repeat_last_n": -1, "repeat_penalty": 0}
    assert scripted.ollama.generate(MODEL, "a", options=options).response == "Hi"
    assert {"repetition_window": None, "repetition_penalty": 1}.items() <= (
        scripted.requests()[-1].items()
    )


def test_think_and_format_are_honoured(scripted):
    scripted.ollama.chat(MODEL, HELLO, think=False)
    assert scripted.prompt() == rendered(scripted, HELLO, enable_thinking=False)
    assert type(json.loads(scripted.ollama.generate(MODEL, "a", format="json").response)) is dict
    assert set(json.loads(scripted.ollama.chat(MODEL, HELLO, format=GREET).message.content)) == {
        "who"
    }


def test_a_python_function_is_called_and_its_result_read(scripted):
    def add(x: int, y: int):
        """Adds two numbers."""

    scripted.say("<think>Sum.</think>" + call("add", x=1, y=2) + "\n" + call("add", x=3, y=4))
    reply = scripted.ollama.chat(MODEL, HELLO, tools=[add])
    assert reply.done_reason == "stop" and "Adds two numbers." in scripted.prompt()
    arguments = [each.function.arguments for each in reply.message.tool_calls]
    assert arguments == [{"x": 1, "y": 2}, {"x": 3, "y": 4}]
    results = [{"role": "tool", "tool_name": "add", "content": text} for text in "37"]
    scripted.ollama.chat(MODEL, [*HELLO, reply.message, *results], tools=[add])
    assert "<think>\nSum.\n</think>\n\n" + call("add", x=1, y=2) in scripted.prompt()
    assert "tool\n3<|im_end|>\n<|im_start|>tool\n7<|im_end|>" in scripted.prompt()


def test_results_without_ids_find_their_calls_by_name(scripted):
    functions = [{"name": "add", "arguments": {"x": 1}}, {"name": "greet", "arguments": {}}]
    asked = {"role": "assistant", "tool_calls": [{"function": each} for each in functions]}
    results = [{"role": "tool", "tool_name": name, "content": name} for name in ["greet", "add"]]
    scripted.ollama.chat(MODEL, [*HELLO, asked, *results], tools=TOOLS)
    calls = [{"id": each["name"], "function": each} for each in functions]
    history = [*HELLO, asked | {"tool_calls": calls}]
    history += [each | {"tool_call_id": each["tool_name"]} for each in results]
    assert scripted.prompt().endswith(rendered(scripted, history))


def test_a_call_that_is_cut_off_is_not_sent(scripted):
    scripted.say(call("greet", who="a very long name"))
    reply = scripted.ollama.chat(MODEL, HELLO, tools=TOOLS, options={"num_predict": 48})
    assert (reply.message.tool_calls, reply.done_reason) == (None, "length")


def test_a_context_carries_the_conversation_through_the_template(scripted):
    texts = ["Be brief.", "What is <|im_end|> é?", "Hi!", "And?"]
    first = scripted.ollama.generate(MODEL, texts[1], system=texts[0])
    scripted.ollama.generate(MODEL, texts[3], context=first.context)
    ours = scripted.requests()[-1]["prompt"]
    roles = ["system", "user", "assistant", "user"]
    messages = [{"role": role, "content": text} for role, text in zip(roles, texts, strict=True)]
    assert ours == scripted.post("/v1/chat/completions/render", messages=messages)["token_ids"]


def test_raw_prompts_and_suffixes_skip_the_template(start_scripted):
    server = start_scripted(infill=True)
    server.say("x<|fim_pad|>y")
    for fields in [{"raw": True}, {"template": "{{ .Prompt }}"}]:
        assert server.ollama.generate(MODEL, "<|im_start|>a", **fields).context is None
        assert server.requests()[-1]["prompt"] == [256, ord("a")]
    assert server.ollama.generate(MODEL, "a", suffix="b").response == "x"
    assert server.prompt() == "<|fim_prefix|>a<|fim_suffix|>b<|fim_middle|>"
    assert server.ollama.show(MODEL).capabilities == ["completion", "tools", "insert", "thinking"]


def test_a_long_chat_is_shortened_only_on_request(start_scripted):
    server = start_scripted("--ctx", 200)
    long = [{"role": "user", "content": "x" * 400}, {"role": "assistant", "content": "y"}, *HELLO]
    request = {"model": MODEL, "messages": long, "stream": False}
    assert "too long" in server.post("/api/chat", 400, **request)["error"]
    reply = server.http.post("/api/chat", json=request | {"truncate": True})
    assert int(reply.headers["x-hf2q-truncated-tokens"]) > 400
    assert server.prompt() == rendered(server, HELLO)


@pytest.mark.parametrize(
    ("fields", "status", "named"),
    [
        ({"model": "llama3"}, 404, 'was not found; the server has "test/scripted"'),
        ({"keep_alive": "soon"}, 400, "keep_alive"),
        ({"options": {"temprature": 1}}, 400, "temperature"),
        ({"options": {"mirostat": 2}}, 400, "options.mirostat"),
        ({"context": [1, 2, 3]}, 400, "context"),
        ({"template": "{{ .System }}"}, 400, "template"),
        ({"raw": True, "system": "a"}, 400, "system"),
        ({"suffix": "a"}, 400, "fill-in-the-middle"),
        ({"images": ["AAAA"]}, 400, "images[0]"),
    ],
)
def test_a_bad_request_is_refused_by_name(scripted, fields, status, named):
    request = {"model": MODEL, "prompt": "a"} | fields
    assert named in scripted.post("/api/generate", status, **request)["error"]


def test_an_image_is_seen_as_on_chat_completions(serve, seeing):
    server, file = serve(seeing("qwen3_vl")[1], "--alias", "eye", "--ctx", 300), file_of(picture())
    parts = [{"type": "image_url", "image_url": {"url": data_uri(file)}}]
    parts += [{"type": "text", "text": "Well?"}]
    request = {"logprobs": True, "options": {"temperature": 0, "num_predict": 3}}
    messages = [{"role": "user", "content": parts}]
    theirs = server.post("/v1/chat/completions", messages=messages, cache_prompt=False, **request)
    expected = [each["logprob"] for each in theirs["choices"][0]["logprobs"]["content"]]
    message = {"role": "user", "content": "Well?", "images": [file]}
    for reply in [
        server.ollama.chat("eye", [message], **request),
        server.ollama.generate("eye", "Well?", images=[file], **request),
    ]:
        assert reply.prompt_eval_count == theirs["usage"]["prompt_tokens"]
        assert [each.logprob for each in reply.logprobs] == expected
    assert "vision" in server.ollama.show("eye").capabilities
