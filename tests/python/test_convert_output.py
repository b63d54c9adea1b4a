"""The output appears whole or not at all, and its receipt says what it is."""

import json
import math
import resource
import signal
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import tiny
import torch
import transformers
import xxhash
from checkpoints import UP, Checkpoint, Gguf, checkpoint_of


@pytest.fixture
def source(tmp_path):
    return checkpoint_of("llama").save(tmp_path / "tiny")


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out" / "tiny.gguf"


@pytest.fixture(scope="module")
def large_source(tmp_path_factory):
    """2 GiB of BF16 zeros in 64 experts, as a sparse file."""
    sizes = {"hidden_size": 2048, "moe_intermediate_size": 2816, "num_experts": 64}
    config = tiny.config_of("qwen3_moe", num_hidden_layers=1, **sizes)
    with torch.device("meta"):
        model = transformers.Qwen3MoeForCausalLM(transformers.AutoConfig.for_model(**config))
    header, end = {}, 0
    for name, tensor in model.state_dict().items():
        start, end = end, end + 2 * math.prod(tensor.shape)
        header[name] = {"dtype": "BF16", "shape": tensor.shape, "data_offsets": [start, end]}
    assert end > 2 << 30
    folder = Checkpoint(config, {}).save(tmp_path_factory.mktemp("large"))
    with open(folder / "model.safetensors", "wb") as file:
        text = json.dumps(header).encode()
        file.write(struct.pack("<Q", len(text)) + text)
        file.truncate(file.tell() + end)
    return folder


def files_beside(output):
    return {path.name: path.read_bytes() for path in output.parent.iterdir()}


def limit(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


def stop_midway(build_dir, source, output, signal_number):
    command = [build_dir / "hf2q", "convert", source, "-o", output, "--threads", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not Path(f"{output}.partial").exists():
            time.sleep(0.002)
        process.send_signal(signal_number)
        return process.wait(), process.stderr.read()


def test_the_thread_count_changes_no_byte(convert):
    source = checkpoint_of("qwen3_moe", hidden_size=512, moe_intermediate_size=256)
    contents = []
    for threads in [1, 2, 7]:
        convert(source, "--quant", "q4_k_m", "--threads", threads)
        contents.append(files_beside(convert.output))
    assert contents[0] == contents[1] == contents[2]


def test_a_dry_run_gives_the_true_size_and_types_and_writes_nothing(hf2q, source, output):
    plan = hf2q("convert", source, "-o", output, "--dry-run").stdout
    assert not output.parent.exists()
    assert hf2q("convert", source, "-o", output).stdout == f"{output}\n"
    assert f"({output.stat().st_size} bytes)" in plan
    table = plan.partition("\n\n")[0]
    assert dict(line.split()[:2] for line in table.splitlines()) == Gguf(output).types


def test_the_receipt_records_the_source_commit_and_hashes(hf2q, tmp_path, output):

    commit = "c0ffee" * 6 + "0123"
    source = checkpoint_of("llama").save(tmp_path / "models--owner--Tiny-1" / "snapshots" / commit)
    hf2q("convert", source, "-o", output, "--quant", "Q8_0")

    def entry(path):
        digest = xxhash.xxh128_hexdigest(path.read_bytes())
        return {"name": path.name, "size": path.stat().st_size, "xxh128": digest}

    receipt = json.loads(Path(f"{output}.receipt.json").read_text())
    files = [entry(source / "config.json"), entry(source / "model.safetensors")]
    assert receipt["source"] == {"repo": "owner/Tiny-1", "commit": commit, "files": files}
    assert (receipt["receipt_version"], receipt["recipe"]) == (1, "q8_0")
    assert receipt["outputs"] == [entry(output)]
    assert Gguf(output).keys["general.name"] == "Tiny-1"


def test_repeating_a_conversion_writes_nothing(hf2q, source, output):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: hf2q("convert", source, "-o", output), range(3)))
    assert sorted("up to date" in run.stderr for run in runs) == [False, True, True]
    before = output.stat()
    hf2q("convert", source, "-o", output)
    assert (output.stat().st_ino, output.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert sorted(files_beside(output)) == ["tiny.gguf", "tiny.gguf.receipt.json"]


def flip_last_bit(path):
    content = path.read_bytes()
    path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))


@pytest.mark.parametrize(
    "change, flags, words",
    [
        (lambda source, output: flip_last_bit(output), [], "has changed"),
        (lambda source, output: flip_last_bit(source / "model.safetensors"), [], "other source"),
        (lambda source, output: (source / "chat_template.jinja").write_text("x"), [], "options"),
        (lambda source, output: Path(f"{output}.receipt.json").unlink(), [], "no receipt"),
        (lambda source, output: Path(f"{output}.receipt.json").write_text("{}"), [], "format"),
        (lambda source, output: None, ["--quant", "q8_0"], "another recipe"),
        (lambda source, output: None, ["--tensor-type", "attn_q=f16"], "other options"),
    ],
)
def test_any_other_file_is_replaced_only_by_force(hf2q, source, output, change, flags, words):
    command = ["convert", source, "-o", output, *flags]
    hf2q("convert", source, "-o", output)
    change(source, output)
    before = files_beside(output)
    message = hf2q(*command, code=2).stderr
    assert words in message and "--force" in message
    assert files_beside(output) == before
    hf2q(*command, "--force")
    assert "up to date" in hf2q(*command).stderr


