"""Anthropic Messages, against the scripted engine."""

import anthropic
import pydantic
import pytest
from anthropic.types import Message, RawMessageStreamEvent
from scripted import ADD, GREET, HELLO, call

MESSAGES = "/v1/messages"
TOOLS = [{"name": "add", "input_schema": ADD}, {"name": "greet", "input_schema": GREET}]
THINKING = {"type": "enabled", "budget_tokens": 1024}
SAID = f"<think>\nHm\n</think>\n\nOk\n{call('add', x=1, y=2)}\n{call('greet', who='me')}"


@pytest.fixture(params=["whole", "streamed"])
def ask(request, scripted):
    def ask(messages=HELLO, **fields):
        fields = {"model": "m", "max_tokens": 2000, "messages": messages} | fields
        if request.param == "whole":
            return scripted.anthropic.messages.create(**fields)
        with scripted.anthropic.messages.stream(**fields) as stream:
            return stream.get_final_message()

    return ask


def test_replies_and_events_have_the_shapes_that_the_sdk_declares(scripted):
    scripted.say(SAID)
    fields = {"messages": HELLO, "tools": TOOLS, "thinking": THINKING}
    Message.model_validate(scripted.post(MESSAGES, **fields))
    adapter = pydantic.TypeAdapter(RawMessageStreamEvent)
    events = [adapter.validate_python(event) for event in scripted.events(MESSAGES, **fields)]
    assert [event.type for event in events if event.type != "content_block_delta"] == [
        "message_start",
        *["content_block_start", "content_block_stop"] * 4,
        "message_delta",
        "message_stop",
    ]


def test_a_tool_loop_takes_our_own_reply_back(scripted, ask):
    scripted.say(SAID)
    reply = ask(tools=TOOLS, thinking=THINKING)
    first = scripted.prompt()
    thinking, text, add, greet = reply.content
    assert (thinking.thinking, text.text, reply.stop_reason) == ("Hm", "Ok", "tool_use")
    assert (add.name, add.input, greet.input) == ("add", {"x": 1, "y": 2}, {"who": "me"})

    results = [
        {"type": "tool_result", "tool_use_id": add.id, "content": [{"type": "text", "text": "3"}]},
        {"type": "tool_result", "tool_use_id": greet.id, "content": "away", "is_error": True},
        {"type": "text", "text": "Go on"},
    ]
    turns = [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]
    ask([*HELLO, *turns], tools=TOOLS, thinking=THINKING)
    rest = [SAID, "tool\n3", "tool\nError: away", "user\nGo on", "assistant\n"]
    assert scripted.prompt() == first + "<|im_end|>\n<|im_start|>".join(rest)


def test_counted_tokens_equal_the_three_kinds_of_input_together(scripted, ask):
    scripted.say("Hi!", cached=5)
    fields = {"system": "Be brief.", "tools": TOOLS}
    count = scripted.anthropic.beta.messages.count_tokens(model="m", messages=HELLO, **fields)
    usage = ask(**fields).usage
    assert count.input_tokens == len(scripted.requests()[0]["prompt"])
    assert (usage.cache_read_input_tokens, usage.output_tokens) == (5, 4)
    assert usage.input_tokens + 5 + usage.cache_creation_input_tokens == count.input_tokens


def test_each_way_to_end_has_its_reason(scripted, ask):
    scripted.say("go HALT now")
    assert ask().stop_reason == "end_turn"
    assert ask(max_tokens=2).stop_reason == "max_tokens"
    reply = ask(stop_sequences=["HALT"])
    assert (reply.stop_reason, reply.stop_sequence) == ("stop_sequence", "HALT")
    assert reply.content[0].text == "go "
    scripted.say(call("greet", who="x" * 100))
    reply = ask(tools=TOOLS, max_tokens=50)
    assert (reply.stop_reason, reply.content[0].input) == ("max_tokens", {})


def test_the_model_reasons_only_when_asked_to(scripted, ask):
    ask(output_config={"effort": "high"})
    assert scripted.prompt().endswith("<think>\n\n</think>\n\n")
    scripted.say("<think>Hm</think>Ok")
    assert ask(thinking={"type": "adaptive"}).content[0].thinking == "Hm"
    assert ask(thinking={"type": "adaptive", "display": "omitted"}).content[0].thinking == ""


def test_hidden_reasoning_comes_back_through_its_signature(scripted, ask):
    scripted.say("<think>Hm</think>Ok")
    content = ask(thinking={"type": "adaptive", "display": "omitted"}).content
    ask([*HELLO, {"role": "assistant", "content": content}, *HELLO])
    assert "<think>\nHm\n</think>\n\nOk" in scripted.prompt()


def test_tool_choice_is_enforced(scripted, ask):
    scripted.say("4")
    assert (
        ask(tools=TOOLS, tool_choice={"type": "tool", "name": "greet"}).content[0].name == "greet"
    )
    assert ask(tools=TOOLS, tool_choice={"type": "any"}).stop_reason == "tool_use"


def test_the_parse_helper_works(scripted):
    class Verdict(pydantic.BaseModel):
        ok: bool

    scripted.say('{"ok": false}')
    reply = scripted.anthropic.messages.parse(
        model="m", max_tokens=99, messages=HELLO, output_format=Verdict
    )
    assert reply.parsed_output == Verdict(ok=False)


def test_the_billing_header_stays_out_of_the_prompt(scripted, start_scripted):
    def prompt(server, header):
        texts = [f"x-anthropic-billing-header: {header}", "Be brief."]
        server.post(MESSAGES, messages=HELLO, system=[{"type": "text", "text": t} for t in texts])
        return server.prompt()

    assert prompt(scripted, "cch=1") == prompt(scripted, "cch=2")
    assert scripted.prompt().startswith("<|im_start|>system\nBe brief.<|im_end|>")
    assert "cch=1" in prompt(start_scripted("--keep-billing-header"), "cch=1")


def test_only_context_edits_that_change_nothing_are_accepted(scripted):
    keep = {"type": "clear_thinking_20251015", "keep": "all"}
    scripted.post(MESSAGES, messages=HELLO, context_management={"edits": [keep]})
    clear = {"type": "clear_tool_uses_20250919"}
    body = {"messages": HELLO, "context_management": {"edits": [keep, clear]}}
    response = scripted.http.post(MESSAGES, json=body)
    assert response.status_code == 200
    assert response.headers["x-hf2q-ignored-fields"] == "context_management.edits[1]"


def test_errors_have_this_protocols_shape(scripted, ask):
    with pytest.raises(anthropic.BadRequestError) as raised:
        ask([{"role": "user", "content": [{"type": "document"}]}])
    assert raised.value.body["type"] == "error"
    assert raised.value.body["error"]["type"] == "invalid_request_error"
    assert "messages[0].content[0]" in raised.value.body["error"]["message"]
    assert raised.value.request_id
    with pytest.raises(anthropic.NotFoundError, match="not_found_error"):
        scripted.anthropic.messages.batches.list()
    scripted.say("Hello", fail_after=2)
    with pytest.raises(anthropic.APIStatusError, match="the script failed"):
        ask()
