"""Pictures in chats: values against transformers, then the protocols, the caches and refusals."""

import base64
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import tiny_vision
from conftest import GPUS
from pictures import data_uri, file_of, picture, png_claiming
from serving import Server, read_reply, wait_for

CHAT = "/v1/chat/completions"
ENCODED = "hf2q_encoded_images_total"
STEPS = 3
GREEDY = {"temperature": 0, "ignore_eos": True, "logit_bias": {tiny_vision.PLACEHOLDER: -100}}
WIDE, TALL = picture(331, 150), picture(37, 61, seed=1)  # for Qwen, too large and too small


def text(words):
    return {"type": "text", "text": words}


def image_url(url, **options):
    return {"type": "image_url", "image_url": {"url": url, **options}}


def shown(image, **options):
    return image_url(data_uri(file_of(image)), **options)


def user(*parts):
    return {"role": "user", "content": list(parts)}


def story(part):
    """Two pictures in two turns. `part` makes a message's part of each."""
    return [
        user(text("Look:"), part(WIDE), text("what is the sea?")),
        {"role": "assistant", "content": "Wet."},
        user(part(TALL), text("And there?")),
    ]


def ask(server, messages):
    """The 20 highest log-probabilities at each step, and the usage."""
    scoring = {"max_tokens": STEPS, "logprobs": True, "top_logprobs": 20}
    reply = server.post(CHAT, messages=messages, **scoring, **GREEDY)
    steps = reply["choices"][0]["logprobs"]["content"]
    return np.array([[top["logprob"] for top in s["top_logprobs"]] for s in steps]), reply["usage"]


def expected(checkpoint, **options):
    tokens, inputs = checkpoint.inputs(story(lambda _: {"type": "image"}), [WIDE, TALL], **options)
    rows = checkpoint.greedy_log_probabilities(tokens, inputs, STEPS)
    return rows.topk(20).values.numpy(), len(tokens)


@pytest.mark.parametrize("device", ["reference", "cpu", *GPUS], indirect=True)
@pytest.mark.parametrize("family", tiny_vision.FAMILIES)
def test_logits_after_images_match_transformers(family, seeing, serve, device):
    checkpoint, model = seeing(family)
    theirs, length = expected(checkpoint)
    # Steps of 16 tokens cut Qwen's images. Those that must stay whole get larger steps.
    step, tolerance = (16, 1e-3) if device == "reference" else (512, 1e-2)
    server = serve(model, "--device", device, "--step-tokens", step, "--max-slots", 2)
    ours, usage = ask(server, story(shown))
    assert usage["prompt_tokens"] == length
    assert np.abs(ours - theirs).max() < tolerance


@pytest.mark.parametrize(
    ("family", "name"), [("qwen35", "Qwen3.5-4B"), ("gemma4", "google-gemma-4-31B-it")]
)
def test_the_published_templates_place_images(family, name, seeing, serve, shared_data):
    checkpoint, model = seeing(family)
    path = shared_data / "chat-templates" / f"{name}.jinja"
    server = serve(model, "--chat-template-file", path)
    variables = {"add_vision_id": True, "enable_thinking": False}

    def messages(part):
        return [user(text(" Look \n"), part, text("\n at this "), part)]

    prompt = server.post(
        "/apply-template", messages=messages(shown(TALL)), chat_template_kwargs=variables
    )["prompt"]
    assert prompt == checkpoint.tokenizer.apply_chat_template(
        messages({"type": "image"}),
        chat_template=path.read_text(),
        add_generation_prompt=True,
        tokenize=False,
        **variables,
    )


@pytest.mark.full
def test_the_token_bound_is_the_processors_own_setting(seeing, serve):
    checkpoint, model = seeing("gemma4")
    theirs, _ = expected(checkpoint, max_soft_tokens=70)
    server = serve(model, "--image-tokens", 280)
    low, _ = ask(server, story(lambda image: shown(image, detail="low")))
    assert np.abs(low - theirs).max() < 1e-2
    tokens, _ = checkpoint.inputs([user({"type": "image"})], [TALL], max_soft_tokens=280)
    assert ask(server, [user(shown(TALL))])[1]["prompt_tokens"] == len(tokens)


@pytest.mark.parametrize("family", ["qwen35", "qwen3_vl", "gemma4"])
def test_caches_tell_images_apart_and_encode_each_once(family, seeing, serve):
    model = seeing(family)[1]
    cold = serve(model, "--no-prefix-cache", "--max-slots", 1)
    warm = serve(model, "--step-tokens", 32, "--max-slots", 4, "--speculative", "ngram")
    other = picture(331, 150, seed=2)
    chats = [story(shown), story(lambda image: shown(other if image is WIDE else image))]
    alone = [ask(cold, chat)[0] for chat in chats]
    assert np.abs(alone[0] - alone[1]).max() > 0.05
    assert cold.metric(ENCODED) == 3

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda chat: ask(warm, chat)[0], chats * 2))
    assert np.array_equal(together, alone * 2)
    again, usage = ask(warm, chats[0])
    assert np.array_equal(again, alone[0])
    assert usage["prompt_tokens_details"]["cached_tokens"] >= usage["prompt_tokens"] - 32
    ask(
        warm,
        [user(text("The same pixels"), image_url(data_uri(file_of(WIDE, "WEBP", lossless=1))))],
    )
    assert warm.metric(ENCODED) == 3
    warm.post(CHAT, messages=chats[0], max_tokens=1, cache_salt="another tenant's")
    assert warm.metric(ENCODED) == 5


