"""The read-only routes: the robot's state, its map, its cameras and its past runs."""

import contextlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import BaseModel

from kcare.api.history import RunDetail, RunSummary, run_detail_of
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports, views
from kcare_core.config import privacy_rules
from kcare_core.declaration import SkillDeclaration, parse_declarations
from kcare_web.app_state import AppState
from kcare_web.floor_plan import FloorPlan
from kcare_web.live.cameras import CameraName
from kcare_web.routes.access import AppStateDep, Viewer
from robot_agent.trace.records import oldest_first, runs_folder

router = APIRouter(tags=["watching"])
_JPEG: dict[str, Any] = {"response_class": Response}
_JPEG["responses"] = {200: {"content": {"image/jpeg": {}}}}


class State(BaseModel):
    """The robot's current state. A part is null until its node has published it."""

    id: int
    """The id of the newest event, from which the stream can go on."""
    now: float
    live: bool
    """Whether the safety monitor is being heard. If it is not, all the rest is old."""
    safety: m.SafetyState | None = None
    nodes: tuple[m.Heartbeat, ...] | None = None
    run: views.RunState | None = None
    alerts: tuple[m.Alert, ...] | None = None
    control: dict[str, str] | None = None


class WorldView(BaseModel):
    """The robot's pose, its beliefs about objects, and the places that stand open."""

    now: float
    pose: tuple[float, float, float]
    objects: tuple[views.Belief, ...]
    ajar: tuple[str, ...]


@router.get("/state")
async def state(app_state: AppStateDep, _: Viewer) -> State:
    """Return the safety state, the nodes, the current run, the alerts and who has control."""
    events = app_state.events
    return State(
        id=events.last, now=app_state.link.now(), live=app_state.watch.live, **events.state
    )


@router.get("/world")
async def world(app_state: AppStateDep, _: Viewer) -> WorldView:
    """Return where the robot is, and where it believes each object to be."""
    beliefs = app_state.events.state.get("beliefs") or await app_state.link.next(ports.BELIEFS)
    pose = (await app_state.link.next(ports.POSE)).pose
    return WorldView(
        now=app_state.link.now(), pose=pose, objects=beliefs.objects, ajar=beliefs.ajar
    )


@router.get("/map")
async def floor(app_state: AppStateDep, _: Viewer) -> FloorPlan:
    """Return the floor plan of the home."""
    return app_state.floor


@router.get("/skills")
async def skills(app_state: AppStateDep, _: Viewer) -> list[SkillDeclaration]:
    """List the robot's skills."""
    (catalogue := await app_state.link.client.list_skills()).check()
    return parse_declarations(catalogue.declarations)


@router.get("/cameras/{camera}", **_JPEG)
async def camera(
    camera: CameraName, app_state: AppStateDep, who: Viewer, request: Request
) -> Response:
    """Return a new frame. `X-Age` has its age in seconds, and `X-Marks` its detections as JSON."""
    if camera != "scene":
        _require_allowed(app_state, request)
    picture = await app_state.cameras.picture(camera, who.name)
    headers = {
        "X-Age": f"{max(app_state.link.now() - picture.stamp, 0):.2f}",
        "X-Marks": json.dumps([asdict(mark) for mark in picture.marks]),
    }
    return Response(picture.jpeg, headers=headers, media_type="image/jpeg")


@router.get("/runs")
def runs(
    app_state: AppStateDep, _: Viewer, limit: Annotated[int, Query(ge=1, le=200)] = 20
) -> list[RunSummary]:
    """List past runs, the newest first."""
    found: list[RunSummary] = []
    for run in _runs(app_state)[: -limit - 1 : -1]:
        with contextlib.suppress(ConfigError):  # It is being made, or being removed.
            found.append(run_detail_of(run))
    return found


@router.get("/runs/{run_id}")
def trace(run_id: str, app_state: AppStateDep, _: Viewer) -> RunDetail:
    """Return a run's whole trace. Each record names its cause."""
    return run_detail_of(_named(_runs(app_state), run_id))


@router.get("/runs/{run_id}/frames/{name}", **_JPEG)
def keyframe(
    run_id: str, name: str, app_state: AppStateDep, _: Viewer, request: Request
) -> Response:
    """Return an image that a run saved. `name` is the text of a record of the kind `frame`."""
    _require_allowed(app_state, request)
    frames = list(_named(_runs(app_state), run_id).glob("*.jpg"))
    return Response(_named(frames, name).read_bytes(), media_type="image/jpeg")


def _require_allowed(app_state: AppState, request: Request) -> None:
    """Raise Failure if the site's privacy rules forbid sending images to this caller.

    A browser on the robot itself needs no permission. One behind a proxy there does.
    """
    forwarded = {"forwarded", "x-forwarded-for"} & set(request.headers)
    near = request.client and privacy_rules.on_robot(request.client.host) and not forwarded
    if why := not near and privacy_rules.forbidden(app_state.setup.site, privacy_rules.DASHBOARD):
        raise Failure(Code.REFUSED, why)


def _runs(app_state: AppState) -> list[Path]:
    return oldest_first(runs_folder(app_state.setup.settings.simulated))


def _named(paths: list[Path], name: str) -> Path:
    """Return the path with this name, or raise 404. A caller's text is never made into a path."""
    if not (found := next((path for path in paths if path.name == name), None)):
        raise HTTPException(404, "there is no such run or frame")
    return found
