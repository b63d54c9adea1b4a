"""Every published template's own calls, as Python's jinja2 renders them, are allowed and read."""

import os
import random
import re
from pathlib import Path

import pytest
from chat_driver import Format, Model, call, reference_render, say, tool
from jinja2 import TemplateError

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
FILES = {path.stem: path for path in sorted(DATA.glob("*-templates/*.jinja"))}

# These cannot chat without variables of their own.
UNUSABLE = {"fireworks-ai-llama-3-firefunction-v2"}
GENERIC = {
    # They show neither tools nor calls.
    "HuggingFaceTB-SmolLM3-3B",
    "deepseek-ai-DeepSeek-R1-Distill-Llama-8B",
    "google-gemma-2-2b-it",
    "llama-cpp-deepseek-r1",
    "llama-cpp-rwkv-world",
    "microsoft-Phi-3.5-mini-instruct",
    # They nest or escape values in a way of their own.
    "MiniMax-M3",
    "openbmb-MiniCPM5-1B",
    # Nothing in the reply tells a call from an answer.
    "CohereForAI-c4ai-command-r-plus-tool_use",
    "GigaChat3-10B-A1.8B",
    "meetkai-functionary-medium-v3.2",
}
# They show tools, but render no calls. test_call_syntaxes.py has their syntaxes.
UNRENDERED = {
    "Kimi-K2-Instruct",
    "Kimi-K2-Thinking",
    "LFM2-8B-A1B",
    "LFM2.5-Instruct",
    "ibm-granite-granite-3.3-2B-Instruct",
}
LEARNT = [name for name in FILES if name not in UNUSABLE | GENERIC | UNRENDERED]

# A template does not say which of its tags are tokens, or which of those end a reply.
CONTROL = r"<\|[\w/:]+\|?>|<\w+\|>|<｜[\w▁:]+｜>|\[/?[A-Z_]{4,}\]|｜DSML｜|<\|\"\|>"
MARKER = (
    r"</?(?:think|tool_calls?|arg_key|arg_value|TOOLCALL|(?:seed|minimax):(?:think|tool_call))>"
)
STOPS = (
    "<|im_end|> <|eot_id|> <|eom_id|> <|end_of_text|> <｜end▁of▁sentence｜> [e~[ <turn|> <sep> "
    "<|tool_response> <|END_OF_TURN_TOKEN|> <|observation|> <|return|> <|call|> <|calls|> "
    "<seed:eos> <SPECIAL_12> </assistant> <end_of_turn> <|assistant_end|>"
)
CLOSERS = {
    "<think>": "</think>\n\n",
    "<|START_THINKING|>": "<|END_THINKING|>",
    "Here are my reasoning steps:": "[BEGIN FINAL RESPONSE]\n",
}

ASK = say("user", "Go.")
TYPES = {"code": "string", "count": "integer", "done": "boolean", "place": "object"}
TYPES |= {"tags": "array", "text": "string"}
TOOLS = [
    tool("save_note", {key: {"type": kind, "description": key} for key, kind in TYPES.items()}),
    tool("rest"),
]
ARGUMENTS = {"code": "00731", "count": -3, "done": False, "place": {"at": [1.5, True], "in": "é"}}
ARGUMENTS |= {"tags": ["a,}b", "(c)"], "text": 'a < b & "🦉"\n\tend'}


def model_of(driver, name):
    source = FILES[name].read_text()
    controls = set(re.findall(CONTROL, source))
    stops = [stop for stop in STOPS.split() if stop in source]
    if "Hy3" in name:  # it puts its tags together
        stops.append("<｜hy_eos:opensource｜>")
    if "Apriel" in name or "Phi" in name:
        stops.append("<|end|>")
    if "GigaChat3.1" in name:
        stops.append("<|message_sep|>")
    if "LFM2" in name:
        controls |= {"<|tool_call_start|>", "<|tool_call_end|>"}
    controls = " ".join(["<eos>", *sorted(controls - set(stops))])
    markers = " ".join(sorted(set(re.findall(MARKER, source))))
    kind = Format(None, controls, markers, " ".join(stops))
    return Model(driver, kind, source), source


