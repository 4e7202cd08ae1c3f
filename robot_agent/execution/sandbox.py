"""The sandbox for programs: the Monty interpreter in its own process, with no files or network."""

import ast
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any

from kcare_core import extras
from kcare_core.codes import Code, Failure

MAX_LENGTH, MAX_CPU_S, MAX_BYTES, MAX_CALLS = 20_000, 2.0, 32 * 2**20, 5000
_PRELUDE = """
_handlers = []
def on(event, handler): _handlers.append((event, handler))
def _skill(name, values, named):
    told = _host("start", name, list(values), named)
    while "event" in told:
        for event, handler in _handlers:
            if event == told["event"]: handler(told["subject"])
        told = _host("next")
    if told["code"]: raise RuntimeError(told["code"] + ": " + told["message"])
    return told["data"]
def cancel(): _host("cancel")
def holds(*atom): return _host("holds", *atom)
def where(name): return _host("where", name)
def say(text): _host("say", text)
def wait(seconds): _host("wait", seconds)
"""


def check_program(source: str) -> None:
    """Raise Failure with BAD_INPUT unless the source is a program that can be run here."""
    if not source.strip() or len(source) > MAX_LENGTH:
        raise Failure(Code.BAD_INPUT, f"a program has 1 to {MAX_LENGTH} characters")
    if not extras.is_installed("llm"):
        problem = f"a program needs the extra `llm`: run {extras.how_to_install('llm')}"
        raise Failure(Code.BAD_INPUT, problem)
    try:
        ast.parse(source)
    except SyntaxError as error:
        raise Failure(Code.BAD_INPUT, f"the program, line {error.lineno}: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise Failure(Code.BAD_INPUT, "the program is nested too deeply, or is no text") from None


class Sandbox:
    """One program's interpreter.

    `start` and `resume` block, and return the program's next call of the host, or None at its end.
    """

    def __init__(self) -> None:
        self._exits = ExitStack()
        self._at: Any = None

    def start(self, source: str, skills: Iterable[str]) -> tuple[Any, ...] | None:
        """Start a program, with a function for each skill. Raises Failure with BAD_INPUT."""
        import pydantic_monty as monty

        limits = monty.ResourceLimits(
            max_feed_duration_secs=MAX_CPU_S, max_memory=MAX_BYTES, max_suspensions=MAX_CALLS
        )
        pool = monty.Monty(max_processes=1, execution_clock="cpu", request_timeout=30 * MAX_CPU_S)
        session = self._exits.enter_context(self._exits.enter_context(pool).checkout(limits=limits))
        calls = (f"def {n}(*values, **named): return _skill({n!r}, values, named)" for n in skills)
        session.feed_run("\n".join((*calls, _PRELUDE)))
        return self._run(lambda: session.feed_start(source, print_callback=lambda *_: None))

    def resume(self, value: object) -> tuple[Any, ...] | None:
        """Continue with `value` as the last call's result. Raises Failure with BAD_INPUT."""
        return self._run(lambda: self._at.resume({"return_value": value}))

    def close(self) -> None:
        self._exits.close()

    def _run(self, go: Callable[[], Any]) -> tuple[Any, ...] | None:
        import pydantic_monty as monty

        try:
            self._at = go()
            while not isinstance(self._at, monty.MontyComplete):
                if getattr(self._at, "function_name", "") == "_host":
                    return tuple(self._at.args)
                self._at = (
                    self._at.resume_auto()
                )  # An unknown name, or the system: both are denied.
        except monty.MontyError as error:
            frames = error.traceback() if hasattr(error, "traceback") else []
            lines = [f", line {f.line}" for f in frames if not f.filename.endswith("-0>")]
            problem = f"the program{''.join(lines[-1:])}: {str(error)[:500]}"
            raise Failure(Code.BAD_INPUT, problem) from None
        return None
