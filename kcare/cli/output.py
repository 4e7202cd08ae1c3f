"""A command's output: one result on stdout, and everything else on stderr."""

import contextlib
import json
import os
import sys
from dataclasses import dataclass, field
from typing import Any

from kcare_core.codes import Code


@dataclass(frozen=True)
class Report:
    """The result of a command."""

    code: Code
    message: str
    fields: dict[str, Any] = field(default_factory=dict)
    """More keys for `--json`."""
    text: str = ""
    """What a person reads, if that is more than the message."""

    @property
    def exit_status(self) -> int:
        return {Code.OK: 0, Code.BAD_INPUT: 2}.get(self.code, 1)


class Output:
    """The printer of a command's progress and result, as text or as JSON."""

    def __init__(self, as_json: bool) -> None:
        self._as_json, self._finished = as_json, False
        self._stdout = sys.stdout

    def redirect_prints(self) -> contextlib.AbstractContextManager[object]:
        """Return a context that, under `--json`, redirects stdout to stderr.

        What a user's skill or policy prints then does not spoil the JSON.
        """
        return contextlib.redirect_stdout(sys.stderr if self._as_json else sys.stdout)

    def tell(self, text: str) -> None:
        """Print a progress message on stderr."""
        print(printable(text), file=sys.stderr, flush=True)

    def reply(self, text: str) -> None:
        """Print one of several results: on stdout, or under `--json` on stderr."""
        print(printable(text), file=sys.stderr if self._as_json else sys.stdout, flush=True)

    @property
    def interactive(self) -> bool:
        """Whether there is somebody to ask."""
        return not self._as_json and bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()

    def yield_stdout(self) -> None:
        """Hand stdout over to the caller, as for a protocol. No result is printed on it later."""
        self._finished, sys.stdout = True, self._stdout

    def finish(self, report: Report, blank: dict[str, Any]) -> None:
        """Print the result. Only the first one counts, so stdout never holds two objects."""
        if self._finished:
            if report.code is not Code.OK:
                self.tell(report.message)
        elif self._as_json:
            code = report.code
            head = {"status": code.status, "code": code.value, "message": report.message}
            print(json.dumps(head | blank | report.fields), file=self._stdout, flush=True)
        elif report.code is Code.BAD_INPUT:
            self.tell(f"kcare: {report.message}")
        else:
            cause = f"Failed ({report.code.value}): " if report.code.status == "failed" else ""
            print(printable(cause + (report.text or report.message)), flush=True)
        self._finished = True


def reserve_stdout() -> None:
    """Send to stderr what native code writes to descriptor 1, as Fast DDS does its errors."""
    sys.stdout = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)


def printable(text: str) -> str:
    """Return `text` without the control characters by which a request could steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)
