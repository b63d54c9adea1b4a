"""OpenAI Responses, against the scripted engine."""

import json

import openai
import pydantic
import pytest
from openai.types.responses import Response, ResponseStreamEvent
from scripted import ADD, GREET, HELLO, call

RESPONSES = "/v1/responses"
TOOLS = [
    {"type": "function", "name": "add", "parameters": ADD},
    {"type": "function", "name": "greet", "parameters": GREET},
]
CODEX_TOOLS = [
    {
        "type": "namespace",
        "name": "notes",
        "description": "The user's notes.",
        "tools": [{"type": "function", "name": "find", "parameters": GREET}],
    },
    {
        "type": "custom",
        "name": "patch",
        "format": {"type": "grammar", "syntax": "lark", "definition": "start: /.+/"},
    },
    {"type": "web_search"},
]
EVENT = pydantic.TypeAdapter(ResponseStreamEvent)


@pytest.fixture(params=["whole", "streamed"])
def ask(request, scripted):
    def ask(input="Hello", **fields):
        if request.param == "whole":
            return scripted.openai.responses.create(model="m", input=input, **fields)
        with scripted.openai.responses.stream(model="m", input=input, **fields) as stream:
            return list(stream)[-1].response

    return ask


def test_events_have_the_shapes_and_the_order_that_the_sdk_declares(scripted):
    scripted.say(f"<think>Hm</think>Ok\n{call('add', x=1, y=2)}\n{call('patch', input='a')}")
    tools = TOOLS + CODEX_TOOLS
    Response.model_validate(scripted.post(RESPONSES, input="Hello", tools=tools))
    events = [EVENT.validate_python(e) for e in scripted.events(RESPONSES, input="a", tools=tools)]
    assert [event.sequence_number for event in events] == list(range(len(events)))
    output = events[-1].response.output
    assert [item.type for item in output] == [
        "reasoning",
        "message",
        "function_call",
        "custom_tool_call",
    ]
    assert [e.item for e in events if e.type == "response.output_item.done"] == output
    deltas = ["", "", "", ""]
    for event in events:
        if event.type.endswith(".delta"):
            assert event.item_id == output[event.output_index].id
            deltas[event.output_index] += event.delta
    assert deltas == ["Hm", "Ok", output[2].arguments, "a"]


def test_instructions_and_input_make_the_same_prompt_as_chat(scripted, ask):
    scripted.say("Hi!", cached=3)
    reply = ask(
        [{"role": "user", "content": [{"type": "input_text", "text": "Hello"}]}],
        instructions="Be brief.",
    )
    messages = [{"role": "system", "content": "Be brief."}, *HELLO]
    assert scripted.prompt() == scripted.post("/apply-template", messages=messages)["prompt"]
    assert (reply.output_text, reply.status) == ("Hi!", "completed")
    assert reply.usage.input_tokens == len(scripted.requests()[0]["prompt"])
    assert (reply.usage.input_tokens_details.cached_tokens, reply.usage.output_tokens) == (3, 4)


def test_our_own_output_is_accepted_as_input(scripted, ask):
    said = (
        f"<think>\nHm\n</think>\n\nOk\n{call('notes__find', who='a')}\n{call('patch', input='b')}"
    )
    scripted.say(said)
    output = ask(tools=CODEX_TOOLS).output
    first = scripted.prompt()
    results = [
        {"type": f"{item.type}_output", "call_id": item.call_id, "output": "done"}
        for item in output[2:]
    ]
    ask([*HELLO, *output, *results], tools=CODEX_TOOLS)
    assert scripted.prompt().startswith(f"{first}{said}<|im_end|>\n<|im_start|>tool\ndone")


def test_namespaced_and_custom_tools_come_back_as_the_client_named_them(scripted, ask):
    patch = '*** Begin\n"é"\\'
    scripted.say(f"{call('notes__find', who='me')}\n{call('patch', input=patch)}")
    find, custom = ask(tools=CODEX_TOOLS).output
    assert (find.namespace, find.name, json.loads(find.arguments)) == (
        "notes",
        "find",
        {"who": "me"},
    )
    assert (custom.type, custom.name, custom.input) == ("custom_tool_call", "patch", patch)
    assert "The user's notes." in scripted.prompt() and "start: /.+/" in scripted.prompt()


def test_hosted_tools_are_skipped_with_a_warning(scripted):
    response = scripted.http.post(RESPONSES, json={"input": "a", "tools": CODEX_TOOLS})
    assert response.headers["x-hf2q-skipped-tools"] == "web_search"
    assert "web_search" not in scripted.prompt()


def test_a_named_tool_is_forced(scripted, ask):
    scripted.say("4")
    reply = ask(tools=TOOLS, tool_choice={"type": "function", "name": "greet"})
    assert [item.name for item in reply.output] == ["greet"]


def test_a_cut_reply_is_incomplete(scripted, ask):
    scripted.say(call("greet", who="x" * 100))
    reply = ask(tools=TOOLS, max_output_tokens=50)
    assert (reply.status, reply.incomplete_details.reason) == ("incomplete", "max_output_tokens")
    assert reply.output[0].status == "incomplete"


def test_the_parse_helper_works(scripted):
    class Verdict(pydantic.BaseModel):
        ok: bool

    scripted.say('{"ok": false}')
    reply = scripted.openai.responses.parse(model="m", input="Hello", text_format=Verdict)
    assert reply.output_parsed == Verdict(ok=False)


def test_a_failure_of_the_engine_is_a_failed_response(scripted, ask):
    scripted.say("Hello", fail_after=2)
    with pytest.raises(openai.APIError, match="the script failed"):
        ask()
    failed = EVENT.validate_python(scripted.events(RESPONSES, input="a")[-2])
    assert (failed.type, failed.response.error.message) == ("response.failed", "the script failed")


def test_truncation_can_be_asked_for(start_scripted):
    server = start_scripted("--ctx", 128)
    long = [{"role": "user", "content": "x" * 400}, {"role": "assistant", "content": "y"}, *HELLO]
    server.post(RESPONSES, 400, input=long)
    server.post(RESPONSES, input=long, truncation="auto")
    assert server.prompt() == server.post("/apply-template", messages=HELLO)["prompt"]


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"previous_response_id": "resp_1"}, "previous_response_id"),
        ({"background": True}, "background"),
        ({"input": [{"type": "function_call", "name": "x"}]}, "input[0].arguments"),
        ({"include": ["message.output_text.logprobs"]}, "include[0]"),
        ({"reasoning": {"effort": "extreme"}}, "reasoning.effort"),
        ({"text": {"format": {"type": "json_schema", "schema": {"type": 1}}}}, "text.format"),
        ({"max_output_tokens": 0}, "max_output_tokens"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(scripted, fields, param):
    assert scripted.post(RESPONSES, 400, **{"input": "a"} | fields)["error"]["param"] == param
