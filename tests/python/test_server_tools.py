"""Tools, reasoning and structured output on Chat Completions, against the scripted engine."""

import json
import re

import jsonschema
import pydantic
import pytest
from openai.lib.streaming.chat import ChatCompletionStreamState
from scripted import ADD, GREET, HELLO, call

CHAT = "/v1/chat/completions"
TOOLS = [
    {"type": "function", "function": {"name": "add", "parameters": ADD}},
    {"type": "function", "function": {"name": "greet", "parameters": GREET}},
]
OK = {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}


@pytest.fixture(params=["whole", "streamed"])
def ask(request, scripted):
    """The first choice, as the SDK reads or accumulates it."""

    def ask(messages=HELLO, **fields):
        create = scripted.openai.chat.completions.create
        if request.param == "whole":
            return create(model="m", messages=messages, extra_body=fields).choices[0]
        state = ChatCompletionStreamState()
        for chunk in create(model="m", messages=messages, extra_body=fields, stream=True):
            state.handle_chunk(chunk)
        return state.current_completion_snapshot.choices[0]

    return ask


def calls_of(choice):
    calls = choice.message.tool_calls or []
    return [(each.function.name, json.loads(each.function.arguments)) for each in calls]


def test_parallel_calls_have_their_own_places_and_ids(scripted, ask):
    scripted.say(f"Sure.\n{call('add', x=1, y=2)}\n{call('add', x=3, y=4)}")
    choice = ask(tools=TOOLS)
    assert calls_of(choice) == [("add", {"x": 1, "y": 2}), ("add", {"x": 3, "y": 4})]
    assert len({each.id for each in choice.message.tool_calls}) == 2
    assert (choice.message.content, choice.finish_reason) == ("Sure.", "tool_calls")
    assert len(calls_of(ask(tools=TOOLS, parallel_tool_calls=False))) == 1


def test_arguments_stream_as_they_form(scripted):
    scripted.say(call("greet", who="a rather long name"))
    events = scripted.events(CHAT, messages=HELLO, tools=TOOLS)[:-1]
    assert sum("tool_calls" in event["choices"][0]["delta"] for event in events) > 18


def test_our_own_reply_is_accepted_as_history(scripted, ask):
    said = f"<think>\nSum.\n</think>\n\n{call('add', x=1, y=2)}"
    scripted.say(said)
    message = ask(tools=TOOLS).message
    first = scripted.prompt()
    result = {"role": "tool", "tool_call_id": message.tool_calls[0].id, "content": "3"}
    ask([*HELLO, message, result], tools=TOOLS)
    assert scripted.prompt().startswith(f"{first}{said}<|im_end|>\n<|im_start|>tool\n3<|im_end|>")


def test_a_call_cut_by_the_limit_ends_as_length_and_can_be_sent_back(scripted, ask):
    scripted.say(call("greet", who="x" * 100))
    choice = ask(tools=TOOLS, max_tokens=50)
    assert choice.finish_reason == "length"
    cut = choice.message.tool_calls[0]
    assert re.fullmatch(r'\{"who": ?"x+', cut.function.arguments)
    result = {"role": "tool", "tool_call_id": cut.id, "content": "bad JSON"}
    assert ask([*HELLO, choice.message, result], tools=TOOLS).finish_reason == "tool_calls"


def test_tool_choice_is_enforced(scripted, ask):
    scripted.say("4")
    greet = {"type": "function", "function": {"name": "greet"}}
    only_greet = {"type": "allowed_tools", "allowed_tools": {"mode": "required", "tools": [greet]}}
    for choice in [greet, only_greet]:
        [(name, arguments)] = calls_of(ask(tools=TOOLS, tool_choice=choice))
        assert name == "greet"
        jsonschema.validate(arguments, GREET)
    assert ask(tools=TOOLS, tool_choice="required").finish_reason == "tool_calls"
    scripted.say(call("add", x=1, y=2))
    assert calls_of(ask(tools=TOOLS, tool_choice="none", max_tokens=60)) == []


def test_schema_keys_keep_their_order(scripted):
    keys = ["zone", "amount", "memo"]
    schema = {"type": "object", "properties": {key: {"type": "string"} for key in keys}}
    tools = [{"type": "function", "function": {"name": "pay", "parameters": schema}}]
    scripted.post(CHAT, messages=HELLO, tools=tools)
    assert json.dumps(schema) in scripted.prompt()


def test_reasoning_is_split_from_the_answer(scripted, ask):
    scripted.say("<think>\nHmm.\n</think>\n\nSeven.")
    message = ask().message
    assert (message.reasoning_content, message.content) == ("Hmm.", "Seven.")


def test_a_budget_forces_the_reasoning_to_end(scripted):
    scripted.say("<think>" + "m" * 600 + "</think>")
    for fields, budget in [({"thinking_token_budget": 20}, 20), ({"reasoning_effort": "low"}, 512)]:
        reply = scripted.post(CHAT, messages=HELLO, **fields)
        assert len(reply["choices"][0]["message"]["reasoning_content"]) == pytest.approx(
            budget, abs=1
        )
        counted = reply["usage"]["completion_tokens_details"]["reasoning_tokens"]
        assert budget <= counted <= budget + 3  # with its markers


def test_the_default_budget_and_the_reasoning_field_are_settings(start_scripted):
    server = start_scripted("--default-thinking-token-budget", 5, "--reasoning-field", "reasoning")
    server.say("<think>" + "m" * 50 + "</think>")
    assert len(server.post(CHAT, messages=HELLO)["choices"][0]["message"]["reasoning"]) <= 5
    reply = server.post(CHAT, messages=HELLO, thinking_token_budget=99)
    assert reply["choices"][0]["message"]["reasoning"] == "m" * 50


