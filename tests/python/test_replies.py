"""Reading replies, and constraining them, in every syntax."""

import functools
import json
import random

import jsonschema
import pytest
import vocabularies
from chat_driver import (
    CALL_ARGUMENTS,
    FAMILIES,
    FORMATS,
    Model,
    Reply,
    call,
    generated,
    say,
    template_of,
    tool,
)

REASONERS = ["qwen3", "qwen3.5", "gemma4", "deepseek", "minimax"]
FAMILY_REASONERS = ["mistral", "glm", "harmony", "muse", "inkling"]
TAGGED = ["qwen3.5", "deepseek", "minimax", "glm"]
EVERY = [*FORMATS, *FAMILIES]
SLOWLY_EVERY = [*FORMATS, *(pytest.param(name, marks=pytest.mark.full) for name in FAMILIES)]
ASK = say("user", "Go.")

ADD = tool("add", {"x": {"type": "integer"}}, required=["x"], additionalProperties=False)
NOTE = tool(
    "save_note",
    {
        "code": {"type": "string"},
        "done": {"type": "boolean"},
        "indented": {"type": "string"},
        "maybe": {"type": ["string", "null"]},
        "place": {"$ref": "#/$defs/place"},
        "text": {"type": "string"},
    },
    **{"$defs": {"place": {"type": "object", "properties": {"tags": {"type": "array"}}}}},
)
NOTE_ARGUMENTS = {
    "code": "00731",
    "done": True,
    "indented": "\t\tend\n",
    "maybe": "not null",
    "place": {"tags": ["a,}b", -1.5, []]},
    "text": 'a < b </param "🦉" \\n',
}
TOOLS = [ADD, NOTE, tool("rest")]
OK = {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}


@pytest.fixture
def load(driver, templates):
    return lambda name, **options: Model(driver, name, template_of(name, templates), **options)


@pytest.fixture
def native(templates):
    return functools.partial(generated, shared_data=templates)


def full_reply(name):
    calls = [("save_note", NOTE_ARGUMENTS), ("rest", {}), ("add", {"x": 2})]
    if name == "llama3":
        return "", "", calls[:1]
    reasoning = "Is 1 < 2?\n\nYes." if name in REASONERS + FAMILY_REASONERS else ""
    return reasoning, "Saving <it>.", calls[:1] if name == "harmony" else calls


@pytest.mark.parametrize("name", EVERY)
@pytest.mark.parametrize("spelt", [False, True])
def test_what_a_template_writes_is_allowed_and_read_back(load, native, name, spelt):
    parts = full_reply(name)
    reply = load(name, spelt=spelt).reply(native(name, *parts), tools=TOOLS, thinking=True)
    assert reply.parts == parts


EVERY_TYPE = {
    "array": [None, True, False, -7, 1.5e-7, "None", [None], {"k": None}],
    "boolean": False,
    "integer": -7,
    "null": None,
    "number": 2.5,
    "object": {"a": None, "b": [True], "c": {"d": "é"}, "e": {}},
    "string": "some text",
}


@pytest.mark.parametrize("name", EVERY)
@pytest.mark.parametrize("typed", [False, True])
def test_a_templates_own_call_with_every_type_is_read_back(load, native, name, typed):
    tools = [tool("f", {kind: {"type": kind} if typed else {} for kind in EVERY_TYPE})]
    calls = [("f", EVERY_TYPE)]
    reply = load(name).reply(native(name, "Hm.", "", calls), tools=tools, thinking=True)
    assert json.dumps(reply.parts[2]) == json.dumps(calls)


@pytest.mark.parametrize("name", [name for name in FORMATS if FORMATS[name].markers])
def test_a_string_may_hold_any_marker_but_a_control_token(load, native, name):
    model = load(name)
    value = f"strip {FORMATS[name].markers} tags"
    arguments = {"place": {"tags": [value, {value: 1}]}, "text": value}
    calls = [("save_note", arguments)]
    for choice in ["auto", "required"]:
        request = {"tools": TOOLS, "tool_choice": choice, "thinking": True}
        assert model.reply(native(name, "Hm.", "", calls), **request).parts[1:] == ("", calls)
    text = native(name, "Hm.", "", [("save_note", {"text": "a <bos> b"})])
    assert model.reply(text, tools=TOOLS, thinking=True).refused == model.markers["<bos>"]

    answer = json.dumps(arguments)
    for request in [{}, {"tools": TOOLS}, {"tools": TOOLS, "tool_choice": "none"}]:
        request |= {"format": "object"}
        text = native(name, "Hm.", "HERE").replace("HERE", answer)
        assert model.reply(text, thinking=True, **request).parts[1:] == (answer, [])
        assert model.reply(answer, thinking=False, **request).parts == ("", answer, [])


