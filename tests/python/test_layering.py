"""Only the command line and the server spell options and headers, and only `models` a family."""

import re
from pathlib import Path

import numpy as np
from flag_reference import commands_of, flags_of, help_of
from safetensors.numpy import save_file

SOURCE = Path(__file__).resolve().parents[2] / "src"
CLIENTS = {"cli", "server"}
LITERAL_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])'|"(?:\\.|[^"\\\n])*"|//.*""")
FLAG_OR_HEADER = re.compile(r"(?i)(?<![\w-])(?:--|x-hf2q-)[a-z][\w-]*")


def names_in(code):
    return FLAG_OR_HEADER.findall(" ".join(LITERAL_OR_COMMENT.findall(code)))


def test_names_are_found_in_strings_and_comments_but_not_in_code():
    code = """if (c == '"') --depth; fail("try --ctx \\"{}\\""), --left;  // see X-Hf2q-Note"""
    assert names_in(code) == ["--ctx", "X-Hf2q-Note"]


def test_nothing_below_the_clients_names_a_flag_or_a_header():
    found = [
        f"{path.relative_to(SOURCE)}: {name}"
        for path in sorted(SOURCE.rglob("*"))
        if path.suffix in {".h", ".cc", ".cu", ".cuh"}
        and path.relative_to(SOURCE).parts[0] not in CLIENTS
        for name in names_in(path.read_text())
    ]
    assert not found, "format an Option (base/option.h) instead:\n" + "\n".join(found)


def test_the_manual_lists_the_supported_model_types_and_only_models_names_one(hf2q, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "unheard_of"}')
    save_file({"weight": np.zeros(1, np.float32)}, tmp_path / "model.safetensors")
    error = hf2q("convert", tmp_path, "-o", tmp_path / "out.gguf", code=3).stderr
    types = set(re.search(r"these are supported: (.*)", error)[1].split(", "))

    manual = SOURCE.parent / "docs"
    families = (manual / "models.md").read_text().split("\n## ")[0]
    rows = [line.split("|") for line in families.splitlines() if line.startswith("| ")][1:]
    listed, architectures = (
        {name for row in rows for name in re.findall(r"`(.+?)`", row[column])} for column in (2, 3)
    )
    assert listed <= types
    encoders = set(re.findall(r"`(.+?)`", (manual / "embeddings.md").read_text()))
    assert {name.removesuffix("_text") for name in types - encoders} <= listed

    # GGUF names some kinds of tokenizer after models.
    literals = {f'"{name}"' for name in types | architectures}
    found = [
        f"{path.relative_to(SOURCE)}: {literal}"
        for path in sorted(SOURCE.rglob("*.cc"))
        if not any(path.is_relative_to(SOURCE / part) for part in ("models", "text/tokenizer"))
        for literal in literals.intersection(LITERAL_OR_COMMENT.findall(path.read_text()))
    ]
    assert not found


def test_every_option_is_named_by_a_real_flag(build_dir):
    program = build_dir / "hf2q"
    helps = [help_of(program, command) for command in commands_of(program)]
    real = {name for text in helps for names in flags_of(text) for name in names.split(", ")}
    named = names_in((SOURCE / "cli/flags/option_flags.cc").read_text())
    assert len(set(named)) == len(named) > 30
    assert set(named) <= real
