"""From a checkpoint to a template, and from a conversation to a prompt."""

import json

import pytest
from chat_driver import (
    BOS,
    FORMATS,
    Model,
    Refused,
    call,
    reference_render,
    say,
    template_of,
    tool,
)
from transformers import AutoTokenizer

NATIVE = [name for name in FORMATS if name != "generic"]
ADD = tool("add", {"x": {"type": "integer"}}, required=["x"])
ASK = say("user", "Add two.")


@pytest.fixture
def load(driver, shared_data):
    return lambda name: Model(driver, name, template_of(name, shared_data))


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_template_is_looked_for_in_transformers_order(driver, tmp_path):
    assert driver.ask("find", folder=str(tmp_path)) == {}
    for name, content, source in [
        ("chat_template.json", '{"chat_template": "processor"}', "processor"),
        ("tokenizer_config.json", '{"chat_template": "config"}', "config"),
        ("chat_template.jinja", "\ufefffile", "file"),
    ]:
        (tmp_path / name).write_text(content)
        assert driver.ask("find", folder=str(tmp_path)) == {"source": source, "origin": name}


def test_named_templates_become_one_that_chooses_by_the_tools(driver, tmp_path):
    sources = {
        "default": "\n plain {{ 1 }}\n  \n",
        "tool_use": "  {% if 1 %}\ntools\n{% endif %}\n",
    }
    named = [{"name": name, "template": source} for name, source in sources.items()]
    config = tmp_path / "tokenizer_config.json"
    config.write_text(json.dumps({"chat_template": named}))
    merged = driver.ask("find", folder=str(tmp_path))["source"]
    assert reference_render(merged, tools=None) == reference_render(sources["default"])
    assert reference_render(merged, tools=[ADD]) == reference_render(sources["tool_use"])

    for value, cause in [(named[1:], 'none is named "default"'), (7, "holds a JSON number")]:
        config.write_text(json.dumps({"chat_template": value}))
        with pytest.raises(Refused, match=cause):
            driver.ask("find", folder=str(tmp_path))


def test_a_real_model_gets_the_tokens_that_transformers_gives(driver, smollm_checkpoint):
    reference = AutoTokenizer.from_pretrained(smollm_checkpoint)
    source = driver.ask("find", folder=str(smollm_checkpoint))["source"]
    driver.ask("load", folder=str(smollm_checkpoint), rows=len(reference), template=source)
    messages = [say("user", "Héllo  there\n"), say("assistant", " Hi."), say("user", "42?")]
    expected = reference.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
    assert driver.ask("chat", messages=messages)["tokens"] == expected


def test_a_template_that_reads_only_parts_is_given_them(driver):
    source = "{% for m in messages %}{% for part in m.content %}[{{ part.text }}]{% endfor %}"
    assert (
        Model(driver, "generic", source + "{% endfor %}").prepare([ASK])["prompt"] == "[Add two.]"
    )


def test_a_template_that_insists_on_reasoning_is_given_an_empty_one(driver):
    source = "{% for m in messages %}{{ m.reasoning_content + '|' if m.role == 'assistant' }}"
    model = Model(driver, "generic", source + "{{ m.content }}{% endfor %}")
    assert model.prepare([ASK, say("assistant", "4."), ASK])["prompt"] == "Add two.|4.Add two."


def test_a_tool_with_no_description_keeps_its_schema_where_the_template_needs_one(driver):
    start = "{% for t in tools or [] %}{{ '// ' + t.function.description }}{% endfor %}"
    model = Model(driver, "qwen3", start + template_of("qwen3"))
    bare = {"function": {"name": "add", "parameters": ADD["function"]["parameters"]}}
    prompt = model.prepare([ASK], tools=[bare])["prompt"]
    assert (
        f'"description": "", "parameters": {json.dumps(bare["function"]["parameters"])}' in prompt
    )


def test_without_a_template_chat_is_refused_and_raw_replies_work(driver):
    model = Model(driver, "generic", None)
    with pytest.raises(Refused, match="no chat template"):
        model.prepare([ASK])
    assert model.reply(" <think>a", raw=True).parts == ("", " <think>a", [])


@pytest.mark.parametrize(
    ("source", "cause"),
    [("{% if %}", "line 1"), ("\n{{ messages | shout }}", "line 2"), ("Hi", "it leaves out")],
)
def test_a_broken_template_refuses_chat_with_its_fault(driver, source, cause):
    with pytest.raises(Refused, match=rf"the chat template cannot be used \({cause}"):
        Model(driver, "generic", source).prepare([ASK])


