"""An asyncio loop whose clock jumps to the next timer in place of waiting for it."""

import asyncio
import selectors

START_S = 1000.0
"""The clock's first time. It is away from zero, which ROS reads as "no stamp"."""


class _JumpingSelector(selectors.SelectSelector):
    now = START_S

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is None:
            raise RuntimeError("every task is waiting and no timer is set")
        self.now += timeout
        # Signals reach the loop through a socket. Look at it whenever time moves.
        return super().select(0) if timeout else []


class VirtualLoop(asyncio.SelectorEventLoop):
    """An event loop that runs timers in order, as fast as their work allows."""

    def __init__(self, start_s: float = START_S) -> None:
        """Start the clock at `start_s`.

        That must be within some weeks of zero: later, a nanosecond is lost in rounding.
        """
        self._clock = _JumpingSelector()
        self._clock.now = start_s
        super().__init__(self._clock)

    def skip(self, seconds: float) -> None:
        """Advance the clock, as if every task had been suspended for `seconds`."""
        self._clock.now += seconds

    def time(self) -> float:
        return self._clock.now
