"""What the agent keeps: the conversation, its beliefs, and the hand-overs that it made."""

import asyncio
import contextlib
import sqlite3

import numpy as np
import pytest

from kcare.data.migration import move_out_of_memory
from kcare_alerts.journal import read_journal
from kcare_core import storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.messages import Step
from kcare_core.comms.percepts import Example
from kcare_core.config.site import load_site
from kcare_skills.medicine.ledger import Ledger
from kcare_skills.registry import declarations
from robot_agent.language.goals import understand
from robot_agent.language.knowledge import Knowledge
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import vocabulary
from robot_agent.memory import conversation
from robot_agent.memory.beliefs import Beliefs
from robot_agent.memory.location import ObjectLocation
from robot_agent.memory.store import MemoryStore
from robot_agent.planner import plan_without_robot
from robot_agent.symbolic.gate import Gate
from support.lockstep import HOME, changed, simulate

FORMAT_1 = """
CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY);
CREATE TABLE whereabouts (name TEXT PRIMARY KEY, place TEXT, stamp DOUBLE, source TEXT);
CREATE TABLE ajar (place TEXT PRIMARY KEY);
CREATE TABLE handovers (id INTEGER PRIMARY KEY, name TEXT, person TEXT, stamp DOUBLE);
CREATE TABLE alerts (id INTEGER PRIMARY KEY, stamp DOUBLE, text TEXT, acknowledged DOUBLE);
CREATE TABLE preferences (id INTEGER PRIMARY KEY, name TEXT, stamp DOUBLE);
CREATE TABLE episodes (id INTEGER PRIMARY KEY, stamp DOUBLE, goals JSON, said TEXT, request TEXT,
  reply TEXT, code TEXT, lesson TEXT, summary TEXT);
INSERT INTO preferences VALUES (1, 'blue bottle', 1.0), (2, 'red bottle', 2.0);
INSERT INTO episodes VALUES (1, 3.0, '[["wiped", "table"]]', 'yes', 'oops', 'Done.', '', '', '');
INSERT INTO alembic_version VALUES ('1');
INSERT INTO whereabouts VALUES ('cup', 'shelf', 5.0, 'place'), ('apple', 'piano', 6.0, 'find');
INSERT INTO ajar VALUES ('drawer'), ('wardrobe');
INSERT INTO handovers VALUES (1, 'pill box', 'user', 0.0), (2, 'pill box', 'user', 600.0);
INSERT INTO alerts VALUES (1, 7.0, '살려줘', NULL), (2, 8.0, 'help', 9.0);
"""


def stored(file, script):
    with contextlib.closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    return file


def test_format_1_opens_whole_and_names_that_the_site_has_lost_are_passed_over(tmp_path):
    store = MemoryStore(stored(tmp_path / "memory.sqlite", FORMAT_1))
    state = Beliefs(HOME, 0.0, store).state([], 1200.0)
    assert {("expected", "cup", "shelf"), ("seen", "cup")} <= state
    assert store.last_handovers()["pill box"] == 600.0
    assert ("expected", "apple", "counter") in state
    assert [atom for atom in state if atom[0] == "ajar"] == [("ajar", "drawer")]
    assert store.whereabouts()["apple"] == ObjectLocation("piano", 6.0, "find")
    assert {("prefers", "red bottle", "0"), ("prefers", "blue bottle", "1")} <= state
    assert conversation.Conversation(store).context(0.0).examples == [
        ("oops", [("wiped", "table")])
    ]


def test_the_alerts_and_the_doses_of_format_1_move_to_their_own_files():
    stored(storage.memory_file("robot", False), FORMAT_1)
    for _ in range(2):
        move_out_of_memory("robot")
    journal = read_journal(storage.alerts_file("robot", False))
    assert ([(r.id, r.stamp, r.text) for r in journal.open], journal.last_id) == (
        [(1, 7.0, "살려줘")],
        2,
    )
    doses = Ledger(storage.ledger_file("robot", False)).entries
    assert [(each.name, each.to, each.at.date) for each in doses] == [("pill box", "user", 600.0)]


def test_format_1_gains_a_place_for_examples(tmp_path):
    file = stored(tmp_path / "memory.sqlite", FORMAT_1)
    MemoryStore(file).keep_example(1, Example("my mug", True, "toy", np.ones(3)), 1.0)
    assert MemoryStore(file).examples()[1].embedding.tolist() == [1.0, 1.0, 1.0]


def test_a_warning_outlasts_the_agent_until_it_expires(tmp_path):
    file = stored(tmp_path / "memory.sqlite", FORMAT_1)
    Beliefs(HOME, 0.0, MemoryStore(file)).learn([("poisonous", "blue bottle")], 1.0, "request")
    Beliefs(HOME, 2.0, MemoryStore(file)).learn([("hot", "cup")], 3.0, "request")
    later, warnings = Beliefs(HOME, 4.0, MemoryStore(file)), {("hot", "cup")}
    assert {("poisonous", "blue bottle"), *warnings} <= later.state([], 5.0)
    assert not warnings & later.state([], 3600.0)


