"""Downloads, against a stand-in for the Hub and the official client's view of the cache."""

import io
import json
import random
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from pathlib import Path

import gguf
import huggingface_hub
import pytest
import tiny
import torch
from downloading import SHARD, cached_files
from fake_hub import HANG_UP, REPO, hash_of

RANGE = 16 << 20


@pytest.mark.parametrize("lists_files", [True, False])
def test_only_needed_files_arrive_where_the_official_client_finds_them(
    online, hub, hub_cache, hub_files, lists_files
):
    hub.lists_files = lists_files
    output = online("convert", REPO).stdout.strip()
    assert gguf.GGUFReader(output).fields["general.architecture"].contents() == "qwen3"
    assert hub.downloaded_names() == sorted(hub_files)
    assert cached_files(hub_cache) == hub_files
    assert not huggingface_hub.scan_cache_dir(hub_cache).warnings


def test_the_official_clients_downloads_are_reused(online, hub, hub_cache):
    huggingface_hub.hf_hub_download(
        REPO, SHARD, cache_dir=hub_cache, endpoint=hub.url(), token=False
    )
    online("convert", REPO)
    assert hub.downloaded_names().count(SHARD) == 1


def test_a_bad_template_is_refused_before_any_download(online, hub, tmp_path):
    template = tmp_path / "open.jinja"
    template.write_text("{% if true %}")
    result = online("generate", REPO, "-p", "Hi", "--chat-template-file", template, code=3)
    assert "open.jinja is not a usable template" in result.stderr
    assert not hub.seen


def test_a_push_during_the_download_changes_nothing(online, hub, hub_cache, hub_files):
    def push(request):
        if "/resolve/" in request.path:
            hub.publish(dict.fromkeys(hub_files, b"newer"))

    hub.refuse = push
    online("convert", REPO)
    assert cached_files(hub_cache) == hub_files


def test_a_new_revision_fetches_only_what_changed(online, hub, hub_cache, hub_files):
    first = online("convert", REPO).stdout
    changed = hub_files | {"chat_template.jinja": b"{{ messages[0].content }}"}
    commit = hub.publish(changed, "v2")
    hub.seen.clear()
    second = online("convert", f"https://huggingface.co/{REPO}/tree/v2").stdout
    assert hub.downloaded_names() == ["chat_template.jinja"]
    assert commit in second and commit not in first
    assert cached_files(hub_cache, "v2") == changed


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_broken_connection_resumes(online, hub, hub_cache, hub_files, knows_ranges):
    hub.knows_ranges, hub.cuts = knows_ranges, [1000]
    online("convert", REPO)
    size = len(hub_files[SHARD])
    assert hub.ranges_of(SHARD) == [(0, size), (1000, size)]
    assert cached_files(hub_cache) == hub_files


@pytest.mark.parametrize("damaged", [False, True])
def test_an_earlier_runs_download_resumes(online, hub, hub_cache, hub_files, damaged):
    blobs = hub_cache / "models--owner--tiny" / "blobs"
    blobs.mkdir(parents=True)
    start = b"x" * 500 if damaged else hub_files[SHARD][:500]
    (blobs / f"{hash_of(SHARD, hub_files[SHARD])}.incomplete").write_bytes(start)
    online("convert", REPO)
    assert [start for start, _ in hub.ranges_of(SHARD)] == [500, *[0] * damaged]
    assert cached_files(hub_cache) == hub_files


def test_a_damaged_download_is_not_kept(online, hub, hub_cache, hub_files):
    hub.damages = True
    assert f"{SHARD} arrived damaged" in online("convert", REPO, code=1).stderr
    assert not list(hub_cache.glob(f"*/blobs/{hash_of(SHARD, hub_files[SHARD])}*"))
    hub.damages = False
    online("convert", REPO)
    assert cached_files(hub_cache) == hub_files


def test_processes_share_one_download(online, hub, hub_files):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda quant: online("convert", f"{REPO}:{quant}"), ["f16", "q8_0", "bf16"]))
    assert hub.downloaded_names() == sorted(hub_files)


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
def test_a_bad_checkpoint_is_refused_before_its_weights(
    online, hub, hub_files, name, content, words
):
    hub.publish(hub_files | {name: content})
    assert words in online("convert", REPO, code=3).stderr
    assert not [request for request in hub.seen if request.host == "storage"]


def test_free_disk_is_checked_before_the_weights(online, hub):
    hub.claimed_size = 1 << 60
    assert "free" in online("convert", REPO, code=1).stderr
    assert not [request for request in hub.seen if request.host == "storage"]