def test_a_stored_prefix_serves_only_its_own_image(seeing, build_dir, tmp_path):
    def cached_after_restart(image):
        with Server(build_dir / "hf2q", seeing("qwen3_vl")[1], "--kv-persist", tmp_path) as server:
            rows, usage = ask(server, [user(shown(image), text("Well? " * 50))])
            return rows, usage["prompt_tokens_details"]["cached_tokens"], server.metric(ENCODED)

    cold, warm = cached_after_restart(WIDE), cached_after_restart(WIDE)
    assert np.array_equal(cold[0], warm[0]) and warm[1] > 200 and warm[2] == 0
    _, cached, encoded = cached_after_restart(picture(331, 150, seed=2))
    assert cached < 10 and encoded == 1


@pytest.mark.parametrize("family", ["qwen35", "qwen3_vl", "gemma4"])
def test_a_prompt_resumes_at_a_boundary_within_an_image(family, seeing, serve):
    model = seeing(family)[1]
    cold, warm = serve(model, "--no-prefix-cache"), serve(model)
    # The image begins just before token 128.
    for question in ["Who?", "What?", "Where?"]:
        chat = [user(text("a" * 119), shown(TALL), text(question))]
        rows, usage = ask(warm, chat)
        assert np.array_equal(rows, ask(cold, chat)[0])
    assert usage["prompt_tokens_details"]["cached_tokens"] == 128


def test_nothing_from_a_projector_that_changed_under_a_request_is_stored(seeing, serve, tmp_path):
    model = seeing("qwen3_vl")[1]
    projector = tmp_path / "projector.gguf"
    shutil.copy(model.with_name("model-mmproj.gguf"), projector)
    chat = [user(shown(WIDE), text("Well? " * 50))]
    flags = ["--kv-persist", tmp_path / "cache", "--max-slots", 1, "--ctx", 65536]
    server = serve(model, "--mmproj", projector, *flags)
    with server.send("/v1/completions", prompt="a", ignore_eos=True) as in_front:
        wait_for(lambda: server.load() == (1, 0))
        with server.send(CHAT, messages=chat, max_tokens=1) as queued:
            wait_for(lambda: server.load() == (1, 1))
            with projector.open("r+b") as file:
                file.seek(-4096, 2)
                file.write(np.full(1024, 0.25, np.float32).tobytes())
            in_front.close()
            assert read_reply(queued)[0] >= 500
    server.process.terminate()
    server.expected_exit_code = server.process.wait(60)

    rows, usage = ask(serve(model, *flags), chat)
    assert usage["prompt_tokens_details"]["cached_tokens"] == 0
    assert np.array_equal(rows, ask(serve(model), chat)[0])


def test_a_compressed_cache_stays_compressed_with_a_projector(hf2q, seeing):
    def state_bytes(*flags):
        return json.loads(hf2q("info", seeing("gemma4")[1], "--json", *flags).stdout)["state_bytes"]

    assert state_bytes("--kv-bits", 8) < 0.6 * state_bytes()


@pytest.fixture(scope="module")
def server(build_dir, seeing):
    with Server(build_dir / "hf2q", seeing("qwen3_vl")[1], "--ctx", 300) as running:
        yield running


def test_every_protocol_and_the_command_show_the_same_picture(server, seeing, hf2q, tmp_path):
    file, options = file_of(WIDE, "JPEG"), {"model": "any", "extra_body": {"temperature": 0}}
    chat = server.openai.chat.completions.create(
        messages=[user(image_url(data_uri(file)), text("Well?"))], max_tokens=12, **options
    )
    answer, length = chat.choices[0].message.content, chat.usage.prompt_tokens
    assert answer and length > 40

    parts = [{"type": "input_image", "image_url": data_uri(file), "detail": "auto"}]
    parts += [{"type": "input_text", "text": "Well?"}]
    response = server.openai.responses.create(input=[user(*parts)], max_output_tokens=12, **options)
    assert (response.output_text, response.usage.input_tokens) == (answer, length)

    source = {
        "type": "base64",
        "media_type": "image/jpeg",
        "data": base64.encodebytes(file).decode(),
    }
    blocks = [user({"type": "image", "source": source}, text("Well?"))]
    message = server.anthropic.messages.create(messages=blocks, max_tokens=12, **options)
    assert message.content[0].text == answer
    assert (
        server.anthropic.messages.count_tokens(messages=blocks, model="any").input_tokens == length
    )

    (tmp_path / "a.jpg").write_bytes(file)
    flags = ["--image", tmp_path / "a.jpg", "-p", "Well?", "--max-tokens", 12, "--temperature", 0]
    printed = hf2q("generate", seeing("qwen3_vl")[1], *flags).stdout
    assert printed == answer.replace("\r", "\n") + "\n"