def test_old_talk_and_hand_overs_go_but_not_the_last_of_a_medicine(tmp_path):
    store = MemoryStore(file := stored(tmp_path / "memory.sqlite", FORMAT_1))
    talk = conversation.Conversation(store)
    talk.expire(before=3.0)
    assert talk.context(0.0).turns == [("yes", "Done.")]
    talk.expire(before=9000.0)
    assert (talk.context(0.0).turns, store.episodes(9)) == ([], [])
    with contextlib.closing(sqlite3.connect(file)) as connection:
        assert connection.execute("SELECT stamp FROM handovers").fetchall() == [(600.0,)]


def test_beliefs_outlast_the_agent(tmp_path):
    file = tmp_path / "기억?.sqlite"
    first = Beliefs(HOME, 0.0, MemoryStore(file))
    first.learn([("holding", "phone")], 4.0, "pick")
    first.learn([("on", "cup", "tray"), ("delivered", "phone", "user")], 5.0, "place")
    first.learn([("holding", "apple"), ("open", "drawer")], 6.0, "pick")
    assert Beliefs(HOME, 9.0, MemoryStore(file)).state([], 9.0) == first.state([], 9.0)
    first.learn([("closed", "drawer")], 7.0, "close_drawer")
    assert Beliefs(HOME, 9.0, MemoryStore(file)).ajar == set()


def test_a_file_of_a_newer_release_is_named_and_left_as_it_is(tmp_path):
    file = stored(tmp_path / "newer.sqlite", FORMAT_1.replace("VALUES ('1')", "VALUES ('99')"))
    before = file.read_bytes()
    with pytest.raises(ConfigError, match=f"{file.name}: a newer kcare wrote format 99"):
        MemoryStore(file)
    assert file.read_bytes() == before


def test_a_write_that_fails_is_logged_and_the_belief_holds(tmp_path, caplog):
    beliefs = Beliefs(HOME, 0.0, MemoryStore(file := tmp_path / "memory.sqlite"))
    stored(file, "DROP TABLE whereabouts")
    beliefs.learn([("on", "cup", "tray")], 1.0, "place")
    assert (beliefs.objects["cup"].place, "will not know" in caplog.text) == ("tray", True)


def test_a_goal_answers_the_last_question_until_that_is_old(monkeypatch):
    monkeypatch.setattr(conversation, "LASTS_S", 5.0)

    async def main(rig):
        assert (await rig.ask("put the cup in the kitchen")).options == ("counter", "trash can")
        await asyncio.sleep(6)
        assert (await rig.ask("the first")).code is Code.NOT_UNDERSTOOD
        assert (await rig.ask("where is my phone?")).success
        assert (await rig.ask("put it away")).message.startswith("Where should the phone go")
        assert (await rig.ask("on the tray")).goals == (("on", "phone", "tray"),)

    simulate(main, without=["navigator"])


def test_a_restricted_object_goes_only_to_its_person(tmp_path):
    file = changed(HOME, tmp_path, people__guest={}, objects__cup__only_for="Guest")
    site = load_site(file)
    refused = plan_without_robot("bring me the cup", site, declarations())
    assert (refused.code, refused.message) == (Code.REFUSED, "The cup is only for guest.")
    assert plan_without_robot("give the cup to the guest", site, declarations()).success
    state = frozenset({("holding", "cup"), ("robot_at", "user")})
    with pytest.raises(Failure, match="only for guest"):
        Gate(site, declarations()).apply(Step("place", "user"), state)
    with pytest.raises(ConfigError, match=r"only_for: unknown person 'nobody'.*user"):
        load_site(changed(HOME, tmp_path, objects__cup__only_for=["nobody"]))


@pytest.mark.slow
def test_a_second_hand_over_waits_for_the_interval_and_nothing_is_said_to_be_taken(tmp_path):
    async def main(rig):
        assert (await rig.ask("컵 가져다 줘")).message == "컵을 사용자에게 건네드렸습니다."
        assert ("delivered", "cup", "user") in rig.judge.atoms()
        rig.put_on("cup", "table")
        again = await rig.ask("bring me the cup")
        assert (again.code, again.steps) == (Code.REFUSED, ())
        assert "again in 240 minutes" in again.message
        asked = await rig.ask("did I take the cup?")
        assert asked.message.endswith("0 minutes ago. I cannot know whether it was taken.")

    file = changed(HOME, tmp_path, objects__cup__min_interval_minutes=240)
    simulate(main, site=file)
    state = {("holding", "cup"), ("robot_at", "user"), ("handed", "cup", "240")}
    after = Gate(load_site(file), declarations()).apply(Step("place", "user"), frozenset(state))
    assert ("delivered", "cup", "user") in after


def test_a_thing_goes_back_to_where_it_came_from_and_not_to_where_she_put_it_down():
    beliefs = Beliefs(HOME, 0.0)
    for place in ("shelf", "side table"):
        beliefs.learn([("on", "banana", place), ("holding", "banana")], 1.0, "pick")
    known = Knowledge(beliefs.state([("holding", "banana")], 2.0))
    reading = understand("put the banana back", Names(HOME, vocabulary("en")), known, ())
    assert [*reading.goals] == [("on", "banana", "shelf")]
