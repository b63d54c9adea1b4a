"""`hf2q serve` on real models, through the official SDKs."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pydantic
import pytest
from serving import Server, wait_for

COUNTRIES = ["France", "Italy", "Japan", "Germany", "Spain", "Russia", "Egypt", "England"]
CAPITALS = ["Paris", "Rome", "Tokyo", "Berlin", "Madrid", "Moscow", "Cairo", "London"]


def user(text):
    return [{"role": "user", "content": text}]


@pytest.fixture(scope="module")
def small(build_dir, smollm_gguf):
    with Server(build_dir / "hf2q", smollm_gguf("q8_0"), "--ctx", 1024, "--max-slots", 8) as server:
        yield server


def test_eight_clients_at_once_each_get_their_own_answer(small):
    def ask(index):
        messages = user(f"What is the capital of {COUNTRIES[index]}?")
        fields = {"model": "m", "messages": messages, "temperature": 0, "max_tokens": 12}
        if index % 2:
            return small.openai.chat.completions.create(**fields).choices[0].message.content
        chunks = small.openai.chat.completions.create(**fields, stream=True)
        return "".join(chunk.choices[0].delta.content or "" for chunk in chunks)

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(ask, range(8)))
    for capital, answer in zip(CAPITALS, answers, strict=True):
        assert capital in answer


def test_a_seeded_reply_is_the_same_alone_in_company_and_from_the_cache(small):
    def tell(seed):
        prompt = (
            "Once upon a time, in a small village at the foot of a mountain, far from any road,"
        )
        prompt += " there lived an old clockmaker and his"
        reply = small.post(
            "/v1/completions", prompt=prompt, seed=seed, temperature=1, max_tokens=12
        )
        return reply["choices"][0]["text"]

    alone = tell(1)
    with ThreadPoolExecutor(4) as pool:
        in_company = list(pool.map(tell, [1, 2, 3, 4]))
    assert in_company[0] == alone
    assert len(set(in_company)) > 1


def test_the_prompt_is_that_of_transformers(small, smollm_checkpoint):
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(smollm_checkpoint)
    messages = user("Grüße, 世界!")
    text = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    assert small.post("/apply-template", messages=messages)["prompt"] == text
    assert small.post("/tokenize", content=text)["tokens"] == tokenizer.encode(text)


def test_echoed_scores_agree_with_generated_ones(small):
    fields = {"model": "m", "logprobs": 1, "temperature": 0}
    made = small.openai.completions.create(prompt="One, two,", max_tokens=4, **fields).choices[0]
    text = "One, two," + made.text
    echo = small.openai.completions.create(prompt=text, max_tokens=0, echo=True, **fields).choices[
        0
    ]
    assert echo.text == "".join(echo.logprobs.tokens) == text
    assert echo.logprobs.token_logprobs[-4:] == pytest.approx(
        made.logprobs.token_logprobs, abs=0.03
    )


def test_a_disconnect_frees_the_slot_and_keeps_the_prefix(small):
    prompt = list(range(100, 200))
    with small.send("/v1/completions", prompt=prompt, ignore_eos=True, stream=True) as connection:
        received = b""
        while b"data:" not in received:
            received += connection.recv(4096)
    wait_for(lambda: small.load() == (0, 0))
    usage = small.post("/v1/completions", prompt=prompt, max_tokens=1)["usage"]
    assert usage["prompt_tokens_details"]["cached_tokens"] >= 64


def test_a_queued_request_is_cancelled_and_a_full_queue_refuses(serve, smollm_gguf):
    server = serve(smollm_gguf("q8_0"), "--ctx", 8192, "--max-slots", 1, "--queue-capacity", 1)
    with server.send("/v1/completions", prompt="a", ignore_eos=True):
        wait_for(lambda: server.load() == (1, 0))
        with server.send("/v1/completions", prompt="b"):
            wait_for(lambda: server.load() == (1, 1))
            assert server.post("/v1/completions", 429, prompt="c")["error"]["code"] == "queue_full"
        wait_for(lambda: server.load() == (1, 0))


def test_the_context_is_used_to_its_last_token(serve, smollm_gguf):
    server = serve(smollm_gguf("q8_0"), "--ctx", 32)
    error = server.post("/v1/completions", 400, prompt=[50] * 32)["error"]
    assert error["code"] == "context_length_exceeded"
    reply = server.post("/v1/completions", prompt=[50] * 31, max_tokens=99, ignore_eos=True)
    assert reply["usage"]["total_tokens"] == 32


def test_a_file_with_no_tokenizer_takes_and_gives_token_ids(serve, small, smollm_gguf, tmp_path):
    path = tmp_path / "bare.gguf"
    path.write_bytes(smollm_gguf("q8_0").read_bytes().replace(b"tokenizer.", b"forgotten."))
    bare = serve(path, "--ctx", 64)
    fields = {"prompt": [504, 3575, 282], "temperature": 0, "max_tokens": 4}
    expected = small.post("/v1/completions", **fields, return_token_ids=True)["choices"][0]
    text = bare.post("/v1/completions", **fields)["choices"][0]["text"]
    assert [int(word) for word in text.split()] == expected["token_ids"]
    assert "no tokenizer" in bare.post("/v1/completions", 400, prompt="a")["error"]["message"]
    bare.post("/v1/chat/completions", 400, messages=user("a"))


def test_default_sampling_keeps_a_small_model_to_the_point(small):
    question = user("What is the capital of France? One word.")
    reply = small.post("/v1/chat/completions", messages=question, n=40, max_tokens=12, seed=1)
    assert sum("Paris" in each["message"]["content"] for each in reply["choices"]) >= 38


@pytest.fixture(scope="module")
def agent_server(build_dir, agent_gguf):
    with Server(build_dir / "hf2q", agent_gguf, "--ctx", 2048) as server:
        yield server


class Place(pydantic.BaseModel):
    city: str


QUESTION = "What is the temperature in Paris right now?"
ABOUT = "Gives the current temperature in a city."
RESULT = "It is 23 degrees in Paris."


@pytest.mark.full
@pytest.mark.parametrize("stream", [False, True])
class TestToolLoop:
    """The model calls a tool of its own accord, and then uses the result."""

    def test_chat_completions(self, agent_server, stream):
        import openai

        api = agent_server.openai.chat.completions
        tool = openai.pydantic_function_tool(Place, name="get_temperature", description=ABOUT)

        def ask(messages):
            fields = {"model": "m", "messages": messages, "tools": [tool], "temperature": 0}
            if not stream:
                return api.parse(**fields, max_tokens=100).choices[0].message
            with api.stream(**fields, max_tokens=100) as events:
                return events.get_final_completion().choices[0].message

        message = ask(user(QUESTION))
        [call] = message.tool_calls
        assert "Paris" in call.function.parsed_arguments.city
        result = {"role": "tool", "tool_call_id": call.id, "content": RESULT}
        assert "23" in ask([*user(QUESTION), message, result]).content

    def test_responses(self, agent_server, stream):
        import openai

        api = agent_server.openai.responses
        tool = openai.pydantic_function_tool(Place, name="get_temperature", description=ABOUT)

        def ask(items):
            fields = {"model": "m", "input": items, "tools": [tool], "temperature": 0}
            if not stream:
                return api.parse(**fields, max_output_tokens=100)
            with api.stream(**fields, max_output_tokens=100) as events:
                return events.get_final_response()

        output = ask(QUESTION).output
        assert "Paris" in json.loads(output[-1].arguments)["city"]
        result = {"type": "function_call_output", "call_id": output[-1].call_id, "output": RESULT}
        assert "23" in ask([*user(QUESTION), *output, result]).output_text

    def test_messages(self, agent_server, stream):
        api = agent_server.anthropic.messages
        schema = Place.model_json_schema()
        tool = {"name": "get_temperature", "description": ABOUT, "input_schema": schema}

        def ask(messages):
            fields = {"model": "m", "messages": messages, "tools": [tool], "max_tokens": 100}
            if not stream:
                return api.parse(**fields, extra_body={"temperature": 0}).content
            with api.stream(**fields, extra_body={"temperature": 0}) as events:
                return events.get_final_message().content

        content = ask(user(QUESTION))
        assert "Paris" in content[-1].input["city"]
        result = {"type": "tool_result", "tool_use_id": content[-1].id, "content": RESULT}
        turns = [{"role": "assistant", "content": content}, *user([result])]
        assert "23" in ask([*user(QUESTION), *turns])[0].text

    @pytest.mark.parametrize("api", ["OpenAIChatCompletionsModel", "OpenAIResponsesModel"])
    def test_agents_sdk(self, agent_server, stream, api):
        import agents
        import openai

        agents.set_tracing_disabled(True)  # or it uploads every run to OpenAI
        cities = []

        @agents.function_tool(description_override=ABOUT)
        def get_temperature(city: str):
            cities.append(city)
            return RESULT

        async def run():
            async with openai.AsyncOpenAI(base_url=f"{agent_server.url}/v1", api_key="-") as client:
                agent = agents.Agent(
                    name="weather",
                    model=getattr(agents, api)("m", client),
                    tools=[get_temperature],
                    model_settings=agents.ModelSettings(temperature=0, max_tokens=100),
                )
                if not stream:
                    return await agents.Runner.run(agent, QUESTION, max_turns=2)
                result = agents.Runner.run_streamed(agent, QUESTION, max_turns=2)
                async for _ in result.stream_events():
                    pass
                return result

        assert "23" in asyncio.run(run()).final_output
        assert "Paris" in cities[0]
