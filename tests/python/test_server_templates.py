"""Templates that take only some efforts or conversations, are slow, or are broken."""

import json
import random

import gguf
import pytest
from chat_driver import FORMATS, Model, call, reference_render, say, template_of, tool
from scripted import HELLO, TEMPLATE

CHAT = "/v1/chat/completions"
ADD = tool("add", {"x": {"type": "integer"}})
EFFORTS = ["minimal", "low", "medium", "high", "xhigh", "max"]
NEAREST = ["low", "low", "medium", "xhigh", "xhigh", "xhigh"]

PICKY = """{%- set effort = reasoning_effort | default('xhigh') %}
{%- if effort not in ('low', 'medium', 'xhigh') %}{{ raise_exception('No such level') }}{% endif %}
{{- 'Effort: ' + effort + '.' }}"""


def test_an_effort_becomes_the_nearest_that_the_template_takes(start_scripted):
    server = start_scripted(template=PICKY + TEMPLATE)
    for effort, nearest in zip(EFFORTS, NEAREST, strict=True):
        fields = {"thinking": {"type": "adaptive"}, "output_config": {"effort": effort}}
        server.post("/v1/messages", messages=HELLO, max_tokens=4, **fields)
        assert server.prompt().startswith(f"Effort: {nearest}.")
        server.post(CHAT, messages=HELLO, chat_template_kwargs={"reasoning_effort": effort})
        assert server.prompt().startswith(f"Effort: {nearest}.")


def test_qwens_own_template_takes_every_effort(driver, shared_data):
    source = (shared_data / "more-templates" / "Qwen3.8.jinja").read_text()
    model = Model(driver, "qwen3.5", source)
    for effort, nearest in zip(EFFORTS, NEAREST, strict=True):
        variables = {"messages": HELLO, "add_generation_prompt": True, "reasoning_effort": nearest}
        assert model.prepare(HELLO, effort=effort)["prompt"] == reference_render(
            source, **variables
        )


@pytest.mark.parametrize(("start", "length"), [(PICKY, 600), ("", 512)])
def test_an_effort_is_a_budget_only_where_the_template_has_no_word_for_it(
    start_scripted, start, length
):
    server = start_scripted(template=start + TEMPLATE)
    server.say(f"<think>{'m' * 600}</think>Hi!")

    def reasoning(**fields):
        reply = server.post(CHAT, messages=HELLO, reasoning_effort="low", **fields)
        return reply["choices"][0]["message"]["reasoning_content"]

    assert reasoning() == "m" * length
    assert reasoning(thinking_token_budget=5) == "m" * 5


@pytest.mark.parametrize("name", FORMATS)
def test_a_conversation_needs_no_user(driver, templates, name):
    model = Model(driver, name, template_of(name, templates))
    messages = [say("system", "Report it."), say("assistant", "", tool_calls=[call("add", "{}")])]
    messages += [say("tool", "All green.", tool_call_id="call_1")]
    prompt = model.prepare(messages, tools=[ADD])["prompt"]
    assert prompt.index("Report it.") < prompt.index("All green.")


@pytest.mark.parametrize("name", FORMATS)
def test_no_text_is_lost_whatever_the_order_of_the_messages(driver, templates, name):
    model = Model(driver, name, template_of(name, templates))
    rng = random.Random(name)
    for _ in range(60):
        messages = []
        for i in range(rng.randrange(1, 8)):
            role = rng.choice(["system", "user", "assistant", "caller", "tool", "tool"])
            calls = [
                call("add", "{}", f"c{id}") for id in rng.sample(range(3), rng.randrange(1, 3))
            ]
            messages += [say("assistant", "")] * (rng.random() < 0.1)
            messages += [
                say("assistant", f"text {i}.", tool_calls=calls)
                if role == "caller"
                else say(role, f"text {i}.", tool_call_id=f"c{rng.randrange(3)}")
            ]
        messages += [say("user", "Go on.")] * (messages[-1]["role"] == "assistant")
        prompt = model.prepare(messages, tools=[ADD])["prompt"]
        assert all(each["content"] in prompt for each in messages), (messages, prompt)


def rounds(count):
    messages = [say("user", "Count.")]
    for i in range(count):
        messages += [say("assistant", "", tool_calls=[call("add", {"x": i}, f"c{i}")])]
        messages += [say("tool", str(i), tool_call_id=f"c{i}", name="add")]
    return messages


def short_turns(count):
    return [say(["user", "assistant"][i % 2], str(i)) for i in range(count + 1)]


@pytest.mark.parametrize("make", [rounds, short_turns])
def test_gemmas_template_takes_long_conversations_within_the_limits(driver, shared_data, make):
    source = template_of("gemma4", shared_data)
    assert driver.render(source, messages=make(40)) == reference_render(source, messages=make(40))
    assert "5999" in driver.render(source, messages=make(6000))


@pytest.mark.parametrize(
    "body",
    [
        "{% if not ns.done %}{% if i == 2 %}{% set ns.done = true %}{% endif %}{{ i }}{% endif %}",
        "{% if ns.done %}x{% endif %}{% set ns.done = true %}",
        "{% set ns.count = ns.count + 1 %}",
        "{% if ns.done %}{% endif %}{% if i == 4 %}late{% endif %}",
        "{% if loop.last %}last{% endif %}",
        "{% for j in range(2) %}{% if i == 3 %}inner{% endif %}{% endfor %}",
        "{{ show(ns.count) }}{% set ns.count = ns.count + 1 %}",
    ],
)
def test_a_loop_ends_early_only_when_nothing_more_can_happen(driver, body):
    source = "{% macro show(n) %}{{ n if n > 2 }}{% endmacro %}"
    source += "{% set ns = namespace(done=false, count=0) %}"
    source += "{% for i in range(6) %}" + body + "{% endfor %}{{ ns.count }}"
    assert driver.render(source) == reference_render(source)


def with_template(source, target, template):
    """Replaces the template by one of the same length, which no command of ours would store."""
    old = gguf.GGUFReader(source).fields["tokenizer.chat_template"].contents().encode()
    assert len(template) <= len(old)
    target.write_bytes(source.read_bytes().replace(old, template.encode().ljust(len(old))))
    return target


TOOLS_ONLY = "{% for t in tools %}<{{ t.function.name }}>{% endfor %}{{ messages[-1].content }}"


@pytest.mark.parametrize(
    ("template", "fault"), [("{% if messages %}", "line 1"), (TOOLS_ONLY, "only with tools")]
)
def test_a_faulty_template_costs_only_chat(hf2q, serve, tiny_gguf, tmp_path, template, fault):
    model = with_template(tiny_gguf, tmp_path / "model.gguf", template)
    server = serve(model, "--ctx", 512)
    ask = {"prompt": "Hi", "max_tokens": 4, "temperature": 0}
    expected = serve(tiny_gguf, "--ctx", 512).post("/v1/completions", **ask)["choices"]
    assert server.post("/v1/completions", **ask)["choices"] == expected
    error = server.post(CHAT, 400, messages=HELLO)["error"]["message"]
    for said in [error, json.loads(hf2q("info", model, "--json").stdout)["status"], server.log]:
        assert fault in said and "--chat-template-file" in said
    if template == TOOLS_ONLY:
        prompt = server.post("/apply-template", messages=HELLO, tools=[ADD])["prompt"]
        assert prompt.startswith("<add>") and "Hello" in prompt
