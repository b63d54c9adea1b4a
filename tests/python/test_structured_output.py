"""Grammars against Python's jsonschema and re. Texts are drawn at random from the token masks."""

import datetime
import decimal
import itertools
import json
import random
import re

import jsonschema
import pytest
from schemas import (
    FORMATS,
    LAYOUTS,
    WRITTEN,
    RandomSchemas,
    closed,
    keyword_soup,
    opened,
    shuffled,
    text,
)
from text_driver import RefusedError, TextDriver


@pytest.fixture(scope="module")
def driver(build_dir, smollm_checkpoint, tmp_path_factory):
    with TextDriver(build_dir) as running:
        path = tmp_path_factory.mktemp("grammar") / "vocabulary.gguf"
        running.load_checkpoint(smollm_checkpoint, 49152, path)
        yield running


def validator(schema):
    kind = jsonschema.Draft202012Validator
    return kind(schema, format_checker=kind.FORMAT_CHECKER)


def read(output):
    """JSON in which no object has a key twice."""

    def members(pairs):
        assert len(dict(pairs)) == len(pairs), output
        return dict(pairs)

    return json.loads(output, object_pairs_hook=members)


def required_keys(schema):
    if isinstance(schema, list):
        return [key for part in schema for key in required_keys(part)]
    if not isinstance(schema, dict):
        return []
    own = [json.dumps(name) + ":" for name in schema.get("required", [])]
    return own + required_keys(list(schema.values()))


def all_cases():
    maker = RandomSchemas(seed=1)
    return WRITTEN + [
        (schema, [instance]) for schema, instance in (maker.document() for _ in range(250))
    ]


def test_random_choices_under_the_mask_finish_and_validate(driver):
    outputs = []
    for seed, (schema, _) in enumerate(all_cases()):
        driver("compile", schema=schema)
        hints = [*required_keys(schema), '"', "@"]
        drawn = driver("sample", seed=seed, count=4, limit=2000, hints=hints)
        outputs += [(schema, output) for output in drawn]
    finished = [(schema, output) for schema, output in outputs if output is not None]
    print(f"{len(finished)} of {len(outputs)} finished")
    for schema, output in finished:
        validator(schema).validate(read(output))
    assert len(finished) >= 0.9 * len(outputs)


def test_valid_instances_are_accepted_however_they_are_laid_out(driver):
    generator = random.Random(6)
    for schema, instances in all_cases():
        driver("compile", schema=schema)
        for instance in instances:
            validator(schema).validate(instance)
            texts = [json.dumps(shuffled(instance, generator), **layout) for layout in LAYOUTS * 2]
            texts.append(texts[0].replace("/", "\\/"))
            assert all(driver("matches", texts=texts)), (schema, instance)


def test_no_edit_of_an_instance_is_accepted_unless_it_is_valid(driver):
    generator = random.Random(2)
    accepted = 0
    for schema, instances in all_cases():
        driver("compile", schema=schema)
        for instance in instances[:2]:
            source = json.dumps(instance, ensure_ascii=False)[:500]
            edits = []
            for _ in range(60):
                at = generator.randrange(len(source))
                insertion = generator.choice(["", *'0159-.,"\\ai]}', ",1", "null"])
                edits.append(source[:at] + insertion + source[at + generator.randrange(3) :])
            for edit in itertools.compress(edits, driver("matches", texts=edits)):
                validator(schema).validate(read(edit))
                accepted += 1
    assert accepted > 1000


def small_values():
    scalars = [
        None,
        True,
        False,
        0,
        1,
        2,
        3,
        6,
        -3,
        -4,
        0.5,
        2.5,
        2.75,
        "",
        "a",
        "b",
        "aa",
        "ab",
        "aaab",
    ]
    few = [None, 1, 2.5, "a", "ab", [], [1], {}, {"a": 1}]
    arrays = [list(items) for n in range(3) for items in itertools.product(few, repeat=n)]
    objects = [{key: value} for key in ["a", "b", "c", "ba", "z"] for value in few]
    for keys in ["ab", "ca", "bc", "za", "cba", "abcz"]:
        objects += [dict(zip(keys, (few * 2)[at:], strict=False)) for at in range(len(few))]
        objects += [dict.fromkeys(keys, value) for value in few[1:4]]
    return [*scalars, *arrays, [1, "a", 0], [1, 1, 1, 1], {}, *objects]


