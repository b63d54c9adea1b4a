"""What is special to each family's calls and reasoning, and each of them over every protocol."""

import ast
import json
import random

import pytest
from chat_driver import (
    FAMILIES,
    Format,
    Model,
    Refused,
    call,
    generated,
    say,
    template_of,
    tool,
)
from own_templates import OWN_TEMPLATES

ASK = say("user", "Go.")
ADD = tool("add", {"x": {"type": "integer"}}, required=["x"])
ANY = tool("f", {"v": {}})
ADDED = [("add", {"x": 2})]
WITH_HEADERS = ["harmony", "muse", "inkling"]


@pytest.fixture
def load(driver):
    return lambda name, start="": Model(driver, name, start + template_of(name))


def history(*ids):
    calls = [call("add", {"x": 2 + i}, id) for i, id in enumerate(ids)]
    results = [say("tool", f"Sum {i}.", tool_call_id=id) for i, id in enumerate(ids)]
    return [ASK, say("assistant", "", tool_calls=calls), *results]


def test_a_syntax_that_no_model_has_is_learnt(driver):
    source = OWN_TEMPLATES["minimax"].replace("minimax:tool_call", "zork:actions")
    source = source.replace("<parameter name=", "<slot of=").replace("</parameter>", "</slot>")
    model = Model(driver, Format(None, "[e~["), source.replace("think>", "ponder>"))
    text = 'Hm.\n</ponder>\n\nSo.\n<zork:actions>\n<invoke name="add">\n<slot of="x">2</slot>\n'
    text += "</invoke>\n</zork:actions>"
    assert model.reply(text, tools=[ADD]).parts == ("Hm.", "So.", ADDED)


def test_a_syntax_that_would_misread_its_own_calls_is_not_taken(driver):
    source = OWN_TEMPLATES["minimax"].replace("+ text +", "+ text | replace('&', '&amp;') +")
    prompt = Model(driver, "minimax", source).prepare([ASK], tools=[ADD])["prompt"]
    assert "You can call these tools" in prompt


def test_mistrals_ids_have_nine_characters_and_may_be_left_out(load):
    model = load("nemo")
    prompt = model.prepare(history("toolu_0123456789", "a1b2c3d4e"), tools=[ADD])["prompt"]
    assert '"id": "call00000"' in prompt and '"id": "a1b2c3d4e"' in prompt
    one = '{"name": "add", "arguments": {"x": 2}%s}'
    text = f"""[TOOL_CALLS][{one % ""}, {one % ', "id": "abcdefghi"'}, {one % ""}]"""
    assert model.play(text).parts == ("", "", ADDED * 3)
    assert model.play(text.replace("ghi", "ghiZ")).refused == ord("Z")


ALTERNATING = """{%- for message in messages if message.role in ['user', 'assistant']
    and not message.tool_calls %}
    {{- raise_exception('Alternate') if (message.role == 'user') != loop.cycle(true, false) }}
{%- endfor %}"""


def test_a_user_may_speak_straight_after_a_result_where_roles_must_alternate(load):
    messages = [*history("one"), say("user", "Stop."), *history("two")[1:]]
    prompt = load("mistral", ALTERNATING).prepare(messages, tools=[ADD])["prompt"]
    assert "Sum 0.<|im_end|><|im_start|>assistant\n <|im_end|><|im_start|>user\nStop." in prompt


def test_reasoning_goes_back_as_a_part_if_the_template_looks_there(driver):
    source = """{%- for message in messages %}{{ message.role }}:
        {%- for part in ([{'text': message.content}] if message.content is string
            else message.content) %}
            {{- '[THINK]' + part.thinking + '[/THINK]' if part.type == 'thinking' else part.text }}
        {%- endfor %}{{ eos_token }}
    {%- endfor %}{{ 'assistant:' if add_generation_prompt }}"""
    messages = [ASK, say("assistant", "Four.", reasoning_content="Hm."), ASK]
    reply = Model(driver, "mistral", source).reply("[THINK]So.[/THINK]Five.", messages=messages)
    assert "assistant:[THINK]Hm.[/THINK]Four." in reply.prompt
    assert reply.parts == ("So.", "Five.", [])


def test_kimis_ids_hold_the_name_and_count_through_the_conversation(load):
    prompt = load("kimi").prepare([*history("a"), *history("b", "c")], tools=[ADD])["prompt"]
    assert [prompt.count(f"<|tool_call_begin|>functions.add:{i}<") for i in range(3)] == [1, 1, 1]


