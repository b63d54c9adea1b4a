"""Metal, on a fake runtime with planted faults, and Vulkan on Mesa's software driver."""

import json
import re
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT

GREEDY = ["--prompt", "Hello", "--max-tokens", 4, "--temperature", 0, "--ctx", 256]


@pytest.fixture(scope="session")
def on_fake_metal(hf2q, build_dir):
    runtime = build_dir / "libfake_metal.so"
    if not runtime.exists() or build_dir.name != "build":
        pytest.skip("the fake Metal runtime is for Linux, and its fibers confuse the sanitizers")

    def run(*arguments, planted="", **options):
        environment = {"LD_PRELOAD": str(runtime), "HF2Q_FAKE_METAL": planted}
        return hf2q(*arguments, env=environment | {"CUDA_VISIBLE_DEVICES": ""}, **options)

    return run


@pytest.fixture(scope="session")
def cpu_reply(hf2q, tiny_gguf):
    return hf2q("generate", tiny_gguf, "--device", "cpu", *GREEDY).stdout


def test_a_wrong_variant_falls_back_to_another_and_is_remembered(
    on_fake_metal, tiny_gguf, cpu_reply, tmp_path
):
    def generate():
        return on_fake_metal(
            "generate", tiny_gguf, *GREEDY, planted="wrong=tiled_attention_m8", state_root=tmp_path
        )

    first = generate()
    assert first.stdout == cpu_reply
    assert re.search(r"attention .* falls back to \[plain\]", first.stderr)
    assert "using the CPU" not in first.stderr
    (record,) = tmp_path.glob("gpus/*.json")
    assert json.loads(record.read_text())["version"] == 1

    second = generate()
    assert second.stdout == cpu_reply
    assert "checking and tuning" in first.stderr
    assert "checking and tuning" not in second.stderr
    assert "metal" in second.stderr
    assert re.search(r"storage: \d+ matrices, (.+) stored, \1 mapped", second.stderr)


@pytest.mark.parametrize(
    ("planted", "cause"),
    [
        ("wrong=gemv*", "fails its self-check"),
        ("crash=copy", "crash"),
        pytest.param("hang=copy", "60 seconds", marks=pytest.mark.full),
    ],
)
def test_a_kernel_with_no_sound_variant_moves_the_model_to_the_cpu(
    planted, cause, on_fake_metal, tiny_gguf, cpu_reply, tmp_path
):
    options = {"planted": planted, "state_root": tmp_path}
    moved = on_fake_metal("generate", tiny_gguf, *GREEDY, **options)
    assert moved.stdout == cpu_reply
    assert "using the CPU, since" in moved.stderr
    assert cause in moved.stderr
    refused = on_fake_metal("generate", tiny_gguf, "--device", "metal", *GREEDY, code=1, **options)
    assert cause in refused.stderr


def test_a_model_beyond_the_working_set_is_refused(on_fake_metal, tiny_gguf):
    arguments = ["generate", tiny_gguf, "--device", "metal", *GREEDY]
    refused = on_fake_metal(*arguments, planted="working_set=100000", code=1)
    assert "iogpu.wired_limit_mb" in refused.stderr


def test_without_a_vulkan_driver_only_asking_for_it_fails(hf2q, tiny_gguf, cpu_reply):
    bare = {"VK_DRIVER_FILES": "/none", "CUDA_VISIBLE_DEVICES": ""}
    refused = hf2q("generate", tiny_gguf, "--device", "vulkan", *GREEDY, env=bare, code=1)
    assert "cannot use --device vulkan" in refused.stderr
    assert hf2q("generate", tiny_gguf, *GREEDY, env=bare).stdout == cpu_reply


def on_lavapipe(build_dir, state_root, *arguments):
    words = [ROOT / "scripts/with-lavapipe.sh", build_dir / "hf2q", "--state-root", state_root]
    result = subprocess.run(list(map(str, [*words, *arguments])), capture_output=True, text=True)
    if result.returncode == 77:
        pytest.skip("lavapipe is not installed")
    assert result.returncode == 0, result.stderr
    return result


def test_auto_never_takes_a_software_driver(build_dir, tiny_gguf, tmp_path):
    result = on_lavapipe(build_dir, tmp_path, "generate", tiny_gguf, *GREEDY)
    assert "storage:" in result.stderr
    assert "llvmpipe" not in result.stderr


@pytest.mark.full
def test_smollm_chats_through_lavapipe(build_dir, smollm_gguf, tmp_path):
    question = ["--prompt", "What is the capital of France?", "--max-tokens", 10]
    flags = ["--device", "vulkan", "--temperature", 0, "--ctx", 256]
    result = on_lavapipe(build_dir, tmp_path, "generate", smollm_gguf("q8_0"), *question, *flags)
    assert "Paris" in result.stdout


@pytest.mark.full
def test_the_drivers_selectors_and_constants_are_apples(tmp_path):
    """MLX's wheel carries Apple's metal-cpp headers."""
    wheel = ["mlx-metal==0.32.5", "--platform=macosx_14_0_arm64", "--no-deps", f"-d{tmp_path}"]
    subprocess.run([sys.executable, "-m", "pip", "download", "--quiet", *wheel], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as archive:
        names = [name for name in archive.namelist() if "metal_cpp" in name and ".hpp" in name]
        headers = "".join(archive.read(name).decode() for name in names)

    driver = ROOT / "src/backends/metal"
    sources = "".join(path.read_text() for path in sorted(driver.glob("*.cc")))
    sources = re.sub(r'"(NS|MTL)\w+"', "", sources)  # the names of classes
    selectors = set(re.findall(r'send(?:<[^(;]*>)?\([^";]*"([\w:]+)"', sources))
    assert len(selectors) > 30
    assert {name for name in selectors if f'"{name}"' not in headers} == set()

    constants = re.findall(r"uint64_t k(\w+) = (.+);", (driver / "constants.h").read_text())
    assert len(constants) > 10
    for name, value in constants:
        theirs = re.search(rf"\b{name} = ([\d <]+)", headers)[1]
        assert eval(theirs) == eval(value), name
