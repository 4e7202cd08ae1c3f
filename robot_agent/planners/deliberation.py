"""One call of the planner node: words to goals, and goals to steps that the gate has passed."""

import contextlib
from dataclasses import replace

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.comms.planning import Plan, PlanRequest
from robot_agent.context import Context, Dialogue
from robot_agent.language.alarms import is_negated
from robot_agent.language.answers import NoAnswer
from robot_agent.language.goals import MAX_REQUEST_LENGTH, understand
from robot_agent.language.knowledge import Knowledge
from robot_agent.language.replies import Objection
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import detect, vocabulary
from robot_agent.planners.errors import ModelError
from robot_agent.planners.intent import restate_request, summarised
from robot_agent.planners.model import Model
from robot_agent.planners.protocol import Planner, Problem, Proposal
from robot_agent.planners.toolbox import Toolbox, ToolError
from robot_agent.symbolic.gate import Gate, State, unreached
from robot_agent.symbolic.given import check_goals, is_build
from robot_agent.symbolic.restrictions import check_handovers
from robot_agent.symbolic.search import search
from robot_agent.symbolic.tidying import with_tidying


class PlanRequestHandler:
    """The work of answering one plan request, with the offline planner as a fallback."""

    def __init__(
        self,
        planner: Planner,
        model: Model,
        gate: Gate,
        request: PlanRequest,
        toolbox: Toolbox | None,
    ) -> None:
        self._toolbox = toolbox
        self._planner, self._model, self._gate, self._request = planner, model, gate, request
        self._context = Context.model_validate_json(request.context)
        self._notice = self._summary = ""

    def plan(self) -> Plan:
        request = self._request
        if request.goals:
            plan = self._with_steps(
                Plan(goals=request.goals), frozenset(request.state), request.goals
            )
        else:
            plan = self._from_words()
        plan = replace(plan, llm_calls=self._model.calls, tokens=self._model.tokens)
        if self._notice and not plan.success and plan.language:
            note = vocabulary(plan.language).replies["offline"].format(text=self._notice)
            plan = replace(plan, message=f"{plan.message} {note}")
        return replace(plan, notice=self._notice, summary=self._summary)

    def _from_words(self) -> Plan:
        text, waiting = self._request.instruction, self._context.dialogue
        if waiting and len(text) <= MAX_REQUEST_LENGTH:
            with contextlib.suppress(NoAnswer):
                return self._read(waiting.model_copy(update={"answers": [*waiting.answers, text]}))
        plan = self._read(Dialogue(request=text))
        asks = self._model.configured and not self._context.offline
        if plan.code is not Code.NOT_UNDERSTOOD or not asks or is_negated(text):
            return plan
        try:
            context, model = self._context, self._model
            notes = self._toolbox.consult(text, model) if self._toolbox else []
            reading = restate_request(
                text, self._gate.site, context, model, self._request.jpeg, notes
            )
        except (ModelError, ToolError) as error:
            self._notice = str(error)
            return plan
        with contextlib.suppress(ModelError):  # The turns stay, for another try.
            self._summary = summarised(context, model)
        return self._read(Dialogue(request=text, reading=reading)) if reading else plan

    def _read(self, dialogue: Dialogue) -> Plan:
        """Parse a dialogue's request with its answers, and plan for it. Raises NoAnswer."""
        site, context = self._gate.site, self._context
        names = Names(site, detect(dialogue.request[:MAX_REQUEST_LENGTH], context.language))
        known, state = (
            Knowledge(self._request.state, context.mentioned),
            frozenset(self._request.state),
        )
        plan = Plan(dialogue=dialogue.model_dump_json(), language=names.words.language)
        try:
            if dialogue.reading:
                english = Names(site, vocabulary("en"))
                reading = understand(dialogue.reading, english, known, dialogue.answers, names)
            else:
                reading = understand(dialogue.request, names, known, dialogue.answers)
            check_handovers(site, state, reading.goals)
        except Objection as objection:
            # After a question the request is read again, and "it" must mean the same.
            mentioned = tuple(context.mentioned) if objection.options else ()
            plan = replace(plan, mentioned=mentioned, options=objection.options)
            return replace(plan, code=objection.code, message=objection.localized(names))
        said = {name: place for name, place in reading.sources.items() if name not in known.held}
        told: tuple[Atom, ...] = tuple(("expected", *source) for source in said.items())
        told += tuple(("unlocated", name) for name in reading.shown if name not in known.held)
        moved = {atom[1] for atom in told}
        outdated = {a for a in state if a[0] in ("expected", "unlocated") and a[1] in moved}
        state, goals = (state - outdated).union(told), tuple(reading.goals)
        told += tuple(("prefers", name) for name in reading.preferred)
        plan = replace(plan, goals=goals, expected=told, mentioned=tuple(reading.mentioned))
        plan = replace(plan, sought=reading.sought * (len(goals) == 1))
        return self._with_steps(plan, state, tuple(with_tidying(site, state, goals)))

    def _with_steps(self, plan: Plan, state: State, agenda: tuple[Atom, ...]) -> Plan:
        gate, context = self._gate, self._context
        problem = Problem(gate, state, tuple(unreached(agenda, state)), context, self._request.jpeg)
        try:
            if is_build(gate.site, plan.goals):  # Its steps follow from what is seen.
                check_goals(gate.site, plan.goals)
                return plan
            proposal = self._proposal(problem) if problem.goals else Proposal()
            if not (proposal.stepwise or proposal.program):
                gate.check(proposal.steps, state, agenda)
        except Failure as failure:
            return replace(plan, code=failure.code, message=failure.message)
        return replace(plan, **vars(proposal))

    def _proposal(self, problem: Problem) -> Proposal:
        if not problem.context.offline:
            if not problem.context.history:  # What no skills can do is refused with no model.
                search(problem.gate, problem.state, problem.goals)
            try:
                return self._planner.propose(problem, self._model)
            except ModelError as error:
                self._notice = str(error)
        if problem.context.event:
            return Proposal(stepwise=True)
        return Proposal(tuple(search(problem.gate, problem.state, problem.goals)))
