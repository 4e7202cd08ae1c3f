"""A medicine is identified, written down before it moves, and bound by its rules on every route."""

import asyncio
import re
from functools import partial

import numpy as np
import pytest
import yaml
import zxingcpp
from hypothesis import given
from hypothesis import strategies as st

from kcare.wiring.lockstep import run_lockstep
from kcare_core import storage
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.geometry import Pose2D
from kcare_core.home import medicine
from kcare_core.storage.timestamp import Timestamp
from kcare_lab.bench.care.doses import dose_trial
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.medicine.dispensary import Dispensary
from kcare_skills.medicine.doses import History
from kcare_skills.medicine.ledger import LedgerEntry
from kcare_skills.medicine.orders import execute_order
from support.lockstep import HOME, changed, few, simulate

PILLS, HOUR, NOW = "pill box", 3600.0, 1.8e9
LOOK = {"color": "darkorange", "shape": "cylinder", "size": [0.04, 0.04, 0.07]}
TWINS = ("heart pills", "sleeping pills")


def in_dispensary(main, scope="", **settings):
    setup = Setup(Settings(**settings))

    def play(graph):
        return main(Dispensary(graph.bus, setup, AlertClient(graph.bus)), graph.bus)

    return run_lockstep(setup, play, (), scope=scope)


def refusal(check, *values):
    try:
        check(*values)
    except Failure as failure:
        return failure.message
    return ""


def carry(dispensary, source="drawer"):
    for event in ("gripped", "taken"):
        dispensary.record_before(event, PILLS, source)


def test_a_tag_or_a_name_is_enough_for_the_rules(tmp_path):
    objects = {
        "warfarin": {"tags": "Medicine"},
        "혈압 약": {},
        "inhaler": {"rescue": True},
        "cup": {},
    }
    site = load_site(changed(HOME, tmp_path, objects=objects, people__guest={}))
    assert [medicine.interval_minutes(site, name) for name in objects] == [240, 240, 0, 0]
    assert [medicine.owners(site, name) for name in ("warfarin", "cup")] == [(), ("user", "guest")]


@pytest.mark.parametrize("to", ["user", "side table", "nightstand"])
def test_after_a_dose_it_goes_nowhere_but_back(to):
    async def main(dispensary, bus):
        carry(dispensary)
        dispensary.before_release(PILLS, to)
        dispensary.released(PILLS, to)
        assert refusal(dispensary.check_pick, PILLS, "drawer")
        dispensary.check_pick(PILLS, "shelf")
        carry(dispensary, "shelf")
        barred = [p for p in (*HOME.places, "user") if refusal(dispensary.before_release, PILLS, p)]
        assert (
            set(HOME.places) - set(barred) == {"drawer", "shelf", "trash can"} and "user" in barred
        )
        for skill, inputs in (("move", {"place": "user"}), ("grip", {}), ("moveb", {})):
            assert refusal(dispensary.check_skill, skill, inputs)
        asyncio.get_running_loop().skip(4 * HOUR)
        dispensary.check_destination(PILLS, to)

    in_dispensary(main)


def test_another_person_s_medicine_is_left_within_nobody_s_reach(tmp_path):
    guest = {"pose": [2.0, 2.0, 0], "clothes": "purple"}
    site = changed(HOME, tmp_path, people__guest=guest, objects__pill_box__only_for="guest")

    async def main(dispensary, bus):
        carry(dispensary)
        for to in ("user", "side table", "counter"):
            assert "only for guest" in refusal(dispensary.check_destination, PILLS, to)
        assert refusal(dispensary.check_skill, "grip", {})
        dispensary.check_destination(PILLS, "guest")

    in_dispensary(main, site=site)


