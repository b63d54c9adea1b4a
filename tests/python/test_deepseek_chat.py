"""Our DeepSeek-V4 template. The format's fixed passages are taken from the public test inputs."""

import hashlib
import json

import pytest
from chat_driver import Model, Refused, call, reference_render, say, template_of, tool

SCRIPT = '''"""A docstring that looks like code:
TOOLS_TEMPLATE = "wrong"
"""
import sys

sys.exit("the script was run")  # it's never run (
dsml_token: str = "｜DSML｜"
thinking_start_token: str = '<think>'
thinking_end_token = "</" "think>"
assistant_template = "{{content}}" + dsml_token
response_format_template: str = (
    {format!r}  # one literal
    "{{schema}}"
)
{efforts}
TOOLS_TEMPLATE = """{tools}"""

def render():
    TOOLS_TEMPLATE = f"wrong {{dsml_token!r}}"
'''
ORIGINAL = "REASONING_EFFORT_MAX = (\n    {high!r}\n)"
RELEASE_0731 = (
    'REASONING_EFFORT_PROMPTS: Dict[str, str] = {{\n    "low": "",\n'
    '    "high": (\n        {high!r}\n    ),\n    "max": ({max!a}),\n}}'
)
ASK = say("user", "Hi")


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.fixture(scope="module")
def passages(shared_data):
    published = (shared_data / "deepseek-v4-chat" / "output_1.txt").read_text()
    community = template_of("deepseek", shared_data)

    def preamble(**variables):
        prompt = reference_render(community, messages=[ASK], bos_token="", **variables)
        return prompt[: prompt.index("<｜User｜>")]

    found = {
        "head": published[published.index("## Tools") : published.index('{"name"')],
        "tail": published[: published.index("<｜User｜>")].rsplit("}", 1)[1],
        "format": preamble(response_format=0).lstrip("\n").removesuffix("0"),
        "high": preamble(thinking=True, reasoning_effort="high"),
        "max": preamble(thinking=True, reasoning_effort="max"),
    }
    assert [digest(text) for text in found.values()] == [
        "c7c9042638154a23",
        "690702850fe25651",
        "5200f58413f49f39",
        "f7a24f3b3050d4a8",
        "53fb31b8392ec5b4",
    ]
    return found


def script_of(passages, efforts):
    tools = passages["head"] + "{tool_schemas}" + passages["tail"]
    tools = tools.replace("｜DSML｜", "{dsml_token}").replace("<think>", "{thinking_start_token}")
    tools = tools.replace("</think>", "{thinking_end_token}")
    return SCRIPT.format(format=passages["format"], efforts=efforts.format(**passages), tools=tools)


def import_script(driver, folder, script):
    (folder / "encoding").mkdir(exist_ok=True)
    (folder / "encoding" / "encoding_dsv4.py").write_bytes(script.encode())
    return driver.ask("script", folder=str(folder))["source"]


@pytest.fixture
def template(driver, passages, tmp_path):
    return import_script(driver, tmp_path, script_of(passages, RELEASE_0731))


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_published_cases_render_exactly(driver, template, shared_data, number):
    folder = shared_data / "deepseek-v4-chat"
    case = json.loads((folder / f"input_{number}.json").read_text())
    variables = case if isinstance(case, dict) else {"messages": case}
    variables["enable_thinking"] = number != 4
    for message in variables["messages"]:
        for made in message.get("tool_calls", []):
            made["function"]["arguments"] = json.loads(made["function"]["arguments"])
    expected = (folder / f"output_{number}.txt").read_text()
    assert driver.render(template, **variables) == expected
    assert reference_render(template, **variables) == expected


def test_a_tool_loop_has_the_known_digest(driver, template):
    properties = {"port": {"type": "string"}, "days": {"type": "integer"}}
    tide = tool("tide", properties)
    del tide["function"]["description"]
    made = call("tide", '{"port":"Brest","days":1}')
    messages = [
        say("system", "Be brief."),
        say("user", "High tide in Brest?"),
        say("assistant", "", reasoning_content="Need the table.", tool_calls=[made]),
        say("tool", "06:12", tool_call_id="call_1"),
    ]
    prompt = Model(driver, "deepseek", template).prepare(messages, tools=[tide], thinking=True)
    assert digest(prompt["prompt"]) == "2f9a77b2811060f5"


def test_results_follow_the_order_of_the_calls_and_share_a_turn_with_the_user(driver, template):
    calls = [call("f", {}, "a"), call("f", "{broken", "b")]
    results = [say("tool", id.upper(), tool_call_id=id) for id in "ba"]
    messages = [ASK, say("assistant", "", tool_calls=calls), *results, ASK]
    assert (
        Model(driver, "deepseek", template)
        .prepare(messages)["prompt"]
        .endswith(
            '"f">\n\n</｜DSML｜invoke>\n<｜DSML｜invoke name="f">\n'
            '<｜DSML｜parameter name="arguments" string="true">{broken</｜DSML｜parameter>\n'
            "</｜DSML｜invoke>\n</｜DSML｜tool_calls><｜end▁of▁sentence｜><｜User｜>"
            "<tool_result>A</tool_result>\n\n<tool_result>B</tool_result>\n\nHi<｜Assistant｜></think>"
        )
    )


@pytest.mark.parametrize(
    ("efforts", "fields", "passage"),
    [
        (ORIGINAL, {"effort": "high"}, None),
        (ORIGINAL, {"effort": "max"}, "high"),
        (RELEASE_0731, {"effort": "low"}, None),
        (RELEASE_0731, {"effort": "high"}, "high"),
        (RELEASE_0731, {"effort": "xhigh"}, "max"),
        (RELEASE_0731, {"effort": "max", "thinking": False}, None),
    ],
)
def test_each_release_has_its_own_efforts(driver, passages, tmp_path, efforts, fields, passage):
    script = script_of(passages, efforts).replace("\n", "\r\n")
    model = Model(driver, "deepseek", import_script(driver, tmp_path, script))
    start = "<｜begin▁of▁sentence｜>" + passages.get(passage, "") + "<｜User｜>"
    assert model.prepare([ASK], **fields)["prompt"].startswith(start)


def test_an_output_schema_is_shown_to_the_model(driver, template, passages):
    model = Model(driver, "deepseek", template)
    prompt = model.prepare([say("system", "Hm."), ASK], format="schema", source={"type": "null"})
    assert "Hm.\n\n" + passages["format"] + '{"type": "null"}<｜User｜>' in prompt["prompt"]


def test_a_missing_script_is_no_error_but_a_strange_one_is(driver, passages, tmp_path):
    assert driver.ask("script", folder=str(tmp_path)) == {}
    script = script_of(passages, ORIGINAL)
    for strange, cause in [
        (script.replace('"｜DSML｜"', "make_token()"), "no string constant dsml_token"),
        (script.replace('"{schema}"', '"{schema}" + suffix'), "response_format_template"),
        (script.replace("{tool_schemas}", ""), "exactly one {tool_schemas}"),
        (script[: script.index("{tool_schemas}")], "never closed"),
    ]:
        with pytest.raises(Refused, match=cause):
            import_script(driver, tmp_path, strange)
