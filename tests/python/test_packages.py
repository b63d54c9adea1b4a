"""What `make install` and `make deb` give, used from outside the checkout."""

import shutil
import subprocess

import pytest
from serving import Server


def installed(build_dir, folder):
    subprocess.run(["cmake", "--install", build_dir, "--prefix", folder], check=True)
    return folder


def unpacked_from_deb(build_dir, folder):
    if not shutil.which("dpkg-shlibdeps"):
        pytest.skip("needs Debian's dpkg-dev")
    subprocess.run(["cpack", "-G", "DEB", "-B", folder], cwd=build_dir, check=True)
    (package,) = folder.glob("hf2q_*.deb")
    assert "libcurl" in subprocess.check_output(["dpkg-deb", "-f", package, "Depends"], text=True)
    subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
    return folder / "usr"


@pytest.mark.parametrize(
    "install", [installed, pytest.param(unpacked_from_deb, marks=pytest.mark.full)]
)
def test_an_installed_program_converts_and_serves(install, build_dir, tiny_checkpoint, tmp_path):
    prefix = install(build_dir, tmp_path / "my prefix")
    assert "complete -o" in (prefix / "share/bash-completion/completions/hf2q").read_text()
    assert (prefix / "share/doc/hf2q/docs/commands.md").exists()
    with Server(prefix / "bin/hf2q", tiny_checkpoint) as server:
        assert "<html" in server.http.get("/").text
        request = {"prompt": "Hello", "max_tokens": 3, "ignore_eos": True}
        reply = server.http.post("/v1/completions", json=request).json()
    assert reply["usage"]["completion_tokens"] == 3
