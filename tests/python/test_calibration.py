"""Importance matrices and `--quant auto`."""

import collections
import fcntl
import inspect
import json
import random
import re
import signal
import struct
import subprocess

import numpy as np
import pytest
import tiny
import torch
from checkpoints import UP, Gguf, add_mtp_head, checkpoint_of
from conftest import GPUS
from tokenizers import Tokenizer

CHUNK = 64
TOKENS = tiny.random_tokens(100)
QUICK = ["llama", "nemotron_h", "qwen35_moe", "gemma4_moe", "gemma4_e2b", "deepseek4"]
FAMILIES = [pytest.param(f, marks=[] if f in QUICK else pytest.mark.full) for f in tiny.CONFIGS]
DEVICES = ["cpu", *GPUS]
WIDE = {"hidden_size": 256, "intermediate_size": 512}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    generator = random.Random(0)
    words = ["".join(generator.choices("etaoinshrdlu{}();=", k=5)) for _ in range(130)]
    path = tmp_path_factory.mktemp("corpus") / "é text.txt"
    path.write_text("".join(word + generator.choice("  \n") for word in words))
    return path


@pytest.fixture
def calibrate(corpus):
    return ["--imatrix-corpus", corpus, "--imatrix-n-ctx", CHUNK]


def chunks_of(corpus, folder):
    tokens = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(corpus.read_text()).ids
    return torch.tensor(tokens[: len(tokens) // CHUNK * CHUNK]).view(-1, CHUNK)


def energies_in(path):
    """By tensor name: sums as [matrices, columns], and counts."""
    file = Gguf(path)
    names = [name.removesuffix(".counts") for name in file.tensors if name.endswith(".counts")]
    counts = {name: file.values(f"{name}.counts").ravel() for name in names}
    return {n: (file.values(f"{n}.in_sum2").reshape(len(c), -1), c) for n, c in counts.items()}


@torch.no_grad()
def energies_in_pytorch(model, chunks):
    """Those of each dense matmul, and of each stack of experts."""
    found = collections.defaultdict(int)  # a looped layer adds up its passes

    def dense(module, inputs):
        x = inputs[0]
        found[module] += x.reshape(-1, x.shape[-1]).square().sum(0, keepdim=True)

    def hidden_of(module, expert, x):
        if not hasattr(module, "gate_up_proj"):
            return module.act_fn(x @ module.up_proj[expert].T)
        if hasattr(module, "gate_up_proj_bias"):  # gpt-oss's are also transposed
            return module._apply_gate(
                x @ module.gate_up_proj[expert] + module.gate_up_proj_bias[expert]
            )
        return module._apply_gate(x @ module.gate_up_proj[expert].T)

    def experts(module, inputs):
        x, ids = inputs[:2]
        taken = [x[(ids == e).any(1)] for e in range(len(module.down_proj))]
        hidden = [hidden_of(module, expert, rows) for expert, rows in enumerate(taken)]
        for place, rows in enumerate([taken, hidden]):
            found[module, place] += torch.stack([each.square().sum(0) for each in rows])

    for name, module in model.named_modules():
        # MLA's absorbed matrices meet other inputs than kv_b_proj does.
        if isinstance(module, torch.nn.Linear) and not name.endswith(("lm_head", "kv_b_proj")):
            module.register_forward_pre_hook(dense)
        elif name.endswith(".experts"):
            module.register_forward_pre_hook(experts)
    model(chunks, use_cache=False)
    return [energy.numpy() for energy in found.values()]


@torch.no_grad()
def put_on_byte_grid(model):
    """Collection runs the matrices as Q8_0, which holds these values exactly."""
    for name, weight in model.named_parameters():
        if weight.ndim > 1:
            step = 2 ** (2 * weight.std() / 127).log2().round()
            levels = (weight / step).round().clamp(-127, 127)
            levels[..., ::16] = torch.where(weight[..., ::16] < 0, -127, 127)
            if "kv_b_proj" in name:  # a GGUF has its key rows transposed
                levels[::16] = torch.where(weight[::16] < 0, -127, 127)
            weight.copy_(levels * step)


def distance(ours, theirs):
    """Conversion may permute columns."""
    if ours.shape != theirs.shape:
        return np.inf
    return np.linalg.norm(np.sort(ours) - np.sort(theirs)) / np.linalg.norm(theirs)


def divergence(reference, logits):
    p, q = (torch.tensor(x.copy()).log_softmax(1) for x in (reference, logits))
    return (p.exp() * (p - q)).sum(1).mean().item()


@pytest.mark.parametrize("device", ["reference", *DEVICES], indirect=True)
@pytest.mark.parametrize("family", FAMILIES)
def test_collected_energies_are_pytorchs(convert, calibrate, corpus, tmp_path, family, device):
    folder, matrix = tmp_path / "model", tmp_path / "imatrix.gguf"
    # A second random DeltaNet layer magnifies the rounding of all that comes before it.
    one_of_each = {"num_hidden_layers": 2, "full_attention_interval": 2}
    is_cut = family.startswith("qwen35") and device != "reference"
    model = tiny.make_model(family, **(one_of_each if is_cut else {}))
    put_on_byte_grid(model)
    model.save_pretrained(folder)
    tiny.save_tokenizer(folder)
    file = convert(
        folder, "--quant", "q8_0", *calibrate, "--imatrix-out", matrix, "--device", device
    )

    ours = energies_in(matrix)
    matmuls = {n for n, t in file.types.items() if t == "Q8_0" and "token_embd" not in n}
    assert matmuls <= ours.keys()
    tokens = chunks_of(corpus, folder).numel()
    assert all(counts.sum() % tokens == 0 for _, counts in ours.values())
    # We divide the residual streams by their number before they meet a matrix, and they after.
    streams = model.config.hc_count if family == "qwen4_exp" else 1
    for name in ours:
        if re.search(r"hc_.*(down|inject)", name):
            ours[name] = (ours[name][0] * streams**2, ours[name][1])
    for theirs in energies_in_pytorch(model, chunks_of(corpus, folder)):
        # Off the reference, a near tie may send a token to another expert.
        limit = 1e-4 if device == "reference" else 0.05 if len(theirs) > 1 else 0.02
        assert min(distance(sums, theirs) for sums, _ in ours.values()) < limit


def write_dat(path, energies):
    entries = [
        struct.pack("<i", len(name))
        + name.encode()
        + struct.pack("<ii", 1, sums.size)
        + sums.tobytes()
        for name, (sums, _) in energies.items()
    ]
    path.write_bytes(struct.pack("<i", len(entries)) + b"".join(entries))


def test_a_saved_matrix_lowers_the_weighted_error_as_a_collected_one_does(
    convert, calibrate, tmp_path
):
    model, matrix = checkpoint_of("qwen3_moe"), tmp_path / "imatrix.gguf"
    exact, plain = convert(model), convert(model, "--quant", "q4_1", "--no-calibration")
    collected = convert(model, "--quant", "q4_1", *calibrate, "--imatrix-out", matrix)
    saved = convert(model, "--quant", "q4_1", "--imatrix", matrix)
    energies = energies_in(matrix)
    write_dat(tmp_path / "old.dat", energies)
    old = convert(model, "--quant", "q4_1", "--imatrix", tmp_path / "old.dat")

    for name, (sums, _) in energies.items():
        assert saved.tensors[name].data.tobytes() == collected.tensors[name].data.tobytes()
        if saved.types[name] == "Q4_1":
            errors = [(f.values(name) - exact.values(name)) ** 2 for f in (plain, saved, old)]
            without, *guided = ((error * sums[:, None]).sum() for error in errors)
            assert max(guided) < without, name


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ({"intermediate_size": 128}, "160 values for blk.0.ffn_down.weight, which is [96, 128]"),
        ({"num_hidden_layers": 1}, "this model has no tensor blk.1."),
        ({"num_hidden_layers": 3}, "it has nothing for layer 2"),
    ],
)
def test_another_models_matrix_is_refused(convert, calibrate, tmp_path, other, words):
    convert(checkpoint_of(), *calibrate, "--imatrix-out", tmp_path / "imatrix.gguf")
    message = convert.error(checkpoint_of(**other), "--imatrix", tmp_path / "imatrix.gguf")
    assert "is for another model" in message and words in message