@pytest.mark.parametrize("saved", [False, True])
def test_the_token_goes_to_the_hub_and_nowhere_else(online, hub, hub_cache, saved):
    if saved:
        hub_cache.parent.mkdir()
        (hub_cache.parent / "token").write_text("hf_secret\r\n")
    result = online("-v", "convert", REPO, HF_TOKEN="" if saved else "hf_secret")
    sent = {(request.host, request.headers.get("Authorization")) for request in hub.seen}
    assert sent == {("hub", "Bearer hf_secret"), ("storage", None)}
    assert "hf_secret" not in result.stderr


@pytest.mark.parametrize(
    ("model", "refusal", "code", "words"),
    [
        (REPO, (401, {"X-Error-Code": "GatedRepo"}), 3, "is gated: ask for access"),
        (REPO, (429, {"RateLimit": '"api";r=0;t=3600'}), 1, "try again in 3600 seconds"),
        (REPO, (503, {"Retry-After": 3600}), 1, "HTTP 503"),
        (REPO, (200, {"ETag": "opaque"}), 1, "hash and size"),
        ("owner/other", None, 3, "no repository owner/other"),
        (f"{REPO}@v9", None, 3, "no revision 'v9'"),
    ],
)
def test_refusals_name_their_cause(online, hub, model, refusal, code, words):
    hub.refuse = lambda request: refusal if "/resolve/" in request.path else None
    assert words in online("convert", model, code=code).stderr


def test_the_cache_serves_when_the_hub_does_not(online, hub):
    assert "HF_HUB_OFFLINE" in online("convert", REPO, code=3, HF_HUB_OFFLINE="1").stderr
    online("convert", REPO)
    hub.seen.clear()
    online("convert", f"{REPO}:f16", HF_HUB_OFFLINE="1")
    online("info", REPO)
    assert not hub.seen
    hub.refuse = lambda request: (503, {"Retry-After": 0})
    assert "using the cached copy" in online("convert", f"{REPO}:q8_0").stderr


@pytest.mark.full
def test_a_real_download_equals_the_official_clients(hf2q, smollm_checkpoint, tmp_path):
    repo = "HuggingFaceTB/SmolLM2-135M-Instruct"
    hf2q("convert", repo, "--quant=bf16", env={"HF_HUB_CACHE": str(tmp_path)}, state_root=tmp_path)
    ours = tmp_path.joinpath(*smollm_checkpoint.parts[-3:])
    for name in ["config.json", "tokenizer.json", "model.safetensors"]:
        assert (ours / name).readlink() == (smollm_checkpoint / name).readlink()
        assert (ours / name).read_bytes() == (smollm_checkpoint / name).read_bytes()


def test_a_dry_run_fetches_no_weights(online, hub, tmp_path):
    (tmp_path / "survey.json").write_text("{}")
    flags = ["--dry-run", "--quant", "auto", "--survey", tmp_path / "survey.json"]
    assert "name the checkpoint's folder" in online("convert", REPO, *flags, code=2).stderr
    plan = online("convert", REPO, "--dry-run", "--tensor-type", "nextn=q8_0").stdout
    assert "blk.1.ffn_down.weight" in plan and '"nextn" matches no matrix' in plan
    assert not [name for name in hub.downloaded_names() if name.endswith(".safetensors")]


def test_pickled_weights_are_fetched_only_if_there_are_no_others(online, hub, hub_files):
    pickled = io.BytesIO()
    torch.save(tiny.make_model("qwen3").state_dict(), pickled)
    weights = {"pytorch_model.bin": pickled.getvalue()}
    hub.publish(hub_files | weights)
    expected = Path(online("convert", REPO).stdout.strip()).read_bytes()
    assert "pytorch_model.bin" not in hub.downloaded_names()
    hub.publish(
        {name: hub_files[name] for name in hub_files if "safetensors" not in name} | weights
    )
    assert Path(online("convert", REPO).stdout.strip()).read_bytes() == expected


