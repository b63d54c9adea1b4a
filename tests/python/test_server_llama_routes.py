"""llama.cpp's /completion, /infill and /props, as editors' plug-ins send them."""

import pytest
import tiny
from scripted import INFILL_MARKERS, TEMPLATE
from test_llama_cpp_images import ask
from tokenizers import Tokenizer

REPO_MARKERS = ["<|im_end|>", *INFILL_MARKERS, "<|repo_name|>", "<|file_sep|>"]

# The fields that llama.vim sends for a suggestion.
SUGGEST = {
    "id_slot": 0,
    "input_prefix": "def f():\n",
    "prompt": "  re",
    "input_suffix": "\nf()\n",
    "input_extra": [{"filename": "a.py", "text": "<|file_sep|>\n", "time": [1, 2]}],
    "n_predict": 128,
    "stop": [],
    "n_indent": 2,
    "top_k": 40,
    "samplers": ["top_k", "top_p", "infill"],
    "cache_prompt": True,
    "t_max_prompt_ms": 500,
    "t_max_predict_ms": 60000,
    "response_fields": ["content", "timings/prompt_n", "truncated", "tokens_cached", "absent"],
}


def test_a_completion_says_why_it_stopped_and_what_it_cost(scripted):
    scripted.say("Hi! There", cached=2)
    reply = scripted.post("/completion", prompt="abc", stop=["! "], return_tokens=True)
    assert (reply["content"], reply["stop_type"], reply["stopping_word"]) == ("Hi", "word", "! ")
    assert (reply["prompt"], reply["tokens"], reply["stop"]) == ("abc", list(b"Hi! "), True)
    assert (reply["tokens_evaluated"], reply["tokens_cached"]) == (3, 2)
    timings = reply["timings"]
    assert (timings["prompt_n"], timings["prompt_ms"], timings["predicted_per_second"]) == (
        1,
        125,
        8,
    )
    assert scripted.post("/completion", prompt="a")["stop_type"] == "eos"
    reply = scripted.post("/completion", prompt="a", n_predict=1, n_probs=2)
    (scored,) = reply["completion_probabilities"]
    assert (reply["stop_type"], scored["id"], scored["logprob"]) == ("limit", 72, -0.072)
    assert [each["id"] for each in scored["top_logprobs"]] == [0, 1]


def test_a_prompt_mixes_ids_and_texts_and_several_give_an_array(scripted):
    assert scripted.post("/completion", prompt=[97, "bc", 100])["prompt"] == "abcd"
    replies = scripted.post("/completion", prompt=["a", [98, "c"]])
    assert [(r["index"], r["prompt"], r["tokens_evaluated"]) for r in replies] == [
        (0, "a", 1),
        (1, "bc", 2),
    ]
    for bad in [[], "", [320], {"prompt_string": "a"}]:
        assert scripted.post("/completion", 400, prompt=bad)["error"]["param"].startswith("prompt")


def test_a_stream_ends_with_the_result(scripted):
    *pieces, last = scripted.events("/completion", prompt="a")
    assert [(p["content"], p["tokens"], p["stop"]) for p in pieces] == [
        (letter, [ord(letter)], False) for letter in "Hi!"
    ]
    assert (last["content"], last["stop"], last["tokens_predicted"]) == ("", True, 4)


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ({"n_indent": 2}, "a\n\t\tb\n   c\n "),
        ({"n_indent": 3}, "a\n\t\t"),
        ({"t_max_predict_ms": 0.001}, "a\n"),
    ],
)
def test_a_reply_ends_at_a_line_that_is_too_shallow_or_too_late(scripted, limit, content):
    scripted.say("a\n\t\tb\n   c\n d\n    e", token_seconds=0.001)
    reply = scripted.post("/completion", prompt="a", **limit)
    assert (reply["content"], reply["stop_type"]) == (content, "limit")
    assert (
        "".join(e["content"] for e in scripted.events("/completion", prompt="a", **limit))
        == content
    )


def test_an_editor_gets_its_gap_filled(start_scripted):
    server = start_scripted("--ctx", 200, markers=REPO_MARKERS)
    server.say("turn 1<|file_sep|>more")
    reply = server.post("/infill", **SUGGEST)
    prompt = server.requests()[-1]["prompt"]
    assert reply == {
        "content": "turn 1",
        "timings/prompt_n": len(prompt),
        "truncated": False,
        "tokens_cached": 0,
    }
    expected = "<|repo_name|>myproject\n<|file_sep|>a.py\n<|file_sep|>\n<|file_sep|>filename\n"
    expected += "<|fim_prefix|>def f():\n  re<|fim_suffix|>\nf()\n<|fim_middle|>"
    assert server.prompt() == expected and prompt.count(262) == 2

    older = [{"filename": "old.py", "text": "x" * 150}, *SUGGEST["input_extra"]]
    assert server.post("/infill", **SUGGEST | {"input_extra": older})["truncated"]
    assert server.prompt() == expected

    warm_up = {"input_prefix": "", "input_suffix": "", "prompt": "", "n_predict": 0}
    assert server.post("/infill", **SUGGEST | warm_up | {"response_fields": [""]}) == {}


def test_a_model_without_the_markers_cannot_fill_a_gap(scripted):
    assert "fill-in-the-middle" in scripted.post("/infill", 400, **SUGGEST)["error"]["message"]


def test_props_give_the_context_the_defaults_and_the_template(start_scripted):
    server = start_scripted("--ctx", 200, "--top-k", 7)
    props = server.http.get("/props").json()
    settings = props["default_generation_settings"]
    assert settings["params"] == server.post("/completion", prompt="a")["generation_settings"]
    assert (settings["n_ctx"], settings["params"]["top_k"]) == (200, 7)
    assert (props["chat_template"], props["eos_token"]) == (TEMPLATE, "<|im_end|>")
    assert str(server.folder) not in str(props)


@pytest.mark.full
def test_llama_cpp_makes_the_same_infill_prompt(hf2q, serve, llama_program, tmp_path):
    folder, model = tmp_path / "tiny", tmp_path / "tiny.gguf"
    tiny.save_checkpoint("llama", folder, max_position_embeddings=512)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.add_special_tokens(REPO_MARKERS)
    tokenizer.save(str(folder / "tokenizer.json"))
    hf2q("convert", folder, "--quant", "f16", "-o", model)

    files = [{"filename": name, "text": f"the {name}\n"} for name in ["a.py", "b.py"]]
    fields = ["prompt", "content", "stop_type", "tokens_evaluated", "timings/predicted_n"]
    request = SUGGEST | {"input_extra": files, "response_fields": fields, "n_predict": 3}
    request["logit_bias"] = [[tokenizer.token_to_id("a"), 100]]
    command = [llama_program("llama-server"), "-m", model, "--host", "127.0.0.1", "--port", 0]
    # It gives other files only the part of the context that a whole batch would leave.
    command += ["--threads", 1, "--no-warmup", "--ctx-size", 512, "--batch-size", 128]
    theirs = ask(command, tmp_path / "log", request, "/infill")
    assert serve(model).post("/infill", **request) == theirs
