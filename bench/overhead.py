"""Times all that a server does with a chat request outside the model, at growing sizes.

The server's context is tiny, so each request is read, parsed, rendered and tokenized, has its
tools' grammar compiled, and is then refused as too long. Nothing repeats, so no cache helps.
"""

import argparse
import json
import statistics
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

from agent_replay import HF2Q, Server, serving

SOURCE = Path(argparse.__file__).read_text() * 100
SCALES = [1, 10, 100]


def user(text: str) -> dict[str, str]:
    return {"role": "user", "content": text}


def long_prompt(size: int, run: int) -> dict[str, Any]:
    return {"messages": [user(SOURCE[run : run + size])]}


def many_messages(size: int, run: int) -> dict[str, Any]:
    messages = []
    for i in range(size + 1):
        text = SOURCE[run + 200 * i : run + 200 * (i + 1)]
        messages.append({"role": "assistant" if i % 2 else "user", "content": text})
    return {"messages": messages}


def many_tools(size: int, run: int) -> dict[str, Any]:
    def tool(i: int) -> dict[str, Any]:
        kinds = ["string", "integer", "boolean", "number"]
        properties = {f"{kind}_{run}_{i}": {"type": kind} for kind in kinds}
        schema = {"type": "object", "properties": properties, "required": list(properties)[:2]}
        function = {"name": f"tool_{run}_{i}", "description": SOURCE[200 * i : 200 * (i + 1)]}
        return {"type": "function", "function": function | {"parameters": schema}}

    return {"messages": [user("Hello")], "tools": [tool(i) for i in range(size)]}


SHAPES: dict[str, tuple[int, Callable[[int, int], dict[str, Any]]]] = {
    "bytes of prompt": (40_000, long_prompt),
    "messages": (40, many_messages),
    "tools": (20, many_tools),
}


def seconds_until_refused(server: Server, fields: dict[str, Any]) -> float:
    request = urllib.request.Request(
        server.url + "/v1/chat/completions", json.dumps(fields).encode()
    )
    start = time.perf_counter()
    try:
        server.opener.open(request)
    except urllib.error.HTTPError as refusal:
        seconds = time.perf_counter() - start
        error = json.load(refusal)["error"]
        if error["code"] == "context_length_exceeded":
            return seconds
        raise SystemExit(error["message"]) from None
    raise SystemExit("the request reached the model")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument(
        "--chat-template-file", help="one that shows tools, if the model's does not"
    )
    parser.add_argument("--repeat", type=int, default=7)
    options = parser.parse_args()
    command = [str(HF2Q), "serve", options.model, "--ctx=16", "--log-level=error"]
    if options.chat_template_file:
        command += ["--chat-template-file", options.chat_template_file]

    print("| Usual size |", " | ".join(f"{scale}x" for scale in SCALES), "|")
    with serving([*command, "--operator-ui=plain"], "/readyz") as server:
        for name, (usual, make) in SHAPES.items():
            cells = []
            for scale in SCALES:
                runs = [make(usual * scale, run) for run in range(options.repeat)]
                seconds = statistics.median(seconds_until_refused(server, each) for each in runs)
                cells.append(f"{1000 * seconds:.1f} ms")
            print(f"| {usual:,} {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
