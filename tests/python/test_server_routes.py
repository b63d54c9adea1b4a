"""What a request gets whose path or method is wrong."""

import pytest


@pytest.mark.parametrize(
    ("path", "nearest"),
    [
        ("/v1/chat/completion", "/v1/chat/completions"),
        ("/v1/v1/chat/completions", "/v1/chat/completions"),
        ("/openai/v1/embeddings/", "/v1/embeddings"),
        ("/v1/api/tags", "/api/tags"),
        ("/v1/embedings", "/v1/embeddings"),
        ("/nothing/like/it/here", None),
    ],
)
def test_a_404_names_the_path_and_the_nearest_route(scripted, path, nearest):
    hint = f"; did you mean {nearest}?" if nearest else ""
    assert scripted.post(path, 404)["error"]["message"] == f'there is no route "{path}"{hint}'


def test_a_404_has_its_protocols_shape_and_a_bounded_text(scripted):
    assert scripted.post("/api/generat", 404)["error"].endswith("did you mean /api/generate?")
    assert scripted.post("/v2/rernak", 404)["message"].endswith("did you mean /v2/rerank?")
    assert len(scripted.post("/%FF%00" + "x" * 9000, 404)["error"]["message"]) < 300


def test_a_405_lists_every_method_of_the_path(scripted):
    assert scripted.http.post("/responses/resp_1").headers["allow"] == "GET, DELETE"
    assert scripted.http.get("/v1/responses/input_tokens").headers["allow"] == "POST"
