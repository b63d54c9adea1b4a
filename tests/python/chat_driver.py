"""The other end of tests/chat_driver, and small vocabularies for each chat format."""

import json
import re
import subprocess
from dataclasses import dataclass

from own_templates import OWN_TEMPLATES
from tokenizers import AddedToken, Tokenizer, decoders, models, pre_tokenizers
from transformers.convert_slow_tokenizer import bytes_to_unicode
from transformers.utils.chat_template_utils import _compile_jinja_template

PARTS = ["messages", "tools", "tool_choice", "thinking", "output", "template_arguments"]
REASONING, CONTENT, CALL_BEGIN, CALL_ARGUMENTS, CALL_END = "01234"
BOS = "<bos>"

# Knows no tools, no reasoning and no system role, and insists that roles alternate.
STRICT_TEMPLATE = """{{ bos_token }}
{%- for message in messages %}
    {%- if (message.role == 'user') != loop.cycle(true, false) %}
        {{- raise_exception('Roles must alternate.') }}
    {%- endif %}
    {{- '<|' + message.role + '|>' + message.content + eos_token }}
{%- endfor %}
{{- '<|assistant|>' if add_generation_prompt }}"""


@dataclass(frozen=True)
class Format:
    file: str | None
    controls: str  # the first ends a reply
    markers: str = ""
    stops: str = ""  # controls that end a reply too


QWEN = "<|im_end|> <|im_start|>", "<think> </think> <tool_call> </tool_call>"
FORMATS = {
    "qwen2.5": Format("Qwen-Qwen2.5-7B-Instruct", *QWEN),
    "qwen3": Format("Qwen-Qwen3-0.6B", *QWEN),
    "qwen3.5": Format("Qwen3.5-4B", *QWEN),
    "llama3": Format(
        "meta-llama-Llama-3.1-8B-Instruct",
        "<|eot_id|> <|start_header_id|> <|end_header_id|> <|python_tag|>",
    ),
    "gemma4": Format(
        "google-gemma-4-31B-it",
        '<turn|> <|turn> <|channel> <channel|> <|tool_call> <tool_call|> <|"|>',
        stops="<|tool_response>",
    ),
    "deepseek": Format(
        "deepseek-ai-DeepSeek-V4-Flash-0731",
        "<｜end▁of▁sentence｜> <｜User｜> <｜Assistant｜> ｜DSML｜",
        "<think> </think>",
    ),
    "minimax": Format(
        "MiniMax-M2", "[e~[ ]~b]", "<think> </think> <minimax:tool_call> </minimax:tool_call>"
    ),
    "generic": Format(None, "<|end|> <|user|> <|assistant|>"),
}

# Each has only a template of our own. test_published_templates.py has the published ones.
FAMILIES = {
    "mistral": Format(None, "<|im_end|> [TOOL_CALLS] [ARGS] [THINK] [/THINK]"),
    "nemo": Format(None, "<|im_end|> [TOOL_CALLS]"),
    "glm": Format(None, QWEN[0], QWEN[1] + " <arg_key> </arg_key> <arg_value> </arg_value>"),
    "kimi": Format(
        None,
        "<|im_end|> <|tool_calls_section_begin|> <|tool_calls_section_end|> <|tool_call_begin|> "
        "<|tool_call_argument_begin|> <|tool_call_end|>",
    ),
    "lfm2": Format(None, "<|im_end|> <|tool_call_start|> <|tool_call_end|>"),
    "harmony": Format(None, "<|return|> <|start|> <|end|> <|channel|> <|message|> <|constrain|>"),
    "muse": Format(None, "<|eot|> <|start|> <|message|> <|eom|>"),
    "inkling": Format(
        None,
        "<|content_model_end_sampling|> <|message_model|> <|end_message|> <|content_thinking|> "
        "<|content_text|> <|content_invoke_tool_json|>",
    ),
}
ALL_FORMATS = FORMATS | FAMILIES


class Refused(Exception):
    def __init__(self, answer):
        super().__init__(answer["error"])
        self.part = PARTS[answer["part"]] if "part" in answer else None


def reference_render(source, **variables):
    return _compile_jinja_template(source).render(**variables)


def template_of(name, shared_data=None):
    """The published template, from that folder. Without it, our own for the same syntax."""
    file = ALL_FORMATS[name].file
    if file and shared_data:
        return (shared_data / "chat-templates" / f"{file}.jinja").read_text()
    return OWN_TEMPLATES.get(name, STRICT_TEMPLATE)


def generated(name, reasoning="", content="", calls=(), shared_data=None):
    """A reply as the model's own template writes it, with thinking on."""
    source = template_of("qwen2.5" if name == "generic" else name, shared_data)
    ids = [
        f"functions.{one[0]}:{i}" if name == "kimi" else "a1b2c3d4e" for i, one in enumerate(calls)
    ]
    made = [call(*one, id) for one, id in zip(calls, ids, strict=True)]
    answer = say("assistant", content, reasoning_content=reasoning, thinking=reasoning)
    answer |= {"tool_calls": made} if calls else {}
    if name == "gemma4":  # its template drops some reasoning, and moves content behind calls
        answer.update(content="", reasoning_content="")
    ask = say("user", "Go.")
    common = {"tools": [tool("rest")], "enable_thinking": True, "bos_token": ""}
    prompt = reference_render(source, messages=[ask], add_generation_prompt=True, **common)
    whole = reference_render(source, messages=[ask, answer], **common)
    assert whole.startswith(prompt)
    text = whole[len(prompt) :]
    for end in [ALL_FORMATS[name].controls.split()[0], "<|im_end|>", "<|tool_response>"]:
        text = text.split(end)[0]
    if name == "gemma4":
        return f"<|channel>thought\n{reasoning}\n<channel|>{content}{text}"
    return text


