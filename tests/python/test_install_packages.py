"""scripts/install-packages.sh, in a copy of the checkout, with stand-ins for apt and dpkg."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
TABLE = (SCRIPTS / "packages.txt").read_text()
BUILD = [entry.split("|")[0] for entry in re.findall(r"(?m)^build +(\S+)", TABLE)]

# One program plays every tool. The machine is a JSON file.
TOOL = """
import fnmatch, json, os, sys
from pathlib import Path
path = Path(os.environ["MACHINE"])
machine, tool, words = json.loads(path.read_text()), Path(sys.argv[0]).name, sys.argv[1:]
names = [word for word in words if not word.startswith("-")]
if tool == "uname":
    print("Linux")
elif tool == "sudo":
    os.execvp(words[0], words)
elif tool == "dpkg-query":
    if any(fnmatch.filter(machine["installed"], name) for name in names):
        print("install ok installed")
elif tool == "apt-cache":
    print("Candidate: 1.0" if names[1] in machine["offered"] else "")
elif tool == "dpkg-deb":
    Path(names[1], "usr/include/boost").mkdir(parents=True)
elif names[0] == "download":
    Path(names[1] + "_1.0_amd64.deb").touch()
elif names[0] == "install":
    removed = [old for name in names[1:] for old in machine["conflicts"].get(name, [])]
    if not set(names[1:]) <= set(machine["offered"]) or (removed and "--no-remove" in words):
        sys.exit(100)
    print("".join(f"Remv {name} [1.0]\\n" for name in removed))
    if "--simulate" not in words:
        machine["installed"] = sorted({*machine["installed"], *names[1:]} - {*removed})
        path.write_text(json.dumps(machine))
"""


@pytest.fixture
def install(tmp_path):
    """Gives the script's result, and the packages that it added. It may remove none."""
    shutil.copytree(SCRIPTS, tmp_path / "scripts")
    (tmp_path / "bin").mkdir()
    for tool in ["uname", "sudo", "dpkg-query", "dpkg-deb", "apt-cache", "apt-get"]:
        (tmp_path / "bin" / tool).write_text(f"#!{sys.executable} -IS\n{TOOL}")
        (tmp_path / "bin" / tool).chmod(0o755)
    machine = tmp_path / "machine.json"
    env = os.environ | {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "MACHINE": str(machine)}

    def install(job, installed, offered, conflicts=()):
        state = {"installed": installed, "offered": offered, "conflicts": dict(conflicts)}
        machine.write_text(json.dumps(state))
        command = [tmp_path / "scripts/install-packages.sh", job]
        result = subprocess.run(command, env=env, capture_output=True, text=True)
        after = set(json.loads(machine.read_text())["installed"])
        assert after >= set(installed)
        return result, after - set(installed)

    return install


def all_but(prefix):
    return [name for name in BUILD if not name.startswith(prefix)]


def boost(*versions):
    return [f"libboost1.{version}-dev" for version in versions]


@pytest.mark.parametrize(
    ("installed", "offered", "added"),
    [
        ([], boost(74, 81), boost(81)),
        ([], boost(83, 88), boost(83)),
        ([], boost(83, 88, 90), boost(90)),
        (boost(88), boost(83, 88), []),
        (boost(93), boost(90, 93), []),
    ],
    ids=["Debian 12", "Debian 13", "Ubuntu 26.04", "the user's own", "a later one"],
)
def test_each_systems_boost_is_accepted(install, installed, offered, added):
    result, found = install("build", all_but("libboost") + installed, offered)
    assert (result.returncode, found) == (0, set(added))


def test_an_older_boost_stays_and_ours_goes_into_the_checkout(install, tmp_path):
    old = ["libboost-dev", *boost(74)]
    state = (all_but("libboost") + old, boost(74, 81), {"libboost1.81-dev": old})
    result, added = install("build", *state)
    assert (result.returncode, added) == (0, set())
    assert [path.name for path in (tmp_path / "build-boost").iterdir()] == ["usr"]
    assert install("build", *state)[0].stderr == ""


def test_any_other_conflict_is_named_and_left_to_the_user(install):
    conflict = {"libssl-dev": ["libssl1.0-dev"]}
    result, added = install("build", [*all_but("libssl"), "libssl1.0-dev"], BUILD, conflict)
    assert (result.returncode, added) == (1, set())
    assert "would remove libssl1.0-dev" in result.stderr


def test_a_system_without_clang_format_14_still_gets_the_rest(install):
    result, added = install("lint", [], ["clang-tidy", "clang-format-19"])
    assert (result.returncode, added) == (0, {"clang-tidy"})
