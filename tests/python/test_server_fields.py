"""Fields that are written for other servers: honoured, accepted, named, or refused."""

import json
import random
import string

import pytest
from scripted import ADD, HELLO, call

CHAT = "/v1/chat/completions"
IGNORED = "x-hf2q-ignored-fields"
ROUTES = {
    CHAT: {"messages": HELLO},
    "/v1/completions": {"prompt": "Hello"},
    "/v1/responses": {"input": "Hello"},
    "/v1/messages": {"messages": HELLO, "max_tokens": 50},
}
SAMPLING = ["temperature", "top_k", "top_p", "min_p"]


def send(server, route=CHAT, **fields):
    response = server.http.post(route, json=ROUTES[route] | fields)
    assert response.status_code == 200, response.text
    return response


def asked(server, route=CHAT, **fields):
    """What the engine is asked for."""
    assert IGNORED not in send(server, route, **fields).headers
    return server.requests()[-1]


def sampling_of(request):
    return pytest.approx([request[name] for name in SAMPLING])


@pytest.mark.parametrize("route", ROUTES)
def test_sampling_is_narrowed_only_where_nothing_is_set(scripted, route):
    assert sampling_of(asked(scripted, route)) == [0.8, 40, 0.95, 0.05]
    assert sampling_of(asked(scripted, route, seed=3)) == [0.8, 40, 0.95, 0.05]
    assert sampling_of(asked(scripted, route, temperature=1)) == [1, 0, 1, 0]
    assert sampling_of(asked(scripted, route, top_p=0.5)) == [1, 0, 0.5, 0]


def test_a_flag_sets_sampling_that_a_request_can_override(start_scripted):
    server = start_scripted("--top-k", 7, "--temperature", 0.5)
    assert sampling_of(asked(server)) == [0.5, 7, 1, 0]
    assert sampling_of(asked(server, temperature=0.25)) == [0.25, 7, 1, 0]
    assert sampling_of(server.runtime()["sampling"]) == [0.5, 7, 1, 0]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"repeat_penalty": 1.5}, {"repetition_penalty": 1.5}),
        ({"repeat_last_n": 64}, {"repetition_window": 64}),
        ({"repeat_last_n": -1}, {"repetition_window": None}),
        ({"n_predict": 2}, {"max_tokens": 2}),
        ({"max_tokens": -1}, {"max_tokens": None}),
        ({"max_tokens": 2, "n_predict": -1}, {"max_tokens": 2}),
        ({"min_tokens": 2}, {"min_tokens": 2}),
        ({"seed": -1}, {"seed": None}),
        ({"logit_bias": [[5, 2], [6, False]]}, {"logit_bias": {"5": 2, "6": -100}}),
        ({"cache_salt": "mine"}, {"cache_salt": "mine"}),
        ({"options": {"top_k": 3, "num_predict": 2, "num_ctx": 9}}, {"top_k": 3, "max_tokens": 2}),
    ],
)
def test_other_spellings_reach_the_engine(scripted, fields, expected):
    assert asked(scripted, **fields).items() >= expected.items()


def test_a_prompt_that_must_not_be_cached_shares_with_nobody(scripted):
    salts = {asked(scripted, cache_prompt=False)["cache_salt"] for _ in range(2)}
    assert len(salts - {""}) == 2
    assert asked(scripted, cache_prompt=True)["cache_salt"] == ""


def test_a_stop_token_ends_the_reply(scripted):
    choice = send(scripted, stop_token_ids=[ord("i")]).json()["choices"][0]
    assert (choice["message"]["content"], choice["finish_reason"]) == ("H", "stop")


def test_a_stop_string_waits_for_the_least_number_of_tokens(scripted):
    scripted.say("a.b.c.d")
    for minimum, text in [(0, "a"), (3, "a.b"), (5, "a.b.c")]:
        reply = send(scripted, stop=".", min_tokens=minimum).json()
        assert reply["choices"][0]["message"]["content"] == text


def test_a_prompt_can_be_cut_to_its_last_tokens(scripted):
    response = send(scripted, "/v1/completions", truncate_prompt_tokens=3)
    assert (scripted.prompt(), response.headers["x-hf2q-truncated-tokens"]) == ("llo", "2")


@pytest.mark.parametrize(
    "fields",
    [
        {"enable_thinking": False},
        {"think": False},
        {"chat_template_args": {"enable_thinking": False}},
        {"thinking": False},
        {"thinking": {"type": "disabled"}},
        {"reasoning": {"effort": "none"}},
        {"reasoning": {"enabled": False}},
    ],
)
def test_every_spelling_turns_thinking_off(scripted, fields):
    asked(scripted, **fields)
    assert scripted.prompt().endswith("<think>\n\n</think>\n\n")


def test_the_generation_prompt_can_be_left_out(scripted):
    reply = scripted.post("/apply-template", messages=HELLO, add_generation_prompt=False)
    assert reply["prompt"] == "<|im_start|>user\nHello<|im_end|>\n"