@pytest.mark.parametrize(("name", "refused"), [("kimi", "a:b"), ("lfm2", "a(b"), ("muse", "user")])
def test_a_name_that_the_syntax_cannot_write_is_refused(load, name, refused):
    with pytest.raises(Refused) as refusal:
        load(name).prepare([ASK], tools=[tool(refused)])
    assert refusal.value.part == "tools"
    assert load("qwen3").prepare([ASK], tools=[tool(refused)])


def random_value(rng, depth):
    kind = rng.randrange(6 if depth else 4)
    if kind < 2:
        # Between double quotes, only JSON's escapes are allowed.
        letters = rng.choice("'\x01") + 'a"\\\n\t\ré🦉),]}=TN'
        return "".join(rng.choices(letters, k=rng.randrange(6)))
    if kind < 4:
        return rng.choice([None, True, False, -3, 2.5, 1e-9])
    items = [random_value(rng, depth - 1) for _ in range(rng.randrange(3))]
    return items if kind == 4 else {f'k{i}"é': item for i, item in enumerate(items)}


def test_pythons_own_literals_are_allowed_and_read_as_python_reads_them(load):
    model = load("lfm2")
    model.prepare([ASK], tools=[ANY])
    rng = random.Random(1)
    for _ in range(300):
        value = random_value(rng, 2)
        assert ast.literal_eval(repr(value)) == value
        for written in [repr(value), json.dumps(value)]:
            reply = model.play(f"<|tool_call_start|>[f(v={written})]<|tool_call_end|>")
            assert json.dumps(reply.parts[2]) == json.dumps([("f", {"v": value})]), written


def test_unique_strings_stay_unique_in_pythons_quotes(load):
    model = load("lfm2")
    unique = {"type": "array", "items": {"type": "string"}, "uniqueItems": True}
    assert model.prepare([ASK], tools=[tool("f", {"v": unique})])["relaxed"] == []
    for items, is_allowed in [("'a', 'b'", True), ("'a', 'a'", False), ("'a', \"a\"", False)]:
        reply = model.play(f"<|tool_call_start|>[f(v=[{items}])]<|tool_call_end|>")
        assert (reply.refused is None) == is_allowed, items
    relaxed = model.prepare([ASK], tools=[tool("f", {"v": {"uniqueItems": True}})])["relaxed"]
    assert relaxed == ["f#/properties/v/uniqueItems"]


def test_a_string_in_a_list_may_hold_the_tags_that_end_its_argument(driver):
    calls = [("f", {"v": ["</arg_value><arg_key>", '"</arg_value></tool_call>']})]
    model = Model(driver, "glm", template_of("glm"), spelt=True)
    reply = model.reply(
        generated("glm", "Hm.", "", calls), tools=[tool("f", {"v": {"type": "array"}})]
    )
    assert reply.parts[2] == calls


@pytest.mark.parametrize(
    "header",
    [
        "<|channel|>commentary to=functions.add <|constrain|>json",
        "<|channel|>commentary to=functions.add",
        " to=functions.add<|channel|>commentary <|constrain|>json",
    ],
)
def test_harmonys_recipient_may_stand_on_either_side_of_the_channel(load, header):
    text = "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant"
    text += header + '<|message|>{"x":2}'
    assert load("harmony").reply(text, tools=[ADD]).parts == ("Hm.", "", ADDED)


@pytest.mark.parametrize("name", WITH_HEADERS)
def test_headers_are_enforced_and_never_reach_the_client(load, name):
    model = load(name)
    text = generated(name, "Hm.", "Four.")
    assert model.reply(text).parts == ("Hm.", "Four.", [])
    script = model.spell(text)
    for size in range(len(script)):
        reasoning, content, _ = model.play(script[:size], ends=False).parts
        assert "Hm.".startswith(reasoning) and "Four.".startswith(content)
    assert model.play("Four.").refused == ord("F")
    assert model.reply(text, thinking=False).reasoning == ""
    assert model.play(generated(name, "", "Four.")).parts == ("", "Four.", [])


