"""Typing a command: what a mistyped word gets, and what a shell completes."""

import functools
import os
import random
import shutil
import subprocess

import pytest
from flag_reference import commands_of, flags_of, help_of


@pytest.fixture
def run(hf2q, tmp_path):
    env = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
    return functools.partial(hf2q, state_root=tmp_path, env=env)


@pytest.mark.parametrize(
    ("arguments", "meant"),
    [
        (["sevre"], "serve"),
        (["generate", "--temp", "0"], "--temperature"),
        (["generate", "--max_tokens=3"], "--max-tokens"),
        (["info", "--log-levle", "debug"], "--log-level"),
        (["info", "m.gguf", "--device", "cdua"], "cuda"),
        (["convert", ".", "--quant", "Q4KM"], "q4_k_m"),
        (["convert", ".", "--quant", "q8"], "q8_0"),
        (["convert", ".", "--tensor-type", "ffn=q6k"], "Q6_K"),
        (["cache", "lsit"], "list"),
    ],
)
def test_a_mistyped_word_gets_the_nearest(run, arguments, meant):
    assert f"did you mean {meant}?" in run(*arguments, code=2).stderr


@pytest.mark.parametrize("flag", ["--lora", "--tensor-type", "--threads"])
def test_an_empty_value_is_not_taken_for_no_flag(run, flag):
    assert f"{flag} needs a value" in run("convert", ".", flag, "", code=2).stderr


def test_a_word_like_nothing_gets_no_guess(run):
    assert run("info", "--zebra", code=2).stderr.endswith("has no flag --zebra; see --help\n")


def test_any_long_flag_is_found_from_one_slip(run, build_dir):
    rng = random.Random(0)
    for flag in flags_of(help_of(build_dir / "hf2q", "serve")):
        if len(flag) > 11:
            place = rng.randrange(2, len(flag))
            typed = flag[:place] + "Z" + flag[place + rng.randrange(2) :]
            assert f"did you mean {flag}?" in run("serve", typed, code=2).stderr


def test_completions_follow_the_line(run, build_dir, tmp_path):
    def complete(line):
        return run("completions", "--line", line).stdout.split()

    (tmp_path / "models/v1/hub/owner/name").mkdir(parents=True)
    assert complete("hf2q ") == commands_of(build_dir / "hf2q")
    assert complete("hf2q -v serve --kv-p") == ["--kv-persist", "--kv-persist-budget"]
    assert complete("hf2q info --json --device c") == ["cpu", "cuda"]
    assert complete("hf2q convert x --quant q8") == ["q8_0"]
    assert complete("hf2q cache ") == ["list", "size", "clear"]
    assert complete("hf2q parity --ctx 9 check o") == ["owner/name"]
    assert complete("hf2q eval --text ") == complete("hf2q nothing --") == []


@pytest.mark.parametrize(
    ("shell", "script"),
    [
        (
            "bash",
            'eval "$(hf2q completions --shell bash)"; COMP_LINE="hf2q info --dev x"; COMP_POINT=15;'
            ' _hf2q hf2q; echo "${COMPREPLY[@]}"',
        ),
        (
            "zsh",
            'compdef() { :; }; compadd() { echo ${(P)2}; }; eval "$(hf2q completions --shell zsh)";'
            " words=(hf2q info --dev x); CURRENT=3; _hf2q",
        ),
        ("fish", "hf2q completions --shell fish | source; complete -C 'hf2q info --dev'"),
    ],
)
def test_a_shell_runs_its_script(build_dir, shell, script):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    env = os.environ | {"PATH": f"{build_dir}:{os.environ['PATH']}"}
    assert subprocess.check_output([shell, "-c", script], env=env, text=True) == "--device\n"
