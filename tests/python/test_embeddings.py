"""/v1/embeddings and /v1/rerank, against sentence-transformers, transformers and OpenAI's SDK."""

import base64
import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import encoders
import gguf
import numpy as np
import pytest
import tiny
import torch
import transformers
from checkpoints import Gguf, assert_same_values
from encoders import CROSS_ENCODER, E5, MINILM, TEXTS, edit_json, published
from fake_hub import REPO, FakeHub
from sentence_transformers import CrossEncoder, SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense, Normalize
from serving import Server

LARGER = [encoders.MPNET, encoders.MULTILINGUAL, encoders.XLM_R, encoders.MODERN_BERT]
QUERY = "How many people live in Berlin?"
DOCUMENTS = [
    "Berlin is well known for its museums.",
    "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 km².",
    "",
    *TEXTS,
]


def embed(server, texts, **options):
    data = server.post("/v1/embeddings", input=texts, **options)["data"]
    assert [item["index"] for item in data] == list(range(len(data)))
    return np.array([item["embedding"] for item in data])


def scores(server, query=QUERY, documents=DOCUMENTS, **options):
    results = server.post("/v1/rerank", query=query, documents=documents, **options)["results"]
    return [result["relevance_score"] for result in sorted(results, key=lambda r: r["index"])]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def min_cosine(ours, theirs):
    return (unit(ours) * unit(theirs)).sum(-1).min()


@pytest.fixture(scope="module")
def to_gguf(hf2q, tmp_path_factory):
    def run(folder, quant="f32"):
        path = tmp_path_factory.mktemp("gguf") / "model.gguf"
        hf2q("convert", folder, "--quant", quant, "-o", path)
        return path

    return run


@pytest.fixture(scope="module")
def bert(to_gguf, tmp_path_factory):
    """A tiny model with the mean and Normalize: its folder, the reference and its GGUF."""
    folder = encoders.save_encoder(tmp_path_factory.mktemp("bert"))
    reference = encoders.save_modules(folder, "mean", lambda _: [Normalize()])
    return folder, reference, to_gguf(folder)


@pytest.fixture(scope="module")
def server(build_dir, bert):
    with Server(build_dir / "hf2q", bert[2]) as running:
        yield running


@pytest.fixture(scope="module")
def cross_encoder(to_gguf, tmp_path_factory):
    auto = transformers.AutoModelForSequenceClassification
    folder = encoders.save_encoder(tmp_path_factory.mktemp("cross"), auto=auto, num_labels=1)
    return folder, to_gguf(folder)


@pytest.mark.parametrize(
    ("repo", "quant", "least"),
    [
        (MINILM, "f16", 0.9999),
        pytest.param(MINILM, "q8_0", 0.999, marks=pytest.mark.full),
        pytest.param(E5, "f16", 0.9999, marks=pytest.mark.full),
        pytest.param(E5, "q8_0", 0.999, marks=pytest.mark.full),
        *[pytest.param(repo, "f16", 0.9999, marks=pytest.mark.full) for repo in LARGER],
    ],
)
def test_published_models_give_the_references_vectors(serve, to_gguf, repo, quant, least):
    reference = SentenceTransformer(str(published(repo)), device="cpu")
    texts = [*TEXTS, TEXTS[-1] * 6]
    found = embed(serve(to_gguf(published(repo), quant)), texts, truncate=True)
    expected = reference.encode(texts)
    cosine = min_cosine(found, expected)
    print(f"least cosine {cosine:.7f}")
    assert cosine >= least
    if isinstance(reference[-1], Normalize) or not (published(repo) / "modules.json").exists():
        np.testing.assert_allclose(np.linalg.norm(found, axis=1), 1, atol=1e-6)
    else:
        np.testing.assert_allclose(*(np.linalg.norm(v, axis=1) for v in (found, expected)), 1e-2)


def test_a_published_cross_encoder_gives_the_references_scores(serve, to_gguf):
    reference = CrossEncoder(str(published(CROSS_ENCODER)), device="cpu")
    expected = reference.predict([(QUERY, document) for document in DOCUMENTS])
    found = scores(serve(to_gguf(published(CROSS_ENCODER), "f16")))
    print(f"largest difference {np.abs(found - expected).max():.5f}")
    np.testing.assert_allclose(found, expected, rtol=0, atol=0.02)


def two_dense(width):
    identity = torch.nn.Identity()
    return [Dense(width, 48), Dense(48, 24, bias=False, activation_function=identity), Normalize()]