def test_any_mix_of_keywords_is_enforced_exactly_or_refused(driver):
    generator = random.Random(5)
    values = small_values()
    texts = [json.dumps(value) for value in values]
    enforced = 0
    for seed in range(500):
        schema = opened(keyword_soup(generator))
        refusal = None
        try:
            driver("compile", schema=schema)
        except RefusedError as error:
            refusal = str(error)
            assert re.match("the JSON Schema at #|no text can match", refusal)
            if not re.search("no (value|text) can", refusal):
                continue
        is_valid = validator(schema).is_valid
        found = [False] * len(texts) if refusal else driver("matches", texts=texts)
        wrong = [v for v, is_found in zip(values, found, strict=True) if is_found != is_valid(v)]
        assert not wrong, (schema, refusal, wrong)
        if not refusal:
            enforced += 1
            for output in filter(None, driver("sample", seed=seed, count=2, limit=300)):
                assert is_valid(read(output)), (schema, output)
    assert enforced > 300


@pytest.mark.parametrize(
    ("excluded", "exotic", "other"),
    [
        ({"format": "email"}, "root@localhost", "root"),
        ({"format": "email"}, '"a b"@example.org', "a b"),
        ({"pattern": "^\\w$"}, "é", "-"),
        ({"pattern": "^.$"}, "\r", "ab"),
        ({"pattern": "^a$"}, "a\n", "a\n\n"),
        ({"minimum": 0}, 1e30, -1e30),
        ({"minimum": 0}, 1e15 + 0.5, -1),
        ({"maximum": 1}, 1e-30, 2),
        ({"multipleOf": 2}, 2.0**70, 3),
    ],
)
def test_an_exclusion_covers_values_that_the_model_could_not_write(driver, excluded, exotic, other):
    both = {"enum": [exotic, other]}
    for schema, wrap in [
        (both | {"not": excluded}, lambda value: value),
        (both | {"oneOf": [{}, excluded]}, lambda value: value),
        (both | {"not": {"not": {"not": excluded}}}, lambda value: value),
        ({"enum": [[exotic], [other]], "not": {"items": excluded}}, lambda value: [value]),
    ]:
        values = [wrap(exotic), wrap(other)]
        assert [validator(schema).is_valid(value) for value in values] == [False, True]
        driver("compile", schema=schema)
        outputs = driver("sample", seed=0, count=20, limit=200)
        assert all(json.loads(output) == wrap(other) for output in outputs), schema


@pytest.mark.parametrize(
    ("name", "valid"),
    [
        ("time", "23:59:60Z"),  # RFC 3339, sections 5.6 and 5.8
        ("date-time", "1990-12-31t23:59:60z"),
        ("date", "0000-01-01"),
        ("duration", "P10000000000D"),
        ("hostname", "a" * 63 + ".example"),  # RFC 1035, section 2.3.4
        ("email", "root@localhost"),
        ("uri", "ldap://[2001:db8::7]/c=GB?objectClass?one"),  # RFC 3986, section 1.1.2
        ("uri-reference", "//[::1]/"),
    ],
)
def test_a_pattern_that_reaches_into_an_excluded_format_is_refused(driver, name, valid):
    with pytest.raises(RefusedError, match="no value can satisfy"):
        driver("compile", schema=text(pattern=f"^{re.escape(valid)}$", **{"not": {"format": name}}))


@pytest.mark.parametrize(
    "names",
    [
        ["date", "time", "date-time", "duration", "uuid", "email", "ipv4"],
        ["ipv4", "ipv6"],
        ["hostname", "ipv6", "email"],
        ["uuid", "uri"],
    ],
)
def test_formats_that_cannot_overlap_may_be_alternatives(driver, names):
    driver("compile", schema=text(oneOf=[{"format": name} for name in names]))
    assert all(driver("matches", texts=[json.dumps(s) for name in names for s in FORMATS[name]]))


