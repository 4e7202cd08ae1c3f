"""Someone who lies on the floor is asked, and a carer is told unless all is well."""

import asyncio
from types import SimpleNamespace

import pytest

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.safety_reasons import LYING
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from robot_agent.care.falls import AGAIN_S, ANSWER_S, FallCheck
from support.lockstep import simulate

ON_THE_FLOOR = SceneOverrides(Pose2D(2.0, 2.6), lying={"visitor": Pose2D(3.4, 2.6, 1.57)})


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
        await rig.wait(lambda: said, 10)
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
        (lambda s: True, False, [1, 1 + AGAIN_S]),
        (lambda s: True, True, [1, 1 + AGAIN_S]),
        (lambda s: s < 30 or 120 <= s < 200, True, [1, 121]),
        (lambda s: s < 30 or 35 <= s < 200, True, [1]),
    ],
    ids=["silent", "stays down", "gets up and falls", "briefly out of sight"],
)
def test_they_are_asked_again_after_ten_minutes_or_after_a_new_fall(lies, answered, asked):
    said = []
    bus = SimpleNamespace(now=lambda: now, publisher=lambda _: SimpleNamespace(publish=said.append))
    check = FallCheck(bus, SimpleNamespace(start=lambda *given, **named: None))
    for now in range(700):
        check.see(m.SafetyState(now, False, warnings=(LYING,) * lies(now)), "en")
        if answered and now == 10:
            assert check.hear("난 괜찮아")
    assert [each.stamp for each in said] == asked