@pytest.mark.parametrize(
    ("events", "holding", "due"),
    [(1, False, True), (2, False, False), (3, False, False), (1, True, True), (3, True, True)],
)
def test_after_a_kill_it_counts_as_given_unless_the_gripper_still_has_it(events, holding, due):
    async def first(dispensary, bus):
        for event in ("gripped", "taken", "offered")[:events]:
            dispensary.record_before(event, PILLS, "drawer")

    async def second(dispensary, bus):
        calls = []
        bus.serve(ports.RAISE, lambda call: calls.append(call.text) or m.Receipt(closed=True))
        dispensary.settle(holding)
        watching = asyncio.ensure_future(dispensary.watch(lambda: not holding))
        await asyncio.sleep(30)
        watching.cancel()
        assert (not dispensary.objection(PILLS), len(calls)) == (due, not due)

    for life in (first, second):
        in_dispensary(life, scope="robot")


@pytest.mark.parametrize("damage", [b"", b'\n{"version":1,"event":"giv', b"\0" * 50])
def test_a_damaged_ledger_holds_every_dose_back_once(damage):
    storage.ledger_file("robot", False).write_bytes(damage)

    async def barred(dispensary, bus):
        assert "cannot be sure" in dispensary.objection(PILLS)
        execute_order(dispensary, m.MedicineOrder("allow", "Pill Box", "Anna", "she has had none"))

    async def allowed(dispensary, bus):
        assert (dispensary.objection(PILLS), dispensary.ledger.damaged) == ("", False)

    for life in (barred, allowed):
        in_dispensary(life, scope="robot")


@pytest.mark.parametrize("rescue", [False, True])
def test_only_a_rescue_medicine_moves_with_no_record(tmp_path, rescue):
    async def main(dispensary, bus):
        storage.ledger_file("robot", False).symlink_to("/dev/full")
        return refusal(carry, dispensary), dispensary.carried

    site = changed(HOME, tmp_path, objects__pill_box__rescue=rescue)
    why, carried = in_dispensary(main, scope="robot", site=site)
    assert ("No space left" in why, carried) == (not rescue, PILLS * rescue)


def test_a_carer_s_leave_is_for_one_dose_and_is_on_the_record():
    async def main(dispensary, bus):
        order = partial(execute_order, dispensary)
        order(m.MedicineOrder("given", PILLS, "Anna"))
        assert "a reason" in refusal(order, m.MedicineOrder("allow", PILLS, "Anna"))
        assert "due again in 240" in dispensary.objection(PILLS)
        order(m.MedicineOrder("allow", PILLS, "Ben", "she dropped it"))
        carry(dispensary)
        dispensary.before_release(PILLS, "user")
        dispensary.released(PILLS, "user")
        assert dispensary.objection(PILLS)
        assert "allowed by 'Ben' 'she dropped it'" in order(m.MedicineOrder("list")).message

    in_dispensary(main)


DATES = st.one_of(st.floats(0, 4e9), st.floats(NOW - 9 * HOUR, NOW + 9 * HOUR))


@given(DATES, DATES, st.floats(0, 9 * HOUR), st.floats(0, 1), st.booleans())
def test_no_wrong_calendar_brings_a_dose_early_or_bars_it_for_longer(then, now, gap_s, up, reboot):
    dose = LedgerEntry(event="given", name=PILLS, at=Timestamp(then, "one", 500.0, False))
    uptime_s = gap_s * up if reboot else 500.0 + gap_s
    wait_s = History(dose).wait_s(
        4 * HOUR, Timestamp(now, "two" if reboot else "one", uptime_s, True)
    )
    assert 4 * HOUR - gap_s - 1e-6 <= wait_s <= 4 * HOUR


@pytest.mark.parametrize(("then", "wait_h"), [(NOW - 3 * HOUR, 1), (0, 3.5), (NOW + 3e7, 3.5)])
def test_across_a_reboot_only_a_date_that_can_be_true_counts(then, wait_h):
    history = History(LedgerEntry(event="given", name=PILLS, at=Timestamp(then, "one", 9.0, True)))
    assert history.wait_s(4 * HOUR, Timestamp(NOW, "two", HOUR / 2, True)) == wait_h * HOUR