def test_a_negative_look_ahead_excludes_what_either_language_would(driver):
    pattern, texts = "^(?!\\d).$", ["a", "3", "\u0663"]
    driver("compile", schema=text(pattern=pattern))
    found = driver("matches", texts=[f'"{each}"' for each in texts])
    assert found == [bool(re.search(pattern, each)) for each in texts]


def test_an_excluded_pattern_covers_pythons_matches_wherever_its_anchors_stand(driver):
    texts = ["".join(t) for n in range(4) for t in itertools.product("a\n", repeat=n)] + ["b"]
    quoted = [json.dumps(each) for each in texts]
    parts = ["a", "\\n", "\\s?", "^", "$", "(?:a|$)"]
    allowed = 0
    for pattern in map("".join, itertools.product(parts, repeat=3)):
        for schema in [
            {"enum": texts, "not": {"pattern": pattern}},
            text(pattern=f"^(?![\\s\\S]*{pattern})"),
        ]:
            try:
                driver("compile", schema=schema)
            except RefusedError:
                assert all(re.search(pattern, each) for each in texts), schema
                continue
            for each in itertools.compress(texts, driver("matches", texts=quoted)):
                assert validator(schema).is_valid(each), (schema, each)
                allowed += 1
    assert allowed > 1000


def test_numeric_bounds_are_exact(driver):
    limits = [-101, -10, -1.25, -1, -0.05, 0, 0.05, 0.5, 1, 9.99, 10, 99, 100.5]
    nearby = ["0", "1", "-1", "0.001", "-0.001", "0.01", "-0.10", "90", "-90"]
    texts = {str(decimal.Decimal(str(a)) + decimal.Decimal(b)) for a in limits for b in nearby}
    texts = sorted(texts)
    texts += [f"{decimal.Decimal(number):e}" for number in texts if float(number)]
    texts += ["1E-05", "1e-0", "1.005e+02", "-9e99", "9.99e00"]
    keywords = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]
    for kind, keyword, limit in itertools.product(["integer", "number"], keywords, limits):
        schema = {"type": kind, keyword: limit}
        driver("compile", schema=schema)
        written = [t for t in texts if kind == "number" or t.lstrip("-").isdigit()]
        expected = [validator(schema).is_valid(json.loads(number)) for number in written]
        assert driver("matches", texts=written) == expected, schema


def test_multiples_of_a_large_number_are_found(driver):
    driver("compile", schema={"type": "integer", "multipleOf": 999_999_937, "minimum": 1})
    texts = [str(999_999_937 * 86_400 + offset) for offset in (0, 1)]
    assert driver("matches", texts=texts) == [True, False]


def test_dates_are_those_of_the_calendar(driver):
    def exists(*parts):
        try:
            return bool(datetime.date(*parts))
        except ValueError:
            return False

    days = list(itertools.product([0, 4, 1900, 2000, 2023, 2024], range(14), range(33)))
    driver("compile", schema=text(format="date"))
    found = driver("matches", texts=['"{:04}-{:02}-{:02}"'.format(*day) for day in days])
    assert found == [exists(*day) for day in days]


def test_keys_come_in_every_order_and_at_most_once(driver):
    driver("compile", schema=closed(a={}, b={}, c={}, d={}) | {"required": ["b", "d"]})
    orders = [keys for n in range(6) for keys in itertools.product("abcd", repeat=n)]
    texts = ["{" + ", ".join(f'"{key}": 0' for key in keys) + "}" for keys in orders]
    expected = [len(set(keys)) == len(keys) and {"b", "d"} <= set(keys) for keys in orders]
    assert driver("matches", texts=texts) == expected


