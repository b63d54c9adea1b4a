"""A small chat template of our own for each syntax of calls, so that its tests always run."""

from string import Template

SKELETON = Template("""$macros
{{- bos_token }}
{%- if tools %}{{ '${start}system\\n' + tools | tojson + '$end' }}{% endif %}
{%- for message in messages %}
    {{- '$start' + message.role + '\\n' }}
    {%- set thought = message.reasoning_content or '' %}
    {%- if message.role == 'assistant' %}{{ $reasoning }}{% endif %}
    {{- message.content or '' }}
    {%- for call in message.tool_calls or [] %}
        {%- set name, arguments = call.function.name, call.function.arguments %}
        {{- '$gap' if loop.first and message.content }}
        {{- '$block_open' if loop.first else '$separator' }}
        {{- '' }}$call
        {{- '$block_close' if loop.last }}
    {%- endfor %}
    {{- '$end' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '${start}assistant\\n' + $opening }}{% endif %}""")

PLAIN = dict.fromkeys(["macros", "gap", "block_open", "block_close", "separator"], "")
PLAIN |= {"reasoning": "''", "opening": "''"}
CHAT_ML = {"start": "<|im_start|>", "end": "<|im_end|>", "gap": r"\n", "separator": r"\n"}
THINKS = {"reasoning": r"'<think>\n' + thought + '\n</think>\n\n'"}
HERMES = {
    "call": r"""{{ '<tool_call>\n{"name": "' + name + '", "arguments": ' }}"""
    r"{{ arguments | tojson + '}\n</tool_call>' }}"
}

GEMMA_VALUES = """{%- macro write(value) %}
    {%- if value is string %}{{ '<|"|>' + value + '<|"|>' }}
    {%- elif value is mapping %}{{ '{' }}
        {%- for key, item in value.items() %}{{ ',' if not loop.first }}{{ key }}:{{ write(item) }}
        {%- endfor %}{{ '}' }}
    {%- elif value is iterable %}[
        {%- for item in value %}{{ ',' if not loop.first }}{{ write(item) }}{% endfor %}]
    {%- else %}{{ value if value is none else value | tojson }}{% endif %}
{%- endmacro %}"""


def tagged(head, parameter, tail):
    """A call with a tag for each argument. In `parameter`, a string's `text` has no quotes."""
    return (
        "{{ " + head + " }}{% for key, value in arguments.items() %}"
        "{% set text = value if value is string else value | tojson %}"
        "{{ " + parameter + " }}{% endfor %}{{ " + tail + " }}"
    )


PARTS = {
    "qwen2.5": CHAT_ML | HERMES,
    "qwen3": CHAT_ML | HERMES | THINKS,
    "qwen3.5": CHAT_ML
    | THINKS
    | {
        "opening": r"'<think>\n'",
        "call": tagged(
            r"'<tool_call>\n<function=' + name + '>\n'",
            r"'<parameter=' + key + '>\n' + text + '\n</parameter>\n'",
            r"'</function>\n</tool_call>'",
        ),
    },
    "llama3": {
        "start": "<|start_header_id|>",
        "end": "<|eot_id|>",
        "call": """{{ '{"name": "' + name + '", "parameters": ' + arguments | tojson + '}' }}""",
    },
    "gemma4": {
        "macros": GEMMA_VALUES,
        "start": "<|turn>",
        "end": "<turn|>",
        "reasoning": r"'<|channel>thought\n' + thought + '\n<channel|>' if thought",
        "call": "{{ '<|tool_call>call:' + name + write(arguments) + '<tool_call|>' }}",
    },
    "deepseek": {
        "start": "<｜User｜>",
        "end": "<｜end▁of▁sentence｜>",
        "reasoning": "'<think>' + thought + '</think>'",
        "opening": "'<think>'",
        "gap": r"\n\n",
        "block_open": r"<｜DSML｜tool_calls>\n",
        "separator": r"\n",
        "block_close": r"\n</｜DSML｜tool_calls>",
        "call": tagged(
            r"""'<｜DSML｜invoke name="' + name + '">\n'""",
            """'<｜DSML｜parameter name="' + key + '" string="' + (value is string) | tojson"""
            r""" + '">' + text + '</｜DSML｜parameter>\n'""",
            "'</｜DSML｜invoke>'",
        ),
    },
    "minimax": THINKS
    | {
        "start": "]~b]",
        "end": "[e~[",
        "opening": r"'<think>\n'",
        "gap": r"\n",
        "block_open": r"<minimax:tool_call>\n",
        "separator": r"\n",
        "block_close": r"\n</minimax:tool_call>",
        "call": tagged(
            r"""'<invoke name="' + name + '">\n'""",
            r"""'<parameter name="' + key + '">' + text + '</parameter>\n'""",
            "'</invoke>'",
        ),
    },
}

OWN_TEMPLATES = {name: SKELETON.substitute(PLAIN | parts) for name, parts in PARTS.items()}
