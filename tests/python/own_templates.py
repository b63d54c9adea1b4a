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

TIGHT_THINKS = {"reasoning": "'<think>' + thought + '</think>'", "opening": "'<think>'"}
PARTS |= {
    "mistral": CHAT_ML
    | {
        "gap": "",
        "separator": "",
        "reasoning": "'[THINK]' + thought + '[/THINK]' if thought",
        "call": "{{ '[TOOL_CALLS]' + name + '[ARGS]' + arguments | tojson }}",
    },
    "nemo": CHAT_ML
    | {
        "block_open": "[TOOL_CALLS][",
        "separator": ", ",
        "block_close": "]",
        "call": "{{ raise_exception('Nine characters') if call.id | length != 9 }}"
        "{{ {'name': name, 'arguments': arguments, 'id': call.id} | tojson }}",
    },
    "glm": CHAT_ML
    | TIGHT_THINKS
    | {
        "separator": "",
        "call": tagged(
            "'<tool_call>' + name",
            "'<arg_key>' + key + '</arg_key><arg_value>' + text + '</arg_value>'",
            "'</tool_call>'",
        ),
    },
    "kimi": CHAT_ML
    | {
        "block_open": "<|tool_calls_section_begin|>",
        "separator": "",
        "block_close": "<|tool_calls_section_end|>",
        "call": "{{ '<|tool_call_begin|>' + call.id + '<|tool_call_argument_begin|>' }}"
        "{{ arguments | tojson + '<|tool_call_end|>' }}",
    },
    "lfm2": CHAT_ML
    | {
        "block_open": "<|tool_call_start|>[",
        "separator": ", ",
        "block_close": "]<|tool_call_end|>",
        "call": "{{ name }}({% for key, value in arguments.items() %}{{ ', ' if not loop.first }}"
        "{{ key }}={{ ([value] | string)[1:-1] }}{% endfor %})",
    },
}

# A reply is a series of messages, each with a header.
MESSAGES = Template("""{{- bos_token }}
{%- if tools %}{{ '${start}system$body' + tools | tojson + '$end' }}{% endif %}
{%- for message in messages %}
    {%- if message.role != 'assistant' %}
        {{- '$start' + message.role + '$body' + message.content + '$end' }}
        {%- continue %}
    {%- endif %}
    {%- set calls = message.tool_calls or [] %}
    {%- if message.$field %}{{ '$self$thinks' + message.$field + '$end' }}{% endif %}
    {%- if calls and message.content %}{{ '$self$remarks' + message.content + '$end' }}{% endif %}
    {%- for call in calls[:$max_calls] %}
        {%- set name, arguments = call.function.name, call.function.arguments %}
        {{- '$self' }}$call{{ '$last_end' if loop.last else '$end' }}
    {%- else %}
        {{- '$self$answers' + message.content + '$last_end' }}
    {%- endfor %}
{%- endfor %}
{{- '$prompt' if add_generation_prompt }}""")

ADDRESSED = {"start": "<|start|>", "body": "<|message|>", "field": "reasoning_content"}
ADDRESSED |= {"self": "<|start|>assistant", "prompt": "<|start|>assistant", "max_calls": 99}
MESSAGE_PARTS = {
    "harmony": ADDRESSED
    | {
        "field": "thinking",
        "max_calls": 1,
        "end": "<|end|>",
        "last_end": "<|return|>",
        "thinks": "<|channel|>analysis<|message|>",
        "remarks": "<|channel|>commentary<|message|>",
        "answers": "<|channel|>final<|message|>",
        "call": " to=functions.{{ name }}<|channel|>commentary json<|message|>"
        "{{ arguments | tojson }}",
    },
    "muse": ADDRESSED
    | {
        "end": "<|eom|>",
        "last_end": "<|eot|>",
        "thinks": " to=self<|message|>",
        "remarks": " to=user<|message|>",
        "answers": " to=user<|message|>",
        "call": tagged(
            r"""' to=' + name + '<|message|><atem:invoke name="' + name + '">\n'""",
            r"""'<atem:parameter name="' + key + '">' + text + '</atem:parameter>\n'""",
            "'</atem:invoke>'",
        ),
    },
    "inkling": ADDRESSED
    | {
        "self": "<|message_model|>",
        "prompt": "",
        "end": "<|end_message|>",
        "last_end": "<|end_message|><|content_model_end_sampling|>",
        "thinks": "<|content_thinking|>",
        "remarks": "<|content_text|>",
        "answers": "<|content_text|>",
        "call": "{{ name }}<|content_invoke_tool_json|>"
        "{{ {'name': name, 'args': arguments} | tojson(separators=(',', ':')) }}",
    },
}

OWN_TEMPLATES = {name: SKELETON.substitute(PLAIN | parts) for name, parts in PARTS.items()}
OWN_TEMPLATES |= {name: MESSAGES.substitute(parts) for name, parts in MESSAGE_PARTS.items()}