@pytest.mark.parametrize(
    ("schema", "texts"),
    [
        ({"type": "object"}, ['{"a": 1, "a": 2}', '{"é": 1, "b": 1, "\\u00E9": 2}']),
        ({"properties": {"a": text()}, "additionalProperties": True}, ['{"\\u0061": 1}']),
        ({"items": text(), "uniqueItems": True}, ['["/", "\\/"]', '["🦉", "\\ud83e\\udd89"]']),
        (
            {"items": {"type": "number"}, "uniqueItems": True},
            ["[1, 1.00]", "[0, -0]", "[0.5, 0.50]"],
        ),
        (
            {"items": {"enum": [{"a": 1, "b": 2}]}, "uniqueItems": True},
            ['[{"a":1,"b":2},{"b":2,"a":1}]'],
        ),
        ({"not": {"enum": ["a", 5]}}, ['"\\u0061"', "5.0", "5e0", "5.00000000000000000001"]),
        ({"properties": {"a": {}}}, ['{"b": 1}']),
        ({"properties": {}, "additionalProperties": False}, ['{"b": 1}']),
    ],
)
def test_another_spelling_or_an_unlisted_key_does_not_slip_through(driver, schema, texts):
    driver("compile", schema=schema)
    assert not any(driver("matches", texts=texts))


def test_unique_items_differ_as_values_however_they_are_spelt(driver):
    numbers = ["1", "1.0", "1e0", "10e-1", "1.00000000000000000001", "0.99999999999999999999"]
    numbers += ["0", "-0.0", "1e-999", "0.00001", "1e-05", "1E-5", "-1", "0.3", "100", "1e+2"]
    numbers += ["0.30000000000000001", "123456789012345", "123456789012344", "1.5", "15"]
    unusual = {"10e-1", "1e-999"}  # count as equal to any number
    items = [f"[{number}]" for number in numbers] + ['["/"]', '[ "\\/" ]', '["1"]', "[]", "{}"]
    items += ['{"a":1,"b":[{}]}', '{ "b": [{}],\n "\\u0061": 1}', '{"a":1}', "[null]", "[1,[]]"]
    driver("compile", schema={"uniqueItems": True})
    pairs = list(itertools.product(items, repeat=2))
    texts = [f"[{first}, {second}]" for first, second in pairs]
    for pair, each, found in zip(pairs, texts, driver("matches", texts=texts), strict=True):
        is_valid = validator({"uniqueItems": True}).is_valid(json.loads(each))
        assert found == is_valid or (is_valid and {item[1:-1] for item in pair} & unusual), each


BIT = {"enum": [0, 1]}
SET = {"type": "array", "uniqueItems": True}


@pytest.mark.parametrize(
    ("items", "count"),
    [
        (closed(a=BIT, b={"type": "boolean"}), 4),
        (SET | {"items": BIT}, 5),
        ({"type": "object", "propertyNames": {"enum": ["a", "b"]}, "additionalProperties": BIT}, 9),
        ({"enum": [[], {"a": 1}, None, "a"]}, 4),
    ],
)
def test_unique_items_can_be_used_up_without_a_dead_end(driver, items, count):
    schema = {"type": "array", "items": items, "uniqueItems": True, "minItems": count}
    driver("compile", schema=schema)
    outputs = list(filter(None, driver("sample", seed=0, count=10, limit=2000)))
    assert outputs
    for output in outputs:
        validator(schema).validate(read(output))


def test_unique_items_may_be_recursive(driver):
    children = {"type": "array", "items": {"$ref": "#"}, "uniqueItems": True}
    schema = closed(children=children, name=text())
    driver("compile", schema=schema)
    generator = random.Random(11)

    def tree(depth):
        below = [tree(depth - 1) for _ in range(generator.randrange(3) if depth else 0)]
        return shuffled({"children": below, "name": generator.choice("ab")}, generator)

    trees = [tree(4) for _ in range(60)]
    expected = [validator(schema).is_valid(each) for each in trees]
    assert driver("matches", texts=[json.dumps(each) for each in trees]) == expected
    assert 10 < sum(expected) < 55


