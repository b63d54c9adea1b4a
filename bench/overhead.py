"""Times all that a server does with a chat request outside the model, at growing sizes.

The server's context is tiny, so each request is read, parsed, rendered and tokenized, has its
tools' grammar compiled, and is then refused as too long. Nothing repeats, so no cache helps.
"""

import argparse
import itertools
import json
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

from servers import Server, serving_hf2q, serving_llama_cpp

SOURCE = Path(argparse.__file__).read_text() * 100
CONTEXT = 256


def user(text: str) -> dict[str, str]:
    return {"role": "user", "content": text}


def long_prompt(size: int, run: int) -> dict[str, Any]:
    return {"messages": [user(SOURCE[run : run + size])]}


def many_messages(size: int, run: int) -> dict[str, Any]:
    messages = []
    for i in range(size + 1):
        text = f"{run} {i} {SOURCE[200 * i : 200 * (i + 1)]}"[:200]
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
    reply = server.send("/v1/chat/completions", fields)
    if reply.status == 200:
        raise SystemExit("the request reached the model")
    error = json.loads(reply.body)["error"]
    if error["code"] == "context_length_exceeded" or error["type"].startswith("exceed_context"):
        return reply.seconds
    raise SystemExit(error["message"])


def measure(name: str, server: Server, scales: list[int], repeat: int) -> None:
    numbers = itertools.count()
    for unit, (usual, make) in SHAPES.items():
        cells = []
        for scale in scales:
            runs = [make(usual * scale, next(numbers)) for _ in range(repeat)]
            seconds = statistics.median(seconds_until_refused(server, each) for each in runs)
            cells.append(f"{1000 * seconds:.1f} ms")
        print(f"| {usual:,} {unit} | {name} |", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a GGUF, if llama-server is to run it too")
    parser.add_argument("--chat-template-file", help="one with tools, if the model's has none")
    parser.add_argument("--llama-server", type=Path, help="time this program too")
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10, 100])
    parser.add_argument("--repeat", type=int, default=5)
    options = parser.parse_args()
    template = options.chat_template_file
    flags = ["--chat-template-file", template] if template else []

    print("| Usual size | Server |", " | ".join(f"{scale}x" for scale in options.scales), "|")
    with serving_hf2q(options.model, [f"--ctx={CONTEXT}", *flags]) as server:
        measure("hf2q", server, options.scales, options.repeat)
    if options.llama_server:
        flags += ["--ctx-size", str(CONTEXT), "--parallel", "1"]
        with serving_llama_cpp(options.model, flags, options.llama_server) as server:
            measure("llama-server", server, options.scales, options.repeat)


if __name__ == "__main__":
    main()