@pytest.mark.parametrize("name", NATIVE)
def test_a_tool_loop_renders_as_in_transformers(load, shared_data, name):
    model = load(name)
    pay = tool("pay", {key: {"type": "string"} for key in ["zone", "amount", "memo"]})

    def history(arguments):
        caller = say("assistant", "", tool_calls=[call("add", arguments)], reasoning_content="Hm.")
        return [say("system", "Be brief."), ASK, caller, say("tool", "4", tool_call_id="call_1")]

    expected = reference_render(
        template_of(name, shared_data),
        messages=history({"x": 2}),
        tools=[ADD, pay],
        add_generation_prompt=True,
        **model.special,
    )
    assert model.prepare(history('{"x":2}'), tools=[ADD, pay])["prompt"] == expected


@pytest.mark.parametrize("name", FORMATS)
def test_markers_in_messages_and_tools_stay_text(load, name):
    model = load(name)

    def markers_given(text):
        described = tool("add", {text: {"type": "string", "description": text}})
        caller = say(
            "assistant", text, tool_calls=[call("add", {text: text})], reasoning_content=text
        )
        messages = [say("system", text), say("user", text), caller]
        messages.append(say("tool", text, tool_call_id="call_1"))
        tokens = model.prepare(messages, tools=[described], tool_choice="none")["tokens"]
        return [token for token in tokens if token >= 256], model.text(tokens)

    quoted = "What do " + " ".join(m for m in model.markers if '"' not in m) + " mean?"
    markers, prompt = markers_given(quoted)
    assert markers == markers_given("harmless")[0]
    assert quoted in prompt


def test_an_answer_that_mentions_the_closing_marker_is_kept_whole(load):
    answer = "It ends at </think>, like so."
    assert answer in load("qwen3").prepare([ASK, say("assistant", answer), ASK])["prompt"]


@pytest.mark.parametrize("name", ["llama3", "gemma4", "generic"])
def test_there_is_exactly_one_bos(load, name):
    model = load(name)
    tokens = model.prepare([say("user", BOS + "ping")])["tokens"]
    assert tokens[0] == model.markers[BOS] and tokens.count(tokens[0]) == 1


@pytest.mark.parametrize("name", FORMATS)
def test_system_messages_work_anywhere_and_stay_in_place(load, name):
    model = load(name)
    early = [say("system", "One."), say("system", "Two."), say("user", "Three.")]
    before = model.prepare(early)["prompt"]
    after = model.prepare([*early, say("system", "Four."), say("user", "Five.")])["prompt"]
    assert in_order(after, "One.\n\nTwo.", "Three.", "Four.", "Five.")
    assert after.startswith(before[: before.index("Three.")])


@pytest.mark.parametrize("name", FORMATS)
def test_a_last_assistant_message_is_continued(load, name):
    model = load(name)
    reply = model.reply(" go", messages=[ASK, say("assistant", "Next,")], thinking=True)
    prompt = reply.prompt
    assert prompt.endswith("Next,") and prompt.count("<think>") == prompt.count("</think>")
    assert reply.parts == ("", " go", [])
    assert model.prepare([ASK, say("assistant", "")]) == model.prepare([ASK])


def test_a_continued_answer_follows_its_reasoning(load):
    started = say("assistant", "Next,", reasoning_content="Hm.")
    for name in ["qwen3", "qwen3.5"]:
        prompt = load(name).prepare([ASK, started])["prompt"]
        assert prompt.endswith("assistant\n<think>\nHm.\n</think>\n\nNext,")


@pytest.mark.parametrize("name", FORMATS)
def test_parallel_and_cut_calls_are_accepted_as_history(load, name):
    calls = [call("add", '{"x": 77'), call("add", '{"x": 88}', "call_2")]
    results = [say("tool", f"Result{i}", tool_call_id=f"call_{i}") for i in (1, 2)]
    messages = [ASK, say("assistant", "", tool_calls=calls), *results]
    prompt = load(name).prepare(messages, tools=[ADD])["prompt"]
    assert in_order(prompt, "77", "Result1", "Result2") and in_order(prompt, "77", "88", "Result2")


def test_text_before_a_call_does_not_end_gemmas_turn(load):
    caller = say("assistant", "Let me see.", tool_calls=[call("add", {"x": 2})])
    messages = [ASK, caller, say("tool", "4", tool_call_id="call_1")]
    prompt = load("gemma4").prepare(messages, tools=[ADD])["prompt"]
    assert "Let me see." in prompt and prompt.endswith("<tool_response|>")


def test_a_template_without_tools_gets_the_documented_prompt(load, request):
    caller = say("assistant", "", tool_calls=[call("add", '{"x":2}')])
    messages = [ASK, caller, say("tool", "4", tool_call_id="call_1")]
    prompt = load("generic").prepare(messages, tools=[ADD])["prompt"]
    instruction, history = prompt.removeprefix(BOS + "<|user|>").split("\n\nAdd two.")
    documented = instruction.replace(json.dumps(ADD["function"]), "TOOL")
    assert documented in (request.config.rootpath / "docs" / "tools.md").read_text()
    assert history == (
        '<|end|><|assistant|><tool_call>\n{"name": "add", "arguments": {"x": 2}}\n</tool_call>'
        "<|end|><|user|><tool_response>\n4\n</tool_response><|end|><|assistant|>"
    )