@pytest.mark.parametrize(
    "fields",
    [
        {"hf2q_enable_thinking": False},
        {"reasoning_effort": "none"},
        {"chat_template_kwargs": {"enable_thinking": False}},
    ],
)
def test_thinking_can_be_switched_off(scripted, fields):
    scripted.post(CHAT, messages=HELLO, **fields)
    assert scripted.prompt().endswith("assistant\n<think>\n\n</think>\n\n")


@pytest.mark.parametrize("name", ["reasoning", "reasoning_content"])
def test_earlier_reasoning_is_read_under_either_name(scripted, name):
    turn = {"role": "assistant", "content": "Seven.", name: "Hmm."}
    scripted.post(CHAT, messages=[*HELLO, turn, *HELLO])
    assert "<think>\nHmm.\n</think>\n\nSeven." in scripted.prompt()


def test_a_last_assistant_message_is_continued(scripted):
    scripted.say(" then.")
    reply = scripted.post(CHAT, messages=[*HELLO, {"role": "assistant", "content": "Next,"}])
    assert scripted.prompt().endswith("Next,")
    assert reply["choices"][0]["message"] == {"role": "assistant", "content": " then."}
    scripted.post(CHAT, messages=[*HELLO, {"role": "assistant", "content": ""}])
    assert scripted.prompt().endswith("Hello<|im_end|>\n<|im_start|>assistant\n")


def test_late_system_messages_work_with_a_template_that_forbids_them(start_scripted, shared_data):
    [path, *_] = sorted((shared_data / "chat-templates").glob("Qwen*3.5*"))
    server = start_scripted(template=path.read_text())
    roles = ["developer", "developer", "user", "system", "user"]
    server.post(CHAT, messages=[{"role": r, "content": f"text{i}"} for i, r in enumerate(roles)])
    assert re.findall(r"text(\d)", server.prompt()) == list("01234")


@pytest.mark.parametrize("thinking", [False, True])
def test_a_schema_binds_the_answer_and_leaves_the_reasoning_free(scripted, ask, thinking):
    scripted.say("<think>not JSON</think>" * thinking + "no")
    response_format = {"type": "json_schema", "json_schema": {"name": "ok", "schema": OK}}
    message = ask(response_format=response_format, hf2q_enable_thinking=thinking).message
    jsonschema.validate(json.loads(message.content), OK)
    assert getattr(message, "reasoning_content", None) == ("not JSON" if thinking else None)


def test_the_parse_helper_works(scripted):
    class Verdict(pydantic.BaseModel):
        ok: bool

    scripted.say('{"ok": false}')
    reply = scripted.openai.chat.completions.parse(
        model="m", messages=HELLO, response_format=Verdict
    )
    assert reply.choices[0].message.parsed == Verdict(ok=False)


@pytest.mark.parametrize(
    ("fields", "pattern"),
    [
        ({"response_format": {"type": "json_object"}}, r"\{.*\}"),
        ({"json_schema": {"const": 12}}, "12"),
        ({"grammar": 'root ::= "ab" | "cd"'}, "ab|cd"),
        ({"structured_outputs": {"grammar": 'root ::= "ab"'}}, "ab"),
        ({"structured_outputs": {"regex": "[a-c]{3}"}}, "[a-c]{3}"),
        ({"structured_outputs": {"choice": ["red", "green"]}}, "red|green"),
        ({"structured_outputs": {"json": '{"const": 12}'}}, "12"),
    ],
)
def test_every_kind_of_constraint_binds_both_routes(scripted, fields, pattern):
    reply = scripted.post(CHAT, messages=HELLO, hf2q_enable_thinking=False, **fields)
    assert re.fullmatch(pattern, reply["choices"][0]["message"]["content"])
    reply = scripted.post("/v1/completions", prompt="a", **fields)
    assert re.fullmatch(pattern, reply["choices"][0]["text"])


UNSUPPORTED = {"type": "object", "properties": {"a": {"type": "array", "unevaluatedItems": False}}}


@pytest.mark.parametrize(
    ("fields", "param", "place"),
    [
        ({"json_schema": UNSUPPORTED}, "json_schema", "/properties/a/unevaluatedItems"),
        ({"grammar": "root ::= missing"}, "grammar", "missing"),
        ({"structured_outputs": {"regex": "(a"}}, "structured_outputs.regex", "column 3"),
        ({"structured_outputs": {"regex": "(" * 5000}}, "structured_outputs.regex", "nested"),
        ({"grammar": "root ::= " + "(" * 5000}, "grammar", "nested"),
        ({"json_schema": OK, "grammar": 'root ::= "a"'}, "grammar", "json_schema"),
        ({"json_schema": OK, "ignore_eos": True}, "ignore_eos", "ignore_eos"),
        ({"tool_choice": "required"}, "tool_choice", "tool"),
        (
            {"tools": TOOLS, "tool_choice": {"type": "function", "function": {"name": "sub"}}},
            "tool_choice",
            "sub",
        ),
        (
            {
                "tools": [
                    {
                        "type": "function",
                        "function": {"name": "f", "parameters": UNSUPPORTED, "strict": True},
                    }
                ]
            },
            "tools",
            "/properties/a/unevaluatedItems",
        ),
    ],
)
def test_a_bad_constraint_is_refused_with_its_place(scripted, fields, param, place):
    error = scripted.post(CHAT, 400, messages=HELLO, stream=True, **fields)["error"]
    assert error["param"] == param
    assert place in error["message"]