def test_a_mtp_head_needs_no_figures(convert, calibrate, tmp_path):
    qwen, matrix = checkpoint_of("qwen35"), tmp_path / "imatrix.gguf"
    trunk = convert(qwen, "--quant", "q4_k_m", *calibrate, "--imatrix-out", matrix)
    add_mtp_head(qwen)
    for flags in (calibrate, ["--imatrix", matrix]):
        file = convert(qwen, "--quant", "q4_k_m", *flags)
        assert file.types["blk.4.attn_q.weight"] == trunk.types["blk.3.attn_q.weight"]
        assert np.array_equal(*(f.values("blk.3.attn_q.weight") for f in (file, trunk)))


def test_a_file_that_is_no_matrix_is_refused(convert, corpus, tmp_path):
    model = checkpoint_of()
    convert(model)
    assert 'general.type is not "imatrix"' in convert.error(model, "--imatrix", convert.output)
    assert "is not an importance matrix" in convert.error(model, "--imatrix", corpus)
    write_dat(tmp_path / "nan.dat", {"blk.0.attn_q.weight": (np.full(96, np.nan, "f4"), 1)})
    assert "blk.0.attn_q.weight has a" in convert.error(model, "--imatrix", tmp_path / "nan.dat")


def test_a_corpus_works_as_people_save_it(convert, corpus, tmp_path):
    windows = tmp_path / "windows.txt"
    windows.write_text(corpus.read_text(), encoding="utf-8-sig", newline="\r\n")
    files = []
    for text in (corpus, windows):
        convert(checkpoint_of(), "--quant", "q4_0", "--imatrix-corpus", text)
        files.append(convert.output.read_bytes())
    assert files[0] == files[1]


