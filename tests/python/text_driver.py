"""Talks to tests/text_driver, which exposes the tokenizers and the grammar engine."""

import json
import subprocess
from pathlib import Path
from typing import Any


class RefusedError(Exception):
    pass


class TextDriver:
    def __init__(self, build_dir: Path) -> None:
        self.process = subprocess.Popen(
            [build_dir / "text_driver"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self) -> "TextDriver":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()
        assert self.process.returncode == 0

    def __call__(self, operation: str, **request: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        line = json.dumps({"operation": operation, **request}, default=str)
        print(line, file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise RefusedError(reply["error"])
        return reply["result"]

    def load_checkpoint(self, folder: Path, rows: int, gguf: Path) -> None:
        self("convert", folder=folder, rows=rows, path=gguf)
        self("load", path=gguf)
