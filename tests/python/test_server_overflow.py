"""Prompts that are longer than the context: refused, truncated or summarized."""

import pytest
from scripted import HELLO

CHAT, COMPLETIONS = "/v1/chat/completions", "/v1/completions"


@pytest.mark.parametrize("stream", [False, True])
def test_an_overlong_prompt_is_refused_in_words_that_agents_know(start_scripted, stream):
    server = start_scripted("--ctx", 128)
    error = server.post(COMPLETIONS, 400, prompt="x" * 400, stream=stream)["error"]
    assert error["code"] == "context_length_exceeded"
    assert "400 tokens" in error["message"]
    assert "maximum context length is 128 tokens" in error["message"]
    long = [{"role": "user", "content": "x" * 400}]
    error = server.post("/v1/messages", 400, messages=long, stream=stream)["error"]
    assert error["message"].startswith("prompt is too long")
    error = server.post("/v1/responses", 400, input=long, stream=stream)["error"]
    assert error["code"] == "context_length_exceeded"


def test_truncation_drops_the_oldest_turns_and_says_so(start_scripted):
    server = start_scripted("--ctx", 128, "--overflow-policy", "truncate-left")
    messages = [{"role": "system", "content": "Rules"}]
    for turn in range(9):
        messages += [{"role": "user", "content": f"Q{turn}"}, {"role": "assistant", "content": "A"}]
    messages += HELLO
    response = server.http.post(CHAT, json={"messages": messages})
    kept = server.post("/apply-template", messages=messages[:1] + messages[-5:])["prompt"]
    assert server.prompt() == kept
    turn_tokens = 4 + len("user\nQ0\nassistant\nA\n")
    assert response.headers["x-hf2q-truncated-tokens"] == str(7 * turn_tokens)

    response = server.http.post(COMPLETIONS, json={"prompt": list(range(200)), "max_tokens": 8})
    assert server.requests()[-1]["prompt"] == list(range(80, 200))
    assert response.headers["x-hf2q-truncated-tokens"] == "80"

    assert "x-hf2q-truncated-tokens" not in server.http.post(CHAT, json={"messages": HELLO}).headers
    server.post(CHAT, 400, messages=[*messages, {"role": "user", "content": "x" * 400}])


def test_turns_and_tokens_that_are_cut_make_one_count(start_scripted):
    server = start_scripted("--ctx", 128, "--overflow-policy", "truncate-left")
    messages = history(4)[1:]
    whole = len(server.post(f"{CHAT}/render", messages=messages)["token_ids"])
    response = server.http.post(CHAT, json={"messages": messages, "truncate_prompt_tokens": 5})
    assert len(server.requests()[-1]["prompt"]) == 5
    assert response.headers["x-hf2q-truncated-tokens"] == str(whole - 5)


def history(turns):
    messages = [{"role": "system", "content": "Rules"}]
    for turn in range(turns):
        messages += [{"role": "user", "content": f"Q{turn}: " + "é" * 40}]
        messages += [{"role": "assistant", "content": f"A{turn}."}]
    return messages + HELLO


def test_a_summary_stands_for_every_turn_that_is_dropped(start_scripted):
    server = start_scripted("--ctx", 1024, "--overflow-policy", "summarize")
    server.say("The gist.")
    messages = history(30)
    response = server.http.post(CHAT, json={"messages": messages, "temperature": 1})
    *passes, final = server.requests()
    prompt = server.prompt()

    kept = next(turn for turn in range(30) if f"Q{turn}: " in prompt)
    summary = [
        {"role": "user", "content": "Summary of our conversation so far:\nThe gist."},
        {"role": "assistant", "content": "Understood."},
    ]
    rest = messages[1 + 2 * kept :]
    expected = server.post("/apply-template", messages=messages[:1] + summary + rest)
    assert (prompt, final["temperature"]) == (expected["prompt"], 1)
    counts = [
        server.post("/v1/messages/count_tokens", messages=each)["input_tokens"]
        for each in [messages[1:], rest]
    ]
    assert response.headers["x-hf2q-summarized-tokens"] == str(counts[0] - counts[1])

    # Each pass reads the last one's summary and the next piece of the history.
    assert len(passes) > 2
    read = ""
    for number, each in enumerate(passes):
        assert each["temperature"] == 0 and len(each["prompt"]) + each["max_tokens"] <= 1024
        text = bytes(token for token in each["prompt"] if token < 256).decode()
        preface = "user\n" + (summary[0]["content"] + "\n\n" if number else "")
        assert text.startswith(preface)
        read += text.removeprefix(preface).partition("\nSummarize the conversation")[0]
    dropped = messages[1 : 1 + 2 * kept]
    assert read == "".join(f"{each['role'].title()}: {each['content']}\n" for each in dropped)


def test_what_cannot_be_summarized_is_refused(start_scripted):
    server = start_scripted("--ctx", 1024, "--overflow-policy", "summarize")
    server.say("The gist.")
    long_last_turn = [*history(30), {"role": "user", "content": "x" * 1024}]
    for path, fields in [
        (CHAT, {"messages": long_last_turn}),
        (CHAT, {"messages": history(200)}),
        (COMPLETIONS, {"prompt": "x" * 1024}),
    ]:
        assert server.post(path, 400, **fields)["error"]["code"] == "context_length_exceeded"
    server.post("/v1/responses/render", input=history(30))
    assert server.requests() == []
    server.say("")
    assert (
        server.post(CHAT, 400, messages=history(30))["error"]["code"] == "context_length_exceeded"
    )