def test_a_marker_in_a_string_is_held_to_the_schema_as_its_text(load):
    model = load("qwen3")
    for limit, refused in [(7, None), (6, model.markers["<think>"])]:
        bound = {"format": "schema", "source": {"type": "string", "maxLength": limit}}
        assert model.reply('"<think>"', thinking=False, **bound).refused == refused


def test_a_call_is_held_to_its_schema_beside_a_format_that_takes_any_text(load, native):
    request = {"tools": TOOLS, "format": "regex", "source": "[\\s\\S]*", "thinking": True}
    text = native("qwen3", "Hm.", "", [("add", {"x": 2})]).replace("2", "Z")
    assert load("qwen3").reply(text, **request).refused == ord("Z")


@pytest.mark.full
@pytest.mark.parametrize("name", ["deepseek", "qwen3.5", "llama3", "generic"])
def test_a_real_vocabularys_own_tokens_are_allowed(driver, shared_data, templates, native, name):
    tokenizer = {
        "deepseek": vocabularies.deepseek4,
        "qwen3.5": vocabularies.qwen36,
        "llama3": vocabularies.llama3,
        "generic": lambda: vocabularies.llama2(shared_data, "first"),
    }[name]()
    end = FORMATS[name].controls.split()[0]
    tokenizer.add_special_tokens([end])
    tokenizer.add_tokens(FORMATS[name].markers.split())
    driver.load(tokenizer, {"eos_token": end}, template_of(name, templates))
    reasoning, content, calls = full_reply(name)
    for choice, parts in [
        ("auto", (reasoning, content, calls)),
        ("required", (reasoning, "", calls)),
    ]:
        chat = driver.ask("chat", messages=[ASK], tools=TOOLS, tool_choice=choice, thinking=True)
        assert chat["tokens"] == tokenizer.encode(chat["prompt"], add_special_tokens=False).ids
        text = end + native(name, *parts) + end
        script = tokenizer.encode(text, add_special_tokens=False).ids[1:]
        assert Reply(driver.ask("play", script=script)).parts == parts


@pytest.mark.parametrize("name", SLOWLY_EVERY)
def test_a_reply_reads_the_same_wherever_it_is_split(load, native, name):
    parts = full_reply(name)
    text = native(name, *parts).encode()
    halves = [(text[:at], text[at:]) for at in range(1, len(text))]
    model = load(name, words=[half for pair in halves for half in pair], spelt=True)
    tokens = {piece: token for token, piece in enumerate(model.pieces)}
    model.prepare([ASK], tools=TOOLS, thinking=True)
    for pair in halves:
        assert model.play(map(tokens.get, pair), constrain=False).parts == parts, pair


@pytest.mark.parametrize("name", FORMATS)
def test_a_reply_sent_back_as_history_is_rendered_as_it_was_written(load, native, name):
    model = load(name)
    reasoning, _, calls = full_reply(name)
    text = native(name, reasoning, "", calls)
    reply = model.reply(text, tools=TOOLS, thinking=True)
    made = [call(tool, arguments, f"id{i}") for i, (tool, arguments, _) in enumerate(reply.calls)]
    results = [say("tool", "Done.", tool_call_id=one["id"]) for one in made]
    answer = say("assistant", reply.content, reasoning_content=reply.reasoning, tool_calls=made)
    again = model.prepare([ASK, answer, *results], tools=TOOLS, thinking=True)
    assert again["prompt"].startswith(reply.prompt + text)