def test_an_imatrix_tier_calibrates_on_the_models_own_text(convert, tmp_path):
    model, matrix = checkpoint_of("qwen3_moe"), tmp_path / "imatrix.gguf"
    plain = convert(model, "--quant", "apex-compact")
    guided = convert(model, "--quant", "apex-i-compact", "--imatrix-out", matrix, "--threads", 2)
    first = convert.output.read_bytes()
    assert guided.types == plain.types
    assert energies_in(matrix)["blk.0.attn_q.weight"][1] >= 16384
    assert sorted(path.name for path in convert.output.parent.iterdir()) == [
        "tiny.gguf",
        "tiny.gguf.receipt.json",
    ]
    convert(model, "--quant", "apex-i-compact", "--threads", 1)
    assert convert.output.read_bytes() == first


@pytest.mark.parametrize("family", FAMILIES)
def test_rescaling_changes_the_weights_and_not_the_model(convert, calibrate, our_logits, family):
    model = checkpoint_of(family)
    plain = convert(model)
    expected = our_logits(convert.output, TOKENS, cache_rounding=family != "deepseek4")
    flags = ["--quant", "auto", "--tensor-type", ".=f32", "--target-bpw", 32]
    rescaled = convert(model, *flags, *calibrate)
    logits = our_logits(convert.output, TOKENS, cache_rounding=family != "deepseek4")
    assert rescaled.keys["hf2q.channels_rescaled"]
    # Its sublayers read gated sums of the streams, so no norm of theirs can take a scale.
    # Neither can the norms of a looped layer.
    has_few = family in ["qwen4_exp", "inkling2_loop"]
    names = plain.types if has_few else ["blk.1.attn_norm.weight"]
    assert not all(np.allclose(plain.values(name), rescaled.values(name)) for name in names)
    np.testing.assert_allclose(logits, expected, atol=2e-4)


@pytest.mark.parametrize("device", DEVICES, indirect=True)
@pytest.mark.parametrize("family", ["llama", pytest.param("qwen3_moe", marks=pytest.mark.full)])
def test_auto_is_closer_than_a_recipe_of_its_size(
    convert, calibrate, corpus, our_logits, tmp_path, family, device
):
    folder = checkpoint_of(family, **WIDE).save(tmp_path / "model")
    text = corpus.read_text().split()[::-1]
    tokens = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(" ".join(text)).ids[:300]
    convert(folder)
    exact = our_logits(convert.output, tokens)
    convert(folder, "--quant", "q3_k_m", *calibrate)
    size, fixed = convert.output.stat().st_size, our_logits(convert.output, tokens)
    convert(folder, "--quant", "auto", "--target-size", size, *calibrate, "--device", device)
    assert 0.98 * size < convert.output.stat().st_size <= size
    assert divergence(exact, our_logits(convert.output, tokens)) < 0.7 * divergence(exact, fixed)