PROMPT = {"prompts": {"query": "ask: "}, "default_prompt_name": "query"}
MODERN = {"model_type": "modernbert", "num_hidden_layers": 4, "local_attention": 16}
MODERN |= {f"{name}_token_id": 0 for name in ["pad", "bos", "eos", "cls", "sep"]}
XLM_R = {"model_type": "xlm-roberta", "type_vocab_size": 1}
GEMMA = {"family": "gemma3", "use_bidirectional_attention": True}
STACKS = {
    "xlm-r": (partial(encoders.save_encoder, **XLM_R), "cls", {}),
    "mpnet": (partial(encoders.save_encoder, model_type="mpnet"), "mean", {}),
    "modern": (partial(encoders.save_encoder, **MODERN), "mean", {}),
    "gemma": (partial(encoders.save_decoder, **GEMMA), "mean", {"after": two_dense}),
    "cls-dense": (encoders.save_encoder, "cls", {"after": two_dense}),
    "last-prompt": (encoders.save_encoder, "lasttoken", PROMPT),
    "nomic": (lambda folder: encoders.save_encoder(folder, "nomic_bert"), "mean", {}),
    "decoder": (encoders.save_decoder, "lasttoken", {"after": two_dense}),
}


@pytest.mark.parametrize("name", STACKS)
def test_every_module_is_carried_over(serve, to_gguf, tmp_path, name):
    save, pooling, options = STACKS[name]
    reference = encoders.save_modules(save(tmp_path), pooling, **options)
    found = embed(serve(to_gguf(tmp_path), "--device", "reference"), TEXTS)
    np.testing.assert_allclose(found, reference.encode(TEXTS), rtol=0, atol=1e-4)


def test_nomics_own_config_is_read_and_its_vectors_are_centered_to_shorten(
    serve, to_gguf, tmp_path
):
    folder = encoders.save_encoder(tmp_path, "nomic_bert")
    whole = torch.tensor(SentenceTransformer(str(folder), device="cpu").encode(TEXTS))
    config = {"model_type": "nomic_bert", "vocab_size": 128, "n_embd": 64, "n_head": 2}
    config |= {"n_inner": 96, "n_layer": 2, "n_positions": 8192, "max_trained_positions": 2048}
    config |= {"rotary_emb_base": 1000, "rotary_scaling_factor": None, "prenorm": False}
    (folder / "config.json").write_text(json.dumps(config))
    server = serve(to_gguf(folder), "--device", "reference")
    expected = unit(torch.nn.functional.layer_norm(whole, [64])[:, :16].numpy())
    np.testing.assert_allclose(embed(server, TEXTS, dimensions=16), expected, rtol=0, atol=1e-4)
    assert server.openai.models.list().data[0].max_model_len == 2048


def test_a_chat_model_embeds_by_its_last_token_beside_itself(serve, to_gguf, tmp_path):
    model = tiny.save_checkpoint("qwen3", tmp_path)
    path = to_gguf(tmp_path)
    server = serve(path, "--embedding-model", path, "--device", "reference")
    ids = server.post("/tokenize", content="red kite")["tokens"]
    expected = model.model(torch.tensor([ids])).last_hidden_state[0, -1].detach().numpy()
    np.testing.assert_allclose(embed(server, "red kite")[0], unit(expected), rtol=0, atol=1e-4)
    reply = server.post("/v1/completions", prompt="Hi", max_tokens=2, ignore_eos=True)
    assert reply["usage"]["total_tokens"] == 4


def test_base64_and_floats_are_the_same_vector(server):
    floats = np.float32(embed(server, "pear", encoding_format="float")[0])
    reply = server.post("/v1/embeddings", input="pear", encoding_format="base64")
    assert base64.b64decode(reply["data"][0]["embedding"]) == floats.astype("<f4").tobytes()
    from_sdk = server.openai.embeddings.create(model="any", input=["pear", "fig"])
    assert from_sdk.data[0].embedding == floats.tolist()
    assert from_sdk.usage.prompt_tokens == from_sdk.usage.total_tokens == 6 + 5


def test_dimensions_shorten_and_normalize_again(server, bert):
    expected = bert[1].encode(TEXTS, truncate_dim=8, normalize_embeddings=True)
    np.testing.assert_allclose(embed(server, TEXTS, dimensions=8), expected, rtol=0, atol=2e-3)


