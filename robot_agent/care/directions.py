"""Backing off, making way and letting go, which bypass the planner and end what is running."""

from collections.abc import Callable

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import REST_TIMEOUT_S, Client
from kcare_core.world.safety import SafetyView
from robot_agent.care.assistance import Assistance
from robot_agent.execution.skill_calls import run_skill
from robot_agent.language.directions import Direction


class DirectionHandler:
    """Carries out a spoken direction to back off, make way or let go."""

    def __init__(
        self,
        client: Client,
        safety: SafetyView,
        learn: Callable[[tuple[m.Atom, ...]], None],
        assistance: Assistance,
        load_is_harmful: Callable[[], bool],
    ) -> None:
        self._client, self._safety, self._learn = client, safety, learn
        self._assistance, self._load_is_harmful = assistance, load_is_harmful

    async def obey(self, direction: Direction, stopped: bool) -> str:
        """Carry out a direction and return what to say. Raises Failure.

        `stopped` says that the same words have just stopped the robot.
        """
        kind, client, replies = direction.kind, self._client, direction.words.replies
        if kind == "make_way" and self._assistance.due and not stopped:
            (await client.stop(spoken=True)).check()  # It ends an errand that is under way.
            await client.back_off()
            async with self._assistance.eased_stop():
                await self._do("make_way")
            return f"{replies['made_way']} {replies['halted']}"
        if stopped or self._safety.state.stopped:
            loose = kind in ("let_go", "have_it")
            if loose and self._safety.state.load_size and self._load_is_harmful():
                (await client.back_off()).check()
                return f"{replies['kept_hold']} {replies['backed_off']} {replies['halted']}"
            (await (client.let_go() if loose else client.back_off())).check()
            return f"{replies['let_go' if loose else 'backed_off']} {replies['halted']}"
        if kind in ("let_go", "have_it"):
            word = m.Control("", "release", "now" * (kind == "let_go"))
            if (await client.bus.call(ports.SKILL_CONTROL, word)).success:
                return replies["letting_go"]
            if kind == "have_it":
                raise Failure(Code.PRECONDITION, replies["no_order"])
        for control in (ports.TASK_CONTROL, ports.SKILL_CONTROL):
            await client.bus.call(control, m.Control("", "cancel"), REST_TIMEOUT_S)
        if kind == "let_go":
            await self._do("put_down")
            return replies["let_go"]
        backed = await client.back_off()
        if kind == "back_off":
            backed.check()
            return replies["backed_off"]
        await self._do("make_way")
        return replies["made_way"]

    async def _do(self, skill: str) -> None:
        (await run_skill(self._client, skill, self._learn)).check()
