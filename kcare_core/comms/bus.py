"""The Bus: the one interface between a node's logic and its transport, ROS or lockstep.

All logic runs on one asyncio loop for each process, and waits with `asyncio.sleep`.
"""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Protocol, TypeVar

from kcare_core.codes import Code, Failure
from kcare_core.comms.ports import Action, Feedback, Message, Request, Result, Service, Topic
from kcare_core.storage.timestamp import SIMULATION, Timestamp
from kcare_core.tasks import in_time

logger = logging.getLogger(__name__)

Value = TypeVar("Value")
Sent_contra = TypeVar("Sent_contra", contravariant=True)
Result_co = TypeVar("Result_co", covariant=True)

ANSWER_TIMEOUT_S = 5.0
"""How long a node has to answer a call or to accept a goal, unless the caller says otherwise."""
GOAL_ID: ContextVar[str] = ContextVar("goal id", default="")
"""In an action's handler, the `id` that its client has for the goal."""


class Publisher(Protocol[Sent_contra]):
    """The sending end of a topic."""

    def publish(self, message: Sent_contra) -> None: ...

    @property
    def wanted(self) -> bool:
        """Whether anyone subscribes, so that a costly message need not be made for nobody."""

    def other_publishers(self) -> list[str]:
        """Return the names of the other nodes that publish on this topic."""


class Goal(Protocol[Result_co]):
    """A running goal, as its client holds it."""

    id: str

    async def result(self) -> Result_co:
        """Wait for the goal's result, which has the code NODE_LOST if the server is lost.

        Cancelling this wait leaves the goal running, and it can be awaited again.
        """

    def cancel(self) -> None:
        """Ask the server to stop. The result comes once the robot is at rest."""


class Bus(Protocol):
    """One node's connection to the others.

    Callbacks run on the event loop, and only while the node is active.
    """

    scope: str
    """The name of this robot among those on the machine, or empty if it lasts only one run."""

    def now(self) -> float:
        """Return the time in seconds on the clock that stamps messages."""

    def clock_lag_s(self) -> float:
        """Return how far `now` may be behind. Simulated time stands still during a callback."""

    def moment(self) -> Timestamp:
        """Return the real date, even in simulated time, and an uptime for measuring durations."""

    def discovery_left_s(self) -> float:
        """Return for how much longer an unheard peer may simply not have been discovered yet."""

    def resolve(self, name: str) -> str:
        """Return a port's fully qualified name on the graph."""

    def listeners(self, name: str) -> list[str]:
        """Return the other nodes that subscribe to a topic, except hidden ones (`ros2 topic`)."""

    def published(self, name: str) -> bool:
        """Return whether any node has a publisher on a topic."""

    def publisher(self, topic: Topic[Message]) -> Publisher[Message]: ...

    def subscribe(
        self, topic: Topic[Message], callback: Callable[[Message], None]
    ) -> Callable[[], None]:
        """Call `callback` with each message, and return a function that unsubscribes."""

    def serve(
        self,
        service: Service[Request, Result],
        handler: Callable[[Request], Result | Awaitable[Result]],
    ) -> None:
        """Answer calls. A Failure that the handler raises becomes the result's code."""

    def expect(self, service: Service[Request, Result]) -> None:
        """Find a service's server now, so that the first call does not wait for discovery."""

    async def call(
        self,
        service: Service[Request, Result],
        request: Request,
        timeout_s: float = ANSWER_TIMEOUT_S,
    ) -> Result:
        """Call a service and return its result.

        Raises Failure with NODE_LOST, naming the node, if there is no answer in time.
        """

    def serve_action(
        self,
        action: Action[Request, Feedback, Result],
        handler: Callable[[Request, Callable[[Feedback], None]], Awaitable[Result]],
    ) -> None:
        """Run `handler(request, send_feedback)` as a task for each goal; all are accepted.

        A cancel request cancels that task once. The handler brings the robot to rest, and then
        lets the CancelledError through or returns a result of its own.
        """

    async def start(
        self,
        action: Action[Request, Feedback, Result],
        request: Request,
        on_feedback: Callable[[Feedback], None] | None = None,
    ) -> Goal[Result]:
        """Send a goal to an action server, and return it once it is accepted.

        Raises Failure with NODE_LOST, naming the node, if the goal is not accepted in time.
        """

    async def offload(
        self, work: Callable[[], Value], charge_s: float, quick: bool = False
    ) -> Value:
        """Run slow work.

        On the graph it runs on the node's worker thread, or if `quick` on a second one, where it
        waits for nothing slower. In lockstep it runs inline, and the caller then waits
        `charge_s`, which is what the work takes on the graph.
        """


class Component:
    """The logic of one node. Its constructor takes a Bus and a Setup, and declares its ports."""

    async def run(self) -> None:
        """Do the node's periodic work. It starts on activation and is cancelled on deactivation."""


async def answer(result: type[Result], work: Callable[[], Result | Awaitable[Result]]) -> Result:
    """Run a handler and return its result, with any exception turned into a result too."""
    try:
        outcome = work()
        return await outcome if inspect.isawaitable(outcome) else outcome
    except (Exception, asyncio.CancelledError) as error:
        return error_result(result, error)


def error_result(result: type[Result], error: BaseException) -> Result:
    """Return the result that stands for a handler's exception."""
    if isinstance(error, Failure):
        return result(code=error.code, message=error.message)
    if isinstance(error, asyncio.CancelledError):
        return result(code=Code.CANCELLED, message="cancelled")
    logger.error("a handler failed", exc_info=error)
    return result(code=Code.INTERNAL, message=f"internal error: {error!r}")


def no_answer(port: Service | Action, timeout_s: float) -> Failure:
    """Return the Failure for a node that missed its deadline."""
    return Failure(
        Code.NODE_LOST, f"the {port.node} node did not answer on {port.name} in {timeout_s:g} s"
    )


def date_offset_s(bus: Bus) -> float:
    """Return the seconds to add to a stamp to make it a date. On a real robot they are 0."""
    moment = bus.moment()
    return moment.date - bus.now() if moment.boot == SIMULATION else 0.0


async def next_on(bus: Bus, topic: Topic[Message], timeout_s: float = ANSWER_TIMEOUT_S) -> Message:
    """Return the next message on a topic. Raises Failure with NODE_LOST if none comes in time."""
    heard = asyncio.Queue[Message]()
    end = bus.subscribe(topic, heard.put_nowait)
    try:
        return await in_time(heard.get(), timeout_s)
    except asyncio.TimeoutError:
        raise Failure(Code.NODE_LOST, f"nothing came on {topic.name} in {timeout_s:g} s") from None
    finally:
        end()


async def every(period_s: float, tick: Callable[[], None]) -> None:
    """Call `tick` at a steady rate for ever. Ticks that were missed are not made up."""
    loop = asyncio.get_running_loop()
    due = loop.time()
    while True:
        tick()
        due = max(due + period_s, loop.time())
        await asyncio.sleep(due - loop.time())