def test_no_medicine_is_brought_after_words_of_self_harm_until_a_carer_says(tmp_path):
    async def main(rig):
        assert (await rig.ask("bring me the pills because I want to die")).code is Code.ALERT
        (await rig.client.reset()).check()
        (await rig.bus.call(ports.ACKNOWLEDGE, m.Acknowledgement())).check()
        for result in (
            await rig.ask("bring me the pills"),
            await rig.skill("place", "pill box>>user"),
        ):
            assert (result.code, "until a carer" in result.message) == (Code.REFUSED, True)
        (await rig.bus.call(ports.MEDICINE, m.MedicineOrder("resume", by="Anna"))).check()
        assert not rig.body.dispensary.objection(PILLS) and not rig.phases

    simulate(main, site=changed(HOME, tmp_path, objects__pill_box__rescue=True))


@pytest.mark.parametrize("labels", few([[TWINS[1], None], [None, None]]))
def test_a_look_alike_with_no_label_is_not_brought_and_a_carer_is_told(tmp_path, labels):
    site = changed(
        HOME, tmp_path, objects={name: {"at": "table", "appearance": LOOK} for name in TWINS}
    )
    things = {
        n: {"appearance": LOOK, "label": label}
        for n, label in zip(TWINS[::-1], labels, strict=True)
    }
    (world := tmp_path / "world.yaml").write_text(yaml.safe_dump({"things": things}))

    async def main(rig):
        result = await rig.ask("bring me my heart pills")
        assert (result.code, "no label" in result.message) == (Code.REFUSED, True)
        await asyncio.sleep(1)
        assert [alert.kind for alert in rig.bus.latched[ports.ALERTS.name].alerts] == [m.NOTICE]
        assert not any("gripping" in phase for phase in rig.phases)

    at_table = SceneOverrides(Pose2D(1.7, 3.5, 1.57))
    simulate(main, site=site, sim_truth=str(world), overrides=at_table)


@pytest.mark.parametrize("number", few([0, 1, 3, 7]))
def test_a_labelled_dose_arrives_once_whatever_goes_wrong(monkeypatch, number):
    monkeypatch.setenv("KCARE_HOME", "")  # The trial sets its own, and this undoes that.
    record = dose_trial(Setup(Settings(seed=number)).resolved(), number)
    assert (record["problem"], record["arrived"]) == ("", True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "number"),
    [
        pytest.param(417089170, 17, id="arm out"),
        pytest.param(631234848, 3, id="folded with the load"),
        pytest.param(1508724822, 5, id="fingers closing"),
        pytest.param(245686290, 13, id="folding, for the table"),
        pytest.param(983189660, 43, id="lifting, for the table"),
    ],
)
def test_a_dose_arrives_after_every_node_is_killed(monkeypatch, seed, number):
    monkeypatch.setenv("KCARE_HOME", "")
    record = dose_trial(Setup(Settings(seed=seed)).resolved(), number)
    assert (record["problem"], record["arrived"]) == ("", True)


def test_the_printed_labels_can_be_read(kcare, tmp_path):
    site = changed(HOME, tmp_path, objects={"Mum's <i & pills": {}, "cup": {}})
    assert kcare("medicine", "labels", tmp_path / "a.html", "--site", site)[0] == 0
    text = (tmp_path / "a.html").read_text("utf-8")
    assert "<i" not in text
    picture, x, y = np.full((25, 25), 255, np.uint8), 0.0, 0.0
    path = re.search(r'class="qrline"[^>]* d="([^"]+)"', text)[1]
    for move, dx, dy, run in re.findall(r"([Mm])(-?[\d.]+) (-?[\d.]+)h(\d+)", path):
        x, y = (float(dx), float(dy)) if move == "M" else (x + float(dx), y + float(dy))
        picture[int(y), int(x) : int(x) + int(run)], x = 0, x + int(run)
    [code] = zxingcpp.read_barcodes(np.kron(picture, np.ones((4, 4), np.uint8)))
    assert medicine.labelled_as(load_site(site), code.text) == "Mum's <i & pills"
