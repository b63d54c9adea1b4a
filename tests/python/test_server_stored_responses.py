"""Responses that the server remembers, through OpenAI's SDK."""

import random

import openai
import pytest
from scripted import ADD, call

PATH = "/v1/responses"
TOOLS = [{"type": "function", "name": "add", "parameters": ADD}]


def is_stored(server, response):
    return server.http.get(f"{PATH}/{response['id']}").status_code == 200


@pytest.mark.parametrize("seed", range(4))
def test_a_chain_of_ids_gives_the_prompt_of_the_whole_history(scripted, seed):
    rng, create = random.Random(seed), scripted.openai.responses.create
    history, previous, new = [], None, [{"role": "user", "content": "Hello"}]
    for turn in range(5):
        scripted.say(f"<think>t{turn}</think>" + rng.choice([f"é{turn}", call("add", x=turn, y=1)]))
        request = {"model": "any", "tools": TOOLS, "instructions": f"rule {turn}"}
        streams = rng.random() < 0.5
        reply = create(input=new, previous_response_id=previous, stream=streams, **request)
        reply = list(reply)[-1].response if streams else reply
        assert reply.previous_response_id == previous and reply.store
        assert scripted.openai.responses.retrieve(reply.id) == reply
        create(input=history + new, store=False, **request)
        chained, whole = scripted.requests()
        assert chained["prompt"] == whole["prompt"]

        history += new + [item.to_dict() for item in reply.output]
        previous, last = reply.id, reply.output[-1]
        new = [{"role": "user", "content": f"more {turn}"}]
        if last.type == "function_call":
            new = [{"type": "function_call_output", "call_id": last.call_id, "output": "7"}]


def test_a_reference_stands_for_a_stored_item(scripted):
    first = scripted.post(PATH, input="a")
    reference = {"type": "item_reference", "id": first["output"][0]["id"]}
    turns = [{"role": "user", "content": "a"}, reference, {"role": "user", "content": "b"}]
    scripted.post(PATH, input=turns)
    scripted.post(PATH, input="b", previous_response_id=first["id"])
    assert scripted.requests()[-1]["prompt"] == scripted.requests()[-2]["prompt"]
    salted = scripted.http.post(PATH, json={"input": turns, "cache_salt": "other"})
    assert salted.headers["x-hf2q-unread-content"] == "input[1]" and "Hi!" not in scripted.prompt()


def test_a_deleted_response_is_gone_and_its_successors_are_whole(scripted):
    first = scripted.post(PATH, input="first words")
    second = scripted.post(PATH, input="b", previous_response_id=first["id"])
    scripted.openai.responses.delete(first["id"])
    for ask in [scripted.openai.responses.retrieve, scripted.openai.responses.delete]:
        with pytest.raises(openai.NotFoundError):
            ask(first["id"])
    error = scripted.post(PATH, 400, input="c", previous_response_id=first["id"])["error"]
    assert error["code"] == "previous_response_not_found"
    scripted.post(PATH, input="c", previous_response_id=second["id"])
    assert "first words" in scripted.prompt()


def test_nothing_crosses_a_salt(scripted):
    salt = {"cache_salt": "a b&c=é"}
    made = scripted.post(PATH, input="secret", **salt)["id"]
    for other in [{}, {"cache_salt": "a b"}]:
        scripted.post(PATH, 400, input="b", previous_response_id=made, **other)
        for method in ["GET", "DELETE"]:
            assert scripted.http.request(method, f"{PATH}/{made}", params=other).status_code == 404
    scripted.post(PATH, input="b", previous_response_id=made, **salt)
    assert "secret" in scripted.prompt()
    assert scripted.openai.responses.retrieve(made, extra_query=salt).output_text == "Hi!"


def test_a_request_or_the_operator_can_refuse_storage(scripted, start_scripted):
    off = start_scripted("--response-store-size", 0)
    for server, fields in [(scripted, {"store": False}), (off, {})]:
        reply = server.post(PATH, input="a", **fields)
        assert reply["store"] is False and not is_stored(server, reply)


def test_the_least_recently_used_go_once_the_store_is_full(start_scripted):
    server = start_scripted("--response-store-size", "20kB")
    kept, *others = [server.post(PATH, input="x" * 2000) for _ in range(3)]
    for _ in range(10):
        assert is_stored(server, kept)
        others.append(server.post(PATH, input="x" * 2000))
    stored = [is_stored(server, each) for each in others]
    assert stored == sorted(stored) and 1 < sum(stored) < 10

    huge = server.post(PATH, input="x" * 21000)
    assert huge["store"] is False and not is_stored(server, huge) and is_stored(server, kept)


def test_a_conversation_takes_memory_by_its_length_and_outlives_its_start(start_scripted):
    server = start_scripted("--response-store-size", "60kB")
    first = reply = server.post(PATH, input="first words")
    for _ in range(30):
        reply = server.post(PATH, input="x" * 500, previous_response_id=reply["id"])
    assert reply["store"] and not is_stored(server, first) and "first words" in server.prompt()
