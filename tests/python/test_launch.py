"""`hf2q launch`, with stand-ins for the agents, and with any real ones that are on the path."""

import json
import os
import pty
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from downloading import contents_of
from serving import config_for, wait_for
from terminal import Terminal

AGENTS = ["claude", "codex", "opencode", "aider"]

RECORD = """
files = [Path(word) for word in sys.argv[1:] if os.path.isfile(word)]
print(json.dumps({
    "arguments": sys.argv[1:],
    "env": dict(os.environ),
    "files": {str(file): file.read_text() for file in files},
    "modes": [file.parent.stat().st_mode & 0o777 for file in files],
}))
sys.exit(7)
"""

ASK = """
def ask(token=os.environ["ANTHROPIC_AUTH_TOKEN"], **fields):
    body = {"max_tokens": 2, "messages": [{"role": "user", "content": "Hi"}]} | fields
    url = os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages"
    request = urllib.request.Request(url, json.dumps(body).encode(), {"x-api-key": token})
    try:
        return urllib.request.urlopen(request).status
    except urllib.error.HTTPError as error:
        return error.code
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a Python script the only agent on the path."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(name, script):
        imports = "import json, os, signal, sys, time, urllib.request\nfrom pathlib import Path"
        (folder / name).write_text(f"#!{sys.executable}\n{imports}\n{script}")
        (folder / name).chmod(0o755)

    return install


@pytest.mark.parametrize("agent", AGENTS)
def test_an_agent_gets_the_running_server_and_its_arguments(
    hf2q, start_scripted, install, tmp_path, agent
):
    server = start_scripted("--auth-token", "secret", "--ctx", 4321)
    install(agent, RECORD)
    own = ["--ctx", "", "[a,b]", "--", "two words"]
    root = config_for(tmp_path / "s", server, auth_token="secret")
    result = hf2q("launch", agent, "--", *own, state_root=root, code=7, env={"no_proxy": "lan"})
    seen = json.loads(result.stdout)
    assert seen["arguments"][-len(own) :] == own and "secret" not in str(seen["arguments"])
    for setting in [server.url, "secret", "4321", "test/scripted"]:
        assert setting in result.stdout
    assert set(seen["modes"]) <= {0o700} and not any(Path(f).exists() for f in seen["files"])
    assert seen["env"]["NO_PROXY"].startswith("lan,127.0.0.1")
    assert "an agent may need" in result.stderr


def test_a_server_is_started_for_the_agent_alone(hf2q, install, tiny_gguf, tmp_path):
    context = 'os.environ["CLAUDE_CODE_MAX_CONTEXT_TOKENS"]'
    install("claude", f"{ASK}\nprint(ask(), ask('other'), {context})")
    result = hf2q("launch", "claude", tiny_gguf, "--ctx", 300, state_root=config_for(tmp_path))
    assert result.stdout.split() == ["200", "401", "300"]


def test_mistakes_are_named_before_anything_is_downloaded(online, hub, install, scripted):
    assert "@openai/codex" in online("launch", "codex", "a/b", code=1).stderr
    install("codex", RECORD)
    assert "codex" in online("launch", "codx", code=2).stderr.partition("did you mean")[2]
    assert "after --" in online("launch", "codex", "--yolo", code=2).stderr
    assert "name a MODEL" in online("launch", "codex", "--ctx", 99, code=2).stderr
    assert "test/scripted" in online("launch", "codex", "x", "--url", scripted.url, code=2).stderr
    assert hub.seen == []


def test_ctrl_c_is_the_agents_and_the_log_waits_for_it(build_dir, install, tiny_gguf, tmp_path):
    script = """
signal.signal(signal.SIGINT, lambda *_: print("answered", ask(), file=sys.stderr))
print("ready", file=sys.stderr)
time.sleep(60)
"""
    install("claude", ASK + script)
    ours, device = pty.openpty()
    terminal = Terminal(ours, 100, 200)
    command = [build_dir / "hf2q", "-v", "--state-root", config_for(tmp_path)]
    with subprocess.Popen(
        [*command, "launch", "claude", tiny_gguf], stderr=device, start_new_session=True
    ) as process:
        try:
            terminal.shows("ready")
            for count in [1, 2, 3]:
                os.killpg(process.pid, signal.SIGINT)
                wait_for(lambda count=count: terminal.text().count("answered 200") == count)
            assert "/v1/messages" not in terminal.text()
        finally:
            process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert terminal.text().count("/v1/messages") == 3
    os.close(ours)
    os.close(device)


def configure_elsewhere(home, url):
    """Each agent's own settings, which name another server."""
    claude = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_AUTH_TOKEN": "mine", "ANTHROPIC_MODEL": "mine"}
    codex = f'model_provider = "mine"\n[model_providers.mine]\nname = "m"\nbase_url = "{url}"\n'
    files = {
        ".claude/settings.json": json.dumps({"env": claude}),
        ".codex/config.toml": codex,
        ".config/opencode/opencode.json": json.dumps({"model": "mine/mine"}),
        ".aider.conf.yml": f"model: mine\nopenai-api-base: {url}\nopenai-api-key: mine\n",
        ".env": f"OPENAI_API_BASE={url}\nOPENAI_API_KEY=mine\n",
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    return contents_of(home)


@pytest.mark.full
@pytest.mark.parametrize(
    ("agent", "arguments"),
    [
        ("claude", ["-p"]),
        ("codex", ["exec", "--skip-git-repo-check"]),
        ("codex", ["exec", "--skip-git-repo-check", "-c", "hide_agent_reasoning=true"]),
        ("opencode", ["run"]),
        ("aider", ["--no-git", "--no-pretty", "--message"]),
    ],
)
def test_a_real_agent_obeys_launch_over_its_own_configuration(
    build_dir, scripted, start_scripted, tmp_path, agent, arguments
):
    if not shutil.which(agent):
        pytest.skip(f"{agent} is not on the path")
    server = start_scripted("--auth-token", "secret", "--ctx", 400_000)
    server.say("Plum pudding")
    home = tmp_path / "home"
    before = configure_elsewhere(home, f"{scripted.url}/v1")
    command = [build_dir / "hf2q", "launch", agent, "--url", server.url, "--auth-token", "secret"]
    result = subprocess.run(
        [*command, "--", *arguments, "Name a dessert"],
        env={"HOME": str(home), "PATH": os.environ["PATH"]},
        cwd=home,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0 and "Plum pudding" in result.stdout, result
    assert "Name a dessert" in server.prompt() and scripted.requests() == []
    assert contents_of(home).items() >= before.items()
