"""Downloads, against a stand-in for the Hub and the official client's view of the cache."""

import fcntl
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gguf
import huggingface_hub
import pytest
import tiny
import torch
from checkpoints import checkpoint_of
from fake_hub import REPO, FakeHub, hash_of

UNWANTED = {"README.md": b"#", "old.safetensors": b"old", "onnx/model.onnx": b"onnx"}
SHARD = "model-00001-of-00002.safetensors"


def contents_of(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoint")
    tiny.make_model("qwen3").save_pretrained(folder, max_shard_size="400KB")
    tiny.save_tokenizer(folder)
    (folder / "chat_template.jinja").write_text(tiny.CHAT_TEMPLATE)
    assert (folder / SHARD).exists()
    return contents_of(folder) | {"encoding/encoding_dsv4.py": b"# never run"}


@pytest.fixture
def hub(files):
    hub = FakeHub()
    hub.publish(files | UNWANTED)
    yield hub
    hub.close()


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "home" / "hub"


@pytest.fixture
def run(hf2q, hub, cache, tmp_path):
    """Runs the program on the stand-in, with a cache and a model store of the test's own."""
    unset = ["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_HUB_OFFLINE"]
    unset += ["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HF_TOKEN_PATH"]
    base = dict.fromkeys(unset, "") | {"HF_ENDPOINT": hub.url() + "/", "no_proxy": "*"}
    base["HF_HOME"] = str(cache.parent)

    def run(*arguments, code=0, **env):
        return hf2q(*arguments, code=code, env=base | env, state_root=tmp_path / "state")

    return run


def cached_files(cache, revision="main"):
    folder = huggingface_hub.snapshot_download(
        REPO, revision=revision, cache_dir=cache, local_files_only=True
    )
    return contents_of(Path(folder))


@pytest.mark.parametrize("lists_files", [True, False])
def test_only_needed_files_arrive_where_the_official_client_finds_them(
    run, hub, cache, files, lists_files
):
    hub.lists_files = lists_files
    output = run("convert", REPO).stdout.strip()
    assert gguf.GGUFReader(output).fields["general.architecture"].contents() == "qwen3"
    assert hub.downloaded_names() == sorted(files)
    assert cached_files(cache) == files
    assert not huggingface_hub.scan_cache_dir(cache).warnings


def test_the_official_clients_downloads_are_reused(run, hub, cache):
    huggingface_hub.hf_hub_download(REPO, SHARD, cache_dir=cache, endpoint=hub.url(), token=False)
    run("convert", REPO)
    assert hub.downloaded_names().count(SHARD) == 1


def test_a_push_during_the_download_changes_nothing(run, hub, cache, files):
    def push(request):
        if "/resolve/" in request.path:
            hub.publish(dict.fromkeys(files, b"newer"))

    hub.refuse = push
    run("convert", REPO)
    assert cached_files(cache) == files


def test_a_new_revision_fetches_only_what_changed(run, hub, cache, files):
    first = run("convert", REPO).stdout
    changed = files | {"chat_template.jinja": b"{{ messages[0].content }}"}
    commit = hub.publish(changed, "v2")
    hub.seen.clear()
    second = run("convert", f"https://huggingface.co/{REPO}/tree/v2").stdout
    assert hub.downloaded_names() == ["chat_template.jinja"]
    assert commit in second and commit not in first
    assert cached_files(cache, "v2") == changed


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_broken_connection_resumes(run, hub, cache, files, knows_ranges):
    hub.knows_ranges, hub.cuts = knows_ranges, [1000]
    run("convert", REPO)
    assert [r.headers.get("Range") for r in hub.downloads() if SHARD in r.path] == [
        None,
        "bytes=1000-",
    ]
    assert cached_files(cache) == files


@pytest.mark.parametrize("damaged", [False, True])
def test_an_earlier_runs_download_resumes(run, hub, cache, files, damaged):
    blobs = cache / "models--owner--tiny" / "blobs"
    blobs.mkdir(parents=True)
    start = b"x" * 500 if damaged else files[SHARD][:500]
    (blobs / f"{hash_of(SHARD, files[SHARD])}.incomplete").write_bytes(start)
    run("convert", REPO)
    ranges = [r.headers.get("Range") for r in hub.downloads() if SHARD in r.path]
    assert ranges == ["bytes=500-", *[None] * damaged]
    assert cached_files(cache) == files


def test_a_damaged_download_is_not_kept(run, hub, cache, files):
    hub.damages = True
    assert f"{SHARD} arrived damaged" in run("convert", REPO, code=1).stderr
    assert not list(cache.glob(f"*/blobs/{hash_of(SHARD, files[SHARD])}*"))
    hub.damages = False
    run("convert", REPO)
    assert cached_files(cache) == files


def test_processes_share_one_download(run, hub, files):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda quant: run("convert", f"{REPO}:{quant}"), ["f16", "q8_0", "bf16"]))
    assert hub.downloaded_names() == sorted(files)