def test_functions_are_tools_with_a_reply_of_their_own(scripted):
    scripted.say(call("add", x=1, y=2))
    fields = {"model": "m", "messages": HELLO, "functions": [{"name": "add", "parameters": ADD}]}
    choice = scripted.openai.chat.completions.create(**fields).choices[0]
    function = choice.message.function_call
    assert (choice.finish_reason, function.name) == ("function_call", "add")
    assert json.loads(function.arguments) == {"x": 1, "y": 2}
    history = [{"role": "assistant", "function_call": function.model_dump()}]
    history += [{"role": "function", "name": "add", "content": "3"}]
    scripted.post(CHAT, **fields | {"messages": HELLO + history})
    assert call("add", x=1, y=2) + "<|im_end|>\n<|im_start|>tool\n3" in scripted.prompt()


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        (CHAT, {"keep_alive": "1h", "num_ctx": 4096, "options": {}}),
        (CHAT, {"id_slot": -1, "reasoning_format": "auto", "timings_per_token": True}),
        (CHAT, {"typ_p": 1, "stop": ["", ""]}),
        (CHAT, {"typical_p": 1, "mirostat": 0, "dry_multiplier": 0.0, "functions": []}),
        ("/v1/responses", {"text": {"verbosity": "low"}, "reasoning": {"context": "all_turns"}}),
        ("/v1/messages", {"safeguards": {"mode": "auto"}, "diagnostics": {"id": None}}),
        ("/v1/messages", {"thinking": {"type": "between_tools"}}),
    ],
)
def test_advisory_fields_and_neutral_values_change_nothing(scripted, route, fields):
    assert asked(scripted, route, **fields) == asked(scripted, route)


def test_thinking_that_is_displayed_in_another_way_is_not_shown(scripted):
    scripted.say("<think>\nHm.\n</think>\n\nHi!")
    thinking = {"type": "adaptive", "display": "updates"}
    blocks = send(scripted, "/v1/messages", thinking=thinking).json()["content"]
    assert (blocks[0]["thinking"], blocks[1]["text"]) == ("", "Hi!")


@pytest.mark.parametrize("route", ROUTES)
def test_an_unknown_field_is_named_in_a_header_and_logged_once(scripted, route):
    name = "frobnicate_" + route.rpartition("/")[2]
    for _ in range(2):
        assert send(scripted, route, **{name: 1}).headers[IGNORED] == name
    assert scripted.log.count(f'"{name}"') == 1


def test_no_name_can_break_the_header_or_the_log(scripted):
    rng = random.Random(5)
    alphabet = string.printable + "é😀\0"
    for _ in range(20):
        names = ["x-" + "".join(rng.choices(alphabet, k=rng.randrange(6, 400))) for _ in range(9)]
        lines = scripted.log.count("\n")
        listed = send(scripted, **dict.fromkeys(names, 1)).headers[IGNORED]
        assert listed.startswith("x-") and listed.isascii() and listed.isprintable()
        assert len(listed) < 2048 and scripted.log.count("\n") <= lines + len(names) + 2


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"temprature": 0}, "did you mean temperature"),
        ({"maxTokens": 3}, "did you mean max_tokens"),
        ({"typical_p": 0.5}, "only as one of [1]"),
        ({"mirostat": 2}, "only as one of [0]"),
        ({"max_tokens": 2, "n_predict": 3}, "differs from n_predict"),
    ],
)
def test_a_slip_or_an_impossible_value_is_refused_and_logged_by_name(scripted, fields, words):
    error = scripted.post(CHAT, 400, messages=HELLO, **fields)["error"]
    assert error["param"] == next(iter(fields)) and words in error["message"]
    scripted.wait_for_log(f'400 in .*: the field "{error["param"]}"')


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_answers_without_its_version(scripted, route):
    scripted.post(route.removeprefix("/v1"), **ROUTES[route])
    assert scripted.requests()[-1] == asked(scripted, route)


def test_responses_counts_its_input(scripted):
    fields = {"model": "m", "input": "Hello", "instructions": "Be brief."}
    count = scripted.openai.responses.input_tokens.count(**fields).input_tokens
    assert count == scripted.openai.responses.create(**fields).usage.input_tokens


def test_tokens_come_with_their_pieces(scripted):
    tokens = scripted.post("/tokenize", content="aé", with_pieces=True)["tokens"]
    assert [(each["id"], each["piece"]) for each in tokens] == [
        (97, "a"),
        (195, [195]),
        (169, [169]),
    ]


def test_a_schema_is_shown_to_the_model_unless_it_crowds_out_the_reply(start_scripted):
    server = start_scripted("--ctx", 400)
    for about, is_shown in [("Two addends.", True), ("Long. " * 100, False)]:
        schema = {"name": "sum", "schema": ADD | {"description": about}}
        response = send(server, response_format={"type": "json_schema", "json_schema": schema})
        assert json.loads(response.json()["choices"][0]["message"]["content"]).keys() == {"x", "y"}
        assert (about in server.prompt()) == is_shown
        assert ("x-hf2q-unread-content" in response.headers) != is_shown


def test_a_tools_schema_is_relaxed_and_named_unless_the_tool_is_strict(scripted):
    schema = {"type": "object", "properties": {"x": {"type": "string", "pattern": r"(a)\1"}}}
    function = {"name": "echo", "parameters": schema}
    response = send(scripted, tools=[{"type": "function", "function": function}])
    assert response.headers["x-hf2q-relaxed-schemas"] == "echo#/properties/x/pattern"
    tools = [{"type": "function", "function": function | {"strict": True}}]
    assert (
        "/properties/x" in scripted.post(CHAT, 400, messages=HELLO, tools=tools)["error"]["message"]
    )


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        (CHAT, {"thinking": {"type": "enabled", "budgetTokens": 2}}),
        (CHAT, {"reasoning_budget_tokens": 2}),
        ("/v1/messages", {"think": "high", "thinking_token_budget": 2}),
    ],
)
def test_other_spellings_of_effort_and_budget_are_honoured(scripted, route, fields):
    scripted.say("<think>mmmm</think>Hi!")
    assert '"mm"' in send(scripted, route, **fields).text


def test_vllms_switch_asks_for_a_json_object(scripted):
    reply = send(scripted, structured_outputs={"json_object": True}).json()
    assert isinstance(json.loads(reply["choices"][0]["message"]["content"]), dict)
