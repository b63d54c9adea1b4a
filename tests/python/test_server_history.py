"""Whatever a client has in its history reaches the model, as text or as a note."""

import base64
import json
import random

import pytest
from pictures import data_uri, file_of, picture
from scripted import ADD, HELLO, call

CHAT, MESSAGES, RESPONSES = "/v1/chat/completions", "/v1/messages", "/v1/responses"
UNREAD = "x-hf2q-unread-content"
PNG = file_of(picture(8, 8))


def encoded(kind, media_type, data):
    source = {"type": "base64", "media_type": media_type, "data": base64.b64encode(data).decode()}
    return {"type": kind, "source": source}


def with_result(*blocks):
    use = {"type": "tool_use", "id": "a", "name": "read", "input": {}}
    result = {"type": "tool_result", "tool_use_id": "a", "content": list(blocks)}
    return [*HELLO, {"role": "assistant", "content": [use]}, {"role": "user", "content": [result]}]


def unread(server, route, **body):
    response = server.http.post(route, json=body)
    assert response.status_code == 200, response.text
    return response.headers.get(UNREAD)


@pytest.mark.parametrize(
    ("route", "body"),
    [
        (CHAT, lambda text: {"messages": [{"role": "user", "content": text}]}),
        (MESSAGES, lambda text: {"messages": with_result({"type": "text", "text": text})}),
        (RESPONSES, lambda text: {"input": text}),
        ("/v1/completions", lambda text: {"prompt": text}),
    ],
)
def test_half_characters_are_replaced_as_python_replaces_them(scripted, route, body):
    rng = random.Random(2)
    for _ in range(15):
        text = "".join(rng.choices(["\ud83c", "\udf31", "a", "\\", "\\ud83c", "é"], k=8))
        whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        response = scripted.http.post(route, content=json.dumps(body(f"[{text}]")))
        assert response.status_code == 200, response.text
        assert f"[{whole}]" in scripted.prompt()


def test_a_character_that_was_cut_between_bytes_is_replaced(scripted):
    body = b'{"prompt": "a' + "🌱".encode()[:3] + b'"}'
    assert scripted.http.post("/v1/completions", content=body).status_code == 200
    assert scripted.prompt() == "a\ufffd"


@pytest.mark.parametrize(
    ("block", "note"),
    [
        (
            encoded("image", "image/png", PNG),
            "[An image is left out: this model cannot see images.]",
        ),
        (encoded("document", "application/pdf", b"%PDF-1.7"), "[Document cannot be read"),
        (
            {"type": "hologram", "text": "Help me."},
            '[hologram: {"type":"hologram","text":"Help me."}]',
        ),
    ],
)
def test_a_result_that_the_model_cannot_read_becomes_a_note(scripted, block, note):
    messages = with_result({"type": "text", "text": "Before."}, block)
    assert unread(scripted, MESSAGES, messages=messages) == "messages[2].content[0].content[1]"
    assert f"Before.\n{note}" in scripted.prompt()


def test_an_image_is_refused_only_while_the_user_can_take_it_back(scripted):
    part = {"type": "image_url", "image_url": {"url": data_uri(PNG)}}
    messages = [{"role": "user", "content": [part]}]
    assert scripted.post(CHAT, 400, messages=messages)["error"]["code"] == "no_mmproj_loaded"
    assert unread(scripted, CHAT, messages=messages + HELLO) == "messages[0].content[0]"
    result = {"role": "tool", "tool_call_id": "a", "content": "See the attachment."}
    assert unread(scripted, CHAT, messages=[result, *messages]) == "messages[1].content[0]"


@pytest.mark.parametrize("content", [{"x": 1}, [{"x": 1}], [1, 2], 17, True])
def test_a_result_that_is_json_is_shown_as_json(scripted, content):
    scripted.post(CHAT, messages=[*HELLO, {"role": "tool", "content": content}])
    assert json.dumps(content, separators=(",", ":")) in scripted.prompt()


