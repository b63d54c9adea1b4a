"""Structural tags against XGrammar, which vLLM runs them with.

The scripted engine departs from its script where the grammar rules it out, so a text comes back
unchanged exactly if the grammar takes it.
"""

import json
import random

import pytest
import xgrammar
from scripted import ADD, HELLO, MARKERS

WEATHER = {
    "type": "structural_tag",
    "structures": [{"begin": "<function=add>", "schema": ADD, "end": "</function>"}],
    "triggers": ["<function="],
}
PIECES = ["<", "<a>", "<b>", "<c>", "[[", "[[x", "]", "]]", "</>", "true", "x", "é", "7", ","]


def takes(server, tag, text):
    server.say(text)
    request = {"prompt": "a", "response_format": tag, "max_tokens": len(text.encode()) + 1}
    (choice,) = server.post("/v1/completions", **request)["choices"]
    return (choice["text"], choice["finish_reason"]) == (text, "stop")


def random_format(rng, depth):
    """A format, and a function that makes texts which it is likely to take."""

    def noise():
        return "".join(rng.choices(PIECES, k=rng.randrange(3)))

    def tags(begins):
        made = []
        for begin in begins:
            (content, inner), end = random_format(rng, depth - 1), rng.choice(["</>", "]]"])
            tag = {"type": "tag", "begin": begin, "content": content, "end": end}
            made.append((tag, lambda begin=begin, inner=inner, end=end: begin + inner() + end))
        return [tag for tag, _ in made], lambda: rng.choice(made)[1]()

    def some(make, separator=""):
        return separator.join(make() for _ in range(rng.randrange(3)))

    flags = {"at_least_one": rng.random() < 0.3, "stop_after_first": rng.random() < 0.3}
    match rng.randrange(4, 11) if depth > 0 else rng.randrange(4):
        case 0:
            return {"type": "const_string", "value": "x,"}, lambda: "x,"
        case 1:
            return {"type": "json_schema", "json_schema": {"type": "boolean"}}, lambda: "true"
        case 2:
            return {"type": "regex", "pattern": "[0-9]+"}, lambda: "77"
        case 3:
            return {"type": "any_text", "excludes": rng.choice([[], ["x"]])}, noise
        case 4:
            (tag,), make = tags(["<a>"])
            return tag, make
        case 5:
            listed, make = tags(["<a>", "<b>"])
            format = {"type": "tags_with_separator", "tags": listed, "separator": ","}
            return format | flags, lambda: some(make, ",")
        case 6:
            (first, one), (second, two) = (random_format(rng, depth - 1) for _ in range(2))
            format = {"type": rng.choice(["sequence", "or"]), "elements": [first, second]}
            return format, lambda: rng.choice([one(), two(), one() + two()])
        case 7:
            content, make = random_format(rng, depth - 1)
            kind = {"type": rng.choice(["optional", "plus", "star", "repeat"]), "min": 1, "max": 2}
            return kind | {"content": content}, lambda: some(make)
        case 8:
            content, make = random_format(rng, depth - 1)
            format = {"type": "dispatch", "rules": [["[[", content]], "loop": rng.random() < 0.5}
            return format, lambda: some(lambda: noise() + "[[" + make())
    listed, make = tags(["<a>", "<b>", "[[x"])
    format = {"type": "triggered_tags", "triggers": ["<", "[["], "tags": listed}
    return format | flags, lambda: some(lambda: rng.choice(["", noise()]) + make()) + noise()


def test_random_tags_take_the_texts_that_xgrammar_does(scripted):
    compiler, verdicts = xgrammar.GrammarCompiler(xgrammar.TokenizerInfo([])), []
    for seed in range(30):
        rng = random.Random(seed)
        format, make = random_format(rng, rng.randrange(1, 3))
        tag = {"type": "structural_tag", "format": format}
        compiled = compiler.compile_structural_tag(json.dumps(tag))
        for text in sorted({make() + rng.choice(["", "", *PIECES[:2]]) for _ in range(8)}):
            matcher = xgrammar.GrammarMatcher(compiled, terminate_without_stop_token=True)
            verdicts.append(matcher.accept_string(text) and matcher.is_terminated())
            assert takes(scripted, tag, text) == verdicts[-1], (seed, format, text)
    assert min(verdicts.count(True), verdicts.count(False)) > 40


@pytest.mark.parametrize(
    "fields",
    [
        {"response_format": WEATHER},
        {"structured_outputs": {"structural_tag": json.dumps(WEATHER)}},
        {"structural_tag": WEATHER},
    ],
)
def test_text_and_reasoning_are_free_and_a_trigger_binds(scripted, fields):
    good = 'Sure <b>: <function=add>{"x": 1, "y": 2}</function> done'
    scripted.say("<think><function=?</think>" + good)
    (choice,) = scripted.post("/v1/chat/completions", messages=HELLO, **fields)["choices"]
    assert choice["message"]["content"] == good
    assert choice["message"]["reasoning_content"] == "<function=?"
    assert not takes(scripted, WEATHER, good.replace('"y": 2', '"z": 2'))
    assert not takes(scripted, WEATHER, good.replace("add", "sub"))


@pytest.mark.parametrize("begin", ["<tool_call>", "<|python_tag|>"])
def test_a_marker_token_opens_a_tag_and_stays_in_the_text(start_scripted, begin):
    server = start_scripted(markers=["<|im_end|>", *MARKERS[2:], "<|python_tag|>"])
    structure = {"begin": begin + "\n", "schema": {"type": "boolean"}, "end": "</tool_call>"}
    tag = {"type": "structural_tag", "structures": [structure], "triggers": [begin]}
    assert takes(server, tag, f"a{begin}\ntrue</tool_call>b")
    assert not takes(server, tag, f"a{begin}\n7</tool_call>b")


@pytest.mark.parametrize(
    ("format", "place"),
    [
        ({"type": "token", "token": 5}, "format.type"),
        ({"type": "json_schema", "json_schema": {}, "style": "qwen_xml"}, "format.style"),
        ({"type": "json_schema", "json_schema": {"type": 1}}, "format.json_schema"),
        ({"type": "or", "elements": [{"type": "regex", "pattern": "("}]}, "elements[0].pattern"),
        ({"type": "triggered_tags", "triggers": ["a"], "tags": [{"begin": "b"}]}, "tags[0].begin"),
    ],
)
def test_what_cannot_be_enforced_is_refused_with_its_place(scripted, format, place):
    tag = {"type": "structural_tag", "format": format}
    error = scripted.post("/v1/completions", 400, prompt="a", response_format=tag)["error"]
    assert error["code"] == "grammar_error" and place in error["message"]
