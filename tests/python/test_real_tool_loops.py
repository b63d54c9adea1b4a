"""Published models call a tool in their own syntax, and use its result."""

import json

import pytest
import transformers
from serving import Server

pytestmark = pytest.mark.full

SMOLLM3 = "HuggingFaceTB/SmolLM3-3B"
GRANITE = "ibm-granite/granite-3.1-1b-a400m-instruct"
CHAT = "/v1/chat/completions"

SYSTEM = "Be brief."
ASK = {"role": "user", "content": "What is the temperature in Paris right now?"}
RESULT = "It is 23 degrees in Paris."
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
FUNCTION = {"name": "get_temperature", "description": "Gives a city's current temperature."}
TOOL = {"type": "function", "function": FUNCTION | {"parameters": SCHEMA}}
GREEDY = {"temperature": 0}


def serving(repo):
    @pytest.fixture(scope="module")
    def fixture(build_dir, hf2q, tmp_path_factory):
        path = tmp_path_factory.mktemp("agent") / "model.gguf"
        hf2q("convert", repo, "--quant", "q8_0", "-o", path)
        with Server(build_dir / "hf2q", path, "--ctx", 2048) as server:
            yield server
        path.unlink()

    return fixture


smollm3, granite = serving(SMOLLM3), serving(GRANITE)


def assert_prompt_is_transformers(server, repo, messages):
    tokenizer = transformers.AutoTokenizer.from_pretrained(repo)
    expected = tokenizer.apply_chat_template(
        messages, tools=[TOOL], add_generation_prompt=True, tokenize=False
    )
    assert server.post("/apply-template", messages=messages, tools=[TOOL])["prompt"] == expected


def chat_loop(server, messages):
    """The message with the call."""

    def ask(messages):
        fields = {"model": "m", "tools": [TOOL], "max_tokens": 300, "extra_body": GREEDY}
        return server.openai.chat.completions.create(messages=messages, **fields).choices[0]

    choice = ask(messages)
    assert choice.finish_reason == "tool_calls", choice
    [call] = choice.message.tool_calls
    assert "Paris" in json.loads(call.function.arguments)["city"]
    result = {"role": "tool", "tool_call_id": call.id, "content": RESULT}
    assert "23" in ask([*messages, choice.message, result]).message.content
    return choice.message


def test_smollm3_over_chat_completions(smollm3):
    messages = [{"role": "system", "content": SYSTEM}, ASK]
    assert_prompt_is_transformers(smollm3, SMOLLM3, messages)
    assert chat_loop(smollm3, messages).reasoning_content


def test_smollm3_over_responses(smollm3):
    def ask(items):
        fields = {"model": "m", "instructions": SYSTEM, "max_output_tokens": 300}
        fields["tools"] = [{"type": "function", **TOOL["function"]}]
        with smollm3.openai.responses.stream(input=items, extra_body=GREEDY, **fields) as events:
            return events.get_final_response()

    output = ask([ASK]).output
    assert (output[0].type, output[-1].type) == ("reasoning", "function_call")
    assert "Paris" in json.loads(output[-1].arguments)["city"]
    result = {"type": "function_call_output", "call_id": output[-1].call_id, "output": RESULT}
    assert "23" in ask([ASK, *output, result]).output_text


def test_smollm3_over_messages(smollm3):
    def ask(messages):
        fields = {"model": "m", "system": SYSTEM, "max_tokens": 300, "extra_body": GREEDY}
        fields |= {"tools": [FUNCTION | {"input_schema": SCHEMA}], "thinking": {"type": "adaptive"}}
        with smollm3.anthropic.messages.stream(messages=messages, **fields) as events:
            return events.get_final_message().content

    content = ask([ASK])
    assert content[0].thinking and "Paris" in content[-1].input["city"]
    result = {"type": "tool_result", "tool_use_id": content[-1].id, "content": RESULT}
    turns = [{"role": "assistant", "content": content}, {"role": "user", "content": [result]}]
    assert "23" in ask([ASK, *turns])[-1].text


def test_granite_over_chat_completions(granite):
    assert_prompt_is_transformers(granite, GRANITE, [ASK])
    chat_loop(granite, [ASK])