def test_concurrent_requests_get_what_they_would_alone(server):
    alone = [embed(server, text)[0] for text in TEXTS]
    with ThreadPoolExecutor(len(TEXTS)) as clients:
        replies = clients.map(lambda first: embed(server, TEXTS[first:] * 3), range(len(TEXTS)))
    for first, found in enumerate(replies):
        np.testing.assert_array_equal(found, alone[first:] * 3)


def test_input_within_the_context_works_and_a_longer_one_is_named(server, bert):
    fits, too_long = "a b " * 349, "a b " * 549
    assert min_cosine(embed(server, fits), bert[1].encode([fits])) > 0.9999
    error = server.post("/v1/embeddings", 400, input=[fits, too_long], truncate=False)["error"]
    assert (error["param"], error["code"]) == ("input[1]", "context_length_exceeded")
    assert "1100 tokens" in error["message"] and "1024" in error["message"]
    reply = server.post("/v1/embeddings", input=too_long, truncate=True)
    assert reply["usage"]["prompt_tokens"] == 1024
    assert min_cosine(np.array(reply["data"][0]["embedding"]), bert[1].encode(too_long)) > 0.9999


def test_token_ids_are_taken_only_when_asked_for(server):
    for ids in [[[21, 34, 55]], [21, 34, 55]]:
        error = server.post("/v1/embeddings", 400, input=ids)["error"]
        assert "check_embedding_ctx_length=False" in error["message"]
    ids = server.post("/tokenize", content="pear", add_special=True)["tokens"]
    for form in [ids, [ids]]:
        assert (embed(server, form, allow_token_ids=True) == embed(server, "pear")).all()


@pytest.mark.parametrize(
    ("body", "param"),
    [
        ({}, "input"),
        ({"input": []}, "input"),
        ({"input": 5}, "input"),
        ({"input": ["a"] * 2049}, "input"),
        ({"input": ["a", ""]}, "input[1]"),
        ({"input": ["a", None]}, "input[1]"),
        ({"input": [[5, 128]], "allow_token_ids": True}, "input[0][1]"),
        ({"input": "a", "dimensions": 65}, "dimensions"),
        ({"input": "a", "encoding_format": "int8"}, "encoding_format"),
        ({"input": "a", "dimension": 8}, "dimension"),
    ],
)
def test_a_bad_request_names_its_field(server, body, param):
    assert server.post("/v1/embeddings", 400, **body)["error"]["param"] == param


def test_a_model_answers_only_for_its_task(server, hf2q, bert):
    server.post("/v1/completions", 400, prompt="Hi")
    server.post("/v1/rerank", 400, query="a", documents=["b"])
    assert "/v1/embeddings" in hf2q("generate", bert[2], "--prompt", "Hi", code=3).stderr
    assert "at most 1024" in hf2q("info", bert[2], "--ctx", 1025, code=2).stderr
    report = json.loads(hf2q("info", bert[2], "--json").stdout)
    expected = {"task": "embed", "pooling": "mean", "dimensions": 64, "normalized": True}
    assert report.items() >= (expected | {"status": "ready"}).items()


def test_reranking_orders_limits_and_truncates_as_the_reference_does(serve, cross_encoder):
    server = serve(cross_encoder[1], "--device", "reference", "--ctx", 32)
    reference = CrossEncoder(
        str(cross_encoder[0]), device="cpu", max_length=32, activation_fn=torch.nn.Identity()
    )
    for query in ["fig", QUERY]:
        expected = reference.predict([(query, document) for document in DOCUMENTS])
        np.testing.assert_allclose(scores(server, query, truncate=True), expected, atol=1e-4)

    documents = [{"text": text} for text in DOCUMENTS]
    body = {"query": QUERY, "documents": documents, "top_n": 3, "return_documents": True}
    results = server.post("/v1/rerank", truncate=True, **body)["results"]
    best = np.argsort(-expected, kind="stable")[:3].tolist()
    assert [(r["index"], r["document"]) for r in results] == [(i, documents[i]) for i in best]
    body = {"query": "fig", "documents": ["a", TEXTS[-1]], "truncate": False}
    assert server.post("/v1/rerank", 400, **body)["error"]["param"] == "documents[1]"