# Their layers come to few enough bits for the drift to be fitted.
NARROW = ["qwen35_moe", "gemma4_moe", "deepseek4", "granite_hybrid", "gpt_oss"]


@pytest.mark.parametrize(
    "family", ["llama", "granite_moe", *(pytest.param(f, marks=pytest.mark.full) for f in NARROW)]
)
def test_later_matrices_make_up_for_the_errors_of_earlier_ones(
    convert, calibrate, corpus, our_logits, tmp_path, family
):
    """MXFP4 takes no error feedback, so the gain over an importance matrix is the drift fit's."""
    folder = checkpoint_of(family).save(tmp_path / "model")
    tokens = chunks_of(corpus, folder)[0].tolist()
    convert(folder)
    exact = our_logits(convert.output, tokens)
    flags = ["--tensor-type", r"^blk\.=mxfp4", "--tensor-type", ".=f32", *calibrate]
    convert(folder, "--quant", "q4_0", *flags)
    plain = divergence(exact, our_logits(convert.output, tokens))
    convert(folder, "--quant", "auto", "--target-bpw", 32, *flags)
    assert divergence(exact, our_logits(convert.output, tokens)) < 0.5 * plain


def test_the_drift_fit_repeats_at_any_thread_count(hf2q, calibrate, tmp_path):
    folder = checkpoint_of(**WIDE).save(tmp_path / "model")
    command = ["convert", folder, "--quant", "auto", "--tensor-type", ".=q3_k", *calibrate]
    outputs = {threads: tmp_path / f"{threads}.gguf" for threads in (1, 3)}
    for threads, output in outputs.items():
        hf2q(*command, "--threads", threads, "-o", output)
    assert outputs[1].read_bytes() == outputs[3].read_bytes()


def test_auto_spends_its_bytes_where_errors_matter(convert, calibrate):
    model = checkpoint_of(**WIDE)
    model.tensors[UP.replace("up_proj", "down_proj")] *= 1e-3
    file = convert(model, "--quant", "auto", "--target-bpw", 4.5, *calibrate)
    assert file.types["blk.0.ffn_up.weight"] == "IQ2_XXS" != file.types["blk.1.ffn_up.weight"]
    tensors = file.tensors.values()
    assert 4.4 < 8 * sum(t.n_bytes for t in tensors) / sum(t.n_elements for t in tensors) <= 4.5


def test_the_cost_of_a_matrix_before_a_router_is_the_square_of_its_effect(
    convert, calibrate, tmp_path
):
    """It would not be, if a few tokens went to other experts in the analysis."""

    def costs(factor):
        model, survey = checkpoint_of("granite_moe"), tmp_path / f"{factor}.json"
        model.tensors["model.layers.0.self_attn.o_proj.weight"] *= factor
        convert(model, "--quant", "auto", "--survey", survey, *calibrate)
        damage = json.loads(survey.read_text())["damage"]
        return np.array([damage[f"blk.0.attn_{part}.weight"]["Q4_0"] for part in "qkv"])

    np.testing.assert_allclose(costs(1 / 4) / costs(1 / 16), 16, rtol=0.25)


def test_auto_also_weighs_languages_that_its_text_lacks(convert, calibrate, corpus, tmp_path):
    """The table's rows are zero, and so lose nothing, for every token of the text."""
    model = checkpoint_of(tie_word_embeddings=False)
    used = chunks_of(corpus, model.save(tmp_path / "model")).unique()
    model.tensors["model.embed_tokens.weight"][used] = 0
    convert(model, "--quant", "auto", "--survey", tmp_path / "survey.json", *calibrate)
    damage = json.loads((tmp_path / "survey.json").read_text())["damage"]
    assert damage["token_embd.weight"]["Q4_0"] > 1e-6