@pytest.mark.parametrize("name", FORMATS)
def test_later_requests_share_the_likely_prefixes(load, name):
    model = load(name)
    system = say("system", "Be brief.")
    first = model.prepare([system, ASK], tools=[ADD], thinking=True)
    short, long = (first["tokens"][:length] for length in first["prefixes"])
    assert "Be brief." in model.text(short) and "Does add." in model.text(short)
    assert "Add two." in model.text(long)

    answer = say("assistant", "Four.", reasoning_content="Hm.")
    for messages, shared in [([say("user", "Hi")], short), ([ASK, answer, ASK], long)]:
        tokens = model.prepare([system, *messages], tools=[ADD], thinking=True)["tokens"]
        assert tokens[: len(shared)] == shared


GATHERING_TEMPLATE = (
    "{% set ns = namespace(out='') %}{% for message in messages %}"
    "{% set ns.out = ns.out ~ message.role ~ ': ' ~ message.content ~ '<|end|>' %}{% endfor %}"
    "{% if add_generation_prompt %}{% set ns.out = ns.out ~ 'assistant: ' %}{% endif %}{{ ns.out }}"
)


@pytest.mark.parametrize(
    ("name", "source"),
    [*((name, template_of(name)) for name in FORMATS), ("generic", GATHERING_TEMPLATE)],
    ids=[*FORMATS, "gathering"],
)
def test_the_last_likely_prefix_is_the_prompt_without_its_generation_prompt(driver, name, source):
    model = Model(driver, name, source)
    messages = [ASK, say("assistant", "Four."), say("user", "Why?")]
    prepared = model.prepare(messages)
    expected = reference_render(source, messages=messages, **model.special)
    assert model.text(prepared["tokens"][: prepared["prefixes"][-1]]) == expected


@pytest.mark.parametrize("name", ["qwen3", "qwen3.5", "minimax"])
@pytest.mark.parametrize(
    "switch", [{"thinking": False}, {"effort": "none"}, {"kwargs": {"enable_thinking": False}}]
)
def test_thinking_can_be_turned_off_even_if_the_template_has_no_switch(load, name, switch):
    reply = load(name).reply("Four.", **switch)
    assert reply.prompt.endswith("<think>\n\n</think>\n\n")
    assert reply.parts == ("", "Four.", [])


def test_an_effort_turns_thinking_on_but_a_budget_does_not(load):
    model = load("gemma4")
    assert "<|think|>" in model.prepare([ASK], effort="low")["prompt"]
    assert "<|think|>" not in model.prepare([ASK], default_budget=9)["prompt"]


def test_template_arguments_reach_the_template(load):
    prompt = load("llama3").prepare([ASK], kwargs={"date_string": "1 May"})["prompt"]
    assert "Today Date: 1 May" in prompt


@pytest.mark.parametrize(
    ("fields", "part", "cause"),
    [
        ({"messages": []}, "messages", "no message"),
        ({"messages": [ASK, say("assistant", "{")], "format": "object"}, "messages", "continued"),
        ({"effort": "huge"}, "thinking", '"huge"'),
        ({"budget": -1}, "thinking", "negative"),
        ({"thinking": True, "kwargs": {"enable_thinking": False}}, "thinking", "on and off"),
        ({"kwargs": {"messages": []}}, "template_arguments", '"messages"'),
        ({"kwargs": [1]}, "template_arguments", "an object"),
        ({"tools": [ADD, ADD]}, "tools", 'two tools are named "add"'),
        ({"tools": [tool("a b")]}, "tools", '"a b"'),
        (
            {
                "tools": [
                    ADD,
                    {
                        "function": {
                            "name": "f",
                            "parameters": {"properties": {"p": 1}},
                            "strict": True,
                        }
                    },
                ]
            },
            "tools",
            '"f".*/properties/p',
        ),
        ({"tools": [ADD], "tool_choice": "greet"}, "tool_choice", '"greet"'),
        ({"tool_choice": "required"}, "tool_choice", "no tools"),
        ({"format": "schema", "source": {"items": {"type": 5}}}, "output", "/items"),
        ({"format": "schema", "source": "{"}, "output", "not valid JSON"),
        ({"format": "gbnf", "source": "root ::= nowhere"}, "output", "nowhere"),
    ],
)
def test_a_bad_request_names_its_part_and_cause(load, fields, part, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        load("qwen3.5").prepare(**{"messages": [ASK], **fields})
    assert refusal.value.part == part
