"""Fixtures that every suite shares."""

import functools
import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytest_plugins = ["serving", "scripted", "browsing", "downloading", "drafting"]

ROOT = Path(__file__).resolve().parents[2]
GPUS = ["cuda", "metal", "vulkan"]


def pytest_addoption(parser):
    parser.addoption("--build-dir", default=ROOT / "build", type=Path, help="where hf2q was built")
    parser.addoption("--peer-python", type=Path, help="a Python that has llama-cpp-python")
    parser.addoption(
        "--frameworks-python", type=Path, help="a Python that has LangChain and its kin"
    )
    parser.addoption("--packers", type=Path, help="an environment that has mlx and its kin")
    parser.addoption("--drafters", type=Path, help="an environment that has dflash and speculators")
    parser.addoption("--require-gpu", action="store_true", help="fail where a GPU test would skip")
    parser.addoption("--llama-programs", help="the folder of llama-imatrix and its siblings")


def pytest_configure():
    """A system's own software driver for Vulkan would take hours over the GPU tests.

    No test is to see the user's own Ollama models.
    """
    os.environ["VK_LOADER_DRIVERS_DISABLE"] = "*lvp*"
    os.environ["OLLAMA_MODELS"] = os.devnull


@pytest.fixture(scope="session")
def build_dir(request):
    return request.config.getoption("--build-dir").resolve()


@pytest.fixture(scope="session")
def hf2q(build_dir, tmp_path_factory):
    """Runs the program with a model store of its own, and checks its exit code."""
    shared_root = tmp_path_factory.mktemp("state")

    def run(*arguments, code=0, env=None, state_root=shared_root, **options):
        command = [build_dir / "hf2q", "--state-root", state_root, *arguments]
        result = subprocess.run(
            [str(word) for word in command],
            capture_output=True,
            text=True,
            env=os.environ | (env or {}),
            **options,
        )
        assert result.returncode == code, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def peer_python(request):
    python = request.config.getoption("--peer-python")
    if python is None:
        pytest.skip("needs --peer-python, which `make test-full` passes")
    return python.absolute()


@pytest.fixture(scope="session")
def llama_program(request):
    def find(name):
        found = shutil.which(name, path=request.config.getoption("--llama-programs"))
        return found or pytest.skip(f"{name} is neither on the path nor in --llama-programs")

    return find


@pytest.fixture(scope="session")
def shared_data():
    """Public test inputs that are kept beside the checkout, not in it."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"the public test inputs are not at {folder}")
    return folder


@pytest.fixture(params=["own", "published"])
def templates(request):
    """For `template_of`: runs a test with our own templates, and again with the published ones."""
    return request.getfixturevalue("shared_data") if request.param == "published" else None


def pytest_collection_modifyitems(items):
    """A format that has only our own template would run twice with it."""

    def is_repeat(item):
        params = item.callspec.params if hasattr(item, "callspec") else {}
        if params.get("templates") != "published":
            return False
        from chat_driver import FAMILIES

        return params.get("name") in FAMILIES

    items[:] = [item for item in items if not is_repeat(item)]


@pytest.fixture(scope="session")
def smollm_checkpoint():
    from huggingface_hub import snapshot_download

    names = ["config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json"]
    names += ["special_tokens_map.json", "model.safetensors"]
    return Path(snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=names))


@pytest.fixture(scope="session")
def smollm_gguf(hf2q, smollm_checkpoint, tmp_path_factory):
    """SmolLM2-135M-Instruct in a given quantization, converted once."""
    folder = tmp_path_factory.mktemp("smollm")

    def convert(quant):
        path = folder / f"{quant}.gguf"
        if not path.exists():
            hf2q("convert", smollm_checkpoint, "--quant", quant, "-o", path)
        return path

    return convert


@pytest.fixture(scope="session")
def agent_gguf(hf2q, tmp_path_factory):
    """The smallest model that calls a tool of its own accord."""
    path = tmp_path_factory.mktemp("agent") / "model.gguf"
    hf2q("convert", "HuggingFaceTB/SmolLM2-1.7B-Instruct", "--quant", "q8_0", "-o", path)
    yield path
    path.unlink()


@pytest.fixture(scope="session")
def without_gpu(request):
    """Ends a test whose GPU is absent, with a reason."""
    return pytest.fail if request.config.getoption("--require-gpu") else pytest.skip


@pytest.fixture(scope="session")
def our_logits(build_dir, without_gpu, tmp_path_factory):
    """Our logits for a GGUF, as [tokens, vocabulary]. Skips the test if the device is absent.

    With adapters, there are rows for the base and each adapter alone, and then for all in one step.
    """
    import numpy as np

    verdicts = {"XDG_DATA_HOME": str(tmp_path_factory.mktemp("verdicts"))}

    def run(gguf, tokens, device="reference", cache_rounding=True, adapters=()):
        rounding = "rounded" if cache_rounding else "unrounded"
        result = subprocess.run(
            [build_dir / "logits_driver", gguf, device, rounding, *adapters],
            input=" ".join(map(str, tokens)).encode(),
            capture_output=True,
            env=os.environ | verdicts,
        )
        if result.returncode == 77:
            without_gpu(result.stderr.decode())
        assert result.returncode == 0, result.stderr.decode()
        runs = 2 * (1 + len(adapters)) if adapters else 1
        return np.frombuffer(result.stdout, np.float32).reshape(runs * len(tokens), -1)

    return run


@pytest.fixture
def device(request, tiny_gguf, our_logits):
    """For an indirect parameter. Skips the test if the device is absent."""
    our_logits(tiny_gguf, [1], request.param)
    return request.param


@pytest.fixture
def convert(hf2q, tmp_path):
    from checkpoints import Converter

    return Converter(hf2q, tmp_path)


@pytest.fixture(scope="session")
def seeing(hf2q, tmp_path_factory):
    """A vision family's tiny checkpoint, and its text model at F32, which has a projector."""
    import tiny_vision

    @functools.cache
    def make(family):
        folder = tmp_path_factory.mktemp(family)
        checkpoint = tiny_vision.save_checkpoint(family, folder / "checkpoint")
        hf2q("convert", checkpoint.folder, "--quant", "f32", "-o", folder / "model.gguf")
        return checkpoint, folder / "model.gguf"

    return make


@pytest.fixture(scope="module")
def driver(build_dir, tmp_path_factory):
    """Renders templates and parses replies."""
    from chat_driver import Driver

    with Driver(build_dir, tmp_path_factory.mktemp("chat")) as driver:
        yield driver
