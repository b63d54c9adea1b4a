"""The manual and the package lists, against the program itself."""

import re
from pathlib import Path

import pytest
from flag_reference import commands_of, flags_of, help_of, reference

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@pytest.fixture(scope="module")
def program(build_dir):
    return build_dir / "hf2q"


@pytest.fixture(scope="module")
def flags(program):
    """Each command's long flags, with the global ones."""

    def names(*command):
        return set(re.findall(r"--[\w-]+", " ".join(flags_of(help_of(program, *command)))))

    return {command: names(command) | names() | {"--help"} for command in commands_of(program)}


def test_the_flag_reference_is_what_help_says(program):
    assert (ROOT / "docs/flags.md").read_text() == reference(program)


def test_the_table_of_commands_has_them_all(flags):
    table = re.findall(r"(?m)^\| \[`([a-z-]+)`\]", (ROOT / "docs/commands.md").read_text())
    assert table == list(flags)


def test_every_help_ends_with_an_example_of_its_command(program, flags):
    for command in flags:
        assert re.search(rf"Example:\s+hf2q {command}\b", help_of(program, command)), command


def test_commands_in_the_manual_and_in_help_have_real_flags(program, flags):
    texts = [page.read_text().replace("\\\n", " ") for page in PAGES]
    texts += [help_of(program, command) for command in flags]
    uses = re.findall(rf"\bhf2q ({'|'.join(flags)}) ([^\n`|#&]*)", "\n".join(texts))
    assert len(uses) > 40
    for command, rest in uses:
        assert set(re.findall(r"(?<!\S)--[\w-]+", rest)) <= flags[command], (command, rest)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles], name


def test_the_readme_lists_every_page():
    linked = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text()))
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}


def test_the_formula_needs_what_the_build_does():
    listed = re.findall(r"(?m)^build +\S+ +(\w\S*)", (ROOT / "scripts/packages.txt").read_text())
    needed = re.findall(r'depends_on "(.*?)"', (ROOT / "Formula/hf2q.rb").read_text())
    assert set(needed) == set(listed) - {"ccache", "googletest"}