@pytest.mark.parametrize("name", EVERY)
def test_arguments_stream_and_a_cut_call_is_left_unfinished(load, native, name):
    text = native(name, "Hm.", "", [("save_note", {"text": "a long note, never finished"})])
    reply = load(name).reply(text[: text.index("never")], ends=False, tools=TOOLS, thinking=True)
    [(_, arguments, whole)] = reply.calls
    assert not whole and json.loads(arguments + '"}') == {"text": "a long note, "}
    assert sum(event[0] == CALL_ARGUMENTS for event in reply.answer["events"]) > 10


@pytest.mark.parametrize("name", EVERY)
def test_a_call_that_the_model_opens_itself_is_held_to_the_schema(load, native, name):
    text = native(name, "Hm.", "", [("add", {"x": 2})]).replace("2", "Z")
    assert load(name).reply(text, tools=TOOLS, thinking=True).refused == ord("Z")


@pytest.mark.parametrize("name", EVERY)
def test_every_tool_choice_is_enforced(load, native, name):
    model = load(name)

    def allows(content, calls, **request):
        text = native(name, "Hm.", content, calls)
        reply = model.reply(text, tools=TOOLS, thinking=True, **request)
        return reply.refused is None and len(reply.calls) == len(calls)

    add, rest = ("add", {"x": 2}), ("rest", {})
    for choice, text, adds, rests in [
        ("auto", True, True, True),
        ("none", True, False, False),
        ("required", False, True, True),
        ("rest", False, False, True),
    ]:
        assert allows("Four.", [], tool_choice=choice) == text, choice
        assert allows("", [add], tool_choice=choice) == adds, choice
        assert allows("", [rest], tool_choice=choice) == rests, choice
    if name not in ("llama3", "harmony"):
        assert allows("", [add, rest]) and not allows("", [add, rest], parallel=False)


def test_a_token_cannot_run_past_the_opener_into_what_the_grammar_forbids(load):
    model = load("generic", words=[b">\n", b">["])
    for token, refused in [(256, None), (257, 257)]:
        reply = model.reply([*b"<tool_call", token], ends=False, tools=TOOLS)
        assert reply.refused == refused
    assert model.reply([*b"<b", 257], tools=TOOLS).content == "<b>["


@pytest.mark.parametrize("name", ["generic", "qwen2.5"])
def test_a_call_that_lacks_its_tags_counts_if_it_is_the_whole_answer(load, name):
    model = load(name)
    bare = '{"name": "add", "arguments": {"x": 2}}'
    assert model.reply(bare, tools=TOOLS).parts == ("", "", [("add", {"x": 2})])
    assert model.reply(bare.replace("2", "Z"), tools=TOOLS).refused == ord("Z")
    for text in ["Like " + bare, bare.replace("add", "Ada"), '{"name": "add"}']:
        assert model.reply(text, tools=TOOLS).parts == ("", text, [])
    assert model.reply(bare, tools=TOOLS, tool_choice="none").parts == ("", bare, [])


def test_llama_may_answer_in_json_or_call_in_either_of_its_ways(load):
    model = load("llama3")
    assert model.reply('{"name": "Ada"}', tools=TOOLS).parts == ("", '{"name": "Ada"}', [])
    text = '<|python_tag|>{"type": "function", "name": "add", "parameters": {"x": 2}}'
    assert model.reply(text, tools=TOOLS).parts == ("", "", [("add", {"x": 2})])


def test_a_call_inside_reasoning_counts_but_a_mention_does_not(load):
    model = load("qwen3.5")
    made = "<tool_call>\n<function=add>\n<parameter=x>\n2\n</parameter>\n</function>\n</tool_call>"
    assert model.reply("Hm.\n" + made, tools=TOOLS).parts == ("Hm.", "", [("add", {"x": 2})])
    reply = model.reply("No <tool_call> needed.\n</think>\n\nFour.", tools=TOOLS)
    assert reply.parts == ("No <tool_call> needed.", "Four.", [])


def test_a_marker_spelt_in_ordinary_tokens_is_only_text(load):
    model = load("qwen3.5")
    script = [*b"What is </think>?", *model.spell("</think>"), *b"Like <tool_call>."]
    assert model.reply(script, tools=TOOLS).parts == ("What is </think>?", "Like <tool_call>.", [])