def test_auto_repeats_at_any_thread_count_and_from_its_survey(hf2q, calibrate, tmp_path):
    folder, survey = checkpoint_of("qwen3_moe").save(tmp_path / "model"), tmp_path / "survey.json"
    outputs = [tmp_path / f"{name}.gguf" for name in "abc"]
    command = ["convert", folder, "--quant", "auto", "--target-bpw", 6.5, *calibrate]
    assert "a guess" in hf2q(*command, "--dry-run").stdout
    hf2q(*command, "-o", outputs[0], "--threads", 1)
    hf2q(*command, "-o", outputs[1], "--threads", 3, "--survey", survey)
    hf2q(*command, "-o", outputs[2], "--survey", survey)
    assert len({path.read_bytes() for path in outputs}) == 1
    assert (
        f"({outputs[0].stat().st_size} bytes)"
        in hf2q(*command, "--dry-run", "--survey", survey).stdout
    )

    assert "is up to date" in hf2q(*command, "-o", outputs[0]).stderr
    command[5] = 6.5001
    assert "other options" in hf2q(*command, "-o", outputs[0], code=2).stderr
    command[-1] = CHUNK // 2
    assert "other weights or text" in hf2q(*command, "--survey", survey, code=3).stderr
    survey.write_text(json.dumps({"survey_version": 2}))
    assert "not a survey of version 1" in hf2q(*command, "--survey", survey, code=3).stderr


DEEP = {"num_hidden_layers": 14, "hidden_size": 32, "intermediate_size": 32}


def test_an_interrupted_analysis_resumes_to_the_same_bytes(hf2q, build_dir, calibrate, tmp_path):
    folder = checkpoint_of(**DEEP).save(tmp_path / "model")
    command = ["convert", folder, "--quant", "auto", "--target-bpw", "6.5", *calibrate, "-o"]
    output, kept = tmp_path / "out.gguf", tmp_path / "out.gguf.survey.partial"
    words = [str(word) for word in [build_dir / "hf2q", "-v", *command, output]]
    with open(tmp_path / "out.gguf.partial", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # so that it cannot finish before the signal comes
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
            next(line for line in process.stderr if "calibrating layer 9" in line)
            process.send_signal(signal.SIGINT)
            process.stderr.read()
    assert process.returncode == 130 and not output.exists()
    (tmp_path / "whole.gguf.survey.partial").write_bytes(kept.read_bytes()[:-64])

    assert int(re.search(r"analysis after (\d+) of", hf2q(*command, output).stderr)[1]) >= 10
    assert "starts afresh" in hf2q(*command, tmp_path / "whole.gguf").stderr
    assert output.read_bytes() == (tmp_path / "whole.gguf").read_bytes()
    assert not list(tmp_path.glob("*.partial"))


@pytest.mark.full
def test_the_analysis_has_no_more_runs_in_a_deeper_model(hf2q, calibrate, tmp_path):
    folder = checkpoint_of(**DEEP | {"num_hidden_layers": 90}).save(tmp_path / "model")
    flags = ["--quant", "auto", "--survey", tmp_path / "survey.json", *calibrate]
    log = hf2q("-v", "convert", folder, *flags, "-o", tmp_path / "out.gguf").stderr
    runs = [int(count) for count in re.findall(r"has (\d+) runs", log)]
    assert max(runs[46:]) <= max(runs[:46])
    costs = json.loads((tmp_path / "survey.json").read_text())["damage"]
    assert len(costs) == 7 * 90 + 1 and all(c["Q4_0"] > c["Q8_0"] > 0 for c in costs.values())


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--target-bpw", "4"], "--target-bpw needs --quant auto"),
        (["--imatrix-n-ctx", "64"], "--imatrix-n-ctx is for calibration"),
        (["--quant", "auto", "--no-calibration"], "--no-calibration excludes"),
        (["--imatrix-corpus", "a", "--no-calibration"], "--no-calibration excludes"),
        (["--quant", "native", "--imatrix-corpus", "a"], "name another recipe"),
        (["--imatrix", "a", "--imatrix-corpus", "b"], "--imatrix gives one"),
        (["--quant", "auto", "--imatrix", "a"], "give its text with --imatrix-corpus"),
        (["--quant", "auto", "--target-size", "1MB", "--target-bpw", "4"], "exclude each other"),
        (["--quant", "auto", "--target-bpw", "2"], "the target is too small"),
        (["--quant", "auto", "--imatrix-n-ctx", "2048"], "more than the model's context"),
    ],
)
def test_a_flag_that_cannot_work_is_refused(convert, flags, words):
    assert words in convert.error(checkpoint_of(), *flags, code=2)