@pytest.mark.parametrize(
    "changes",
    [XLM_R, MODERN, MODERN | {"classifier_pooling": "mean"}],
    ids=["xlm-r", "modern", "modern-mean"],
)
def test_other_cross_encoders_give_the_references_scores(serve, to_gguf, tmp_path, changes):
    auto = transformers.AutoModelForSequenceClassification
    folder = encoders.save_encoder(tmp_path, auto=auto, num_labels=1, **changes)
    reference = CrossEncoder(str(folder), device="cpu", activation_fn=torch.nn.Identity())
    expected = reference.predict([(QUERY, document) for document in DOCUMENTS if document])
    found = scores(
        serve(to_gguf(folder), "--device", "reference"), documents=[d for d in DOCUMENTS if d]
    )
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-4)


@pytest.mark.parametrize("is_tied", [False, True])
def test_a_decoder_reranks_by_the_logits_of_two_answers(serve, to_gguf, tmp_path, is_tied):
    reference = encoders.save_judge(tmp_path, tie_word_embeddings=is_tied)
    server = serve(to_gguf(tmp_path), "--device", "reference")
    documents = [*DOCUMENTS, "he joins the template's last letter"]
    expected = reference.predict([(QUERY, document) for document in documents])
    np.testing.assert_allclose(scores(server, documents=documents), expected, rtol=0, atol=1e-4)

    def tokens(document):
        return server.post("/v1/rerank", query="a", documents=[document])["usage"]["total_tokens"]

    assert tokens("<|im_end|>") == tokens("") + len("<|im_end|>")


def letters(count):
    """Words of one token each."""
    return np.random.default_rng(count).choice(list("abcdefgh"), count).tolist()


def windows_of(words, size):
    return [" ".join(words[start : start + size]) for start in range(0, len(words), size)]


@pytest.mark.parametrize("options", [{}, PROMPT])
def test_a_long_text_gets_the_mean_of_its_windows(serve, to_gguf, tmp_path, options):
    folder = encoders.save_encoder(tmp_path)
    reference = encoders.save_modules(folder, "mean", lambda _: [Normalize()], **options)
    server = serve(to_gguf(folder), "--device", "reference", "--ctx", 32)
    room = 32 - len(reference.tokenizer("ask: " if options else "")["input_ids"])
    windows = windows_of(letters(3 * room + 5), room)
    expected = unit(np.average(reference.encode(windows), axis=0, weights=[room] * 3 + [5]))
    body = {"input": ["a", " ".join(windows)], "input_type": "query"}
    response = server.http.post("/embeddings", json=body)
    assert response.headers["x-hf2q-windowed-inputs"] == "1"
    np.testing.assert_allclose(response.json()["data"][1]["embedding"], expected, atol=1e-4)

    server.post("/v1/embeddings", input=" ".join(letters(64 * room)))
    error = server.post("/v1/embeddings", 400, input=" ".join(letters(64 * room + 1)))["error"]
    assert "64 windows" in error["message"]


def test_a_long_document_gets_the_score_of_its_best_window(serve, cross_encoder):
    server = serve(cross_encoder[1], "--device", "reference", "--ctx", 32)
    reference = CrossEncoder(str(cross_encoder[0]), device="cpu", activation_fn=torch.nn.Identity())
    windows = windows_of(letters(100), 32 - len(["[", "a", "b", "]", "]"]))
    expected = reference.predict([("a b", window) for window in windows]).max()
    assert scores(server, "a b", [" ".join(windows)]) == pytest.approx([expected], abs=1e-4)
    assert server.post("/rerank", query="a", documents=[])["results"] == []


def another_module(kind):
    return lambda modules: modules.insert(2, {"path": "2_More", "type": kind})


@pytest.mark.parametrize(
    ("name", "change", "named"),
    [
        ("1_Pooling/config.json", {"pooling_mode": "max"}, "pools by max"),
        ("1_Pooling/config.json", {"pooling_mode": ["cls", "mean"]}, "cls and mean"),
        ("modules.json", another_module("sentence_transformers.models.LayerNorm"), "LayerNorm"),
        ("modules.json", another_module("ours.Normalize"), "ours.Normalize"),
        ("modules.json", another_module("sentence_transformers.models.Dense"), "2_More"),
        ("config.json", {"hidden_act": "relu"}, "hidden_act"),
        ("config.json", {"position_embedding_type": "relative_key"}, "position_embedding_type"),
        ("config.json", {"architectures": ["BertForSequenceClassification"]}, "one label"),
        ("tokenizer.json", {"pre_tokenizer": {"type": "Whitespace"}}, "pre_tokenizer.type"),
    ],
)
def test_what_cannot_be_carried_is_refused_by_name(convert, bert, tmp_path, name, change, named):
    folder = shutil.copytree(bert[0], tmp_path / "changed")
    edit_json(folder / name, change if callable(change) else lambda old: old.update(change))
    assert named in convert.error(folder)