@pytest.mark.parametrize("name", WITH_HEADERS)
def test_a_budget_a_format_and_a_continuation_work_with_headers(load, name):
    model = load(name)
    opening = generated(name, "HERE", "Four.").split("HERE")[0]
    reply = model.reply(opening, budget=5, format="regex", source="y{3}", urn=[*b"x"], draws=90)
    assert reply.parts == ("xxxxx", "yyy", [])
    reply = model.reply(" go", messages=[ASK, say("assistant", "Next,", reasoning_content="Hm.")])
    assert reply.prompt.endswith(generated(name, "Hm.", "Next,").split("Next,")[0] + "Next,")
    assert reply.parts == ("", " go", [])


@pytest.mark.parametrize("variable", ["reasoning_effort", "reasoning_strength"])
def test_a_template_that_prints_any_effort_is_given_one_of_the_usual_three(load, variable):
    model = load("harmony", "Effort: {{ %s or 'medium' }}." % variable)  # noqa: UP031
    for effort, given in [("minimal", "low"), ("medium", "medium"), ("max", "high")]:
        assert model.prepare([ASK], effort=effort)["prompt"].startswith(f"Effort: {given}.")


def test_thinking_off_is_the_effort_none_to_a_template_that_knows_it(load):
    levels = "{'none': 0, 'low': 2, 'high': 9}[reasoning_effort or 'high']"
    model = load("inkling", "Effort: {{ %s + 0 }}." % levels)  # noqa: UP031
    for request, given in [({}, 9), ({"thinking": True}, 9), ({"thinking": False}, 0)]:
        assert model.prepare([ASK], **request)["prompt"].startswith(f"Effort: {given}.")


def template_without_calls(tools):
    return (
        "{% for m in messages %}{% if loop.first %}" + tools + "{% endif %}"
        "{{ m.role }}:{{ m.content }}{{ eos_token }}{% endfor %}"
        "{{ 'assistant:' if add_generation_prompt }}"
    )


SHOWN = "{{ tools | tojson if tools }}"
CALLS = [{"name": "add", "arguments": {"x": x}} for x in (2, 3)]
UNRENDERED = {
    "smollm3": (
        SHOWN + '<tool_call>{"name": N, "arguments": A}</tool_call>',
        "<tool_call> </tool_call>",
        "\n".join(f"<tool_call>\n{json.dumps(one)}\n</tool_call>" for one in CALLS),
    ),
    "granite3": (
        SHOWN + "Write <|tool_call|> and a JSON list.",
        "<|tool_call|>",
        "<|tool_call|>" + json.dumps(CALLS),
    ),
    "phi4": (
        "{{ '<|tool|>' + m.tools if m.role == 'system' and m.tools }}",
        "<|tool_call|> <|/tool_call|>",
        f"<|tool_call|>{json.dumps(CALLS)}<|/tool_call|>",
    ),
    "lfm2": (
        SHOWN,
        "<|tool_call_start|> <|tool_call_end|>",
        "<|tool_call_start|>[add(x=2), add(x=3)]<|tool_call_end|>",
    ),
    "kimi": (
        SHOWN,
        FAMILIES["kimi"].controls.partition(" ")[2],
        generated("kimi", calls=[("add", {"x": 2}), ("add", {"x": 3})]),
    ),
}


@pytest.mark.parametrize("name", UNRENDERED)
def test_a_template_that_renders_no_calls_gets_them_as_its_model_writes_them(driver, name):
    tools, controls, text = UNRENDERED[name]
    model = Model(driver, Format(None, "<|end|> " + controls), template_without_calls(tools))
    reply = model.reply(text, tools=[ADD])
    assert reply.parts == ("", "", [("add", {"x": 2}), ("add", {"x": 3})])
    assert "Does add." in reply.prompt and "You can call" not in reply.prompt
    tokens = model.prepare(history("a", "b"), tools=[ADD])["tokens"]
    expected = model.spell(reply.prompt + text + "<|end|>tool:Sum 0.")
    assert tokens[: len(expected)] == expected


