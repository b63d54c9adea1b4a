"""Whatever a tool's schema is, and in every syntax, a valid call gets through unchanged."""

import itertools
import json
import random

import jsonschema
import pytest
from chat_driver import Model, Refused, say, template_of
from schemas import LAYOUTS, RandomSchemas, closed, keyword_soup, opened, shuffled, text

SYNTAXES = ["qwen2.5", "llama3", "qwen3.5", "gemma4", "deepseek", "minimax"]


def gemma_value(value, layout):
    comma, colon = layout.get("separators", (", ", ": "))
    if isinstance(value, str):
        return f'<|"|>{value}<|"|>'
    if isinstance(value, list):
        return "[" + comma.join(gemma_value(item, layout) for item in value) + "]"
    if isinstance(value, dict):
        members = (key + colon + gemma_value(item, layout) for key, item in value.items())
        return "{" + comma.join(members) + "}"
    return json.dumps(value)


def written(syntax, members, layout=LAYOUTS[0]):
    """A call to `f` with these keys and values, in the order given. Templates sort them."""

    def tags(form):
        return "".join(
            form.format(key, value, "true")
            if isinstance(value, str)
            else form.format(key, json.dumps(value, **layout), "false")
            for key, value in members
        )

    if syntax == "gemma4":
        inside = ",".join(f"{key}:{gemma_value(value, layout)}" for key, value in members)
        return "<|tool_call>call:f{" + inside + "}<tool_call|>"
    if syntax == "qwen3.5":
        inside = tags("<parameter={}>\n{}\n</parameter>\n")
        return f"<tool_call>\n<function=f>\n{inside}</function>\n</tool_call>"
    if syntax == "minimax":
        inside = tags('<parameter name="{}">{}</parameter>\n')
        return f'<minimax:tool_call>\n<invoke name="f">\n{inside}</invoke>\n</minimax:tool_call>'
    if syntax == "deepseek":
        inside = tags('<@parameter name="{0}" string="{2}">{1}</@parameter>\n')
        call = f'<@tool_calls>\n<@invoke name="f">\n{inside}</@invoke>\n</@tool_calls>'
        return call.replace("<@", "<｜DSML｜").replace("</@", "</｜DSML｜")
    inside = ", ".join(json.dumps({key: value}, **layout)[1:-1].strip() for key, value in members)
    if syntax == "llama3":
        return '{"name": "f", "parameters": {' + inside + "}}"
    return '<tool_call>\n{"name": "f", "arguments": {' + inside + "}}\n</tool_call>"


class Caller:
    def __init__(self, model, syntax):
        self.model, self.syntax = model, syntax

    def declare(self, schema, *others, strict=False):
        """Returns what was relaxed."""
        named = [("f", schema), *((f"g{i}", other) for i, other in enumerate(others))]
        tools = [
            {"type": "function", "function": {"name": name, "parameters": each, "strict": strict}}
            for name, each in named
        ]
        request = {"tools": tools, "tool_choice": "required", "thinking": False, "tokens": False}
        return self.model.prepare([say("user", "Go.")], **request)["relaxed"]

    def call(self, members, layout=LAYOUTS[0]):
        """The arguments as they arrive, or None if the constraint refuses them."""
        members = list(members.items()) if isinstance(members, dict) else members
        reply = self.model.play(written(self.syntax, members, layout))
        return reply.parts[2][0][1] if reply.refused is None else None


@pytest.fixture(params=SYNTAXES)
def caller(request, driver):
    name = request.param
    return Caller(Model(driver, name, template_of(name)), name)


@pytest.fixture
def json_caller(driver):
    return Caller(Model(driver, "generic", template_of("generic")), "generic")


def in_order(value):
    return json.dumps(value)


def test_arguments_come_in_every_order_and_each_once(caller):
    names = ["assignee", "project", "summary"]
    schema = {"type": "object", "properties": dict.fromkeys(names, text()), "required": names[1:]}
    assert caller.declare(schema) == []
    for keys in (keys for n in range(5) for keys in itertools.product(names, repeat=n)):
        members = [(key, f"the {key}") for key in keys]
        is_valid = len(set(keys)) == len(keys) and set(names[1:]) <= set(keys)
        assert in_order(caller.call(members)) == in_order(dict(members) if is_valid else None)
    assert caller.call({"project": "", "summary": "", "unlisted": ""}) is None