def tool(name, properties=None, **keywords):
    parameters = {"type": "object", "properties": properties or {}, **keywords}
    function = {"name": name, "description": f"Does {name}.", "parameters": parameters}
    return {"type": "function", "function": function}


def call(name, arguments, id="call_1"):
    return {"type": "function", "function": {"name": name, "arguments": arguments}, "id": id}


def say(role, content, **fields):
    return {"role": role, "content": content, **fields}


class Driver:
    def __init__(self, build_dir, folder):
        self.folder = folder
        self.process = subprocess.Popen(
            [build_dir / "chat_driver"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()
        assert self.process.returncode == 0

    def ask(self, action, **request):
        print(json.dumps({"action": action, **request}), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        if "error" in answer:
            raise Refused(answer)
        return answer

    def load(self, tokenizer, special, template, stops=()):
        tokenizer.save(str(self.folder / "tokenizer.json"))
        (self.folder / "tokenizer_config.json").write_text(json.dumps(special))
        (self.folder / "config.json").write_text(json.dumps({"eos_token_id": list(stops)}))
        source = {} if template is None else {"template": template}
        self.ask("load", folder=str(self.folder), rows=tokenizer.get_vocab_size(), **source)

    def render(self, source, **variables):
        return self.ask("render", template=source, variables=variables)["prompt"]


class Model:
    """A template with a vocabulary of the 256 bytes, `words`, and the format's markers.

    `name` is a Format or its name. With `spelt`, only the stop tokens are markers,
    and the rest of the syntax is ordinary text.
    """

    def __init__(self, driver, name, template, words=(), spelt=False):
        self.driver = driver
        kind = ALL_FORMATS[name] if isinstance(name, str) else name
        controls = [BOS, *kind.controls.split()][: 2 if spelt else None] + kind.stops.split()
        markers = [] if spelt else kind.markers.split()
        self.pieces = list(dict.fromkeys([bytes([byte]) for byte in range(256)] + list(words)))
        self.markers = {text: len(self.pieces) + i for i, text in enumerate(controls + markers)}
        self.end = self.markers[controls[1]]

        letters = bytes_to_unicode()
        vocabulary = {"".join(map(letters.get, piece)): i for i, piece in enumerate(self.pieces)}
        tokenizer = Tokenizer(models.BPE(vocabulary, []))
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.decoder = decoders.ByteLevel()
        tokenizer.add_special_tokens(controls)
        tokenizer.add_tokens([AddedToken(text, normalized=False) for text in markers])
        self.pieces += [text.encode() for text in self.markers]
        self.special = {"bos_token": BOS, "eos_token": controls[1]}
        self.stops = [controls[1], *kind.stops.split()]
        driver.load(tokenizer, self.special, template, map(self.markers.get, self.stops))

    def spell(self, text):
        """Markers as their tokens, and all else a byte at a time."""
        parts = re.split("(" + "|".join(map(re.escape, self.markers)) + ")", text)
        return [t for p in parts for t in ([self.markers[p]] if p in self.markers else p.encode())]

    def text(self, tokens):
        return b"".join(self.pieces[token] for token in tokens).decode(errors="replace")

    def prepare(self, messages, **request):
        return self.driver.ask("chat", messages=messages, **request)

    def reply(self, script=(), ends=True, messages=None, **request):
        """Prepares a chat and plays a reply to it. The driver's two actions share the fields."""
        prepared = self.prepare(messages or [say("user", "Go.")], tokens=False, **request)
        reply = self.play(script, ends, **request)
        reply.prompt = prepared.get("prompt")
        return reply

    def play(self, script, ends=True, tools=None, **request):
        """Another reply to the last chat."""
        script = self.spell(script) if isinstance(script, str) else list(script)
        script += [self.end] if ends and "draws" not in request else []
        return Reply(self.driver.ask("play", script=script, **request))


class Reply:
    """The joined events of one reply."""

    def __init__(self, answer):
        self.answer = answer
        self.refused = answer.get("refused")
        self.reasoning = self.content = ""
        self.calls = []  # [name, arguments as text, whether whole]
        for event in answer["events"]:
            kind, text = event[0], event[1:]
            if kind == REASONING:
                self.reasoning += text
            elif kind == CONTENT:
                self.content += text
            elif kind == CALL_BEGIN:
                self.calls.append([text, "", False])
            else:
                self.calls[-1][1] += text
                self.calls[-1][2] = kind == CALL_END

    @property
    def parts(self):
        """Of a reply that the constraint let through, and whose calls are whole."""
        assert self.refused is None, (self.refused, bytes(t % 256 for t in self.answer["reply"]))
        assert all(whole for _, _, whole in self.calls), self.calls
        calls = [(name, json.loads(arguments)) for name, arguments, _ in self.calls]
        return self.reasoning, self.content, calls