def test_a_long_list_of_unique_objects_is_accepted(driver):
    driver("compile", schema={"items": closed(key=text(), size={}), "uniqueItems": True})
    tags = [{"key": f"name {i % 20}", "size": i // 20} for i in range(200)]
    texts = [json.dumps(tags), json.dumps([*tags, tags[7]])]
    assert driver("matches", texts=texts) == [True, False]


@pytest.mark.parametrize("others", [False, {"type": "integer"}])
@pytest.mark.parametrize(
    "schema",
    [
        {"properties": {"a": {}}, "patternProperties": {"^b": text()}},
        {"properties": {"a": {}}, "additionalProperties": text()},
        {"$ref": "#/$defs/c", "allOf": [{"properties": {"a": text()}}]},
        {"allOf": [{"additionalProperties": text()}]},
        {"allOf": [{"patternProperties": {"^b": each}} for each in [{}, text()]]},
        {"properties": {"a": {}, "b": {}}, "oneOf": [{"required": ["a"]}, {"required": ["b"]}]},
    ],
)
def test_unevaluated_properties_are_those_that_no_part_lists(driver, schema, others):
    schema = schema | {"unevaluatedProperties": others, "$defs": {"c": {"properties": {"c": {}}}}}
    driver("compile", schema=schema)
    values = small_values()
    expected = [validator(schema).is_valid(value) for value in values]
    assert driver("matches", texts=[json.dumps(value) for value in values]) == expected


def test_draft_3_is_read(driver):
    schema = {
        "$schema": "http://json-schema.org/draft-03/schema#",
        "required": True,
        "properties": {"a": {"type": "any", "required": True}, "b": {"required": False}},
        "additionalProperties": True,
        "extends": {"divisibleBy": 2},
    }
    driver("compile", schema=schema)
    values = small_values()
    expected = [jsonschema.Draft3Validator(schema).is_valid(value) for value in values]
    assert driver("matches", texts=[json.dumps(value) for value in values]) == expected


def test_a_keyword_that_is_null_is_absent_unless_it_is_const(driver):
    texts = ["null", "1", '"a"', "[1]", '{"a": 1}']
    for keyword in jsonschema.Draft202012Validator.VALIDATORS:
        driver("compile", schema={keyword: None})
        assert driver("matches", texts=texts) == [True] + [keyword != "const"] * 4, keyword


@pytest.mark.parametrize("members", [r"\w\W", r"\W\w", r"\d\D", r"\s\S", r"\w\D", r"\d\W\w"])
def test_a_class_with_its_opposite_takes_every_character(driver, members):
    driver("compile", schema=text(pattern=f"^[{members}]*$"))
    assert all(driver("matches", texts=[json.dumps("café 日本 \u0663\n\x1c\ufeff🦉")]))


def test_look_arounds_outside_groups_match_as_in_python(driver):
    generator = random.Random(10)
    texts = ["".join(t) for n in range(5) for t in itertools.product("ab\n", repeat=n)]
    quoted = [json.dumps(each) for each in texts]
    parts = ["^", "$", "a", "b?", "[ab]*", ".", "(?=a)", "(?!b)", "(?!^a+$)", "(?=.*b$)", "(?!$)"]
    for _ in range(200):
        pattern = "".join(generator.choices(parts, k=3))
        pattern += generator.choice(["", "", "(?<!a)$", "(?<=ab)$", "(?<!\\n)$|^b"])
        javascript = [bool(re.search(pattern.replace("$", r"\Z"), each)) for each in texts]
        python = [bool(re.search(pattern, each)) for each in texts]
        for is_wanted in [True, False]:
            keyword = {"pattern": pattern}
            driver(
                "compile",
                schema=keyword if is_wanted else {"enum": [1, *texts], "not": text(**keyword)},
            )
            for each, found, *matches in zip(
                texts, driver("matches", texts=quoted), javascript, python, strict=True
            ):
                is_valid = matches == [is_wanted] * 2
                assert found == is_valid or (is_valid and each.endswith("\n")), (pattern, each)


def test_the_older_dependencies_keyword_takes_names_and_schemas(driver):
    schema = {"dependencies": {"a": ["b"], "b": {"properties": {"c": {"type": "integer"}}}}}
    driver("compile", schema=schema)
    values = small_values()
    expected = [jsonschema.Draft7Validator(schema).is_valid(value) for value in values]
    assert driver("matches", texts=[json.dumps(value) for value in values]) == expected


def test_a_long_escape_in_a_pattern_gives_one_character_of_its_range(driver):
    driver("compile", schema=text(pattern="[\\U0001F980-\\U0001F991]", minLength=1, maxLength=1))
    for output in driver("sample", seed=0, count=30, limit=100):
        assert 0x1F980 <= ord(json.loads(output)) <= 0x1F991


@pytest.mark.parametrize("keyword", ["oneOf", "anyOf"])
def test_a_union_of_many_objects_compiles(driver, keyword):
    branches = [
        {"type": "object", "properties": {f"k{i}": text()}, "required": [f"k{i}"]}
        for i in range(250)
    ]
    driver("compile", schema={keyword: branches})
    assert driver("matches", texts=['{"k249": ""}', '{"k0": 1}', "{}"]) == [True, False, False]


def test_a_leap_second_is_a_time(driver):
    driver("compile", schema=text(format="date-time"))
    texts = ['"1990-12-31T23:59:60Z"', '"1990-12-31T23:58:60Z"']  # RFC 3339, section 5.8
    assert driver("matches", texts=texts) == [True, False]


def test_free_strings_take_every_escape_but_no_lone_surrogate(driver):
    driver("compile", schema=text(maxLength=1))
    good = ['"\\u00e9"', '"\\uD83E\\udd89"', '"\\/"']
    bad = ['"\\ud83e"', '"\\udd89"', '"\\x41"', '"\n"', '"\\u00e9a"']
    assert driver("matches", texts=good + bad) == [True] * len(good) + [False] * len(bad)


def test_older_drafts_and_openapi_are_read(driver):
    positive = {"type": "integer", "minimum": 0, "exclusiveMinimum": True, "nullable": True}
    tuple_of_one = {"items": [{"$ref": "#/definitions/n"}], "additionalItems": False}
    driver("compile", schema={"definitions": {"n": positive}, "type": "array", **tuple_of_one})
    assert driver("matches", texts=["[1]", "[null]", "[0]", "[1,1]"]) == [True, True, False, False]


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        (closed(**{"a/b": {"$dynamicRef": "#"}}), "#/properties/a~1b/$dynamicRef: this keyword is"),
        ({"anyOf": [{}, {"patternProperties": {"(": {}}}]}, "#/anyOf/1/patternProperties/("),
        ({"items": {"type": "text"}}, "#/items/type"),
        ({"items": 3}, "#/items: a schema must be"),
        ({"maxLength": -1}, "#/maxLength"),
        ({"required": "a"}, "#/required"),
        ({"minimum": "1"}, "#/minimum"),
        ({"multipleOf": 0.3}, "#/multipleOf"),
        (text(pattern="(a)\\1"), "#/pattern: the regular expression, line 1, column 6: back-ref"),
        ({"prefixItems": [{}], "uniqueItems": True}, "#/uniqueItems"),
        ({"anyOf": [closed(a={})], "unevaluatedProperties": False}, "#/unevaluatedProperties"),
        (
            {"type": "array", "items": closed(a={"type": "boolean"})}
            | {"uniqueItems": True, "minItems": 3},
            "no value can satisfy",
        ),
        ({"oneOf": [closed(a={}) | {"required": []}] * 2}, "#/oneOf: every value that fits one"),
        ({"not": {"const": [1]}}, "#/not: cannot rule out"),
        ({"type": "integer", "minimum": 1e25, "not": {"minimum": 0}}, "no value can satisfy"),
        (
            {"type": "array", "items": {"type": "boolean"}, "uniqueItems": True, "minItems": 3},
            "no val",
        ),
        ({"dependentRequired": {name: [name * 2] for name in "abcdefghi"}}, "256 alternatives"),
        ({"$ref": "#/$defs/absent"}, "#/$ref: there is nothing at"),
        ({"$ref": "other.json"}, "#/$ref: only a reference into"),
        ({"$ref": "#"}, "in terms of itself"),
        ({"enum": [1], "not": {"$ref": "#"}}, "in terms of itself"),
        (closed(a=closed(b=text(minLength=2, maxLength=1))), "#/properties/a/properties/b: no val"),
        (text(pattern="^(ab)+$", minLength=3, maxLength=3), "no value can satisfy"),
        (closed(again={"$ref": "#"}), "no text can match"),
        (False, "no value can satisfy"),
        ({"allOf": [{"anyOf": [{"minimum": 1}, {"maximum": 2}]}] * 12}, "1024 alternatives"),
    ],
)
def test_what_cannot_be_enforced_is_refused_with_its_place(driver, schema, message):
    with pytest.raises(RefusedError, match=re.escape(message)):
        driver("compile", schema=schema)


