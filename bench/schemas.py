"""Counts how many real-world JSON Schemas are accepted, as a tool and as a response format.

Each folder that is named holds one schema in each .json file, as JSONSchemaBench's do.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests" / "python"))
from chat_driver import STRICT_TEMPLATE, Driver, Model, Refused, say  # noqa: E402

COLUMNS = ["Schemas", "As a tool", "With nothing relaxed", "As a format"]


def outcomes(model: Model, path: Path, explain: bool) -> list[str]:
    """The columns that the schema counts in."""
    schema = json.dumps(json.loads(path.read_text()))

    def prepare(**request: Any) -> dict[str, Any] | None:
        try:
            return dict(model.prepare([say("user", "Go.")], tokens=False, **request))
        except Refused as refusal:
            if explain:
                print(f"{path}: {refusal}", file=sys.stderr)
            return None

    as_tool = prepare(tools=[{"function": {"name": "f", "parameters": schema}}])
    as_format = prepare(raw=True, format="schema", source=schema)
    holds = [True, as_tool is not None, as_tool and not as_tool["relaxed"], as_format is not None]
    return [column for column, is_counted in zip(COLUMNS, holds, strict=True) if is_counted]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build")
    parser.add_argument("--explain", action="store_true", help="print the cause of each refusal")
    options = parser.parse_args()
    print(f"| Source | {' | '.join(COLUMNS)} |\n|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as scratch,
        Driver(options.build_dir, Path(scratch)) as driver,
    ):
        model = Model(driver, "generic", STRICT_TEMPLATE)
        for folder in options.folders:
            counts: Counter[str] = Counter()
            for path in sorted(folder.rglob("*.json")):
                counts.update(outcomes(model, path, options.explain))
            print(f"| {folder.name} | {' | '.join(str(counts[column]) for column in COLUMNS)} |")


if __name__ == "__main__":
    main()
