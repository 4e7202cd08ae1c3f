"""The `kcare` command."""

import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from kcare.cli.arguments import parse
from kcare.cli.output import Output, Report, reserve_stdout
from kcare.wiring.environment import prepare_environment
from kcare_core import extras
from kcare_core.codes import Code, ConfigError, Failure

__all__ = ["main"]
_EXTRAS = {"policy": "policies"}
"""The extra to suggest for a command whose first missing module may belong to another too."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        if argv is None and not sys.stdout.isatty():
            reserve_stdout()
        # A Korean name must not crash an ASCII locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:  # As under `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(words: list[str]) -> int:
    output, blank = Output(as_json="--json" in words), {}
    prepare_environment()
    try:
        arguments = parse(words)
        blank = arguments.blank
        # Each command loads only what it needs, so that `kcare stop` is quick.
        with output.redirect_prints(), extras.explained("this command", _EXTRAS.get(words[0], "")):
            report = pkgutil.resolve_name(arguments.handler)(arguments, output)
    except ConfigError as error:
        report = Report(Code.BAD_INPUT, str(error))
    except Failure as failure:
        report = Report(failure.code, failure.message)
    except BrokenPipeError:
        raise
    except OSError as error:  # Such as a full disk.
        report = Report(Code.BAD_INPUT, str(error))
    except KeyboardInterrupt:
        report = Report(Code.CANCELLED, "Cancelled.")
    output.finish(report, blank)
    return report.exit_status
