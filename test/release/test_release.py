"""What release 7c8a3ee showed to its users, and what it stored for them, still works.

That release wrote everything in `v1/`. The backup is of a home in which the resident stated a
preference, was handed the pill box and called for help, before the robot was stopped.
"""

import hashlib
import importlib.util
import pkgutil
import zipfile
from pathlib import Path

import pytest

from kcare.data.migration import move_out_of_memory
from kcare_alerts.journal import read_journal
from kcare_core import storage
from kcare_core.config.setup import Settings, Setup
from kcare_jobs.config import load_config
from kcare_skills.policies.library import entry
from robot_agent.memory.store import MemoryStore
from safety_monitor.kernel.stops import Stops

ROOT, V1, SCOPE = Path(__file__).parents[2], Path(__file__).parent / "v1", "domain-0"
EXAMPLES = {
    "nudged_cup.py": "5736f1ff5f30ce79",
    "slip_monitor.py": "0fd183e42eb57aad",
    "wave_skill/kcare_wave.py": "b55e109985ec2a20",
    "wave_skill/pyproject.toml": "b3ee8093bb983a69",
}
DOCUMENTED = """
    kcare:Robot kcare:Jobs kcare:Task kcare:Failure kcare:Code kcare:race kcare:together
    kcare.jobs.channels:Message kcare.wiring.ros_launch kcare.backends.moveit.srdf
    kcare_core.codes:Code kcare_core.codes:Failure kcare_sim.gazebo.sensors
    kcare_core.declaration:Parameter kcare_core.declaration:SkillDeclaration
    kcare_skills.skill:Skill kcare_skills.policies.port:Policy
    robot_agent.planners:Planner robot_agent.planners:Problem robot_agent.planners:Proposal
    robot_agent.planners:Model robot_agent.planners:ModelError
"""


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_that_the_api_tests_run_are_the_released_ones(name):
    digest = hashlib.sha256((ROOT / "examples" / name).read_bytes()).hexdigest()
    assert digest.startswith(EXAMPLES[name])


@pytest.mark.parametrize("name", DOCUMENTED.split())
def test_a_documented_import_path_is_still_there(name):
    # A module is only found, since the launch description needs a ROS install to load.
    assert pkgutil.resolve_name(name) if ":" in name else importlib.util.find_spec(name)


@pytest.fixture
def home():
    with zipfile.ZipFile(V1 / "backup.zip") as backup:
        backup.extractall(storage.folder(), set(backup.namelist()) - {"manifest.json"})
    return storage.folder()


def test_its_backup_is_restored_whole(kcare):
    assert kcare("restore", V1 / "backup.zip")[0] == 0
    with zipfile.ZipFile(V1 / "backup.zip") as backup:
        names = set(backup.namelist()) - {"manifest.json"}
    assert len(names) == 10
    assert [name for name in names if not (storage.folder() / name).is_file()] == []


def test_its_memory_opens(home):
    memory = MemoryStore(storage.memory_file(SCOPE, False))
    assert memory.preferences() == ["blue bottle"]
    assert memory.whereabouts()["pill box"].place == "user"
    assert "bring me the pill box" in [turn.request for turn in memory.episodes(10)]


def test_its_open_alert_and_its_last_dose_are_taken_over(home):
    move_out_of_memory(SCOPE)
    [alert] = read_journal(storage.alerts_file(SCOPE, False)).records
    assert (alert.text, bool(alert.acknowledged)) == ("help, I have fallen", False)
    assert "pill box" in storage.ledger_file(SCOPE, False).read_text()


def test_its_stop_stays_latched(home):
    assert Stops(home / "stops" / f"{SCOPE}.json").latched == "safety/stop was called"


def test_its_trace_is_explained(home, kcare):
    assert kcare("why", "19700101-001640-2")[1]["outcome"] == "succeeded"


def test_its_jobs_are_listed(home, kcare):
    jobs = sorted(kcare("jobs", "list", "--all")[1]["jobs"], key=lambda job: job["id"])
    assert jobs[0]["schedule"] == "0 8 * * *"
    assert [(job["text"], job["status"]) for job in jobs[1:3]] == [
        ("put the apple on the tray", "cancelled"),
        ("bring me the cup", "pending"),
    ]
    assert load_config().late_minutes == 20


def test_its_accounts_are_listed(home, kcare):
    accounts = kcare("accounts")[1]["accounts"]
    assert {each["name"]: each["role"] for each in accounts} == {"Anna": "admin", "Tom": "viewer"}


def test_its_policy_store_opens(home, kcare):
    assert kcare("policy", "show", "servo", "--sim")[1]["record"]["trajectories"] == 1


def test_its_policy_card_is_read(tmp_path):
    card = (V1 / "files/card.yaml").read_text().replace("name: servo", "name: far")
    (file := tmp_path / "far.yaml").write_text(f"{card}server: ws://127.0.0.1:9\n")
    assert entry(str(file)).card.covers.max_height_m == 0.13


@pytest.mark.parametrize("site", ["site.yaml", "home.yaml"])
def test_its_site_and_robot_files_are_read(site):
    setup = Setup(Settings(site=str(V1 / "files" / site), robot=str(V1 / "files/robot.yaml")))
    setup.check()
    assert setup.site.objects["cup"].at == "table"
