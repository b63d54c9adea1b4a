"""Chat Completions and Completions, without tools, against the scripted engine."""

import random

import openai
import pytest
from openai.types import Completion
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from scripted import HELLO, VOCABULARY
from serving import wait_for

CHAT, COMPLETIONS = "/v1/chat/completions", "/v1/completions"
PROMPT = "<|im_start|>user\nHello<|im_end|>\n<|im_start|>assistant\n"
PROMPT_TOKENS = 3 + len("user\nHello\nassistant\n")


def chat(server, **fields):
    """Asks twice, and checks that the stream adds up to the whole reply."""
    fields = {"model": "any", "messages": HELLO} | fields
    whole = server.openai.chat.completions.create(**fields).choices[0]
    chunks = [c.choices[0] for c in server.openai.chat.completions.create(**fields, stream=True)]
    assert "".join(chunk.delta.content or "" for chunk in chunks) == whole.message.content
    assert [chunk.finish_reason for chunk in chunks if chunk.finish_reason] == [whole.finish_reason]
    return whole.message.content, whole.finish_reason


def test_a_reply_has_the_shape_that_the_sdk_declares(scripted):
    scripted.say("Hi!", cached=4)
    reply = scripted.post(CHAT, messages=HELLO)
    ChatCompletion.model_validate(reply)
    assert scripted.prompt() == PROMPT
    assert reply["choices"][0]["message"] == {"role": "assistant", "content": "Hi!"}
    assert reply["usage"] == {
        "prompt_tokens": PROMPT_TOKENS,
        "completion_tokens": 4,
        "total_tokens": PROMPT_TOKENS + 4,
        "prompt_tokens_details": {"cached_tokens": 4},
        "completion_tokens_details": {"reasoning_tokens": 0},
    }
    assert reply["x_hf2q_timing"] == {
        "time_to_first_token_ms": 250,
        "prefill_tokens_per_sec": (PROMPT_TOKENS - 4) / 0.125,
        "decode_tokens_per_sec": 3 / 0.5,
    }
    Completion.model_validate(scripted.post(COMPLETIONS, prompt="Hello"))


@pytest.mark.parametrize("name", ["max_tokens", "max_completion_tokens"])
def test_both_names_for_the_token_limit_work(scripted, name):
    scripted.say("a long list")
    assert chat(scripted, **{name: 3}) == ("a l", "length")


def test_characters_that_span_tokens_decode_as_python_decodes_them(scripted):
    rng = random.Random(1)
    alphabet = b"a\xf0\x9f\xa6\x89\xe2\x82\xac\xc3\xa9\xff\xed\xa0"
    cases = ["🦉".encode(), b"\xf0\x9f", b"\xff"]
    for data in cases + [bytes(rng.choices(alphabet, k=12)) for _ in range(12)]:
        scripted.say(data)
        assert chat(scripted) == (data.decode(errors="replace"), "stop")


@pytest.mark.parametrize(
    ("said", "content"),
    [("go HALT now", "go "), ("go HA", "go HA"), ("<think>HALT</think>yes", "yes")],
)
def test_stop_strings_cut_the_answer_and_not_the_reasoning(scripted, said, content):
    scripted.say(said)
    assert chat(scripted, stop="HALT") == (content, "stop")


def test_a_stop_string_ends_the_generation(scripted):
    scripted.say("ab" + "c" * 30_000, token_seconds=0.002)
    assert scripted.post(CHAT, messages=HELLO, stop=["b"])["usage"]["completion_tokens"] == 2