def test_a_hundred_tools_with_odd_schemas_compile_together(driver):
    maker = RandomSchemas(seed=3)
    tools = {"none": {}, "long": closed(note=closed(body=text(maxLength=50_000)))}
    while len(tools) < 100:
        schema, _ = maker.document()
        if schema.get("type") == "object":
            tools[f"tool{len(tools)}"] = schema
    driver("compile", tools=tools)
    calls = [json.loads(call) for call in driver("sample", seed=0, count=60, limit=4000) if call]
    assert len(calls) > 50
    for call in calls:
        validator(tools[call["name"]]).validate(call["arguments"])


def random_pattern(generator, depth):
    if depth == 0:
        atoms = ["a", "b", "é", ".", "[ab]", "[^a]", "[a-é]", r"\d", r"\n", r"[^\d\n]", r"\x61", ""]
        return generator.choice(atoms) if generator.random() < 0.9 else generator.choice("^$")
    first, second = (random_pattern(generator, generator.randrange(depth)) for _ in range(2))
    count = generator.choice(["*", "+", "?", "{2}", "{1,3}", "{2,}", "{,2}", "*?"])
    if "^" in first.replace("[^", "") or "$" in first:
        count = "?"
    forms = [
        first + second,
        f"{first}|{second}",
        f"(?:{first}){count}{second}",
        f"({first}){second}",
    ]
    return generator.choice(forms)


