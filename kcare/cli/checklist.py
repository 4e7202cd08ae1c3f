"""The steps of a run: redrawn in place on a terminal, and a line for each change elsewhere."""

from collections.abc import Sequence

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from kcare.cli.output import printable
from kcare_core.comms.messages import StepReport

REFRESH_HZ = 6
_MARKS = {
    "pending": ("·", "dim"),
    "running": (">", "cyan"),
    "succeeded": ("✓", "green"),
    "failed": ("✗", "red"),
    "cancelled": ("-", "yellow"),
}


class Checklist:
    """A live display of a run's steps, on stderr."""

    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._live = Live(console=self._console, refresh_per_second=REFRESH_HZ)
        self._spinner = Spinner("dots", style="cyan")
        self._steps: Sequence[StepReport] = ()

    def show(self, steps: Sequence[StepReport]) -> None:
        if self._console.is_terminal and steps:
            self._live.update(self._table(steps))
            self._live.start()
        else:
            for index, step in enumerate(steps):
                if step.detail and step not in self._steps[index : index + 1]:
                    line = f"{_MARKS[step.state][0]} {step.name} {step.inputs}: {step.detail}"
                    self._console.out(printable(line), highlight=False)
        self._steps = steps

    def close(self) -> None:
        self._live.stop()

    def _table(self, steps: Sequence[StepReport]) -> Table:
        table = Table.grid(padding=(0, 1))
        for step in steps:
            call = Text(printable(f"{step.name} {step.inputs}"))
            call.stylize({"pending": "dim", "running": "bold"}.get(step.state, ""))
            mark = self._spinner if step.state == "running" else Text(*_MARKS[step.state])
            table.add_row(mark, call, Text(printable(f" {step.detail}"), "dim"))
        return table