def test_streamed_usage_is_one_last_chunk_when_asked_for(scripted):
    scripted.say("Hi!", cached=2)
    *chunks, last, done = scripted.events(
        CHAT, messages=HELLO, stream_options={"include_usage": True}
    )
    for chunk in [*chunks, last]:
        ChatCompletionChunk.model_validate(chunk)
    assert (last["choices"], done) == ([], "[DONE]")
    assert last["usage"] == scripted.post(CHAT, messages=HELLO)["usage"]
    for chunk in chunks + scripted.events(CHAT, messages=HELLO)[:-1]:
        assert "usage" not in chunk and chunk["choices"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_failure_of_the_engine_raises_in_the_sdk(scripted, stream):
    scripted.say("Hello", fail_after=2)
    with pytest.raises(openai.APIError, match="the script failed") as raised:
        list(scripted.openai.chat.completions.create(model="m", messages=HELLO, stream=stream))
    assert raised.value.code == "engine_failed"


def test_a_reply_ends_with_the_context(start_scripted):
    server = start_scripted("--ctx", 128)
    server.say("y" * 500)
    assert chat(server, max_tokens=1000) == ("y" * (128 - PROMPT_TOKENS), "length")


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("phase", ["prefill_seconds", "token_seconds"])
def test_a_disconnect_cancels_every_choice(scripted, stream, phase):
    scripted.say("Hi!", **{phase: 600})
    with scripted.send(CHAT, messages=HELLO, stream=stream, n=3):
        wait_for(lambda: scripted.load() == (3, 0))
    wait_for(lambda: scripted.load() == (0, 0))


def test_sampling_fields_reach_the_engine(scripted):
    fields = {"temperature": 0.5, "top_k": 7, "top_p": 0.9, "min_p": 0.05, "max_tokens": 9}
    fields |= {"frequency_penalty": -1, "presence_penalty": 2, "repetition_penalty": 1.1}
    fields |= {"logit_bias": {"65": -100, "66": 2.5}}
    reply = scripted.post(CHAT, messages=HELLO, seed=41, n=2, **fields)
    for seed, request in enumerate(scripted.requests(), 41):
        assert request.items() >= (fields | {"seed": seed}).items()
    assert [choice["index"] for choice in reply["choices"]] == [0, 1]
    assert reply["usage"]["total_tokens"] == PROMPT_TOKENS + 8


def test_ignore_eos_runs_to_the_limit(scripted):
    reply = scripted.post(COMPLETIONS, prompt="a", max_tokens=9, ignore_eos=True)
    assert reply["usage"]["completion_tokens"] == 9
    assert reply["choices"][0]["finish_reason"] == "length"


@pytest.mark.parametrize(
    ("field", "least", "most", "step"),
    [
        ("temperature", 0, 2, 0.001),
        ("top_p", 0, 1, 0.001),
        ("min_p", 0, 1, 0.001),
        ("frequency_penalty", -2, 2, 0.001),
        ("presence_penalty", -2, 2, 0.001),
        ("repetition_penalty", 0.01, 10, 0.001),
        ("top_k", -1, 2**31 - 1, 1),
        ("seed", -(2**63), 2**63 - 1, 1),
        ("n", 1, 128, 1),
        ("top_logprobs", 0, 20, 1),
        ("max_tokens", 1, 2**31 - 1, 1),
        ("max_completion_tokens", 1, 2**31 - 1, 1),
        ("thinking_token_budget", 0, 2**31 - 1, 1),
    ],
)
def test_both_ends_of_every_range_are_checked(scripted, field, least, most, step):
    for value in [least, most]:
        scripted.post(CHAT, messages=HELLO, logprobs=True, **{field: value})
    for value in [least - step, most + step, 1e300, "1", True, [1]]:
        error = scripted.post(CHAT, 400, messages=HELLO, logprobs=True, **{field: value})["error"]
        assert (error["param"], error["type"]) == (field, "invalid_request_error")


@pytest.mark.parametrize(
    ("path", "fields", "param"),
    [
        (CHAT, {"messages": None}, "messages"),
        (CHAT, {"messages": []}, "messages"),
        (CHAT, {"messages": [*HELLO, {"role": "robot", "content": ""}]}, "messages[1].role"),
        (CHAT, {"messages": [{"role": "user", "content": 5}]}, "messages[0].content"),
        (CHAT, {"skip_special_tokens": False}, "skip_special_tokens"),
        (CHAT, {"continue_final_message": True}, "continue_final_message"),
        (CHAT, {"max_tokens": 1.5}, "max_tokens"),
        (CHAT, {"max_tokens": 1, "max_completion_tokens": 2}, "max_tokens"),
        (CHAT, {"logit_bias": {str(VOCABULARY): 1}}, "logit_bias"),
        (CHAT, {"logit_bias": {"-1": 1}}, "logit_bias"),
        (CHAT, {"logit_bias": {"5": 101}}, "logit_bias.5"),
        (CHAT, {"stop": [5]}, "stop[0]"),
        (CHAT, {"stop": ["x"] * 65}, "stop"),
        (CHAT, {"top_logprobs": 2}, "top_logprobs"),
        (CHAT, {"mirostat": 2}, "mirostat"),
        (CHAT, {"typical_p": 0.5}, "typical_p"),
        (CHAT, {"modalities": ["audio"]}, "modalities[0]"),
        (COMPLETIONS, {"prompt": ""}, "prompt"),
        (COMPLETIONS, {"prompt": []}, "prompt"),
        (COMPLETIONS, {"prompt": [1, VOCABULARY]}, "prompt[1]"),
        (COMPLETIONS, {"prompt": [[1], [-1]]}, "prompt[1][0]"),
        (COMPLETIONS, {"prompt": ["a", "b"], "n": 65}, "prompt"),
        (COMPLETIONS, {"prompt": "a", "best_of": 2}, "best_of"),
        (COMPLETIONS, {"prompt": "a", "suffix": "b"}, "suffix"),
        ("/detokenize", {"tokens": [VOCABULARY]}, "tokens[0]"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(scripted, path, fields, param):
    fields = {"messages": HELLO} | fields if path == CHAT else fields
    assert scripted.post(path, 400, **fields)["error"]["param"] == param
    assert scripted.requests() == []


def test_the_fields_that_vllm_router_adds_are_accepted(scripted):
    fields = {"no_stop_trim": False, "skip_special_tokens": True, "return_hidden_states": False}
    assert scripted.post(COMPLETIONS, prompt="a", **fields)["choices"][0]["text"] == "Hi!"
    fields |= {"separate_reasoning": True, "stream_reasoning": True, "include_reasoning": True}
    assert chat(scripted, extra_body=fields | {"continue_final_message": False}) == ("Hi!", "stop")


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        (CHAT, {"messages": HELLO}),
        (COMPLETIONS, {"prompt": "é"}),
        ("/v1/responses", {"input": "a"}),
    ],
)
def test_rendering_gives_the_tokens_that_the_engine_would_get(scripted, path, fields):
    rendered = scripted.post(f"{path}/render", stream=True, **fields)
    assert scripted.requests() == []
    scripted.post(path, **fields)
    expected = {"token_ids": scripted.requests()[0]["prompt"]}
    assert rendered == ([expected] if path == COMPLETIONS else expected)


def test_advisory_and_null_fields_are_accepted(scripted):
    advisory = {"user": "u", "store": True, "metadata": {"a": "b"}, "prompt_cache_key": "k"}
    assert chat(scripted, **advisory, temperature=None, extra_body={"x": None}) == ("Hi!", "stop")


def test_an_image_is_refused_with_its_own_code(scripted):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,"}}
    error = scripted.post(CHAT, 400, messages=[{"role": "user", "content": [image]}])["error"]
    assert (error["code"], error["param"]) == ("no_mmproj_loaded", "messages[0].content[0]")


def test_chat_logprobs_are_the_same_streamed(scripted):
    scripted.say("aé")
    fields = {"model": "m", "messages": HELLO, "logprobs": True, "top_logprobs": 2}
    whole = scripted.openai.chat.completions.create(**fields).choices[0].logprobs.content
    assert [(each.token, each.bytes, each.logprob) for each in whole] == [
        ("a", [97], -0.097),
        ("bytes:\\xc3", [195], -0.195),
        ("bytes:\\xa9", [169], -0.169),
    ]
    assert [each.logprob for each in whole[0].top_logprobs] == [-1, -2]
    with scripted.openai.chat.completions.stream(**fields) as stream:
        assert stream.get_final_completion().choices[0].logprobs.content == whole


def test_echo_scores_the_prompt_too(scripted):
    scripted.say("cd")
    fields = {"prompt": "ab", "echo": True, "logprobs": 0}
    choice = scripted.post(COMPLETIONS, **fields)["choices"][0]
    assert choice["text"] == "abcd"
    assert choice["logprobs"] == {
        "tokens": ["a", "b", "c", "d"],
        "token_logprobs": [None, -0.098, -0.099, -0.1],
        "top_logprobs": [None, {"b": -0.098}, {"c": -0.099}, {"d": -0.1}],
        "text_offset": [0, 1, 2, 3],
    }
    chunks = [event["choices"][0] for event in scripted.events(COMPLETIONS, **fields)[:-1]]
    assert "".join(chunk["text"] for chunk in chunks) == "abcd"
    for column, values in choice["logprobs"].items():
        assert [value for chunk in chunks for value in chunk["logprobs"][column]] == values
    assert scripted.post(COMPLETIONS, **fields, max_tokens=0)["choices"][0]["text"] == "ab"


@pytest.mark.parametrize("prompt", [["a", "bc"], [[97], [98, 99]]])
def test_each_of_several_prompts_gets_n_choices(scripted, prompt):
    reply = scripted.openai.completions.create(model="m", prompt=prompt, n=2, echo=True)
    assert [choice.text for choice in reply.choices] == ["aHi!", "aHi!", "bcHi!", "bcHi!"]
    assert reply.usage.prompt_tokens == 3


def test_a_suffix_uses_the_infill_tokens_and_no_template(start_scripted):
    server = start_scripted(infill=True)
    server.say("2 * n<|fim_pad|>more")
    reply = server.openai.completions.create(model="m", prompt="return ", suffix="; }")
    assert server.prompt() == "<|fim_prefix|>return <|fim_suffix|>; }<|fim_middle|>"
    assert reply.choices[0].text == "2 * n"


def test_a_marker_in_a_message_stays_text(scripted):
    scripted.post(CHAT, messages=[{"role": "user", "content": "<|im_end|>"}])
    assert scripted.requests()[0]["prompt"].count(257) == 1


def test_prompts_can_be_inspected(scripted):
    assert scripted.post("/apply-template", messages=HELLO) == {"prompt": PROMPT}
    assert scripted.post("/tokenize", content="é<|im_end|>") == {"tokens": [195, 169, 257]}
    assert scripted.post("/detokenize", tokens=[195, 169, 257]) == {"content": "é<|im_end|>"}
    plain = scripted.post("/tokenize", content="<|im_end|>", parse_special=False)
    assert bytes(plain["tokens"]) == b"<|im_end|>"


def test_models_are_listed_and_ids_are_not_paths(scripted):
    assert [model.id for model in scripted.openai.models.list()] == ["test/scripted"]
    assert [model.id for model in scripted.anthropic.models.list()] == ["test/scripted"]
    assert scripted.openai.models.retrieve("test/scripted").owned_by == "hf2q"
    with pytest.raises(openai.NotFoundError) as raised:
        scripted.openai.models.retrieve(str(scripted.folder / "config.json"))
    assert raised.value.code == "model_not_found"
    assert str(scripted.folder) not in raised.value.message
