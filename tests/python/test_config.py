"""config.toml, and `setup` and `doctor`, which write it and check it."""

import json
import os
import subprocess
import tomllib

import pytest
from fake_hub import FakeHub


@pytest.fixture
def run(hf2q, tmp_path):
    def run(*arguments, config=None, **options):
        if config is not None:
            content = config.encode() if isinstance(config, str) else config
            (tmp_path / "config.toml").write_bytes(content)
        env = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
        return hf2q(*arguments, state_root=tmp_path, env=env | options.pop("env", {}), **options)

    return run


def test_a_flag_beats_the_file_and_the_file_beats_the_default(run, tiny_gguf):
    config = "[info]\nctx = 64\njson = true\n[generate]\nctx = 32\n"
    assert json.loads(run("info", tiny_gguf, config=config).stdout)["usable_context"] == 64
    assert json.loads(run("info", tiny_gguf, "--ctx", 48).stdout)["usable_context"] == 48
    assert "usable context" in run("info", tiny_gguf, "--json=false").stdout


def test_a_positional_model_beats_the_files(run, tiny_gguf):
    home = {"HOME": str(tiny_gguf.parent)}
    config = f'[info]\nmodel = "~/{tiny_gguf.name}"'
    assert str(tiny_gguf) in run("info", config=config, env=home).stdout
    assert "absent.gguf" in run("info", "./absent.gguf", env=home, code=3).stderr


def test_a_typed_url_gets_neither_the_files_model_nor_its_token(run):
    hub = FakeHub()
    config = '[chat]\nmodel = "mine"\nauth-token = "secret"\nthreads = 1'
    try:
        run("chat", "--url", hub.url(), config=config, input="Hello\n", code=3)
    finally:
        hub.close()
    assert [request.path for request in hub.seen] == ["/v1/models"]
    assert "Authorization" not in hub.seen[0].headers


def test_a_list_on_the_command_line_replaces_the_files(run, tiny_gguf):
    config = '[gguf-patch]\nset = ["a:u8=1", "b:u8=2"]\ndry-run = true'
    assert run("gguf-patch", tiny_gguf, config=config).stdout.count("absent ->") == 2
    assert run("gguf-patch", tiny_gguf, "--set", "c:u8=3").stdout == "c: absent -> u8 3\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_reads_as_windows_saves_it(run, encoding):
    config = '# réglages\r\nlog-format = "json"\r\n'.encode(encoding)
    assert json.loads(run("cache", "list", config=config).stderr)["message"] == "the cache is empty"


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("[serve]\nprot = 1", 'line 2: unknown key "prot" in [serve]; did you mean port?'),
        ("[serve]\nmax_slots = 1", "did you mean max-slots?"),
        ("[server]\nport = 1", "line 1: [server] is not a command that takes settings; did you"),
        ("port = 1", "goes in its table"),
        ('state-root = "x"', 'unknown key "state-root"'),
        ("[serve]\n\nport = 70000", "line 3: --port takes a whole number from 0 to 65535"),
        ("[serve]\nport = 1.5", "whole number"),
        ("[serve]\nport = [1]", "port takes a string or a number"),
        ('[serve]\nallow-image-urls = "no"', "takes true or false"),
        ("[serve]\nport = 1\nport = 2", "line 3"),
        ('[serve]\nauth-token = ""', "line 2: --auth-token needs a value that is not empty"),
        ('[serve]\nallowed-host = ["a", ""]', "line 2: --allowed-host needs a value"),
        ("version = 2", "reads only version 1"),
    ],
)
def test_a_bad_file_stops_any_command_with_its_line(run, config, words):
    assert words in run("cache", "list", config=config, code=3).stderr


def test_a_clash_with_the_file_names_the_file(run, tiny_gguf):
    config = "[generate]\nno-thinking = true"
    result = run("generate", tiny_gguf, "-p", "x", "--enable-thinking", config=config, code=2)
    assert "config.toml sets --no-thinking" in result.stderr


def test_setup_writes_a_private_file_and_keeps_an_old_one(run, tmp_path):
    path = tmp_path / "config.toml"
    assert run("setup", "--accept-defaults").stdout == f"{path}\n"
    assert tomllib.loads(path.read_text())["serve"] == {"port": 8081}
    assert path.stat().st_mode & 0o777 == 0o600
    run("cache", "list")
    assert "--force" in run("setup", "--accept-defaults", config="mine", code=2).stderr
    assert "ended early" in run("setup", "--force", input="\n", code=2).stderr
    assert path.read_text() == "mine"


def test_setup_asks_until_it_understands(run, tmp_path):
    model = tmp_path / 'a "modèle" \\.gguf'
    model.touch()
    result = run("setup", input=f"not a model\n{model}\n99999\n9000\nperhaps\nY\nyes\n")
    assert result.stderr.count("warning") == 3
    config = tomllib.loads((tmp_path / "config.toml").read_text())
    assert config["chat"] == {"model": str(model)}
    assert len(config["serve"].pop("auth-token")) == 32
    prefixes = str(tmp_path / "prefixes")
    assert config["serve"] == {"port": 9000, "host": "0.0.0.0", "kv-persist": prefixes}
    run("cache", "list")


def test_the_file_is_in_the_xdg_folder_by_default(build_dir, tmp_path):
    command = [build_dir / "hf2q", "setup", "--accept-defaults"]
    subprocess.run(command, env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}, check=True)
    assert (tmp_path / "hf2q/config.toml").exists()


@pytest.mark.parametrize(
    ("config", "mode", "status"),
    [
        ('[serve]\nauth-token = "secret"', 0o644, "warning"),
        ('[chat]\nauth-token = "secret"', 0o604, "warning"),
        ('[serve]\nauth-token = "secret"', 0o640, "ok"),
        ("[serve]\nport = 9000", 0o644, "ok"),
    ],
)
def test_doctor_warns_of_a_token_that_every_user_can_read(run, tmp_path, config, mode, status):
    (tmp_path / "config.toml").write_text(config)
    (tmp_path / "config.toml").chmod(mode)
    report = run("doctor", "--json").stdout
    (row,) = [row for row in json.loads(report) if row["check"] == "config"]
    assert (row["status"], "chmod 600" in row["detail"]) == (status, status == "warning")
    assert "secret" not in report


def test_doctor_finds_a_bad_config_and_a_damaged_model(run, tiny_checkpoint):
    def failures(**options):
        rows = json.loads(run("doctor", "--json", **options).stdout)
        return {row["check"]: row["detail"] for row in rows if row["status"] == "failed"}

    stored = run("convert", tiny_checkpoint).stdout.strip()
    assert failures() == {}
    os.truncate(stored, 1000)
    found = failures(config="[serve]\nprot = 1", code=1)
    assert set(found) == {"config", "models"}
    assert "prot" in found["config"]
    run(*found["models"].split("`")[1].split()[1:], config="")
    assert failures() == {}


def test_a_system_message_may_be_empty(run, tiny_gguf):
    command = ["generate", tiny_gguf, "-p", "x", "--raw", "--max-tokens", 1]
    run(*command, config='[generate]\nsystem = ""')
    run(*command, config='[generate]\nsystem = "Be brief."', code=2)
    run(*command, "--system", "")


def test_a_config_that_cannot_be_read_is_not_passed_over(run, tmp_path):
    (tmp_path / "config.toml").symlink_to("nowhere")
    assert "config.toml" in run("cache", "list", code=3).stderr