def test_generated_instances_arrive_in_any_order_and_spacing(caller):
    maker, generator = RandomSchemas(seed=7), random.Random(8)
    for _ in range(60):
        maker.definitions = {}
        made = {name: maker.any(2) for name in ["zone", "über", "two words"]}
        schema = closed(**{name: each for name, (each, _) in made.items()})
        schema |= {"required": ["zone"], "$defs": maker.definitions}
        arguments = {name: value for name, (_, value) in made.items()}
        jsonschema.Draft202012Validator(schema).validate(arguments)
        assert caller.declare(schema, strict=True) == []
        for layout in LAYOUTS:
            mixed = shuffled(arguments, generator)
            assert in_order(caller.call(mixed, layout)) == in_order(mixed), schema


def test_empty_properties_are_free_form_except_for_the_arguments_themselves(caller):
    empty = {"type": "object", "properties": {}}
    caller.declare(closed(options=empty))
    arguments = {"options": {"region": "north", "First Name": [1], "k" * 80: {}}}
    assert caller.call(arguments) == arguments
    caller.declare(closed(options=empty | {"additionalProperties": False}))
    assert caller.call(arguments) is None
    caller.declare(empty)
    assert (caller.call({}), caller.call({"a": "b"})) == ({}, None)
    caller.declare(empty | {"additionalProperties": text()})
    assert caller.call({"a b": "1", "a": "2"}) == {"a b": "1", "a": "2"}
    assert caller.call([("a", "1"), ("a", "2")]) is None


@pytest.mark.parametrize("listing", [{}, {"properties": {}}, {"properties": {"a": text()}}])
@pytest.mark.parametrize("others", [True, {}, {"type": ["string", "array"]}])
def test_additional_properties_let_a_tool_take_any_arguments(caller, listing, others):
    assert caller.declare({"type": "object", "additionalProperties": others} | listing) == []
    arguments = {"city": "Oslo", "days": [1, 2]}
    assert caller.call(arguments) == arguments


def test_gemmas_two_spellings_of_null_are_one_value(driver):
    caller = Caller(Model(driver, "gemma4", template_of("gemma4")), "gemma4")
    caller.declare(closed(v={"type": "array", "uniqueItems": True}))
    for items, read in [
        ("None ", [None]),
        ("{None:None},[null]", [{"None": None}, [None]]),
        ("None,null", None),
        ("[null],[None]", None),
    ]:
        reply = caller.model.play(f"<|tool_call>call:f{{v:[{items}]}}<tool_call|>")
        assert (None if reply.refused is not None else reply.parts[2][0][1]["v"]) == read


def test_arguments_that_are_listed_whole_come_in_any_order(caller):
    caller.declare({"type": "object", "enum": [{"a": 1, "b": "x"}, {"a": 2}]}, strict=True)
    assert caller.call({"b": "x", "a": 1}) == {"a": 1, "b": "x"}
    assert caller.call({"b": "x", "a": 2}) is None


def one(name, kind):
    return {"type": "object", "properties": {name: {"type": kind}}}


# A parameter's schema, a valid value, and one that is not.
ENFORCED = [
    ({"type": "object", "patternProperties": {"^.*$": text()}}, {"HOME": "/"}, {"HOME": 1}),
    ({"type": "array", "items": text(), "uniqueItems": True}, ["b", "a"], ["b", "a", "b"]),
    (
        {"type": "array", "uniqueItems": True},
        [{"a": "x", "b": [None]}, {"a": "x", "b": []}, {"a": "y", "b": [None]}, [], {}, "a", None],
        [{"a": "x", "b": [None, 1]}, [], {"b": [None, 1.0], "a": "x"}],
    ),
    (
        {"type": "array", "items": {"$ref": "#/properties/v"}, "uniqueItems": True},
        [[[[]], []], [[], [[]]], []],
        [[[[]], []], [[[]], []]],
    ),
    (one("a", "null") | {"unevaluatedProperties": False}, {"a": None}, {"b": 1}),
    ({"type": "object", "properties": {"a": {"type": "any", "required": True}}}, {"a": [1]}, {}),
    ({"type": "integer", "minimum": None, "enum": None, "anyOf": None, "$ref": None}, 1, None),
    ({"type": "object", "minProperties": 2}, {"x": 1, "y": 1}, {"x": 1}),
    ({"type": "integer", "if": {"minimum": 10}, "then": {"multipleOf": 10}}, 20, 21),
    ({"type": "object", "dependencies": {"card": ["cvc"]}}, {"card": 1, "cvc": 2}, {"card": 1}),
    (
        {"type": "object", "oneOf": [{"required": ["id"]}, {"required": ["url"]}]},
        {"id": 1},
        {"id": 1, "url": 1},
    ),
    *(
        ({"type": "array", "items": text(format=name)}, ["any text"], [1])
        for name in ["json", "file-path", "uuid4", "base64", "cuid"]
    ),
    ({"type": "integer", "format": "int64"}, 5, 0.5),
]

