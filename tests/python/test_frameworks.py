"""Frameworks do their ordinary job on real models, given nothing but a base URL.

Each runs in a process of its own, from `frameworks.py`, in an environment that has them.
"""

import json
import os
import subprocess
from itertools import product
from pathlib import Path

import pytest
from encoders import MINILM
from serving import Server

pytestmark = pytest.mark.full
APIS = ["openai", "ollama"]


@pytest.fixture(scope="module")
def run(request, build_dir, hf2q, agent_gguf):
    python = request.config.getoption("--frameworks-python")
    if python is None:
        pytest.skip("needs --frameworks-python, which `make test-full` passes")
    # The seed is all that differs from the defaults: it makes a small model's replies repeat.
    flags = ["--alias", "local", "--embedding-model", MINILM]
    with Server(build_dir / "hf2q", agent_gguf, *flags) as server:

        def run(*job):
            command = [python.absolute(), Path(__file__).with_name("frameworks.py"), *job]
            url = f"{server.url}/v1"
            settings = {"OPENAI_BASE_URL": url, "OPENAI_API_BASE": url, "OPENAI_API_KEY": "unused"}
            settings |= {"OLLAMA_HOST": server.url, "OLLAMA_API_BASE": server.url}
            settings["EMBEDDING_MODEL"] = MINILM
            output = subprocess.check_output(command, env=os.environ | settings, text=True)
            assert " 400 in " not in server.log and "unknown field" not in server.log
            return json.loads(output.splitlines()[-1])

        yield run


@pytest.mark.parametrize(
    "job", [["agents_tools"], *product(["litellm_tools", "langchain_tools"], APIS)], ids="-".join
)
def test_a_tool_is_called_and_its_result_used(run, job):
    result = run(*job)
    assert "Paris" in result["cities"][0] and "23" in result["answer"]


@pytest.mark.parametrize("api", APIS)
def test_langchain_gets_structured_output(run, api):
    assert run("langchain_structured", api) == {"name": "Alice", "age": 31}


@pytest.mark.parametrize("api", APIS)
def test_langchain_finds_the_passage_by_its_embedding(run, api):
    assert "4417" in run("langchain_search", api)


def test_llama_index_indexes_and_answers(run):
    assert "4417" in run("llama_index_query")