def test_reasoning_is_taken_from_whichever_field_has_it(scripted):
    answer = {"role": "assistant", "reasoning_content": "", "reasoning": "Hm."}
    answer["content"] = [{"type": "text", "text": None}]
    scripted.post(CHAT, messages=[*HELLO, answer, *HELLO])
    assert "<think>\nHm.\n</think>" in scripted.prompt()


def test_a_corrupt_image_in_a_result_is_left_out_and_the_others_are_seen(seeing, serve):
    server = serve(seeing("qwen35")[1], "--ctx", 512)
    images = [encoded("image", "image/png", file) for file in [PNG[:-30], PNG]]
    listed = unread(server, MESSAGES, messages=with_result(*images), max_tokens=1)
    assert listed == "messages[2].content[0].content[0]"
    assert server.metric("hf2q_encoded_images_total") == 1


CODE = "The gate code is 4417."
AS_TEXT = {"type": "text", "media_type": "text/plain", "data": CODE}
AS_URI = "data:text/plain;base64," + base64.b64encode(CODE.encode()).decode()
AS_PARTS = [{"type": "text", "text": CODE}]


@pytest.mark.parametrize(
    ("route", "part"),
    [
        (MESSAGES, {"type": "document", "title": "notes", "source": AS_TEXT}),
        (MESSAGES, encoded("document", "text/plain", CODE.encode()) | {"title": "notes"}),
        (MESSAGES, {"type": "search_result", "title": "notes", "source": "a", "content": AS_PARTS}),
        (CHAT, {"type": "file", "file": {"filename": "notes", "file_data": AS_URI}}),
        (RESPONSES, {"type": "input_file", "filename": "notes", "file_data": AS_URI}),
    ],
)
def test_a_text_document_is_in_the_prompt(scripted, route, part):
    body = {"input" if route == RESPONSES else "messages": [{"role": "user", "content": [part]}]}
    assert unread(scripted, route, **body) is None
    assert '[Document "notes"' in scripted.prompt()
    assert f"]\n{CODE}\n[End of document]" in scripted.prompt()


def test_a_reference_to_a_tool_is_in_the_prompt(scripted):
    messages = with_result({"type": "tool_reference", "tool_name": "weather"})
    assert unread(scripted, MESSAGES, messages=messages) is None
    assert "[The tool weather is available.]" in scripted.prompt()


def test_what_a_hosted_tool_did_is_noted_without_its_encrypted_parts(scripted):
    page = {"type": "web_search_result", "title": "Kites", "encrypted_content": "c2VjcmV0"}
    blocks = [
        {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {"query": "kite"}},
        {"type": "web_search_tool_result", "tool_use_id": "s", "content": [page]},
    ]
    unread(scripted, MESSAGES, messages=[*HELLO, {"role": "assistant", "content": blocks}, *HELLO])
    assert '"query":"kite"' in scripted.prompt() and '"title":"Kites"' in scripted.prompt()
    assert "c2VjcmV0" not in scripted.prompt()

    search = {"type": "web_search_call", "id": "s", "action": {"type": "search", "query": "kite"}}
    items = [*HELLO, search, {"type": "item_reference", "id": "msg_1"}]
    assert unread(scripted, RESPONSES, input=items) == "input[1], input[2]"
    assert '"query":"kite"' in scripted.prompt()


@pytest.mark.parametrize("kind", ["additional_tools", "tool_search_output"])
def test_tools_that_arrive_in_the_history_can_be_called(scripted, kind):
    search = {"call_id": "s", "execution": "client"}
    items = [*HELLO, {"type": "tool_search_call", "arguments": {"query": "sums"}} | search]
    items += [
        {"type": kind, "tools": [{"type": "function", "name": "add", "parameters": ADD}]} | search
    ]
    scripted.say(call("add", x=1, y=2))
    [item] = scripted.post(RESPONSES, input=items)["output"]
    assert (item["name"], json.loads(item["arguments"])) == ("add", {"x": 1, "y": 2})
    assert call("tool_search", query="sums") in scripted.prompt()