@pytest.mark.parametrize("name", TAGGED)
@pytest.mark.parametrize(
    "value", ["7", 70, ["</parameter>"], "null", "[1", ["a"], "True", "  ", "", "\n\nlong text"]
)
def test_a_value_that_may_be_a_string_is_one_unless_it_fits_another_type(load, native, name, value):
    options = [{"type": "string"}, {"type": "integer", "minimum": 10}, {"type": "array"}]
    text = native(name, "Hm.", "", [("f", {"v": value})])
    reply = load(name).reply(text, tools=[tool("f", {"v": {"anyOf": options}})], thinking=True)
    assert reply.parts[2] == [("f", {"v": value})]


@pytest.mark.parametrize(
    ("written", "arguments"),
    [
        ('{v:[<|"|>a,}b<|"|>,"c\\""]}', {"v": ["a,}b", 'c"']}),
        ('{v:Brest<|"|>,w:Nantes,x:1}', {"v": "Brest", "w": "Nantes", "x": 1}),
        ('{<|"|>v<|"|>:{},w: null}', {"v": {}, "w": None}),
    ],
)
def test_gemmas_strings_are_read_in_any_quoting(load, written, arguments):
    text = f"<|tool_call>call:rest{written}<tool_call|>"
    assert load("gemma4").reply(text, tools=TOOLS, constrain=False).parts[2] == [
        ("rest", arguments)
    ]


def test_gemmas_stray_markers_never_reach_the_answer(load):
    model = load("gemma4")
    text = "<|channel><|channel>thought\nHm.<channel|>Use <|tool_call>.<channel|><|channel>"
    assert model.reply(text, tools=TOOLS, thinking=True).parts == ("Hm.", "Use <|tool_call>.", [])


def test_a_reply_starts_in_reasoning_if_the_prompt_opened_it(driver):
    source = "{# <channel|> #}{{ messages[-1].content }}{{ '<|channel>thought\n' if opened }}"
    model = Model(driver, "gemma4", source)
    reply = model.reply("checking<channel|>Seven.", kwargs={"opened": True})
    assert reply.parts == ("checking", "Seven.", [])
    quoted = [say("user", "<|channel>thought\n")]
    assert model.reply("Seven.", messages=quoted).parts == ("", "Seven.", [])


@pytest.mark.parametrize("name", REASONERS)
@pytest.mark.parametrize("spelt", [False, True])
def test_the_budget_forces_reasoning_to_close(load, native, name, spelt):
    model = load(name, spelt=spelt)
    opening = native(name, "HERE", "Four.").split("HERE")[0]
    reply = model.reply(opening, thinking=True, budget=20, effort="high", urn=[*b"x"], draws=60)
    assert set(reply.content) == {"x"} and 10 < len(reply.reasoning) <= 20
    assert spelt or reply.answer["reasoning_tokens"] == 20


@pytest.mark.parametrize(
    ("fields", "budget"), [({"effort": "low"}, 512), ({"budget": 0}, 0), ({}, 7)]
)
def test_the_budget_comes_from_the_request_or_its_effort_or_the_default(load, fields, budget):
    reply = load("qwen3.5").reply("x" * 600, default_budget=7, **fields)
    assert reply.refused == ord("x") and len(reply.reasoning) == budget


@pytest.mark.parametrize("name", REASONERS)
@pytest.mark.parametrize("spelt", [False, True])
def test_an_output_format_binds_the_answer_and_not_the_reasoning(load, native, name, spelt):
    model = load(name, spelt=spelt)
    bound = {"format": "schema", "source": OK}
    good = '{"ok": true}'
    text = native(name, "Free text.", good)
    assert model.reply(text, thinking=True, **bound).parts == ("Free text.", good, [])
    assert model.reply(text.replace(good, "No."), thinking=True, **bound).refused == ord("N")
    assert model.reply(text.split(" text")[0], thinking=True, **bound).refused == model.end
    assert model.reply(good, thinking=False, **bound).parts == ("", good, [])
    assert model.reply("Free", thinking=False, **bound).refused == ord("F")


@pytest.mark.parametrize("name", EVERY)
def test_with_tools_and_a_format_the_answer_is_either(load, native, name):
    model = load(name)
    request = {"tools": TOOLS, "format": "object", "thinking": True}
    answer = '{"name": "<b> "}'
    assert model.reply(native(name, "Hm.", answer), **request).parts[1:] == (answer, [])
    calls = [("add", {"x": 2})]
    assert model.reply(native(name, "Hm.", "", calls), **request).parts[1:] == ("", calls)