def index_naming(shard):
    return json.dumps({"weight_map": {"a": SHARD, "b": shard}}).encode()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("config.json", b'{"model_type": "mamba9"}', "mamba9"),
        ("model.safetensors.index.json", index_naming("lost.safetensors"), "lost.safetensors"),
        ("model.safetensors.index.json", index_naming("../out.safetensors"), "relative name"),
        ("model.safetensors.index.json", b"[]", "weight_map"),
    ],
    ids=["architecture", "missing shard", "shard outside", "no map"],
)
def test_a_bad_checkpoint_is_refused_before_its_weights(run, hub, files, name, content, words):
    hub.publish(files | {name: content})
    assert words in run("convert", REPO, code=3).stderr
    assert not [request for request in hub.seen if request.host == "storage"]


def test_free_disk_is_checked_before_the_weights(run, hub):
    hub.claimed_size = 1 << 60
    assert "free" in run("convert", REPO, code=1).stderr
    assert not [request for request in hub.seen if request.host == "storage"]


@pytest.mark.parametrize("saved", [False, True])
def test_the_token_goes_to_the_hub_and_nowhere_else(run, hub, cache, saved):
    if saved:
        cache.parent.mkdir()
        (cache.parent / "token").write_text("hf_secret\r\n")
    result = run("-v", "convert", REPO, HF_TOKEN="" if saved else "hf_secret")
    sent = {(request.host, request.headers.get("Authorization")) for request in hub.seen}
    assert sent == {("hub", "Bearer hf_secret"), ("storage", None)}
    assert "hf_secret" not in result.stderr


@pytest.mark.parametrize(
    ("model", "refusal", "code", "words"),
    [
        (REPO, (401, {"X-Error-Code": "GatedRepo"}), 3, "is gated: ask for access"),
        (REPO, (429, {"Retry-After": 120}), 1, "try again in 120 seconds"),
        (REPO, (503, {"Retry-After": 0}), 1, "HTTP 503"),
        (REPO, (200, {"ETag": "opaque"}), 1, "hash and size"),
        ("owner/other", None, 3, "no repository owner/other"),
        (f"{REPO}@v9", None, 3, "no revision 'v9'"),
    ],
)
def test_refusals_name_their_cause(run, hub, model, refusal, code, words):
    hub.refuse = lambda request: refusal if "/resolve/" in request.path else None
    assert words in run("convert", model, code=code).stderr


def test_a_short_rate_limit_is_waited_out(run, hub, cache, files):
    refusals = [(429, {"Retry-After": 0})] * 2
    hub.refuse = lambda request: refusals.pop() if refusals and request.host == "storage" else None
    run("convert", REPO)
    assert not refusals and cached_files(cache) == files


