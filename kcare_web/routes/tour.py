"""The routes that start a tour, show what it has found, and confirm that."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter
from pydantic import BaseModel, Field

from kcare.commissioning.touring import finds
from kcare.data.own_files import finds_of, occupancy_of, toured_map_of
from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import Outcome
from kcare_core.config.finds import FindKind
from kcare_core.config.grid import load_grid
from kcare_core.config.setup import Setup
from kcare_core.config.site import Name, load_site
from kcare_core.config.voxels import load_voxels
from kcare_web.auth.audit_log import Work
from kcare_web.floor_plan import MapPicture, PlanShape, map_picture
from kcare_web.routes.access import Admin, AppStateDep, Operator, Viewer
from kcare_web.routes.commands import Command
from kcare_web.routes.home import change_site
from kcare_web.routes.schemas import RequestBody, Wait

router = APIRouter(tags=["home"], responses={202: {"model": Work, "description": "Running"}})

MAX_CONFIRMED = 200


class ShownFind(PlanShape):
    """Something that a tour has found, with the name and the kind that are proposed for it."""

    number: int
    height: float
    has_drawer: bool = False


class TourState(BaseModel):
    """What a tour has shown so far."""

    touring: bool
    """Whether the robot is in the mode `tour`, which lasts until the finds are confirmed."""
    running: bool
    map: MapPicture | None = None
    finds: list[ShownFind] = []
    """Those that nobody has confirmed."""


class TourOrder(RequestBody):
    """How a tour is to be made."""

    led: bool = False
    """Whether a person drives. The robot then looks around wherever it stands."""


class Confirmation(RequestBody):
    """What a person says that one find is."""

    number: int
    name: Name
    kind: FindKind


class Confirmations(RequestBody):
    """Finds to add to the site."""

    finds: list[Confirmation] = Field(max_length=MAX_CONFIRMED)
    done: bool = False
    """Whether all else that the tour saw is furniture, and no person. That ends the mode `tour`."""


@router.get("/site/tour")
async def tour_state(app_state: AppStateDep, _: Viewer) -> TourState:
    """Get the map of a tour, and what it has found."""
    setup = app_state.setup
    state = TourState(touring=setup.is_touring, running=app_state.tour.is_running)
    return await asyncio.to_thread(_with_finds, state, setup.settings.site)


@router.post("/site/tour")
async def explore(body: TourOrder, command: Command, who: Admin, wait: Wait = 0) -> Work:
    """Have the robot map its home and find the furniture."""
    app_state = command.app_state

    async def namespace(bus: Bus) -> str:
        return bus.resolve("tour").rpartition("/")[0]

    async def job(tell: Callable[[str], None]) -> Outcome:
        if not app_state.setup.is_touring:
            raise Failure(Code.PRECONDITION, "the robot is not in the mode `tour`")
        return await app_state.tour.run(await app_state.link.with_bus(namespace), body.led, tell)

    return await command.in_control(who, "tour", "led" * body.led, job, wait)


@router.post("/site/tour/end")
async def end(command: Command, who: Operator) -> Work:
    """End a tour, which keeps its map. It needs no control."""

    async def job(_: object) -> Outcome:
        command.app_state.tour.end()
        return Outcome(message="The tour ends.")

    return await command.run(who, "end tour", "", job)


@router.post("/site/finds")
async def confirm(body: Confirmations, command: Command, who: Admin, wait: Wait = 0) -> Work:
    """Add finds to the site, in order. Those before one that is refused stay added."""
    app_state = command.app_state

    def save(file: str) -> str:
        rooms_first = sorted(body.finds, key=lambda each: each.kind != "room")
        told = [finds.confirm(load_site(file), e.number, e.name, e.kind) for e in rooms_first]
        return finds.confirm_fixtures(load_site(file)) if body.done else " ".join(told)

    async def change(_: Bus, setup: Setup) -> str:
        if app_state.tour.is_running:
            raise Failure(Code.BUSY, "a tour is under way")
        return await asyncio.to_thread(save, setup.settings.site)

    detail = ", ".join(each.name for each in body.finds)[:400]
    return await command.in_control(
        who, "confirm", detail, lambda _: change_site(app_state, change), wait
    )


def _with_finds(state: TourState, site_file: str) -> TourState:
    if not toured_map_of(site := load_site(site_file)).is_file():
        return state
    grid, ended = load_grid(toured_map_of(site)), finds_of(site).is_file() and not state.running
    voxels = load_voxels(occupancy_of(site)) if ended and occupancy_of(site).is_file() else None
    state.map = map_picture(grid, voxels)
    for number, find in finds.unconfirmed(site).items() if ended else ():
        box = (find.whole if find.kind == "person" else find.top).box
        shape = {"pose": box.pose, "size": (box.depth, box.width), "height": box.top}
        shape["has_drawer"] = bool(find.handle)
        state.finds.append(
            ShownFind.model_validate(
                {"number": number, "name": find.name, "kind": find.kind, **shape}
            )
        )
    return state
