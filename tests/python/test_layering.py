"""Only the command line and the server know how users spell options, and how replies are headed."""

import re
from pathlib import Path

from flag_reference import commands_of, flags_of, help_of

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


def test_every_option_is_named_by_a_real_flag(build_dir):
    program = build_dir / "hf2q"
    helps = [help_of(program, command) for command in commands_of(program)]
    real = {name for text in helps for names in flags_of(text) for name in names.split(", ")}
    named = names_in((SOURCE / "cli/flags/option_flags.cc").read_text())
    assert len(set(named)) == len(named) > 30
    assert set(named) <= real
