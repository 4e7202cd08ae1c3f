"""The robot's tools for an MCP client. None publishes anything raw, or releases a stop."""

import asyncio
import contextlib
import importlib.metadata
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import asdict
from functools import wraps
from typing import Annotated, Any, Literal, ParamSpec

from mcp.server import MCPServer
from mcp.server.mcpserver import Context, Image
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from kcare.api.history import run_detail_of
from kcare.api.results import fields_of
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Value
from kcare_core.comms.client import GOAL_TIMEOUT_S
from kcare_core.comms.connection import RobotConnection
from kcare_core.comms.views import PictureRequest
from kcare_core.config import privacy_rules
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.tasks import race
from kcare_jobs.async_client import AsyncJobs, JobHistory
from kcare_jobs.model import Job, Options
from kcare_skills.registry import declarations
from robot_agent.language.triage import handle_if_call
from robot_agent.planner import PlanningService, plan_without_robot
from robot_agent.planners.toolbox import OWN_SERVER
from robot_agent.trace.reader import find_run

Arguments = ParamSpec("Arguments")
Text = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")]
Json = dict[str, Any]

DISCOVERY_S = 1.5
INSTRUCTIONS = (
    "An assistive robot in someone's home. Prefer `request` to `skill`. If its status is `clarify`,"
    " ask the person, and send their answer as the next `request`. Only a person releases a stop."
)
_LOOKS = ToolAnnotations(read_only_hint=True)
_MOVES = ToolAnnotations(read_only_hint=False, destructive_hint=True)
_HALTS = ToolAnnotations(read_only_hint=False, destructive_hint=False, idempotent_hint=True)


class Tools:
    """The MCP tools. Each public method is one, and its docstring is the tool's description."""

    def __init__(self, link: RobotConnection, settings: Settings) -> None:
        """Use the robot on `link`. `settings` are for planning while no robot runs."""
        self._link, self._settings, self.async_jobs = link, settings, AsyncJobs(settings.site)
        self.ending: set[asyncio.Future[Any]] = set()
        """Cancelled goals that are still coming to rest."""

    async def request(self, text: Text, context: Context) -> Json:
        """Carry out a request in English, Korean or Vietnamese: "bring me the cup"."""

        def doing(progress: m.TaskProgress) -> str:
            running = (step for step in progress.steps if step.state == "running")
            return "".join(f"{step.name} {step.inputs}: {step.detail}" for step in running)

        try:
            return await self._follow(ports.RUN_TASK, m.Task(text), doing, context)
        except Failure as failure:  # The agent did not take it.
            lost = m.Outcome(code=failure.code, message=failure.message)
            if (heard := await handle_if_call(self._link.client, text, lost)) is lost:
                raise
            return _json(heard)

    async def skill(self, name: Text, context: Context, inputs: Text = "") -> Json:
        """Run one skill. `inputs` is what follows `::` in its form:"""
        return await self._follow(ports.RUN_SKILL, m.Step(name, inputs), lambda p: p.phase, context)

    async def plan(self, text: Text) -> Json:
        """Return the goals and steps for a request, from what the site file says. Nothing moves."""
        settings = self._settings
        with contextlib.suppress(Failure):
            graph = await self._link.next(ports.GRAPH_STATE, DISCOVERY_S)
            settings = settings.model_copy(update={"site": graph.site})
        site, planning_service = Setup(settings).site, PlanningService(settings)
        return _json(
            await asyncio.to_thread(
                plan_without_robot, text, site, declarations(), planning_service=planning_service
            )
        )

    async def look(self, camera: Literal["head", "wrist"] = "head") -> list[Image | str]:
        """Return a new camera frame, and the boxes of what is detected in it. Nothing moves."""
        graph = await self._link.next(ports.GRAPH_STATE)
        if why := privacy_rules.forbidden(load_site(graph.site), privacy_rules.MCP):
            raise Failure(Code.REFUSED, why)
        request = PictureRequest(camera, "An assistant")
        (picture := await self._link.call(ports.PICTURE, request)).check()
        marks = json.dumps({"marks": [asdict(mark) for mark in picture.marks]}, ensure_ascii=False)
        return [Image(data=picture.jpeg, format="jpeg"), marks]

    async def world(self) -> Json:
        """Return where the robot believes things are, each belief's age, and if it is stopped."""
        link = self._link
        beliefs, safety = await link.next(ports.BELIEFS), await link.next(ports.SAFETY_STATE)
        now = max(safety.stamp, *(belief.stamp for belief in beliefs.objects), 0)  # Robot's clock.
        return {
            "objects": [
                {
                    "name": b.name,
                    "place": b.place,
                    "source": b.source,
                    "age_s": round(now - b.stamp),
                }
                for b in beliefs.objects
            ],
            "ajar": beliefs.ajar,
            "stopped": safety.stopped,
            "reason": safety.reason,
            "run": asdict(await link.next(ports.RUN_STATE)),
        }

    async def trace(self, run_id: Text = "") -> Json:
        """Explain why a run went as it did. By default, it explains the latest run."""
        story = run_detail_of(find_run(run_id))
        by_id = {record.id: record.model_dump(exclude_defaults=True) for record in story.records}
        return story.model_dump(exclude={"records"}) | {"chain": [by_id[n] for n in story.chain]}

    async def cancel(self) -> Json:
        """End the running request or skill. It answers once the robot is at rest."""
        (outcome := await self._link.client.control("cancel")).check()
        return _json(outcome)

    async def stop(self) -> Json:
        """Stop the robot at once, until a person releases the stop."""
        (outcome := await self._link.client.stop()).check()
        return _json(outcome)

    async def add_job(
        self, text: Text, options: Options | None = None, key: Text | None = None
    ) -> Job:
        """Store a request for later, or a routine: "every day at 8, bring me the pill box"."""
        given = options.model_dump() if options else {}
        return await self.async_jobs.do(lambda jobs: jobs.add(text, **given, key=key, by="mcp"))

    async def list_jobs(self, ended: bool = False) -> Json:
        """List the unfinished jobs, and with `ended` also the newest that have ended."""
        found = await self.async_jobs.do(lambda jobs: jobs.list(ended=ended))
        return {"jobs": [job.model_dump(mode="json", exclude_defaults=True) for job in found]}

    async def show_job(
        self, id: int, wait_s: Annotated[float, Field(ge=0, le=600)] = 0
    ) -> JobHistory:
        """Return a job and its events, after waiting up to `wait_s` for it to end or to ask."""
        return await self.async_jobs.history(id, wait_s)

    async def cancel_job(self, id: int) -> Job:
        """End a job or a routine."""
        return await self.async_jobs.do(lambda jobs: jobs.cancel(id, by="mcp"))

    async def retry_job(self, id: int) -> Job:
        """Try again a job that did not succeed."""
        return await self.async_jobs.do(lambda jobs: jobs.retry(id, by="mcp"))

    async def answer_job(self, id: int, text: Text) -> Job:
        """Pass on a person's answer to a job's question. Never guess it."""
        return await self.async_jobs.do(lambda jobs: jobs.answer(id, text, by="mcp"))

    async def _follow(
        self,
        action: ports.Action[Any, Any, Any],
        goal: object,
        doing: Callable[[Any], str],
        context: Context,
    ) -> Json:
        news = asyncio.Queue[str]()

        async def report() -> Any:
            told, count = "", 0
            while True:
                if (text := await news.get()) not in ("", told):
                    told, count = text, count + 1
                    await context.report_progress(count, None, text)

        client = self._link.client
        work = client.run(action, goal, GOAL_TIMEOUT_S, lambda p: news.put_nowait(doing(p)))
        # anyio cancels again and again, but a goal must be cancelled only once to come to rest.
        running = asyncio.ensure_future(race(work, report()))
        try:
            return _json(await asyncio.shield(running))
        finally:
            running.cancel()
            self.ending.add(running)
            running.add_done_callback(self.ending.discard)