def test_regular_expressions_match_as_in_python(driver):
    generator = random.Random(4)
    texts = ["".join(t) for n in range(5) for t in itertools.product("abé1\n", repeat=n)]
    quoted = [json.dumps(t, ensure_ascii=False) for t in texts]
    for _ in range(300):
        pattern = random_pattern(generator, 4)
        compiled = re.compile(pattern.replace("$", r"\Z"))
        for request, inputs, match in [
            ({"regex": pattern}, texts, compiled.fullmatch),
            ({"schema": text(pattern=pattern)}, quoted, compiled.search),
        ]:
            expected = [bool(match(t)) for t in texts]
            try:
                driver("compile", **request)
            except RefusedError as refusal:
                assert re.search("no (text|value) can", str(refusal)) and not any(expected), pattern
            else:
                assert driver("matches", texts=inputs) == expected, request


@pytest.mark.parametrize(
    "pattern",
    [
        r"\w{1,9}@\w{2,9}\.(com|org)",
        r"[^\x00-\x7f]{3}",
        r"[\u03b1-\u03c9🦉-🦊]{2,9}",
        r"\s\S\W\D[\w\W]",
        r"(?P<year>\d{4})-(0[1-9]|1[0-2])",
        r"a{,3}b{x}[a\-z][+-]",
    ],
)
def test_text_drawn_under_a_regular_expression_matches_it(driver, pattern):
    driver("compile", regex=pattern)
    for output in driver("sample", seed=0, count=20, limit=20_000):
        assert re.fullmatch(pattern, output)


def test_text_drawn_under_a_gbnf_grammar_is_in_its_language(driver):
    grammar = """
        # Sums of products
        root    ::= product ( " + " product ){0,2}
        product ::= atom ( "*" atom )?
        atom    ::= [1-9] [0-9]{0,2} |
                    "(" root ")"
    """
    driver("compile", gbnf=grammar)
    for output in driver("sample", seed=0, count=30, limit=20_000):
        assert re.fullmatch(r"[0-9()*+ ]+", output)
        compile(output, "<output>", "eval")
