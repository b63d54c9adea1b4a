"""The real server, tokenizer and chat format, over an engine that says what a test tells it to.

Token b is the byte b, so a script can split text anywhere. The markers follow from 256.
"""

import json
import re
from contextlib import ExitStack

import pytest
from serving import Server

MARKERS = ["<|im_start|>", "<|im_end|>", "<think>", "</think>", "<tool_call>", "</tool_call>"]
INFILL_MARKERS = ["<|fim_prefix|>", "<|fim_suffix|>", "<|fim_middle|>", "<|fim_pad|>"]
VOCABULARY = 320

# ChatML, with reasoning and with calls in JSON.
TEMPLATE = """
{%- if tools %}
    {{- '<|im_start|>system\\n' }}
    {%- for tool in tools %}{{ tool | tojson + '\\n' }}{% endfor %}
    {{- '<|im_end|>\\n' }}
{%- endif %}
{%- for message in messages %}
    {{- '<|im_start|>' + message.role + '\\n' }}
    {%- if message.reasoning_content %}
        {{- '<think>\\n' + message.reasoning_content + '\\n</think>\\n\\n' }}
    {%- endif %}
    {{- message.content or '' }}
    {%- for call in message.tool_calls or [] %}
        {{- '\\n' if message.content or not loop.first }}
        {{- '<tool_call>\\n{"name": "' + call.function.name + '", "arguments": ' }}
        {{- call.function.arguments | tojson + '}\\n</tool_call>' }}
    {%- endfor %}
    {{- '<|im_end|>\\n' }}
{%- endfor %}
{%- if add_generation_prompt %}
    {{- '<|im_start|>assistant\\n' }}
    {%- if enable_thinking is false %}{{ '<think>\\n\\n</think>\\n\\n' }}{% endif %}
{%- endif %}
"""

HELLO = [{"role": "user", "content": "Hello"}]
ADD = {
    "type": "object",
    "properties": {"x": {"type": "integer"}, "y": {"type": "integer"}},
    "required": ["x", "y"],
}
GREET = {"type": "object", "properties": {"who": {"type": "string"}}, "required": ["who"]}


def call(name, **arguments):
    """A tool call as the model writes it."""
    return f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments})}\n</tool_call>"


def write_tokenizer(folder, markers, end="<|im_end|>"):
    from tokenizers import AddedToken, Tokenizer, decoders, models, pre_tokenizers

    # Byte-level BPE spells a byte as itself where that is visible, and else as U+0100 and up.
    visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
    hidden = [byte for byte in range(256) if byte not in visible]
    vocabulary = {chr(byte): byte for byte in visible}
    vocabulary |= {chr(256 + rank): byte for rank, byte in enumerate(hidden)}
    tokenizer = Tokenizer(models.BPE(vocabulary, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_tokens(
        [AddedToken(text, special=text.startswith("<|"), normalized=False) for text in markers]
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "tokenizer_config.json").write_text(json.dumps({"eos_token": end}))
    (folder / "config.json").write_text("{}")


class ScriptedServer(Server):
    def __init__(
        self, build_dir, folder, *flags, template=TEMPLATE, infill=False, markers=None, **options
    ):
        """The first of any `markers` ends a reply."""
        self.folder = folder
        self.markers = markers or MARKERS + (INFILL_MARKERS if infill else [])
        write_tokenizer(folder, self.markers, markers[0] if markers else "<|im_end|>")
        (folder / "chat_template.jinja").write_text(template)
        self.say("")
        super().__init__(build_dir / "scripted_server", folder, *flags, seed=None, **options)

    def say(self, text, **options):
        """Every later reply is `text`, which may be bytes, and then the end of the turn.

        Options: prefill_seconds, token_seconds, cached (a count of tokens), fail_after (likewise),
        device_fails, queue_full.
        """
        data = text.encode() if isinstance(text, str) else text
        markers = [marker.encode() for marker in self.markers]
        pieces = re.findall(b"|".join([*map(re.escape, markers), b"."]), data, re.DOTALL)
        tokens = [256 + markers.index(each) if len(each) > 1 else each[0] for each in pieces]
        (self.folder / "script.json").write_text(json.dumps({"tokens": tokens} | options))
        (self.folder / "requests.jsonl").write_text("")

    def requests(self):
        """What the engine has been asked since the last `say`."""
        lines = (self.folder / "requests.jsonl").read_text().splitlines()
        return [json.loads(line) for line in lines]

    def prompt(self):
        """The text of the latest prompt."""
        pieces = [bytes([byte]) for byte in range(256)] + [each.encode() for each in self.markers]
        return b"".join(pieces[token] for token in self.requests()[-1]["prompt"]).decode()


@pytest.fixture(scope="session")
def _shared_scripted(build_dir, tmp_path_factory):
    with ScriptedServer(build_dir, tmp_path_factory.mktemp("scripted")) as server:
        yield server


@pytest.fixture
def scripted(_shared_scripted):
    """A scripted server with no flags."""
    _shared_scripted.say("Hi!")
    return _shared_scripted


@pytest.fixture
def start_scripted(build_dir, tmp_path):
    """Starts one with flags, which lasts until the test ends."""
    with ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(
            ScriptedServer(build_dir, tmp_path, *flags, **options)
        )