def test_a_download_brings_the_modules(hf2q, to_gguf, tmp_path):
    folder = tmp_path / "tiny"
    encoders.save_modules(encoders.save_encoder(folder), "cls", two_dense, **PROMPT)
    paths = [path for path in folder.rglob("*") if path.is_file()]
    with closing(FakeHub()) as hub:
        hub.publish({str(path.relative_to(folder)): path.read_bytes() for path in paths})
        env = {"HF_ENDPOINT": hub.url(), "HF_HUB_CACHE": str(tmp_path / "cache"), "no_proxy": "*"}
        env |= {"HF_HUB_OFFLINE": "", "HF_TOKEN": ""}
        hf2q("convert", REPO, "--quant", "f32", "-o", tmp_path / "fetched.gguf", env=env)
    fetched, local = Gguf(tmp_path / "fetched.gguf"), Gguf(to_gguf(folder))
    assert fetched.keys.items() >= local.keys.items()
    assert_same_values(fetched, local)


def write_as_llama_cpp_does(folder, path, architecture):
    """With the gguf package's names and keys, and none of ours."""
    from safetensors.numpy import load_file

    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(path, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_rope_freq_base(1000)
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_token_type_count(2)
    vocabulary = json.loads((folder / "tokenizer.json").read_text())["model"]["vocab"]
    pieces = sorted(vocabulary, key=vocabulary.get)[5:]
    tokens = [*list(vocabulary)[:5], *(p[2:] if p[:2] == "##" else f"▁{p}" for p in pieces)]
    padding = [f"[PAD{i}]" for i in range(len(tokens), config["vocab_size"])]
    writer.add_tokenizer_model("bert")
    writer.add_token_list(tokens + padding)
    writer.add_token_types([3] * 5 + [1] * len(pieces) + [5] * len(padding))
    writer.add_bos_token_id(2)
    writer.add_sep_token_id(3)
    writer.add_unk_token_id(1)
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, values in load_file(folder / "model.safetensors").items():
        if not name.startswith("pooler."):
            writer.add_tensor(names.get_name(name, try_suffixes=(".weight", ".bias")), values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@pytest.mark.parametrize("kind", ["bert", "nomic_bert"])
def test_llama_cpps_layout_is_read(serve, tmp_path, kind):
    folder = encoders.save_encoder(tmp_path, kind)
    path = write_as_llama_cpp_does(folder, tmp_path / "theirs.gguf", gguf.MODEL_ARCH[kind.upper()])
    expected = unit(SentenceTransformer(str(folder), device="cpu").encode(TEXTS))
    found = embed(serve(path, "--device", "reference"), TEXTS)
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-4)


PEER_SCRIPT = """
import json, sys
from llama_cpp import Llama
model = Llama(sys.argv[1], embedding=True, n_ctx=512, verbose=False)
print(json.dumps(model.embed(json.load(sys.stdin))))
"""


def peer_embed(peer_python, path, texts):
    command = [peer_python, "-c", PEER_SCRIPT, path]
    return np.array(json.loads(subprocess.check_output(command, input=json.dumps(texts).encode())))


@pytest.mark.full
@pytest.mark.parametrize("name", ["minilm", "nomic", "decoder", "xlm-r", "modern", "gemma"])
def test_llama_cpp_runs_our_files(serve, to_gguf, peer_python, tmp_path, name):
    if name != "minilm":
        encoders.save_modules(STACKS[name][0](tmp_path), STACKS[name][1])
    path = to_gguf(published(MINILM) if name == "minilm" else tmp_path, "f16")
    # It takes tabs for spaces only by a character map, which the tiny XLM-R lacks.
    texts = TEXTS[:3] if name == "xlm-r" else [*TEXTS[:3], TEXTS[4]]
    assert min_cosine(embed(serve(path), texts), peer_embed(peer_python, path, texts)) > 0.9999


@pytest.mark.full
def test_llama_cpp_runs_our_cross_encoder(cross_encoder, peer_python):
    """It gives every token the first segment, so the reference is run so too."""
    folder, path = cross_encoder
    ids = transformers.AutoTokenizer.from_pretrained(folder)("red kite", return_tensors="pt")
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    found = peer_embed(peer_python, path, ["red kite"])[0, 0]
    assert found == pytest.approx(model(**ids).logits.item(), abs=0.01)
