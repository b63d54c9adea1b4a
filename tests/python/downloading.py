"""Fixtures that run the program against a stand-in for the Hub."""

from pathlib import Path

import pytest
from fake_hub import REPO, FakeHub

UNWANTED = {"README.md": b"#", "old.safetensors": b"old", "onnx/model.onnx": b"onnx"}
SHARD = "model-00001-of-00002.safetensors"


def contents_of(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def cached_files(cache, revision="main"):
    from huggingface_hub import snapshot_download

    folder = snapshot_download(REPO, revision=revision, cache_dir=cache, local_files_only=True)
    return contents_of(Path(folder))


@pytest.fixture(scope="session")
def hub_files(tmp_path_factory):
    import tiny

    folder = tmp_path_factory.mktemp("checkpoint")
    tiny.make_model("qwen3").save_pretrained(folder, max_shard_size="400KB")
    tiny.save_tokenizer(folder)
    (folder / "chat_template.jinja").write_text(tiny.CHAT_TEMPLATE)
    assert (folder / SHARD).exists()
    return contents_of(folder) | {"encoding/encoding_dsv4.py": b"# never run"}


@pytest.fixture
def hub(hub_files):
    hub = FakeHub()
    hub.publish(hub_files | UNWANTED)
    yield hub
    hub.close()


@pytest.fixture
def hub_cache(tmp_path):
    return tmp_path / "home" / "hub"


@pytest.fixture
def hub_environment(hub, hub_cache):
    """The variables that lead to the stand-in, and to a cache of the test's own."""
    unset = ["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_HUB_OFFLINE"]
    unset += ["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HF_TOKEN_PATH"]
    base = dict.fromkeys(unset, "") | {"HF_ENDPOINT": hub.url() + "/", "no_proxy": "*"}
    return base | {"HF_HOME": str(hub_cache.parent)}


@pytest.fixture
def online(hf2q, hub_environment, tmp_path):
    """Runs the program in that environment, with a model store of the test's own."""

    def run(*arguments, code=0, **env):
        return hf2q(*arguments, code=code, env=hub_environment | env, state_root=tmp_path / "state")

    return run
