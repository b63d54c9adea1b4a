"""A chat model, an embedder and a reranker in one server, through Ollama's and Cohere's clients."""

import cohere
import encoders
import numpy as np
import ollama
import pytest
import torch
import transformers
from sentence_transformers import CrossEncoder
from serving import Server

TEXTS = ["a red kite", "b c d", "the pear is ripe", "a"]
LONG = "a b c " * 400


@pytest.fixture(scope="module")
def models(hf2q, tmp_path_factory):
    """The folder of two tiny encoders, and their references. The embedder does not normalize."""
    folder = tmp_path_factory.mktemp("retrieval")
    embedder = encoders.save_modules(encoders.save_encoder(folder / "embedder"), "mean")
    auto = transformers.AutoModelForSequenceClassification
    encoders.save_encoder(folder / "reranker", auto=auto, num_labels=1)
    for name in ["embedder", "reranker"]:
        hf2q("convert", folder / name, "--quant", "f32", "-o", folder / f"{name}.gguf")
    return folder, embedder, CrossEncoder(str(folder / "reranker"), device="cpu")


@pytest.fixture(scope="module")
def server(build_dir, tiny_gguf, models):
    flags = ["--embedding-model", models[0] / "embedder.gguf", "--alias", "chat", "--threads", 1]
    flags += ["--reranking-model", models[0] / "reranker.gguf", "--ctx", 64]
    with Server(build_dir / "hf2q", tiny_gguf, *flags) as running:
        yield running


@pytest.fixture
def rerank(server):
    client = cohere.ClientV2("unused", base_url=server.url)
    return lambda **fields: client.rerank(**{"model": "rerank-v3.5", "query": "a kite"} | fields)


def test_three_models_are_served_by_flags_alone(server):
    tasks = {model.id: model.task for model in server.openai.models.list()}
    assert tasks == {"chat": "generation", "embedder": "embedding", "reranker": "reranking"}
    assert server.ollama.show("embedder").capabilities == ["embedding"]
    assert server.ollama.generate("chat", "the", options={"num_predict": 1}).eval_count == 1


def test_the_reranking_flag_refuses_a_model_that_does_not_rerank(hf2q, models):
    flags = ["--port", 0, "--reranking-model", models[0] / "embedder.gguf"]
    assert "does not rerank" in hf2q("serve", *flags, code=3, timeout=60).stderr


def test_ollama_embeds_normalizes_and_truncates_as_the_reference_does(server, models):
    texts = [*TEXTS, "", LONG]
    reply = server.ollama.embed("embedder", texts)
    expected = models[1].encode(texts, normalize_embeddings=True)
    np.testing.assert_allclose(reply.embeddings, expected, atol=1e-4)
    (short,) = server.ollama.embed("embedder", texts[0], dimensions=8).embeddings
    np.testing.assert_allclose(short, expected[0, :8] / np.linalg.norm(expected[0, :8]), atol=1e-4)
    assert server.ollama.embed("embedder").embeddings == []
    with pytest.raises(ollama.ResponseError, match="maximum context length"):
        server.ollama.embed("embedder", LONG, truncate=False)
    older = server.ollama.embeddings("embedder", TEXTS[0]).embedding
    assert older == server.post("/v1/embeddings", input=TEXTS[0])["data"][0]["embedding"]
    assert np.linalg.norm(older) > 2


def test_ollama_takes_only_an_embedders_own_name(server):
    assert "not found" in server.post("/api/embed", 404, model="nomic", input="a")["error"]
    assert "is for generation" in server.post("/api/embed", 400, model="chat", input="a")["error"]


def test_other_routes_say_when_another_embedder_answers(server):
    def substitute(**model):
        reply = server.http.post("/v1/embeddings", json={"input": "a"} | model)
        return reply.raise_for_status().headers.get("x-hf2q-substituted-model")

    assert substitute() is None and substitute(model="embedder") is None
    assert (
        substitute(model="text-embedding-3") == substitute(model="text-embedding-3") == "embedder"
    )
    assert server.log.count('"text-embedding-3"') == 1


def test_cohere_gets_the_references_probabilities_best_first(rerank, models):
    expected = models[2].predict([("a kite", t) for t in TEXTS], activation_fn=torch.nn.Sigmoid())
    results = rerank(documents=TEXTS, top_n=3).results
    assert [result.index for result in results] == list(np.argsort(-expected)[:3])
    scores = [result.relevance_score for result in results]
    assert scores == pytest.approx(sorted(expected, reverse=True)[:3], abs=1e-5)


def test_cohere_may_cut_documents_short(rerank):
    cut, short = rerank(documents=[LONG], max_tokens_per_doc=3), rerank(documents=["a b c"])
    assert cut.results == short.results and cut.meta.tokens == short.meta.tokens


def test_cohere_raises_its_own_error(rerank):
    with pytest.raises(cohere.BadRequestError) as error:
        rerank(documents=TEXTS, query="")
    assert error.value.body == {"message": "query must not be empty"}
