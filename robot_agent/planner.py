"""The planner node. It returns data, and never acts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.messages import Outcome
from kcare_core.comms.planning import Claim, Plan, PlanRequest
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import Site
from kcare_core.declaration import SkillDeclaration, parse_declarations
from kcare_core.text.names import unicode
from robot_agent.context import TOKEN_BUDGET, Context, Dialogue
from robot_agent.language.alarms import alarm_in, answer_in
from robot_agent.language.directions import direction_in
from robot_agent.memory.beliefs import Beliefs
from robot_agent.planners.deliberation import PlanRequestHandler
from robot_agent.planners.errors import ModelError, TooSlow
from robot_agent.planners.model import Model
from robot_agent.planners.protocol import Planner
from robot_agent.planners.registry import planner_named
from robot_agent.planners.sage import Sage
from robot_agent.planners.toolbox import Toolbox
from robot_agent.symbolic.gate import Gate

PLANNING_S, MODEL_S = 0.02, 2.0
LOOK = "Does the picture contradict the claim? Reply with one word: agrees, contradicts or unsure."


class PlanningService:
    """The planner node's work, without a Bus. Creating it may raise ConfigError."""

    def __init__(self, settings: Settings, planner: Planner | None = None) -> None:
        self._settings, self._planner = settings, planner or planner_named(settings.planner)
        self._toolbox = Toolbox(settings.llm_tools) if settings.llm_tools else None
        self._server = None
        if settings.llm_url:
            from robot_agent.planners.llm_client import LlmClient

            self._server = LlmClient(settings)

    def plan(self, gate: Gate, request: PlanRequest, quick: bool = False) -> Plan:
        """Return the plan for a request. If `quick`, raise TooSlow rather than ask the model."""
        tokens = Context.model_validate_json(request.context).tokens_left
        model = Model(self._settings, self._server, tokens, quick)
        return PlanRequestHandler(self._planner, model, gate, request, self._toolbox).plan()

    def check(self, claim: Claim) -> Outcome:
        """Ask the model whether a picture bears out a claim: "yes", "no" or "unknown"."""

        def read(text: str) -> str:
            words = set(re.findall(r"\b(agrees|contradicts|unsure|not)\b", text.lower()))
            return {"agrees": "yes", "contradicts": "no"}.get(" ".join(words), "unknown")

        try:
            model = Model(self._settings, self._server, TOKEN_BUDGET)
            return Outcome(message=model.ask(LOOK, claim.text, read, jpeg=claim.jpeg))
        except ModelError as error:
            return Outcome(code=Code.PERCEPTION_UNAVAILABLE, message=str(error))


class PlannerNode(Component):
    """The node that serves plans, and checks of claims against pictures."""

    def __init__(self, bus: Bus, setup: Setup, planner: Planner | None = None) -> None:
        setup.check_privacy()
        self._bus, self._site, self._planning_service = (
            bus,
            setup.site,
            PlanningService(setup.settings, planner),
        )
        bus.serve(ports.PLAN, self._plan)
        bus.serve(
            ports.CHECK,
            lambda claim: bus.offload(lambda: self._planning_service.check(claim), MODEL_S),
        )

    async def _plan(self, request: PlanRequest) -> Plan:
        """Plan on the quick thread first, and on the worker thread only if the model is needed.

        So a plan that needs no model never waits behind a model call, such as a cancelled
        request's.
        """

        def work(quick: bool) -> Plan | None:
            try:
                gate = Gate(self._site, parse_declarations(request.declarations))
                return self._planning_service.plan(gate, request, quick)
            except TooSlow:
                return None

        plan = await self._bus.offload(lambda: work(True), PLANNING_S, quick=True)
        plan = plan or await self._bus.offload(lambda: work(False), MODEL_S)
        assert plan
        return plan


def plan_without_robot(
    instruction: str,
    site: Site,
    declarations: Iterable[SkillDeclaration],
    language: str = "",
    answers: Sequence[str] = (),
    planning_service: PlanningService | None = None,
    assenting: bool = False,
) -> Plan:
    """Plan with no robot, assuming an empty gripper and a home that is as its site file says.

    If `assenting`, a model's reading is taken as confirmed.
    """
    state = tuple(Beliefs(site, 0.0).state([("hand_empty",)], 0.0))
    gate, planning_service, plan = (
        Gate(site, declarations),
        planning_service or PlanningService(Settings(), Sage()),
        Plan(),
    )
    for index, text in enumerate(said := [*map(unicode, (instruction, *answers))]):
        if (alarm := alarm_in(text)) and alarm.doubt:
            answer = answer_in(said.pop(index + 1)) if said[index + 1 :] else ""
            if not answer:
                question = alarm.words.replies["need_help"]
                return Plan(code=Code.ALERT, message=question, options=("yes", "no"))
            alarm = replace(alarm, help=answer == "yes")
        if alarm and (alarm.help or alarm.stops):
            code = Code.ALERT if alarm.help else Code.ESTOP
            return Plan(code=code, message=alarm.words.replies["no_plan"])
        if direction := direction_in(text):
            return Plan(message=direction.words.replies["at_once"])
        waiting = Dialogue.model_validate_json(plan.dialogue) if plan.dialogue else None
        context = Context(language=language, dialogue=waiting).model_dump_json()
        made = planning_service.plan(gate, PlanRequest(text, (), state, "", context))
        plan = replace(made, llm_calls=plan.llm_calls + made.llm_calls)
        said += ["yes"] * (assenting and plan.options == ("yes",))
        if plan.code is not Code.CLARIFY:
            break
    return plan
