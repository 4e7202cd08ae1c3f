"""enter and follow: go to a room, and go along with someone."""

import asyncio
import math
from typing import NoReturn

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.geometry import Array
from kcare_core.home.rooms import in_room, room_names
from kcare_core.tasks import emit, race, until
from kcare_core.text.names import choices, fold
from kcare_skills.perception.leader import Leader
from kcare_skills.skill import TidySkill

BEHIND_M, NEAR_M = 1.2, 1.7
"""The robot stands BEHIND_M from the person, and drives on once they are NEAR_M away."""
START_S, ARRIVED_S, LOST_S = 60.0, 15.0, 8.0
"""They have START_S to set off, have arrived after standing for ARRIVED_S, and may be hidden for
LOST_S.
"""
TRACKING_S, STANCES_TRIED, BLOCKED_HOPS = 0.1, 2, 3
_MOVED = (("robot_at", ANY), ("found", ANY), ("in_room", ANY))


class Enter(TidySkill):
    """The `enter` skill, which drives into a room and stops clear of its doorways."""

    declaration = SkillDeclaration(
        name="enter",
        summary="Drive into a room.",
        syntax="room",
        parameters=(Parameter(name="room", text=True, description="A room of the site."),),
        operators=(
            Operator(
                variables={"room": ()}, inputs="{room}", adds=(("in_room", "room"),), deletes=_MOVED
            ),
        ),
        resources=("base", "arm", "head"),
        codes=(Code.BLOCKED, Code.UNREACHABLE, Code.DROPPED),
        timeout_s=300,
    )

    async def act(self) -> None:
        body, said = self.body, self.inputs["room"]
        rooms = {fold(name): name for name in room_names(body.site)}
        if not (room := rooms.get(fold(said))):
            problem = f"unknown room '{said[:80]}'; valid choices: {choices(rooms.values())}"
            raise Failure(Code.BAD_INPUT, problem)
        self._room = room
        if not self._arrived():
            if not (stances := body.stances.inside(room, body.world.pose())):
                raise Failure(Code.UNREACHABLE, f"there is no room to stand in the {room}")
            self.report(f"driving to the {room}")
            await body.drive(stances[:STANCES_TRIED])

    async def verify(self) -> tuple[Atom, ...]:
        if not self._arrived():
            raise Failure(Code.UNVERIFIED, f"I stopped short of the {self._room}")
        return (("in_room", self._room),)

    def _arrived(self) -> bool:
        return bool(in_room(self.body.site, self._room, np.array([self.body.world.pose()[:2]]))[0])


class Follow(TidySkill):
    """The `follow` skill, which goes after a walking person until they stay somewhere."""

    declaration = SkillDeclaration(
        name="follow",
        summary="Follow whoever walks off from beside the robot, until they stand still.",
        syntax="person",
        parameters=(Parameter(name="person", kinds=("person",), description="Who has asked."),),
        operators=(
            Operator(
                variables={"person": ("person",)},
                inputs="{person}",
                adds=(("followed", "person"),),
                deletes=_MOVED,
            ),
        ),
        resources=("base", "arm", "head"),
        codes=(Code.ABSENT, Code.BLOCKED, Code.DROPPED),
        timeout_s=900,
    )

    async def act(self) -> None:
        self._leader = Leader()
        await self.body.arm.fold()
        await race(self._track(), self._follow())

    async def _track(self) -> NoReturn:
        body = self.body
        while True:
            self._leader.see(body.stances.loose.legs, body.world.pose(), body.bus.now())
            await asyncio.sleep(TRACKING_S)

    async def _follow(self) -> None:
        body, leader, blocked = self.body, self._leader, 0
        self.report(f"waiting for {self.inputs['person']} to set off")
        emit("following", self.inputs["person"])
        if not await until(lambda: leader.position is not None, START_S):
            raise Failure(Code.ABSENT, "nobody near me has set off")
        self.report(f"following {self.inputs['person']}")
        while not body.site.private_room(self._position):
            if self._gap() > NEAR_M:
                blocked = 0 if await self._catch_up() else blocked + 1
                if blocked == BLOCKED_HOPS:
                    raise Failure(Code.BLOCKED, "I find no way to go on after you")
            elif not await until(lambda: self._gap() > NEAR_M, LOST_S) and (
                body.bus.now() - leader.walked_at > ARRIVED_S
            ):
                return

    async def _catch_up(self) -> bool:
        """Drive to behind where the person is now, and say whether that could be done."""
        body = self.body
        stances = body.stances.behind(self._position, BEHIND_M, body.world.pose())
        return await body.try_drive(stances[:1])

    async def verify(self) -> tuple[Atom, ...]:
        followed = "followed", self.inputs["person"]
        if room := self.body.site.private_room(self._position):
            return followed, ("left_private", room)
        if self.body.bus.now() - self._leader.seen_at > LOST_S:
            raise Failure(Code.ABSENT, "I have lost sight of you")
        return (followed,)

    @property
    def _position(self) -> Array:
        assert self._leader.position is not None
        return self._leader.position

    def _gap(self) -> float:
        return math.dist(self._position, self.body.world.pose()[:2])


SKILLS = (Enter, Follow)
