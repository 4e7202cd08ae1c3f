"""The conversation so far: an open question, what "it" means, and the stored turns."""

import math

from kcare_core.codes import Code
from kcare_core.comms.planning import Plan
from robot_agent.context import VERBATIM, Context, Dialogue
from robot_agent.memory.store import ConversationTurn, MemoryStore

LASTS_S = 300.0
RECALLED, LESSONS = 100, 3
MAX_TEXT_LENGTH = 600


class Conversation:
    """The recent turns of the conversation, from which the planner's context is made."""

    def __init__(self, store: MemoryStore) -> None:
        self._store, self._episodes = store, store.episodes(RECALLED)
        self._dialogue: Dialogue | None = None
        self._mentioned: list[str] = []
        self._stamp = -math.inf

    def context(self, now: float) -> Context:
        """Return the planner's context. An open question and "it" lapse after LASTS_S."""
        fresh, episodes = now - self._stamp <= LASTS_S, self._episodes
        last = max((i for i, episode in enumerate(episodes) if episode.summary), default=-1)
        # A summary is of what came before the last few turns of its own context.
        turns = episodes[max(last - VERBATIM, 0) :]
        return Context(
            dialogue=self._dialogue if fresh else None,
            mentioned=self._mentioned if fresh else [],
            summary=episodes[last].summary if last >= 0 else "",
            turns=[(episode.said, episode.reply) for episode in turns],
            examples=[(e.request, e.goals) for e in episodes if e.goals and not e.code],
        )

    def lessons(self) -> list[str]:
        """Return the latest distinct notes of what went wrong in past runs."""
        return list(dict.fromkeys(e.lesson for e in self._episodes if e.lesson))[-LESSONS:]

    def note(self, plan: Plan, now: float) -> None:
        """Remember a plan's open question, if any, and the objects that it mentioned."""
        waits = plan.code is Code.CLARIFY
        self._dialogue = Dialogue.model_validate_json(plan.dialogue) if waits else None
        self._mentioned, self._stamp = list(plan.mentioned), now

    def keep(self, said: str, plan: Plan, code: Code, reply: str, lesson: str, now: float) -> None:
        """Store a finished turn: what was said, its goals and the robot's reply."""
        request = Dialogue.model_validate_json(plan.dialogue).request
        said, request, reply, lesson = (
            text[:MAX_TEXT_LENGTH] for text in (said, request, reply, lesson)
        )
        episode = ConversationTurn(
            now, said, request, reply, list(plan.goals), code.value, lesson, plan.summary
        )
        self._episodes = [*self._episodes, episode][-RECALLED:]
        self._store.keep_episode(episode)

    def expire(self, before: float) -> None:
        self._episodes = [episode for episode in self._episodes if episode.stamp >= before]
        self._store.expire(before)
