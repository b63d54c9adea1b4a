"""Prints docs/flags.md from the program's own --help. A test keeps the two in step."""

import argparse
import re
import subprocess
from pathlib import Path

HEAD = """# Flags

Every flag, as `--help` gives it. [Commands](commands.md) explains them, and
[config.toml](configuration.md) can hold defaults.

<!-- Made by: python3 scripts/flag_reference.py build/hf2q > docs/flags.md -->"""


def help_of(program: Path, *command: str) -> str:
    return subprocess.check_output([program, *command, "--help"], text=True)


def section(text: str, title: str) -> str:
    return re.split(rf"(?im)^{title}:\n", text)[1].split("\n\n")[0]


def commands_of(program: Path) -> list[str]:
    return re.findall(r"(?m)^  ([a-z-]+)", section(help_of(program), "subcommands"))


def flags_of(text: str) -> dict[str, str]:
    """The meaning of each flag, by its names."""
    flags = {}
    for entry in re.split(r"(?m)^ {2,10}(?=-)", section(text, "options"))[1:]:
        usage, meaning = re.split(r"(?<!,| )(?: {2,}|\s*\n\s+)", entry, maxsplit=1)
        flags[", ".join(re.findall(r"-[\w-]+", usage))] = " ".join(meaning.split())
    del flags["-h, --help"]
    return flags


def reference(program: Path) -> str:
    """Flags that the same commands share are listed together, once."""
    owners = {flag: ["every command"] for flag in flags_of(help_of(program)).items()}
    for command in commands_of(program):
        for flag in flags_of(help_of(program, command)).items():
            owners.setdefault(flag, []).append(f"`{command}`")
    tables: dict[str, list[str]] = {}
    for (names, meaning), commands in owners.items():
        escaped = re.sub(r"([|<*])", r"\\\1", meaning)
        tables.setdefault(", ".join(commands), []).append(f"| `{names}` | {escaped} |")
    parts = [HEAD]
    for title, rows in tables.items():
        parts += [f"## For {title}", "\n".join(["| Flag | Meaning |", "|---|---|", *rows])]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    print(reference(parser.parse_args().program), end="")
