"""JSON Schemas for tests: written ones with valid instances, and seeded random ones."""

import json
import random

NODE = {
    "type": "object",
    "properties": {
        "name": {"type": "string", "maxLength": 6},
        "children": {"type": "array", "items": {"$ref": "#"}, "maxItems": 2},
    },
    "required": ["name"],
}

EXPRESSION = {
    "$defs": {
        "term": {
            "oneOf": [
                {"type": "integer"},
                *(
                    {
                        "type": "object",
                        "properties": {"of": {"$ref": "#/$defs/term"}, "op": {"const": op}},
                        "required": ["of", "op"],
                    }
                    for op in ["neg", "abs"]
                ),
            ]
        }
    },
    "$ref": "#/$defs/term",
}


def closed(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def text(**keywords):
    return {"type": "string", **keywords}


FORMATS = {
    "date": ["2024-02-29", "2000-02-29", "1999-12-31", "0001-01-01"],
    "time": ["23:59:59Z", "00:00:00.125+05:30", "12:00:00.123456789012z"],
    "date-time": ["2026-12-25T07:41:27Z", "2026-12-25t07:41:27z"],
    "duration": ["P1Y2M3DT4H5M6S", "PT30M", "P2W"],
    "email": ["first.last+tag@mail.example.org", "root@localhost", '"a b"@[192.0.2.1]', "a=b@c"],
    "hostname": ["localhost", "a-b.example.org", "a" * 63 + ".b.c.d.e.f.g.h"],
    "ipv4": ["0.0.0.0", "192.0.2.255"],
    "ipv6": ["::", "::1", "2001:db8::8:800:200c:417a", "::ffff:192.0.2.1", "1:2:3:4:5:6:7:8"],
    "uuid": ["123e4567-e89b-12d3-a456-426614174000"],
    "uri": [
        "https://me@example.org:8080/a/b%20c?x=1&y=/#top",
        "mailto:a@example.org",
        "a://[::1]:80",
    ],
    "uri-reference": ["../a?b#c", "", "https://example.org"],
    "json-pointer": ["", "/a~1b/0"],
}

# Each schema with instances that a model must be able to write.
WRITTEN = [
    (True, [None, 1.5, "a", [[], {}], {"a": {"b": [1]}}]),
    ({"type": "object"}, [{}, {"": 1, 'q"\n': [True]}]),
    ({"type": "number"}, [0, -0.5, 1e-300, 1.5e200, 0.1 + 0.2, -(2**63)]),
    (text(), ["", 'a"b\\c\n\x00', "é🦉\u2028<|im_end|>"]),
    (text(minLength=2, maxLength=3), ["🦉🦉🦉", "\n\n"]),
    (text(maxLength=50_000), ["x" * 50_000]),
    (text(pattern="b+c"), ["bc", "a\nbbcd"]),
    (text(pattern='^["\\\\\\n]{2}$'), ['"\n', "\\\\"]),
    (text(pattern="^(ab)+$", minLength=3, maxLength=7), ["abab", "ababab"]),
    (text(pattern="^$|^x\\d$"), ["", "x1"]),
    (text(pattern="^(?!\\.)(?=.*z)[a-z.]{1,5}$"), ["a.z"]),
    (text(pattern="^\\S\\W\\D$"), ["é€é"]),
    (text(format="email", maxLength=12), ["a@b.example"]),
    ({"type": "integer", "minimum": -5, "exclusiveMaximum": 120}, [-5, 0, 119]),
    ({"type": "integer", "minimum": 1.5, "maximum": 3.5}, [2, 3]),
    ({"type": "integer", "minimum": -(2**53) + 1, "maximum": 2**63 - 1}, [2**63 - 1, 0]),
    ({"type": "integer", "minimum": 1e21}, [10**21]),
    ({"type": "integer", "multipleOf": 7, "minimum": 100, "maximum": 120}, [105, 119]),
    ({"type": "number", "exclusiveMinimum": 0, "maximum": 1}, [0.001, 1, 1.0]),
    ({"type": "number", "exclusiveMinimum": 0.1, "exclusiveMaximum": 0.1000000000000001}, []),
    ({"type": "number", "exclusiveMaximum": 0, "minimum": -0.25}, [-0.25, -0.001]),
    ({"type": "number", "multipleOf": 0.25, "maximum": 10, "minimum": 0}, [0.5, 9.75, 3]),
    ({"type": ["string", "null"], "maxLength": 2}, [None, "ab"]),
    ({"enum": ["a", 1, None, {"k": [1, "\n"]}, 2.5]}, ["a", 1, None, {"k": [1, "\n"]}, 2.5]),
    (text(enum=["a", "bb", "ccc", 4], minLength=2, pattern="c"), ["ccc"]),
    ({"enum": [1, 5, 9.5, True], "minimum": 2, "not": {"const": 5}}, [9.5, True]),
    ({"not": {"type": ["object", "array", "string"]}}, [1.5, None]),
    ({"type": "array", "items": {"type": "boolean"}, "minItems": 2, "maxItems": 3}, [[True] * 3]),
    ({"type": "array", "prefixItems": [{"const": 1}, {"const": 2}], "items": False}, [[], [1, 2]]),
    ({"type": "array", "prefixItems": [{"const": 1}], "minItems": 3, "maxItems": 3}, [[1, 2, 3]]),
    ({"type": "array", "items": {"enum": [1, 2, 3]}, "uniqueItems": True, "minItems": 2}, [[3, 1]]),
    ({"type": "object", "properties": {}}, [{}, {"env": "prod"}]),
    ({"type": "object", "minProperties": 3}, [{"a": 1, "b": 1, "": 1}]),
    ({"type": "number", "exclusiveMinimum": 0, "maximum": 2e30}, [1e-05, 2.5e-07, 2e30]),
    ({"enum": [1, 1.5, 1e-07]}, [1, 1.0, 1e-07]),
    (text(pattern="^[\\U0001F600-\\U0001F64F]$"), ["😀", "🙏"]),
    (text(format="isbn"), ["anything"]),
    (text(**{"not": {"const": "a"}}), ["", "ab"]),
    ({"oneOf": [text(), text(maxLength=3)]}, ["long"]),
    ({"type": "number", "not": {"type": "integer"}}, [0.5, -1.25]),
    ({"type": "array", "items": text(), "uniqueItems": True}, [[], ["b", "a", "ab", "é", ""]]),
    ({"type": "array", "items": {"type": "number"}, "uniqueItems": True}, [[10, 1, 1.5, -1, 0.0]]),
    (
        {"type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 11}}
        | {"uniqueItems": True, "minItems": 12},
        [list(range(11, -1, -1))],
    ),
    ({"type": "array", "items": {"type": "integer"}, "contains": {"const": 7}}, [[1, 7, 7]]),
    (
        {
            "type": "object",
            "properties": {"x-id": {"minimum": 1}},
            "patternProperties": {"^x-": {"type": "integer"}, "s$": {"type": ["array", "integer"]}},
            "additionalProperties": False,
        },
        [{"x-s": 1, "tags": [], "x-id": 2}],
    ),
    (
        {
            "type": "object",
            "properties": {name: {"type": "null"} for name in "abc"},
            "dependentRequired": {"a": ["b"], "b": ["c"]},
        },
        [{}, {"c": None}, {"a": None, "b": None, "c": None}],
    ),
    (
        {
            "type": "object",
            "properties": {"kind": {"type": "integer"}, "size": {"type": "integer"}},
            "required": ["kind"],
            "allOf": [
                {
                    "if": {"properties": {"kind": {"const": n}}},
                    "then": closed(kind={}, size={"const": n}),
                }
                for n in range(20)
            ],
        },
        [{"size": 7, "kind": 7}, {"kind": 20}],
    ),
    (
        {
            "type": "object",
            "properties": {name: text(maxLength=2) for name in "abcdefghij"},
            "oneOf": [{"required": [name]} for name in "abcdefghi"],
        },
        [{"j": "", "c": ""}, {"i": "x"}],
    ),
    (
        {
            "$id": "https://example.org/a/root.json",
            "$defs": {"n": {"$id": "n.json", "$defs": {"n": {"$anchor": "one", "const": 1}}}},
            "prefixItems": [{"$ref": "n.json#/$defs/n"}, {"$ref": "../a/n.json#one"}],
            "items": False,
            "type": "array",
        },
        [[1, 1]],
    ),
    ({"type": "object", "required": ["a"], "additionalProperties": {"const": 0}}, [{"a": 0}]),
    (
        {"type": "object", "properties": {"a": {"const": 1}}, "additionalProperties": {"const": 2}},
        [{"a": 1, "ab": 2, "": 2}, {"b": 2}],
    ),
    (
        {
            "type": "object",
            "propertyNames": {"pattern": "^[ab]$"},
            "properties": {"a": {"const": 1}, "c": {"const": 1}},
            "additionalProperties": {"type": "null"},
            "minProperties": 2,
        },
        [{"a": 1, "b": None}],
    ),
    (
        {
            "type": "object",
            "properties": {name: {"const": 0} for name in "abcd"},
            "minProperties": 2,
            "maxProperties": 3,
        },
        [{"a": 0, "d": 0}, {"b": 0, "c": 0, "d": 0}],
    ),
    (
        {"allOf": [closed(a={"minimum": 1}), {"properties": {"a": {"type": "integer"}, "b": {}}}]},
        [{"a": 1}],
    ),
    (
        {
            "$defs": {"a b/c": {"properties": {"id": {"type": "integer"}}, "required": ["id"]}},
            "allOf": [{"$ref": "#/$defs/a%20b~1c"}],
            "type": "object",
            "properties": {"more": {"type": "null"}},
        },
        [{"id": 1, "more": None}],
    ),
    (
        {
            "type": "object",
            "properties": {"a": {"type": "null"}, "b": {"type": "null"}},
            "anyOf": [{"required": ["a"]}, {"required": ["b"]}],
        },
        [{"a": None}, {"b": None}, {"a": None, "b": None}],
    ),
    (
        {
            "type": "object",
            "anyOf": [{"properties": {name: {"const": 0}}, "required": [name]} for name in "ab"],
        },
        [{"a": 0}, {"b": 0, "a": 0}],
    ),
    *(
        (
            {"type": "object", "patternProperties": {pattern: {"const": 0}}}
            | {"additionalProperties": False},
            [{"key": 0}],
        )
        for pattern in [".{1,255}", "^\\w{1,2048}$"]
    ),
    (
        {
            "type": "object",
            "not": {
                "anyOf": [
                    {"patternProperties": {"^b": {"const": 0}}},
                    {"properties": {"b": {"const": 1}}},
                ]
            },
        },
        [{"b": 2}, {"ba": 1, "b": 0}],
    ),
    ({"oneOf": [closed(a={"const": 1}), closed(b={"const": 1})]}, [{"a": 1}, {"b": 1}]),
    ({"type": "integer", "oneOf": [{"maximum": 3}, {"minimum": 9}]}, [3, 9]),
    ({"type": "object", "properties": {"self": closed(again={"$ref": "#/properties/self"})}}, [{}]),
    (NODE, [{"name": "a", "children": [{"name": "b", "children": []}, {"name": "c"}]}]),
    (EXPRESSION, [3, {"of": {"of": 1, "op": "abs"}, "op": "neg"}]),
    *((text(format=name), samples) for name, samples in FORMATS.items()),
]

PATTERNS = {
    "^[a-z]{2,5}$": "abc",
    "^\\d{3}-\\d{4}$": "555-0199",
    "^#[0-9A-F]{6}$": "#00FF7F",
    "^(v\\d+|latest)$": "v12",
    "^[^,]{1,9},\\w?$": 'é"\t,x',
}
NAMES = ["zone", "amount", "memo", "id", "i", "über", 'say "hi"', "a/b", "type", "items"]


class RandomSchemas:
    """Makes a schema together with one instance of it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.definitions = {}

    def document(self):
        self.definitions = {}
        schema, instance = self.any(3)
        return {**schema, "$defs": self.definitions}, instance

    def any(self, depth):
        leaves = [self.integer, self.number, self.string, self.constant]
        branches = [self.array, self.tuple, self.object, self.object, self.union, self.reference]
        branches += [self.set, self.map, self.conditional]
        if depth == 0 or self.random.random() < 0.2:
            return self.random.choice(leaves)()
        return self.random.choice(branches)(depth - 1)

    def some(self, **keywords):
        return {key: value for key, value in keywords.items() if self.random.random() < 0.6}

    def integer(self):
        step = self.random.choice([1, 1, 3, 10])
        value = self.random.randint(-1200, 1200) * step
        low, high = (self.random.choice([0, 1, 9, 5000]) for _ in range(2))
        bounds = self.some(minimum=value - low, exclusiveMaximum=value + high + 1, multipleOf=step)
        return {"type": "integer", **bounds}, value

    def number(self):
        value = round(self.random.uniform(-20, 20), self.random.randrange(4))
        low, high = (self.random.choice([0.001, 0.3, 25]) for _ in range(2))
        bounds = self.some(exclusiveMinimum=value - low, maximum=value + high)
        return {"type": "number", **bounds}, value or 0

    def string(self):
        pattern, value = self.random.choice(list(PATTERNS.items()))
        most = len(value) + self.random.randrange(40)
        return text(**self.some(pattern=pattern, minLength=len(value) - 1, maxLength=most)), value

    def constant(self):
        values = self.random.sample([None, True, 0.5, -7, "red", "red!", "\\", [1, 2], {"a": 1}], 3)
        schemas = [{"enum": values}, {"const": values[0]}]
        return self.random.choice(
            [*((s, values[0]) for s in schemas), ({"type": "boolean"}, False)]
        )

    def array(self, depth):
        schema, item = self.any(depth)
        count = self.random.randrange(3)
        return {
            "type": "array",
            "items": schema,
            **self.some(minItems=count, maxItems=count + 2),
        }, [item] * count

    def tuple(self, depth):
        schemas, items = zip(*(self.any(depth) for _ in range(2)), strict=True)
        keywords = {"prefixItems": list(schemas), "items": False, **self.some(minItems=2)}
        return {"type": "array", **keywords}, list(items)

    def object(self, depth):
        made = {name: self.any(depth) for name in self.random.sample(NAMES, 3)}
        given = [name for name in made if self.random.random() < 0.7]
        schema = {
            "type": "object",
            "properties": {name: schema for name, (schema, _) in made.items()},
            **self.some(additionalProperties=self.random.choice([False, {"type": "null"}])),
        }
        demands = self.some(required=given[:2], maxProperties=len(given) + 1)
        whole = self.random.choice([schema | demands, {"allOf": [schema, demands]}])
        return whole, {name: made[name][1] for name in given}

    def set(self, _):
        made = [self.random.choice([self.integer, self.string, self.constant])() for _ in range(3)]
        items = list({json.dumps(item): item for _, item in made}.values())
        if 0 in items:  # Python's False
            items = items[:1]
        schema = {"type": "array", "items": {"anyOf": [schema for schema, _ in made]}}
        return schema | {"uniqueItems": True} | self.some(minItems=len(items)), items

    def map(self, depth):
        (first, one), (second, other) = self.any(depth), self.any(depth)
        schema = {"type": "object", "patternProperties": {"^x-": first}}
        schema |= {"additionalProperties": second} | self.some(minProperties=3, maxProperties=4)
        return schema, {"x-é": one, "x-": one, "two words": other}

    def conditional(self, depth):
        schema, instance = self.object(depth)
        given, absent = list(instance), ["none", "other"]
        demands = [
            {"dependentRequired": {name: given for name in given[:1] + absent}},
            {"if": {"required": given}, "then": {"not": {"required": absent}}, "else": False},
            {"oneOf": [{"required": given}, {"required": absent}]},
        ]
        return schema | self.random.choice(demands), instance

    def union(self, depth):
        (first, instance), (second, _) = self.any(depth), self.any(depth)
        if self.random.random() < 0.5:
            return {"anyOf": [second, first]}, instance
        tagged = [
            closed(value=schema, kind={"const": i}) for i, schema in enumerate([first, second])
        ]
        return {"oneOf": tagged}, {"value": instance, "kind": 0}

    def reference(self, depth):
        schema, instance = self.any(depth)
        name = f"d{len(self.definitions)}"
        link = {"$ref": f"#/$defs/{name}"}
        self.definitions[name] = closed(value=schema, next={"anyOf": [{"type": "null"}, link]})
        return link, {"value": instance, "next": {"value": instance, "next": None}}


def keyword_soup(generator, depth=2):
    """A schema of keywords thrown together, which may well be impossible or unsupported."""
    choose = generator.choice
    values = [None, True, 0, 1, 2.5, -3, "", "a", "ab", [], [1], {}, {"a": 1}]
    types = ["null", "boolean", "integer", "number", "string", "array", "object"]
    counts = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"]
    bounds = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]

    def below():
        return choose([True, False, {"$ref": "#"}]) if generator.random() < 0.15 else inner()

    def inner():
        return keyword_soup(generator, depth - 1)

    makers = [
        lambda: {"type": choose(types)},
        lambda: {"type": generator.sample(types, 2)},
        lambda: {"enum": generator.sample(values, 4)},
        lambda: {"const": choose(values)},
        lambda: {choose(counts): generator.randrange(4)},
        lambda: {choose(bounds): choose([-3, 0, 1, 2.5])},
        lambda: {"multipleOf": choose([2, 3, 0.5])},
        lambda: {"pattern": choose(["a", "^a*$", "b$"])},
        lambda: {"required": generator.sample("abc", generator.randrange(3))},
        lambda: {"uniqueItems": True},
        lambda: {"dependentRequired": {choose("abc"): generator.sample("abc", 2)}},
    ]
    nesting = [
        lambda: {"properties": {name: below() for name in generator.sample("abc", 2)}},
        lambda: {choose(["items", "additionalProperties"]): below()},
        lambda: {choose(["not", "propertyNames"]): inner()},
        lambda: {"prefixItems": [below(), below()]},
        lambda: {"contains": below()},
        lambda: {"patternProperties": {choose(["a", "^b", "^[bc]$"]): below()}},
        lambda: {"if": inner(), choose(["then", "else"]): inner(), "else": inner()},
        lambda: {"dependentSchemas": {choose("abc"): inner()}},
        lambda: {choose(["allOf", "anyOf", "oneOf"]): [inner(), inner()]},
    ]
    schema = {}
    for _ in range(generator.randint(1, 4)):
        schema |= choose(makers + nesting * 2 * depth)()
    return schema


def shuffled(value, generator):
    """The same value, with the keys of each object in another order."""
    if isinstance(value, list):
        return [shuffled(item, generator) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: shuffled(value[key], generator) for key in generator.sample(list(value), len(value))
    }


def opened(schema):
    """The same schema, saying outright that the properties which it does not list are allowed."""
    if isinstance(schema, list):
        return [opened(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    parts = {key: opened(value) for key, value in schema.items()}
    return {"additionalProperties": True} | parts if "properties" in schema else parts


LAYOUTS = [
    {"ensure_ascii": False},
    {"ensure_ascii": True, "indent": 2},
    {"ensure_ascii": False, "indent": "\t"},
    {"ensure_ascii": True, "separators": (",", ":")},
]
