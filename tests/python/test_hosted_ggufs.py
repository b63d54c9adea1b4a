"""Which of a repository's GGUFs are fetched, as real repositories name them."""

import json

import pytest
from downloading import cached_files
from fake_hub import REPO
from rewriting import rewrite_gguf


def test_a_hosted_gguf_is_chosen_by_its_quantization(online, hub, tmp_path):
    folder = tmp_path / "parts"
    online("convert", f"{REPO}:q8_0", "--split-size", "100KB", "-o", folder / "Tiny-Q8_0.gguf")
    parts = {f"Q8_0/{path.name}": path.read_bytes() for path in folder.glob("*.gguf")}
    assert len(parts) > 1
    hub.publish(parts | {"Tiny-Q2_K.gguf": b"other", "mmproj-Q8_0.gguf": b"tower"}, "gguf")
    hub.seen.clear()

    assert "Tiny-Q2_K.gguf" in online("info", f"{REPO}@gguf:q6_k", code=3).stderr
    assert "qwen3" in online("info", f"{REPO}@gguf:Q8_0").stdout
    assert "qwen3" in online("info", f"https://huggingface.co/{REPO}/blob/gguf/{max(parts)}").stdout
    assert set(hub.downloaded_names()) == {*parts, "mmproj-Q8_0.gguf"}


def test_a_model_too_large_for_the_machine_is_refused_before_it_downloads(online, hub):
    hub.publish({"T-Q4_K_M.gguf": b"large"})
    hub.claimed_size = 2**50
    assert "add :QUANT to its name to try it anyway" in online("info", REPO, code=1).stderr
    assert not hub.downloads()


@pytest.mark.parametrize(
    ("model", "others"),
    [
        ("X-Q8_0.gguf", ["mtp-X-Q8_0.gguf"]),
        ("X-Q8_0.gguf", ["MTP/X-Q8_0-MTP.gguf", "MTP/X-Q4_K_M-MTP.gguf"]),
        ("X-Q8_0.gguf", ["draft/X-0.6B-Q4_K_M.gguf", "eagle3-X-Q8_0.gguf"]),
        ("X-MTP-Q8_0.gguf", ["mtp-X-Q4_K_M.gguf"]),
        ("X-Q8_0-mtp.gguf", []),
        ("X-Q8_0.gguf", ["X-Q8_0-00001-of-00002.gguf", "X-Q8_0-00002-of-00002.gguf"]),
    ],
)
def test_the_model_is_taken_and_not_what_lies_beside_it(
    online, hub, hub_cache, tiny_gguf, model, others
):
    hub.publish(dict.fromkeys([*others, model], tiny_gguf.read_bytes()))
    for name in [REPO, f"{REPO}:Q8_0"]:
        assert json.loads(online("info", name, "--json").stdout)["path"].endswith(f"/{model}")
    assert list(cached_files(hub_cache)) == [model]


@pytest.fixture
def pair(seeing):
    model = seeing("qwen35")[1]
    return model.read_bytes(), model.with_name("model-mmproj.gguf").read_bytes()


def test_the_projector_is_fetched_and_used(online, hub, hub_cache, pair):
    model, projector = pair
    files = {"Q8_0/X-Q8_0.gguf": model, "mmproj-F16.gguf": projector}
    hub.publish(files | {"mmproj-BF16.gguf": b"other", "mmproj-F32.gguf": b"other"})
    assert "projector" not in json.loads(online("info", REPO, "--json", "--mmproj=none").stdout)
    assert list(cached_files(hub_cache)) == ["Q8_0/X-Q8_0.gguf"]

    report = json.loads(online("info", REPO, "--json").stdout)
    assert report["projector"].endswith("/mmproj-F16.gguf") and cached_files(hub_cache) == files
    for name in [REPO, report["path"]]:
        again = json.loads(online("info", name, "--json", HF_HUB_OFFLINE="1").stdout)
        assert again["projector"] == report["projector"]


def test_a_projector_that_cannot_be_used_leaves_a_text_model(online, hub, seeing, pair, tmp_path):
    gemma = seeing("gemma4")[1].with_name("model-mmproj.gguf")
    unknown = rewrite_gguf(gemma, tmp_path / "p.gguf", {"clip.vision.projector_type": "pixtral"})
    for projector, cause in [(unknown, "pixtral"), (gemma, "a gemma4v projector")]:
        hub.publish({"X-Q8_0.gguf": pair[0], "mmproj-F16.gguf": projector.read_bytes()})
        result = online("info", REPO, "--json")
        assert cause in result.stderr and "will not see images" in result.stderr
        assert json.loads(result.stdout)["status"] == "ready"


@pytest.mark.parametrize("knows_ranges", [True, False])
@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"keys": {"general.architecture": "mamba9"}}, 'architecture "mamba9"'),
        ({"keys": {"tokenizer.ggml.pre": "novel"}}, 'pre-tokenizer "novel"'),
        ({"rename": lambda name: name.replace("ffn_up", "up")}, "ffn_up.weight is missing"),
        ({"extra": ["blk.0.sinks"]}, "would not use: blk.0.sinks"),
    ],
    ids=["architecture", "tokenizer", "missing", "left over"],
)
def test_a_model_that_would_not_load_is_refused_from_its_header(
    online, hub, hub_cache, tiny_gguf, tmp_path, changes, words, knows_ranges
):
    long_header = {"general.description": "long" * 150_000} | changes.get("keys", {})
    path = rewrite_gguf(tiny_gguf, tmp_path / "x.gguf", **changes | {"keys": long_header})
    hub.publish({"X-Q4_K_M.gguf": path.read_bytes() + bytes(4 << 20)})
    hub.knows_ranges = knows_ranges
    message = online("info", REPO, code=3).stderr
    assert words in message and "X-Q4_K_M.gguf" in message
    assert hub.ranges_of("X-Q4_K_M.gguf")[-1][1] == 1 << 20
    assert not list(hub_cache.glob("*/blobs/*"))
