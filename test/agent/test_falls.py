"""Someone who lies on the floor is asked, and a carer is told unless all is well."""

import asyncio
from types import SimpleNamespace

import numpy as np
import pytest

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.percepts import HARMLESS, Detection, Seen
from kcare_core.comms.safety_reasons import LYING
from kcare_core.comms.signals import Places
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from robot_agent.care.falls import AGAIN_S, ANSWER_S, HARMLESS_S, SEEN_S, FallCheck
from support.lockstep import simulate

ON_THE_FLOOR = SceneOverrides(Pose2D(2.0, 2.6), lying={"visitor": Pose2D(3.4, 2.6, 1.57)})
HEAP = np.linspace((-0.4, 0), (0.4, 0), 8)


class Scripted:
    """A FallCheck that is told what the monitor and vision see."""

    def __init__(self):
        self.said, self.pending, self._now, self._hear = [], set(), 0, {}
        bus = SimpleNamespace(
            now=lambda: self._now,
            publisher=lambda _: SimpleNamespace(publish=self.said.append),
            subscribe=self._hear.__setitem__,
        )
        self.check = FallCheck(bus, self)

    def start(self, text, kind, language="", delay_s=0, key=""):
        (self.pending.remove if kind == m.WITHDRAWN else self.pending.add)(key)

    def show(self, now, names):
        self._now, found = (
            now,
            (Detection(n, (0, 0, 0), 0, True, 1, size=(0.8, 0.3, 0.2)) for n in names),
        )
        self._hear[ports.FLOOR_SHAPES](Seen(now, "head", Pose2D(), (), tuple(found)))

    def tick(self, now, flat):
        self._now = now
        if flat is not None:
            self._hear[ports.LYING](Places(now, "map", flat))
        self.check.see(m.SafetyState(now, False, warnings=(LYING,) * (flat is not None)), "en")


@pytest.mark.parametrize(
    ("after_s", "answer", "kinds"),
    [
        (1, "I'm fine, thank you", []),
        (1, "tôi không sao", []),
        (1, "", [m.INCIDENT]),
        (1, "no", [m.INCIDENT]),
        (1, "괜찮아요?", [m.INCIDENT]),
        (1, "all right", [m.INCIDENT]),
        (1, "I'm not fine", [m.INCIDENT, m.HELP]),
        (ANSWER_S + 1, "I'm fine", [m.INCIDENT]),
    ],
)
def test_only_a_timely_word_that_all_is_well_stops_the_alert(after_s, answer, kinds):
    async def main(rig):
        said = rig.record(ports.ANNOUNCEMENTS)
        await rig.look_at_floor()
        await rig.wait(lambda: said, 15)
        assert (said[0].asks, said[0].urgent, "lying on the floor" in said[0].text) == (True,) * 3
        await asyncio.sleep(after_s)
        if answer:
            await rig.ask(answer)
        await asyncio.sleep(ANSWER_S + 5 - after_s)
        raised = [each.kind for each in rig.bus.latched[ports.ALERTS.name].alerts]
        assert (m.INCIDENT in raised) == (m.INCIDENT in kinds) and {*raised} <= {*kinds}
        assert sum("lying on the floor" in each.text for each in said) == 1
        assert m.HELP in raised or rig.safety.code is not Code.ESTOP

    simulate(main, ["safety_monitor", "skills", "agent"], overrides=ON_THE_FLOOR)


@pytest.mark.parametrize(
    ("lies", "answered", "asked"),
    [
        (lambda s: True, False, [0, AGAIN_S]),
        (lambda s: True, True, [0, AGAIN_S]),
        (lambda s: s < 30 or 120 <= s < 200, True, [0, 120]),
        (lambda s: s < 30 or 35 <= s < 200, True, [0]),
    ],
    ids=["silent", "stays down", "gets up and falls", "briefly out of sight"],
)
def test_they_are_asked_again_after_ten_minutes_or_after_a_new_fall(lies, answered, asked):
    rig = Scripted()
    for now in range(700):
        rig.tick(now, HEAP if lies(now) else None)
        if answered and now == 10:
            assert rig.check.hear("난 괜찮아")
    assert [each.stamp for each in rig.said] == [each + SEEN_S for each in asked]


@pytest.mark.parametrize(
    ("flat", "seen", "seen_at", "asked", "pending"),
    [
        (HEAP, [HARMLESS], 2, [], False),
        (HEAP, [], 2, [SEEN_S], True),
        (HEAP, [HARMLESS], 10, [SEEN_S], False),
        (np.vstack([HEAP, np.add(HEAP, (0, 0.6))]), [HARMLESS], 2, [SEEN_S], True),
        (HEAP, [HARMLESS, "fallen"], 2, [2], True),
        (None, ["fallen"], 2, [2], True),
    ],
    ids=["laundry", "unsure", "seen late", "someone beside it", "someone on it", "vision alone"],
)
def test_vision_can_add_a_fall_and_can_rule_out_only_the_shape_that_it_has_seen(
    flat, seen, seen_at, asked, pending
):
    rig = Scripted()
    for now in range(20):
        if now == seen_at:
            rig.show(now, seen)
        rig.tick(now, flat)
    assert ([each.stamp for each in rig.said], bool(rig.pending)) == (asked, pending)


def test_the_word_that_a_shape_is_harmless_lapses():
    rig = Scripted()
    rig.show(0, [HARMLESS])
    for now in range(200):
        rig.tick(now, HEAP)
    assert [each.stamp for each in rig.said] == [HARMLESS_S + SEEN_S]


def test_a_verdict_on_another_shape_does_not_withdraw_the_alert():
    rig = Scripted()
    for now in range(10):
        rig.tick(now, np.add(HEAP, (4, 0)))
    rig.tick(10, HEAP)
    rig.show(11, [HARMLESS])
    assert rig.pending