def test_a_conversion_on_demand_calibrates_on_the_device_that_is_named(online):
    log = online("info", f"{REPO}:auto", "--device", "reference").stderr
    assert re.search(r"calibrating with .* on (.*)", log)[1] == "reference"
    assert set(re.findall(r"running on (\w+)", log)) == {"reference"}


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, lambda: {"RateLimit": '"api";r=40;t=200, "resolvers";r=0;t=2'}, 2),
        (429, lambda: {"Retry-After": 2}, 2),
        (503, lambda: {"Retry-After": formatdate(time.time() + 3, usegmt=True)}, 1),
    ],
    ids=["RateLimit", "seconds", "date"],
)
def test_a_rate_limit_is_waited_out_as_told(online, hub, status, headers, seconds):
    times = []

    def refuse(request):
        if request.method == "GET" and request.path.endswith(SHARD) and request.host == "hub":
            times.append(time.monotonic())
            return (status, headers()) if len(times) == 1 else None

    hub.refuse = refuse
    assert f"HTTP {status}; trying again in" in online("convert", REPO).stderr
    assert len(times) == 2 and times[1] - times[0] >= seconds


@pytest.mark.parametrize(
    ("fault", "place", "seconds"),
    [
        (HANG_UP, "/stored/", 2),
        ((502, {}), "/api/", 2),
        pytest.param(HANG_UP, SHARD, 65, marks=pytest.mark.full),
    ],
)
def test_an_outage_is_ridden_out(online, hub, hub_cache, hub_files, fault, place, seconds):
    starts = []

    def refuse(request):
        if place in request.path:
            starts.append(time.monotonic())
        return fault if starts and time.monotonic() < starts[0] + seconds else None

    hub.refuse = refuse
    assert "trying again" in online("convert", REPO).stderr
    assert cached_files(hub_cache) == hub_files


def test_an_endpoint_that_was_never_there_is_given_up_at_once(online):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        endpoint = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        log = online("-v", "convert", REPO, code=1, HF_ENDPOINT=endpoint).stderr
    assert log.count("trying again") == 3 and f"the connection to {endpoint} failed" in log


@pytest.fixture(scope="module")
def large_gguf(tiny_gguf):
    """Four ranges and a bit, of which the loader reads only the start."""
    return tiny_gguf.read_bytes() + random.Random(0).randbytes(4 * RANGE)


def test_a_large_file_comes_in_bounded_ranges_several_at_once(online, hub, hub_cache, large_gguf):
    hub.publish({"T-F16.gguf": large_gguf})
    together, last_has_come = threading.Barrier(3, timeout=60), threading.Event()

    def refuse(request):
        if request.host != "storage":
            return None
        first, _, last = request.headers.get("Range", "bytes=-")[6:].partition("-")
        if not last or int(last) - int(first) >= RANGE:
            return (400, {})
        if int(first) == 4 * RANGE:
            last_has_come.set()
        elif int(first) >= RANGE:
            together.wait()
            assert last_has_come.wait(60)

    hub.refuse = refuse
    online("info", f"{REPO}:f16")
    assert cached_files(hub_cache) == {"T-F16.gguf": large_gguf}
    assert len([r for r in hub.seen if r.method == "GET" and "/resolve/" in r.path]) == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_large_file_arrives_whole_whatever_the_storage_does(
    online, hub, hub_cache, large_gguf, seed
):
    hub.publish({"T-F16.gguf": large_gguf})
    generator = random.Random(seed)
    hub.cuts = [None, *(generator.choice([None, generator.randrange(RANGE)]) for _ in range(5))]
    hub.knows_ranges, hub.longest_reply = seed != 0, [RANGE, 5_000_001][seed % 2]
    faults = [None, None, (500, {}), HANG_UP, None, None]
    generator.shuffle(faults)
    faults += [(403, {}), None]  # the signed address has expired
    hub.refuse = lambda request: faults.pop() if faults and request.host == "storage" else None
    online("info", f"{REPO}:f16")
    assert cached_files(hub_cache) == {"T-F16.gguf": large_gguf}


def test_a_failed_range_leaves_only_the_files_start(online, hub, hub_cache, large_gguf):
    hub.publish({"T-F16.gguf": large_gguf})
    bad = f"bytes={2 * RANGE}-"
    hub.refuse = lambda request: (410, {}) if bad in request.headers.get("Range", "") else None
    assert "HTTP 410" in online("info", f"{REPO}:f16", code=1).stderr
    (partial,) = hub_cache.glob("*/blobs/*.incomplete")
    start = partial.read_bytes()
    assert RANGE <= len(start) <= 2 * RANGE and large_gguf.startswith(start)
    hub.refuse = lambda request: None
    hub.seen.clear()
    online("info", f"{REPO}:f16")
    assert hub.ranges_of("T-F16.gguf")[1][0] == len(start)
    assert cached_files(hub_cache) == {"T-F16.gguf": large_gguf}
