"""Filling the tables of `docs/performance.md` from the stored results in `docs/results/`.

`python -m kcare_lab.report` updates the page. With a NAME, it first stores the output of
`kcare bench --json`, which it reads from the standard input, as that result.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

PAGE, RESULTS = Path("docs/performance.md"), Path("docs/results")
STORED_KEYS = ("command", "commit", "machine", "metrics")
_TABLE = re.compile(r"<!-- results: (\S+) -->\n((?:\|.*\n)+)\n.*\n")
"""A marker, its table, and the line under it that says where the figures came from."""


def updated_page(root: Path) -> str:
    """Return the page, with the stored value of each row's metric in its `Measured` column."""

    def fill(table: re.Match[str]) -> str:
        result = json.loads((root / RESULTS / f"{table[1]}.json").read_bytes())
        head, rule, *rows = (line.strip("|").split("|") for line in table[2].splitlines())
        for row in rows:
            values = (f"{result['metrics'][name]:g}" for name in re.findall(r"`(\w+)`", row[0]))
            row[head.index(" Measured ")] = f" {', '.join(values)} "
        lines = "".join(f"|{'|'.join(row)}|\n" for row in (head, rule, *rows))
        return f"<!-- results: {table[1]} -->\n{lines}\n{_origin(result)}\n"

    return _TABLE.sub(fill, (root / PAGE).read_text("utf-8"))


def _origin(result: dict[str, Any]) -> str:
    how = "Copied from the output of" if result.get("copied") else "From"
    return f"{how} `{result['command']}`, at commit {result['commit']}, on {result['machine']}."


def main(names: list[str]) -> None:
    for name in names[:1]:
        output = json.load(sys.stdin)
        stored = json.dumps({key: output[key] for key in STORED_KEYS}, indent=1)
        (RESULTS / f"{name}.json").write_text(stored + "\n")
    PAGE.write_text(updated_page(Path()), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