def generated(model, source, message):
    """What the model generates for the message, with thinking on."""
    common = {"tools": TOOLS, "enable_thinking": True, **model.special}
    prompt = reference_render(source, messages=[ASK], add_generation_prompt=True, **common)
    whole = reference_render(source, messages=[ASK, message], **common)
    prompt, whole = prompt.split("Go.")[-1], whole.split("Go.", 1)[1]
    opener = next((each for each in CLOSERS if prompt.rstrip().endswith(each)), None)
    if opener and not (whole.startswith(prompt) and CLOSERS[opener].strip() in whole):
        # The template leaves out the reasoning that its prompt opens, or does not close it.
        rest = whole[prompt.rindex(opener) :].removeprefix(opener).lstrip()
        text = CLOSERS[opener] + rest.removeprefix(CLOSERS[opener].strip())
    else:
        assert os.path.commonprefix([prompt, whole]) == prompt
        text = whole[len(prompt) :]
    return re.split("|".join(map(re.escape, model.stops)), text)[0]


def caller(calls, content=""):
    made = [call(*one, f"a1b2c3d4{i}") for i, one in enumerate(calls)]
    return say("assistant", content, tool_calls=made)


@pytest.mark.parametrize("name", LEARNT)
def test_a_templates_own_calls_are_allowed_and_read_back(driver, name):
    model, source = model_of(driver, name)
    both = [("save_note", ARGUMENTS), ("rest", {})]
    for calls in [both[:1], both[1:], both]:
        try:
            text = generated(model, source, caller(calls))
        except TemplateError:
            assert calls is both
            continue
        calls = [one for one in calls if one[0] in text]  # some templates show only the first
        for choice in ["auto", "required"]:
            if choice == "auto" or "</think>" not in text:
                reply = model.reply(text, tools=TOOLS, tool_choice=choice, thinking=True)
                assert calls and reply.parts == ("", "", calls), text
    broken = generated(model, source, caller([("save_note", {"count": 77})])).replace("77", "Z")
    assert model.reply(broken, tools=TOOLS, thinking=True).refused == ord("Z")


@pytest.mark.full
@pytest.mark.parametrize("name", LEARNT)
def test_a_tool_loop_is_rendered_as_jinja2_renders_it(driver, name):
    model, source = model_of(driver, name)
    message = caller([("save_note", ARGUMENTS)])
    if "Kimi" in name:
        message["tool_calls"][0]["id"] = "functions.save_note:0"
    result = say("tool", "Saved.", tool_call_id=message["tool_calls"][0]["id"], name="save_note")
    messages = [ASK, message, result]
    prompt = model.prepare(messages, tools=TOOLS, thinking=True)["prompt"]
    variables = {"tools": TOOLS, "enable_thinking": True, "add_generation_prompt": True}
    expected = reference_render(source, messages=messages, **variables, **model.special)
    # Our own words show the tools if the template does not. Python escapes Functionary's as HTML.
    if "Does rest." not in expected or "&#34;" in expected:
        prompt, expected = prompt.split("Go.")[1], expected.split("Go.")[1]
    assert prompt == expected


@pytest.mark.parametrize("name", [name for name in FILES if name in GENERIC | UNRENDERED])
def test_only_a_template_with_no_usable_form_gets_the_generic_prompt(driver, name):
    prompt = model_of(driver, name)[0].prepare([ASK], tools=TOOLS)["prompt"]
    assert "Does rest." in prompt
    assert ("You can call these tools" in prompt) == (name in GENERIC)


@pytest.mark.full
@pytest.mark.parametrize("name", [name for name in FILES if name not in UNUSABLE])
def test_no_text_is_lost_in_a_tool_loop(driver, name):
    model = model_of(driver, name)[0]
    rng = random.Random(name)
    for _ in range(20):
        messages = [say("system", "Rule."), ASK]
        for i in range(rng.randrange(1, 5)):
            made = caller(
                [("save_note", {"text": f"note {i}{j}."}) for j in range(rng.randint(1, 2))]
            )
            for j, one in enumerate(made["tool_calls"]):
                one["id"] = f"toolu_{i}_{j}"
            results = [
                say("tool", f"result {one['id']}.", tool_call_id=one["id"])
                for one in made["tool_calls"]
            ]
            made["content"] = rng.choice(["", f"remark {i}."]) if "gpt-oss" not in name else ""
            messages += [made, *results]
            messages += [say("assistant", f"answer {i}."), say("user", f"ask {i}.")][
                rng.randrange(3) :
            ]
        prompt = model.prepare(messages, tools=TOOLS)["prompt"]
        texts = [each["content"] for each in messages]
        texts += [
            one["function"]["arguments"]["text"]
            for each in messages
            for one in each.get("tool_calls", [])
        ]
        assert [text for text in texts if text not in prompt] == [], prompt