def test_the_cache_serves_when_the_hub_does_not(run, hub):
    assert "HF_HUB_OFFLINE" in run("convert", REPO, code=3, HF_HUB_OFFLINE="1").stderr
    run("convert", REPO)
    hub.seen.clear()
    run("convert", f"{REPO}:f16", HF_HUB_OFFLINE="1")
    run("info", REPO)
    assert not hub.seen
    hub.refuse = lambda request: (503, {"Retry-After": 0})
    assert "using the cached copy" in run("convert", f"{REPO}:q8_0").stderr


def test_a_hosted_gguf_is_chosen_by_its_quantization(run, hub, tmp_path):
    folder = tmp_path / "parts"
    run("convert", f"{REPO}:q8_0", "--split-size", "100KB", "-o", folder / "Tiny-Q8_0.gguf")
    parts = {f"Q8_0/{path.name}": path.read_bytes() for path in folder.glob("*.gguf")}
    assert len(parts) > 1
    hub.publish(parts | {"Tiny-Q2_K.gguf": b"other", "mmproj-Q8_0.gguf": b"tower"}, "gguf")
    hub.seen.clear()

    assert "Tiny-Q2_K.gguf" in run("info", f"{REPO}@gguf:q6_k", code=3).stderr
    assert "qwen3" in run("info", f"{REPO}@gguf:Q8_0").stdout
    assert "qwen3" in run("info", f"https://huggingface.co/{REPO}/blob/gguf/{max(parts)}").stdout
    assert hub.downloaded_names() == sorted(parts)


@pytest.mark.full
def test_a_real_download_equals_the_official_clients(hf2q, smollm_checkpoint, tmp_path):
    repo = "HuggingFaceTB/SmolLM2-135M-Instruct"
    hf2q("convert", repo, "--quant=bf16", env={"HF_HUB_CACHE": str(tmp_path)}, state_root=tmp_path)
    ours = tmp_path.joinpath(*smollm_checkpoint.parts[-3:])
    for name in ["config.json", "tokenizer.json", "model.safetensors"]:
        assert (ours / name).readlink() == (smollm_checkpoint / name).readlink()
        assert (ours / name).read_bytes() == (smollm_checkpoint / name).read_bytes()


def test_a_dry_run_fetches_no_weights(run, hub):
    plan = run("convert", REPO, "--dry-run", "--tensor-type", "nextn=q8_0").stdout
    assert "blk.1.ffn_down.weight" in plan and '"nextn" matches no matrix' in plan
    assert not [name for name in hub.downloaded_names() if name.endswith(".safetensors")]


def test_pickled_weights_are_fetched_only_if_there_are_no_others(run, hub, files):
    pickled = io.BytesIO()
    torch.save(tiny.make_model("qwen3").state_dict(), pickled)
    weights = {"pytorch_model.bin": pickled.getvalue()}
    hub.publish(files | weights)
    expected = Path(run("convert", REPO).stdout.strip()).read_bytes()
    assert "pytorch_model.bin" not in hub.downloaded_names()
    hub.publish({name: files[name] for name in files if "safetensors" not in name} | weights)
    assert Path(run("convert", REPO).stdout.strip()).read_bytes() == expected


def test_a_quantization_is_picked_to_fit_and_then_kept(run, hub, tmp_path):
    hub.publish(
        contents_of(checkpoint_of(hidden_size=256, intermediate_size=256).save(tmp_path / "c"))
    )
    plan = run("convert", f"{REPO}:q3_k_m", "--dry-run").stdout
    budget = int(re.search(r"\((\d+) bytes\)", plan)[1]) + 1000
    assert "even q2_k takes" in run("info", REPO, "--weight-budget", "1KB", code=1).stderr
    assert "model.safetensors" not in hub.downloaded_names()

    first = run("info", REPO, "--weight-budget", budget)
    assert "tiny-q3_k_m.gguf" in first.stdout and "less accurate" in first.stderr
    hub.seen.clear()
    assert "tiny-q3_k_m.gguf" in run("info", REPO).stdout
    assert not hub.seen
    assert "more than" in run("info", f"{REPO}:q8_0", "--weight-budget", budget, code=1).stderr
    run("convert", REPO)
    run("cache", "clear", "--model", REPO, "--downloads")
    assert "tiny-q3_k_m.gguf" in run("info", REPO, HF_HUB_OFFLINE="1").stdout
    assert "tiny-q4_k_m.gguf" in run("info", REPO, "--weight-budget", "1GB").stdout
    assert "tiny-q4_k_m.gguf" in run("info", REPO).stdout