def test_a_matrix_file_is_replaced_only_by_force(convert, calibrate, tmp_path):
    (tmp_path / "mine").write_text("precious")
    flags = [*calibrate, "--imatrix-out", tmp_path / "mine"]
    assert "--force replaces it" in convert.error(checkpoint_of(), *flags, code=2)
    assert (tmp_path / "mine").read_text() == "precious"
    folder = checkpoint_of().save(tmp_path / "model")
    flags[-1] = folder / "model.safetensors"
    assert "needs a file of its own" in convert.error(folder, *flags, "--force", code=2)


def test_too_little_text_is_refused(convert, corpus):
    flags = ["--quant", "auto", "--imatrix-corpus", corpus]
    assert "needs at least 4" in convert.error(checkpoint_of(), *flags)


@pytest.mark.full
@pytest.mark.parametrize("family", ["llama", "qwen3_moe", "qwen35_moe", "gemma4_moe"])
@pytest.mark.parametrize("recipe", ["q4_0", "iq4_nl"])
def test_llama_cpp_and_we_read_each_others_matrices(
    convert, corpus, llama_program, tmp_path, family, recipe
):
    def run(name, *arguments):
        subprocess.run([llama_program(name), *map(str, arguments)], check=True, capture_output=True)

    model = checkpoint_of(family, **({"num_hidden_layers": 8} if family == "llama" else {}))
    exact, original = convert(model), convert.output
    ours, theirs, old = (tmp_path / name for name in ["ours.gguf", "theirs.gguf", "theirs.dat"])
    collect = ["-m", original, "-f", corpus, "-c", CHUNK, "-t", 1, "--no-ppl"]
    run("llama-imatrix", *collect, "-o", theirs)
    run("llama-imatrix", *collect, "-o", old, "--output-format", "dat")
    flags = ["--imatrix-corpus", corpus, "--imatrix-n-ctx", CHUNK, "--imatrix-out", ours]
    convert(model, "--quant", recipe, *flags)
    energies = energies_in(ours)
    for name, (sums, _) in energies_in(theirs).items():
        assert distance(energies[name][0], sums) < 0.1, name

    run("llama-quantize", "--imatrix", ours, original, tmp_path / "by-them.gguf", recipe, 1)
    by_them = Gguf(tmp_path / "by-them.gguf")
    for matrix in (theirs, old):
        by_us = convert(model, "--quant", recipe, "--imatrix", matrix)
        assert by_us.types == by_them.types

        def error(file):
            squares = {n: (file.values(n) - exact.values(n)) ** 2 for n in energies}
            return sum((squares[n] * sums[:, None]).sum() for n, (sums, _) in energies.items())

        assert error(by_us) < error(by_them)


@pytest.mark.full
def test_llama_perplexity_confirms_eval(hf2q, smollm_gguf, llama_program, tmp_path):
    text, base = tmp_path / "text.txt", tmp_path / "base.kld"
    text.write_text(inspect.getsource(subprocess))
    original, model = smollm_gguf("f16"), smollm_gguf("q4_0")
    command = [
        llama_program("llama-perplexity"),
        "-c",
        "512",
        "--chunks",
        "2",
        "--kl-divergence-base",
        base,
    ]
    subprocess.run([*command, "-m", original, "-f", text], check=True, capture_output=True)
    report = subprocess.run(
        [*command, "-m", model, "--kl-divergence"], check=True, capture_output=True, text=True
    ).stdout

    def theirs(label):
        return float(report.split(label)[1].split(":")[1].split()[0])

    ours = json.loads(
        hf2q("eval", model, "--reference", original, "--text", text, "--chunks", 2, "--json").stdout
    )
    assert ours["reference_perplexity"] == pytest.approx(theirs("Mean PPL(base)"), rel=0.005)
    assert ours["perplexity"] == pytest.approx(theirs("Mean PPL(Q)"), rel=0.02)
    assert ours["mean_kl"] == pytest.approx(theirs("Mean    KLD"), rel=0.05)
