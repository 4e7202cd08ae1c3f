"""The causal trace, and `kcare why`."""

import json

import pytest
from PIL import Image

from kcare.cli import main as kcare
from kcare_core.codes import Code, ConfigError
from kcare_core.comms import ports
from kcare_core.config.setup import Settings
from kcare_lab.bench.recovery.faults import ROUND
from kcare_lab.bench.recovery.suite import attempt
from robot_agent.planners.sage import Sage
from robot_agent.trace import writer
from robot_agent.trace.faults import ADVICE, BY_CODE
from robot_agent.trace.reader import explain, find_run, read_trace
from robot_agent.trace.records import runs_folder
from support.lockstep import few, simulate

FORMAT_1 = """\
{"version": 1, "id": 1, "stamp": 1.0, "kind": "request", "text": "컵 가져다 줘"}
{"version": 1, "id": 2, "stamp": 2.0, "kind": "fault", "text": "it slid", "fault": "load_dropped"}
{"version": 1, "id": 3, "stamp": 3.0, "kind": "fault", "text": "gone", "fault": "object_absent", "cause": 2}
{"version": 1, "id": 4, "stamp": 3.0, "kind": "result", "text": "find failed", "code": "absent", "cause": 3}
{"version": 1, "id": 5, "stamp": 3.0, "kind": "end", "text": "gone", "code": "absent", "cause": 4}
""".encode()  # noqa: E501


def stored(content):
    (run := runs_folder(False) / "old").mkdir(exist_ok=True)
    (run / "trace.jsonl").write_bytes(content)
    return run


def test_why_shows_the_chain_to_the_root_cause_and_what_to_do(capsys):
    assert (kcare(["why"]), "no run has left a trace" in capsys.readouterr().err) == (2, True)
    stored(FORMAT_1)
    assert kcare(["why"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Run old ended with absent: '컵 가져다 줘'",
        "└─ result (agent): find failed",
        "   └─ object_absent (agent): gone",
        "      └─ load_dropped (agent): it slid",
        f"Next: {ADVICE['load_dropped']}",
    ]
    assert (kcare(["why", "../real"]), "the latest: old" in capsys.readouterr().err) == (2, True)


def test_a_trace_that_is_cut_off_anywhere_still_opens():
    for length in range(len(FORMAT_1)):
        records = read_trace(stored(FORMAT_1[:length]))
        assert (len(records), explain(records).end) == (FORMAT_1[:length].count(b"\n"), None)
    with pytest.raises(ConfigError, match="newer kcare"):
        read_trace(stored(FORMAT_1.replace(b'"version": 1', b'"version": 2')))


def test_retention_is_bounded_and_no_id_comes_twice(monkeypatch):
    monkeypatch.setattr(writer, "KEPT_RUNS", 3)
    ids = [writer.Trace(runs_folder(True), lambda: 0.0).run_id for _ in range(9)]
    assert (len(set(ids)), sorted(run.name for run in runs_folder(True).iterdir())) == (9, ids[-3:])


def test_every_fault_has_advice():
    assert {*BY_CODE.values(), *(fault.cause for fault in ROUND)} <= ADVICE.keys()


def test_a_run_records_its_decisions_with_their_inputs_and_announces_its_milestones(capsys):
    async def main(rig):
        said = rig.record(ports.ANNOUNCEMENTS)
        rig.put_on("cup", "shelf")
        result = await rig.ask("컵 찾아 줘")
        assert (result.code, [(a.text, a.language) for a in said]) == (
            Code.OK,
            [("컵을 찾았습니다.", "ko")],
        )

    simulate(main)
    records = read_trace(run := find_run())
    assert run.parent == runs_folder(simulated=True)
    step = next(record for record in records if record.text == "find cup")
    assert records[step.cause - 1].kind == "plan"
    assert [(each.source, each.age_s is None) for each in step.inputs] == [
        ("skills", False),
        ("site", True),
    ]
    assert min(Image.open(run / "1.jpg").size) > 50
    kcare(["why", run.name, "--json"])
    assert json.loads(capsys.readouterr().out)["root_cause"] == "object_moved"


@pytest.mark.parametrize("index", few([4, 8, 9]), ids=lambda index: ROUND[index].cause)
@pytest.mark.slow
def test_the_trace_names_a_fault_that_the_robot_was_never_told_of(index):
    record = attempt(Settings(seed=3), fault := ROUND[index], Sage())
    assert (record["named"], record["calls"]) == (fault.cause, 1)
    assert record["claimed"] == record["reached"] == fault.recoverable