def make_server(link: RobotConnection, settings: Settings) -> MCPServer:
    """Return an MCP server with the robot's tools, which keeps `link` open while it runs."""
    tools = Tools(link, settings)

    @contextlib.asynccontextmanager
    async def linked(_: object) -> AsyncIterator[None]:
        await link.open()
        try:
            yield
        finally:
            await asyncio.gather(*tools.ending, return_exceptions=True)
            await link.close()
            tools.async_jobs.close()

    version = importlib.metadata.version("kcare")
    server = MCPServer(OWN_SERVER, instructions=INSTRUCTIONS, version=version, lifespan=linked)
    forms = "".join(f"\n{skill.form}: {skill.summary}" for skill in declarations())
    kinds = {
        ("request", "skill", "add_job", "retry_job", "answer_job"): _MOVES,
        ("plan", "look", "world", "trace", "list_jobs", "show_job"): _LOOKS,
        ("cancel", "stop", "cancel_job"): _HALTS,
    }
    for names, kind in kinds.items():
        for name in names:
            tool = getattr(tools, name)
            text = tool.__doc__ + forms * (name == "skill")
            structured = None if name != "look" else False
            server.add_tool(
                _explained(tool), description=text, annotations=kind, structured_output=structured
            )
    return server


def _json(result: m.Outcome) -> Json:
    head = {"status": result.code.status, "code": result.code.value, "message": result.message}
    return head | fields_of(result)


def _explained(
    tool: Callable[Arguments, Awaitable[Value]],
) -> Callable[Arguments, Awaitable[Value]]:
    """Wrap a tool to raise kcare's errors as ToolError, as the SDK hides any other's message."""

    @wraps(tool)
    async def call(*values: Arguments.args, **named: Arguments.kwargs) -> Value:
        try:
            return await tool(*values, **named)
        except ConfigError as error:
            raise ToolError(f"{Code.BAD_INPUT.value}: {error}") from error
        except Failure as failure:
            hint = "; is a robot up? See `kcare doctor`" * (failure.code is Code.NODE_LOST)
            raise ToolError(f"{failure.code.value}: {failure.message}{hint}") from failure

    return call