def test_the_output_may_not_be_a_folder_or_the_source(hf2q, source):
    before = files_beside(source / "config.json")
    assert "must be a file" in hf2q("convert", source, "-o", source, code=2).stderr
    result = hf2q("convert", source, "-o", source / "model.safetensors", "--force", code=2)
    assert "source's files" in result.stderr
    assert files_beside(source / "config.json") == before


def test_a_failed_conversion_keeps_the_old_output(hf2q, source, output):
    hf2q("convert", source, "-o", output)
    before = files_beside(output)
    again = ["convert", source, "-o", output, "--quant", "f32", "--force"]
    result = hf2q(*again, code=1, **limit(resource.RLIMIT_FSIZE, 1 << 18))
    assert f"error: cannot write {output}: File too large" in result.stderr
    assert files_beside(output) == before

    broken = checkpoint_of("llama")
    broken.tensors[UP][0, 0] = math.nan
    broken.save(source)
    hf2q(*again, code=3)
    assert files_beside(output) == before


def test_ctrl_c_leaves_nothing(build_dir, large_source, output):
    code, log = stop_midway(build_dir, large_source, output, signal.SIGINT)
    assert code == 130 and log.endswith("error: interrupted\n")
    assert files_beside(output) == {}


def test_the_next_run_cleans_up_after_a_kill(hf2q, build_dir, large_source, source, output):
    assert stop_midway(build_dir, large_source, output, signal.SIGKILL)[0] == -signal.SIGKILL
    assert not output.exists()
    hf2q("convert", source, "-o", output)
    hf2q("convert", source, "-o", output.with_name("fresh.gguf"))
    assert not list(output.parent.glob("*.partial"))
    assert output.read_bytes() == output.with_name("fresh.gguf").read_bytes()


@pytest.mark.full
def test_a_large_model_converts_under_a_small_memory_limit(hf2q, large_source, output):
    flags = ["--quant", "q4_0", "--threads", 2]
    hf2q("convert", large_source, "-o", output, *flags, **limit(resource.RLIMIT_DATA, 256 << 20))
    assert list(Gguf(output).tensors["blk.0.ffn_up_exps.weight"].shape) == [2048, 2816, 64]
    output.unlink()


def test_split_parts_hold_the_same_model(hf2q, our_logits, source, output):
    command = ["convert", source, "--quant", "f32", "-o", output]
    first = hf2q(*command, "--split-size", "200kB").stdout.strip()
    parts = sorted(output.parent.glob("tiny-0*.gguf"))
    assert len(parts) > 2 and first == str(output.with_name(f"tiny-00001-of-{len(parts):05}.gguf"))
    for index, part in enumerate(map(Gguf, parts)):
        assert (part.keys["split.no"], part.keys["split.count"]) == (index, len(parts))
        assert sum(tensor.n_bytes for tensor in part.tensors.values()) <= 200_000
    assert "up to date" in hf2q(*command, "--split-size", "200kB").stderr
    split_logits = our_logits(first, [1, 2, 3])
    hf2q(*command, "--force")
    assert (split_logits == our_logits(output, [1, 2, 3])).all()


def test_another_split_goes_by_force_and_only_so(hf2q, source, output):
    command = ["convert", source, "--quant", "f32", "-o", output]
    hf2q(*command)
    bystanders = ["tiny-2.gguf", "tiny-2-00001-of-00002.gguf"]
    for name in bystanders:
        output.with_name(name).write_text("another model")
    for split in [["--split-size", "100kB"], ["--split-size", "300kB"], []]:
        before = files_beside(output)
        assert "split otherwise; --force" in hf2q(*command, *split, code=2).stderr
        assert files_beside(output) == before
        assert "deleted" in hf2q(*command, *split, "--force").stderr
        receipt = Path(f"{output}.receipt.json")
        written = [part["name"] for part in json.loads(receipt.read_text())["outputs"]]
        assert set(files_beside(output)) == {*written, receipt.name, *bystanders}
    hf2q("convert", output, "-o", output, "--quant", "q8_0", "--split-size", "100kB", "--force")
    assert output.exists()


def test_a_folder_is_converted_into_the_store_once(hf2q, source):
    assert "as q4_k_m" in hf2q("smoke", source).stderr
    assert "as q4_k_m" not in hf2q("smoke", source).stderr
    stored = hf2q("convert", source)
    assert "up to date" in stored.stderr
    assert hf2q("convert", source, "--tensor-type", "attn_q=f16").stdout != stored.stdout


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--quant", "q7_z"], "choose from f32"),
        (["--revision", "v2"], "needs a repository"),
        (["--repo", "owner/name"], "one source"),
        (["--threads", "0"], "--threads"),
        (["--split-size", "0"], "more than 0"),
    ],
)
def test_wrong_flags_are_usage_errors(convert, source, flags, words):
    assert words in convert.error(source, *flags, code=2)