# The same, with the place that is relaxed.
RELAXED = [
    (
        {"oneOf": [one("mail", "string"), one("desk", "integer")]},
        {"mail": "a"},
        {"mail": 1},
        "/oneOf",
    ),
    ({"type": "number", "multipleOf": 2.5, "maximum": 9}, 7.5, 10, "/multipleOf"),
    *(
        (text(pattern=pattern, maxLength=4), "Ab c", "Ab cd", "/pattern")
        for pattern in ["(?i)^ab", "\\bc", "(A(?=b))", "(?<=b) ", "(.)\\1|c"]
    ),
    ({"type": "array", "prefixItems": [text()], "uniqueItems": True}, ["a"], [1], "/uniqueItems"),
    ({"type": "object", "$ref": "https://example.org/a"}, {"any": 1}, [], "/$ref"),
    (one("a", "null") | {"required": "a"}, {"a": None}, {"a": 1}, "/required"),
    ({"type": "array", "items": {"type": "dict"}}, [{"a": 1}], {}, "/items/type"),
    (
        {"type": "object", "anyOf": [one("a", "null")], "unevaluatedProperties": False},
        {},
        {"b": 1},
        "/unevaluatedProperties",
    ),
    (
        {"type": "object", "patternProperties": {"\\bé,": {}}, "additionalProperties": False},
        {"é": 1},
        [],
        "/patternProperties/%5Cb%C3%A9%2C /additionalProperties",
    ),
]


def test_what_can_be_enforced_is_enforced(caller):
    for (schema, valid, invalid), strict in itertools.product(ENFORCED, [False, True]):
        assert caller.declare(closed(v=schema), strict=strict) == [], schema
        assert caller.call({"v": valid}) == {"v": valid}, schema
        assert caller.call({"v": invalid}) is None, schema


def test_the_rest_is_relaxed_and_named_unless_the_tool_is_strict(caller):
    for schema, valid, invalid, places in RELAXED:
        expected = [f"f#/properties/v{place}" for place in places.split()]
        assert caller.declare(closed(v=schema)) == expected
        assert caller.call({"v": valid}) == {"v": valid}, schema
        assert caller.call({"v": invalid}) is None, schema
        with pytest.raises(Refused, match='tool "f": the JSON Schema at #/properties/v'):
            caller.declare(closed(v=schema), strict=True)


@pytest.mark.parametrize(
    ("schema", "relaxed"),
    [
        (closed(v=text(enum=[])), "f#/properties/v"),
        (closed(v={"$ref": "#/properties/v"}), "f#/properties/v"),
        (closed(v={"$ref": "#"}), "f#"),
        (text(), "f#"),
        (False, "f#"),
    ],
)
def test_a_schema_that_nothing_fits_still_leaves_its_tool_callable(json_caller, schema, relaxed):
    assert json_caller.declare(schema, closed()) == [relaxed]
    assert json_caller.call({"v": "a"}) == {"v": "a"}


def test_a_schema_that_is_too_costly_keeps_its_types_and_spares_the_others(driver):
    caller = Caller(Model(driver, "qwen3.5", template_of("qwen3.5")), "qwen3.5")
    costly = closed(v=text(pattern="^(?=[ab]*a[ab]{40}c)[ab]*$"))
    assert caller.declare(costly, closed(v=text())) == ["f#"]
    assert caller.call({"v": "12"}) == {"v": "12"}
    with pytest.raises(Refused, match=r'tool "f": .*too large'):
        caller.declare(costly, strict=True)


def test_relaxing_any_mix_of_keywords_loses_no_valid_value(json_caller):
    generator = random.Random(9)
    values = [None, 1, 2.5, 6, "a", "ab", [], [1, 1], [{}, "a"], {}, {"a": 1}, {"b": "a", "c": 0}]
    hard = [{"pattern": "\\ba"}, {"multipleOf": 1.25}, {"uniqueItems": True}, {"const": [1, 1]}]
    relaxed = 0
    for _ in range(150):
        parts = [keyword_soup(generator, 1) | generator.choice(hard) for _ in range(2)]
        inner = generator.choice(
            [{"oneOf": parts}, {"not": parts[0]}, {"if": parts[0], "then": parts[1]}, parts[0]]
        )
        schema = opened({"properties": {"v": inner}})
        is_exact = not json_caller.declare(schema)
        relaxed += not is_exact
        for arguments in ({"v": value} for value in values):
            is_valid = jsonschema.Draft202012Validator(schema).is_valid(arguments)
            if is_valid or is_exact:
                assert (json_caller.call(arguments) is not None) == is_valid, (schema, arguments)
    assert relaxed > 50