def test_a_template_that_shows_no_tools_gets_our_words_with_its_own_syntax(driver):
    opening = "<｜tool▁calls▁begin｜>"
    source = template_without_calls("").replace(
        "{{ eos_token }}",
        "{% for c in m.tool_calls or [] %}{{ '" + opening + "' + c.function.name + '<｜tool▁sep｜>'"
        " + c.function.arguments }}{% endfor %}{{ eos_token }}",
    )
    text = opening + 'add<｜tool▁sep｜>{"x": 2}'
    model = Model(driver, Format(None, f"<|end|> {opening} <｜tool▁sep｜>"), source)
    reply = model.reply(text, tools=[ADD], messages=history("a"))
    assert reply.parts == ("", "", ADDED)
    assert text in reply.prompt and f"write:\n{opening}TOOL_NAME" in reply.prompt
    # A vocabulary without those markers is of a model that was never taught them.
    prompt = Model(driver, Format(None, "<|end|>"), source).prepare([ASK], tools=[ADD])["prompt"]
    assert "write:\n<tool_call>" in prompt


def test_a_call_that_we_write_into_a_message_follows_its_reasoning(driver):
    tools, controls, text = UNRENDERED["smollm3"]
    source = "{# </think> #}" + template_without_calls(tools)
    model = Model(driver, Format(None, "<|end|> " + controls), source)
    messages = history("a", "b")
    messages[1]["reasoning_content"] = "Hm."
    prompt = model.prepare(messages, tools=[ADD])["prompt"]
    assert f"assistant:<think>\nHm.\n</think>\n\n{text}<|end|>" in prompt


def test_granite_may_spell_its_opener_in_another_way(driver):
    tools, controls, text = UNRENDERED["granite3"]
    model = Model(driver, Format(None, "<|end|> " + controls), template_without_calls(tools))
    reply = model.reply(text.replace("|", ""), tools=[ADD])
    assert reply.parts == ("", "", [("add", {"x": 2}), ("add", {"x": 3})])
    assert "Does add." not in model.prepare([ASK], tools=[ADD], tool_choice="none")["prompt"]


def test_granites_answer_loses_its_tags_only_if_the_prompt_asks_for_them(driver):
    asks = "{{ 'Use <think></think> and <response></response>.' if thinking }}"
    source = template_without_calls(asks).replace("if thinking", "if thinking is true")
    model = Model(driver, Format(None, "<|end|>"), source)
    text = "<response>Four.</response>"
    assert model.reply("<think>Hm.</think>" + text, thinking=True).parts == ("Hm.", "Four.", [])
    assert model.reply(text).parts == ("", text, [])


@pytest.mark.parametrize("name", FAMILIES)
def test_a_tool_loop_works_over_every_protocol(start_scripted, name):
    markers = f"{FAMILIES[name].controls} {FAMILIES[name].markers}".split()
    server = start_scripted(template=template_of(name), markers=markers)
    thought = "Hm." if name in ["mistral", "glm", *WITH_HEADERS] else ""
    text = generated(name, thought, "", ADDED)
    server.say(text)
    function = ADD["function"]

    def assert_result_follows_call():
        prompt = server.prompt()
        assert text.replace("a1b2c3d4e", "call00000") in prompt.split("Sum.")[0]

    fields = {"model": "m", "tools": [ADD]}
    chat = server.openai.chat.completions
    message = chat.create(messages=[ASK], **fields).choices[0].message
    [made] = message.tool_calls
    assert (made.function.name, json.loads(made.function.arguments)) == ADDED[0]
    assert (getattr(message, "reasoning_content", None) or "") == thought
    chat.create(messages=[ASK, message, say("tool", "Sum.", tool_call_id=made.id)], **fields)
    assert_result_follows_call()

    fields = {"model": "m", "tools": [{"type": "function", **function}]}
    with server.openai.responses.stream(input=[ASK], **fields) as events:
        output = events.get_final_response().output
    assert (output[-1].name, json.loads(output[-1].arguments)) == ADDED[0]
    result = {"type": "function_call_output", "call_id": output[-1].call_id, "output": "Sum."}
    server.openai.responses.create(input=[ASK, *output, result], **fields)
    assert_result_follows_call()

    fields = {"model": "m", "max_tokens": 500, "thinking": {"type": "adaptive"}}
    fields["tools"] = [{"name": "add", "input_schema": function["parameters"]}]
    with server.anthropic.messages.stream(messages=[ASK], **fields) as events:
        content = events.get_final_message().content
    assert (content[-1].name, content[-1].input) == ADDED[0]
    result = {"type": "tool_result", "tool_use_id": content[-1].id, "content": "Sum."}
    messages = [ASK, say("assistant", content), say("user", [result])]
    server.anthropic.messages.create(messages=messages, **fields)
    assert_result_follows_call()