@pytest.mark.parametrize(
    "bound",
    [
        {"format": "regex", "source": r"\n[a-z]+ "},
        {"format": "choice", "choices": ["\nyes ", "no"]},
        {"format": "gbnf", "source": r'root ::= "\n" [a-z]+ " "'},
    ],
)
def test_a_formats_own_white_space_is_kept(load, bound):
    model = load("qwen3.5")
    assert model.reply("Hm.\n</think>\n\n\nyes ", **bound).parts == ("Hm.", "\nyes ", [])
    assert model.reply("\nyes ", raw=True, **bound).parts == ("", "\nyes ", [])
    assert model.reply("\nyes!", raw=True, **bound).refused == ord("!")


@pytest.mark.parametrize(
    ("text", "parts", "stop"),
    [
        ("</think>go HALT now", ("", "go ", []), "HALT"),
        ("</think>go HA", ("", "go HA", []), ""),
        ("HALT</think>go", ("HALT", "go", []), ""),
        ("</think>HHAHALT", ("", "HHA", []), "HALT"),
        ("</think>a long end", ("", "a l", []), "on"),
        (
            'HALT</think>HA<tool_call>\n{"name": "save_note", "arguments": {"text": "HALT"}}\n'
            "</tool_call>",
            ("HALT", "HA", [("save_note", {"text": "HALT"})]),
            "",
        ),
    ],
)
def test_stop_strings_end_only_the_content(load, text, parts, stop):
    whole = ("<think>" + text).encode()
    model = load("qwen3", words=[whole], spelt=True)
    for script in [whole, [256]]:
        reply = model.reply(script, tools=TOOLS, stop=["HALT", "long", "on"], constrain=False)
        assert (reply.parts, reply.answer["stop_string"]) == (parts, stop)


@pytest.mark.parametrize(
    ("text", "least", "content", "stop"),
    [("aENDbENDc", 4, "aENDb", "END"), ("aENDb", 3, "a", "END"), ("aEND-b", 5, "aEND-b", "")],
)
def test_stop_strings_can_be_held_back(load, text, least, content, stop):
    reply = load("generic").reply(text, stop=["END", "END-x"], min_tokens=least)
    assert (reply.content, reply.answer["stop_string"]) == (content, stop)


def test_a_hundred_tools_with_large_bounds_compile(load, native):
    deep = {"type": "object", "properties": {"text": {"type": "string", "maxLength": 50000}}}
    tools = [tool(f"tool{i}", {f"p{i}": deep}) for i in range(99)] + [tool("rest")]
    calls = [("tool42", {"p42": {"text": "a"}}), ("rest", {})]
    for name in ["qwen3", "qwen3.5", "gemma4"]:
        reply = load(name).reply(native(name, "Hm.", "", calls), tools=tools, thinking=True)
        assert reply.parts[2] == calls


def random_schema(rng, depth):
    simple = [
        {"type": "string"},
        {"type": "string", "minLength": 2, "maxLength": rng.randint(2, 6)},
        {"type": "string", "pattern": "^[0-9]{2}-[a-c]+$"},
        {"type": "string", "format": "date"},
        {"type": "integer", "minimum": rng.randint(-20, 5), "maximum": rng.randint(5, 300)},
        {"type": "number", "exclusiveMinimum": 0},
        {"type": "boolean"},
        {"type": ["string", "null"], "maxLength": 5},
        {"enum": rng.sample(["1", 2, "true", None, "a\nb", "é<", [1], {"k": "v"}], 3)},
        {"$ref": "#/$defs/chain"},
        {},
    ]
    kind = rng.randrange(6) if depth else 5
    if kind == 0:
        return {"type": "array", "items": random_schema(rng, depth - 1), "maxItems": 3}
    if kind == 1:
        return {"anyOf": [random_schema(rng, depth - 1) for _ in range(2)]}
    return random_object(rng, depth - 1) if kind == 2 else rng.choice(simple)


KEYS = ["zone", "amount", "two words", "naïve", "a-b", "x:y"]