def test_a_tools_result_may_hold_a_screenshot(server):
    source = {"type": "base64", "data": base64.b64encode(file_of(picture(seed=7))).decode()}
    result = {"type": "tool_result", "tool_use_id": "a", "is_error": True}
    result["content"] = [text("Shot:"), {"type": "image", "source": source}]
    call = {"type": "tool_use", "id": "a", "name": "shoot", "input": {}}
    before = server.metric(ENCODED)
    history = [user(text("Go")), {"role": "assistant", "content": [call]}, user(result)]
    server.post("/v1/messages", messages=history, max_tokens=1)
    output = [{"type": "input_image", "image_url": data_uri(file_of(picture(seed=8)))}]
    items = [user(text("Go")), {"type": "function_call_output", "call_id": "a", "output": output}]
    server.post("/v1/responses", input=items, max_output_tokens=1)
    assert server.metric(ENCODED) == before + 2


def test_a_marker_in_a_users_text_stays_text(server):
    def length(words):
        return ask(server, [user(text(words), shown(TALL))])[1]["prompt_tokens"]

    assert length("<|image_pad|>") == length("x" * len("<|image_pad|>"))


REFUSED = {
    "not a readable PNG image: the file is cut short": data_uri(file_of(WIDE)[:900]),
    "not a PNG, JPEG, WebP or GIF image": data_uri(b"<svg/>"),
    "9000 x 9000 pixels, and the limit is 67108864": data_uri(png_claiming(9000, 9000)),
    "not base64": "data:image/png;base64,@@@@",
    "a data URI must start": "data:image/png,abc",
    "files are never read": "picture.png",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_image_is_a_400_that_names_it(cause, server):
    messages = [user(shown(TALL), image_url(REFUSED[cause]))]
    error = server.post(CHAT, 400, messages=messages, stream=True)["error"]
    assert cause in error["message"]
    assert (error["code"], error["param"]) == ("invalid_image", "messages[0].content[1]")


def test_images_that_have_no_place_are_refused(server, seeing, serve):
    def refusal(server, *messages):
        return server.post(CHAT, 400, messages=messages)["error"]

    system = {"role": "system", "content": [shown(TALL)]}
    assert "only a user's message" in refusal(server, system, user(text("Hi")))["message"]
    assert refusal(server, user(*[shown(WIDE)] * 9))["code"] == "context_length_exceeded"
    assert "500 images" in refusal(server, user(*[shown(picture(1, 1))] * 501))["message"]
    blind = serve(seeing("qwen3_vl")[1], "--mmproj", "none")
    assert refusal(blind, user(shown(TALL)))["code"] == "no_mmproj_loaded"
    assert np.array_equal(*[ask(one, [user(text("Hi"))])[0] for one in (blind, server)])


def test_truncation_drops_a_turns_images_with_it(server, seeing, serve):
    short = serve(seeing("qwen3_vl")[1], "--ctx", 80, "--overflow-policy", "truncate-left")
    assert np.array_equal(ask(short, story(shown))[0], ask(server, story(shown)[2:])[0])
    assert short.metric(ENCODED) == 1


@pytest.fixture
def site(tmp_path):
    """A loopback server. Gives its address, and the paths that it was asked for."""
    (tmp_path / "secret.png").write_bytes(file_of(TALL))
    files = {"/a.png": file_of(TALL), "/big.png": bytes(200_000)}
    moved = {"/moved": "/a.png", "/loop": "/loop", "/file": (tmp_path / "secret.png").as_uri()}
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200 if self.path in files else 302 if self.path in moved else 404)
            self.send_header("Location", moved.get(self.path, ""))
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}", asked
        http.shutdown()


def test_addresses_are_fetched_only_when_allowed(site, server, seeing, serve, tmp_path):
    def refusal(server, url):
        return json.dumps(server.post(CHAT, 400, messages=[user(image_url(url))]))

    address, asked = site
    assert "--allow-image-urls" in refusal(server, f"{address}/a.png")
    assert asked == []

    flags = ["--allow-image-urls", "--max-body-size", "100kB"]
    fetching = serve(seeing("qwen3_vl")[1], *flags, env={})  # with no proxy
    fetched, _ = ask(fetching, [user(image_url(f"{address}/moved"))])
    assert np.array_equal(fetched, ask(server, [user(shown(TALL))])[0])
    assert "answered 404" in refusal(fetching, f"{address}/gone.png")
    assert "redirects more than 5 times" in refusal(fetching, f"{address}/loop")
    assert "larger than" in refusal(fetching, f"{address}/big.png")
    assert "not an HTTP or HTTPS address" in refusal(fetching, f"{address}/file")
    for local in [str(tmp_path / "secret.png"), (tmp_path / "secret.png").as_uri()]:
        assert "files are never read" in refusal(fetching, local)