def test_a_conversion_on_demand_calibrates_on_the_device_that_is_named(run):
    log = run("info", f"{REPO}:auto", "--device", "reference").stderr
    assert re.search(r"calibrating with .* on (.*)", log)[1] == "reference"
    assert set(re.findall(r"running on (\w+)", log)) == {"reference"}


def test_a_hosted_gguf_is_picked_to_fit(run, hub, tiny_gguf):
    small = tiny_gguf.read_bytes()
    hub.publish({"T-Q4_K_M.gguf": small * 3, "T-Q3_K_M.gguf": small * 2, "T-Q2_K.gguf": small})
    assert "T-Q2_K.gguf" in run("info", REPO, "--weight-budget", len(small)).stdout
    assert "T-Q2_K.gguf" in run("info", REPO, HF_HUB_OFFLINE="1").stdout
    assert hub.downloaded_names() == ["T-Q2_K.gguf"]
    assert "did you mean Q3_K_M?" in run("info", f"{REPO}:q3km", code=3).stderr


def test_a_model_too_large_for_the_machine_is_refused_before_it_downloads(run, hub):
    hub.publish({"T-Q4_K_M.gguf": b"large"})
    hub.claimed_size = 2**50
    assert "add :QUANT to its name to try it anyway" in run("info", REPO, code=1).stderr
    assert not hub.downloads()


def test_the_cache_is_listed_measured_and_cleared(run, cache, tiny_checkpoint, tmp_path):
    def listed(*flags):
        rows = json.loads(run("cache", "list", "--json", *flags).stdout)
        return {row["id"]: row["bytes"] for row in rows}

    run("info", REPO)
    exact = Path(run("convert", f"{REPO}:q8_0").stdout.strip())
    run("convert", tiny_checkpoint, "--split-size", "40KB")
    exact.with_name("killed.gguf.partial").write_bytes(b"12345")
    with exact.with_name("killed.gguf.partial").open() as being_written:
        fcntl.flock(being_written, fcntl.LOCK_EX)
        assert "killed.gguf.partial" not in listed()
    sizes = listed()
    assert len(sizes) == 5
    assert sizes[f"{REPO}:q8_0"] == sum(f.stat().st_size for f in exact.parent.glob("*q8_0*"))
    official = huggingface_hub.scan_cache_dir(cache).size_on_disk
    assert sizes[REPO] == official + 40  # with the commit in refs/main
    assert json.loads(run("cache", "size", "--json").stdout)["total_bytes"] == sum(sizes.values())

    assert "say what to clear" in run("cache", "clear", code=2).stderr
    assert "add --yes" in run("cache", "clear", "--all", code=2).stderr
    assert f"mean {REPO}?" in run("cache", "clear", "--model", "owner/tony", code=3).stderr
    assert listed() == sizes
    run("cache", "clear", "--model", REPO, "--quant", "Q8_0")
    assert set(sizes) - set(listed()) == {f"{REPO}:q8_0"}
    run("cache", "clear", "--model", REPO, "--downloads")
    assert not huggingface_hub.scan_cache_dir(cache).repos
    run("info", REPO, HF_HUB_OFFLINE="1")
    run("cache", "clear", "--all", "--yes")
    assert not listed() and not list((tmp_path / "state").rglob("*.gguf*"))