def random_object(rng, depth):
    keys = rng.sample(KEYS, rng.randint(0, 3))
    schema = {"type": "object", "properties": {key: random_schema(rng, depth) for key in keys}}
    schema["required"] = [key for key in keys if rng.random() < 0.7]
    if rng.random() < 0.7 or not keys:  # free-form objects seldom end by chance
        schema["additionalProperties"] = rng.choice([False, {"type": "integer"}])
    return schema


@pytest.mark.parametrize("name", [name for name in SLOWLY_EVERY if name != "qwen2.5"])
def test_random_forced_calls_finish_and_fit_their_schemas(load, name):
    words = ["</", "\n</parameter>", "</parameter>", '",', '"}', "}\n", "true", "null", "é", "12"]
    # Chance would never spell a required key among free-form ones, so each is a word.
    forms = {"qwen3.5": "={}>", "minimax": '"{}">', "muse": '"{}">', "gemma4": "{}:"}
    form = (forms | {"glm": "{}</arg_key><arg_value>", "lfm2": "{}="}).get(name, '"{}"')
    words += {
        "muse": ["</atem:parameter>"],
        "glm": ["</arg_value>"],
        "lfm2": ["'", "',", ")", "\\'"],
    }.get(name, [])
    keys = [form.format(key) for key in KEYS] + ["x:y"] * (name == "gemma4")
    model = load(name, words=[word.encode() for word in words + keys], spelt=name == "glm")
    # Closers are likelier than chance would have them, so that values end.
    urn = [*range(len(model.pieces)), *range(256, len(model.pieces)), *b'"}],>:</\n']
    urn += urn[256:] * 4
    chain = {"type": "object", "properties": {"next": {"$ref": "#/$defs/chain"}}}
    rng = random.Random(name)
    finished = 0
    for seed in range(200):
        schemas = {key: {**random_object(rng, 2), "$defs": {"chain": chain}} for key in ("f", "fg")}
        tools = [{"function": {"name": key, "parameters": schemas[key]}} for key in schemas]
        request = {"urn": urn, "draws": 3000, "seed": seed, "thinking": False}
        reply = model.reply(tools=tools, tool_choice=rng.choice(["required", "fg"]), **request)
        assert reply.refused is None
        if model.text(reply.answer["reply"][-1:]) in model.stops:
            finished += 1
            reasoning, content, calls = reply.parts
            assert calls and not reasoning and not content
            for called, arguments in calls:
                checker = jsonschema.Draft202012Validator(
                    schemas[called], format_checker=jsonschema.FormatChecker()
                )
                assert checker.is_valid(arguments), (model.text(reply.answer["reply"]), arguments)
    assert finished >= 180


@pytest.mark.parametrize("name", SLOWLY_EVERY)
@pytest.mark.parametrize("spelt", [False, True])
def test_a_babbling_model_never_breaks_a_call_or_a_format(load, native, name, spelt):
    """It says pieces of a real reply in any order, so it opens and closes things at random."""
    rng = random.Random(name)
    text = native(name, "Hm.", "So.", [("add", {"x": 2})]).encode()
    starts = [rng.randrange(len(text)) for _ in range(40)]
    model = load(name, words=[text[at : at + rng.randint(2, 6)] for at in starts], spelt=spelt)
    urn = [*range(256, len(model.pieces)), *text, 0xFF, 0xE2]
    whole = model.spell(text.decode())
    finished = 0
    for seed in range(25):
        bound = rng.choice([{}, {"format": "schema", "source": OK}])
        choice = rng.choice(["auto", "required", "none"])
        request = {"tools": [ADD], "tool_choice": choice, "budget": 30, "thinking": True, **bound}
        start = model.reply(whole[: rng.randrange(len(whole))], ends=False, **request)
        reply = model.play(start.answer["reply"], urn=urn, draws=1000, seed=seed)
        if model.text(reply.answer["reply"][-1:]) in model.stops:
            finished += 1
            _, content, calls = reply.parts
            assert bool(calls) == (choice == "required") or choice == "auto"
            assert all(type(arguments.pop("x")) is int and not arguments for _, arguments in calls)
            assert calls or not bound or type(json.loads(content)["ok"]) is bool
    assert finished >= 15
