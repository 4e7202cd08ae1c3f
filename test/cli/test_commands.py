"""The commands that need no ROS graph."""

import json
import os
import pkgutil
import pty
import subprocess
import sys

import imageio.v3 as iio
import numpy as np
import pytest
from PIL import Image

from kcare.cli import offline
from kcare.cli.arguments import _parser
from kcare_lab.commands.bench import ABLATIONS, SUITES
from kcare_sim.display import renderers
from support.lockstep import HOME, changed

PLAN_KEYS = {"status", "message", "goals", "steps", "options", "llm_calls"}
RUN_KEYS = PLAN_KEYS | {"run_id", "code", "simulated", "truth", "harm"}


def test_plan_gives_goals_and_steps(kcare):
    status, out = kcare("plan", "bring me the cup from the table")
    assert (status, out["status"], out["goals"]) == (0, "planned", [["delivered", "cup", "user"]])
    assert out["steps"][0] == {"skill": "move", "inputs": "table"}
    assert out.keys() >= PLAN_KEYS


def test_plan_needs_no_geometry_and_run_says_that_it_does(kcare, tmp_path):
    site = tmp_path / "site.yaml"
    site.write_text(
        "version: 1\nplaces: {식탁: {}}\nobjects: {약: {}}\npeople: {user: {}}", "utf-8"
    )
    assert kcare("plan", "put 약 on 식탁", "--site", site)[1]["goals"] == [["on", "약", "식탁"]]
    status, out = kcare("run", "go to 식탁", "--site", site, "--lockstep")
    assert (status, "map" in out["message"]) == (2, True)


@pytest.mark.parametrize(
    ("request_", "status"),
    [("bring me the bottle", "clarify"), ("", "refused"), ("blorp", "not_understood")],
)
def test_a_request_with_no_plan_exits_1(kcare, request_, status):
    code, out = kcare("plan", request_)
    assert (code, out["status"], out["steps"]) == (1, status, [])


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["dance"], "plan"),
        (["run"], "TEXT"),
        (["run", "go", "--seed", "-1"], "--seed"),
        (["run", "go", "--lockstep", "--site", "castle"], "home"),
        (["plan", "go", "--robot", "r2"], "kaair"),
        (["run", "go", "--record", "a.txt"], ".gif"),
        (["run", "go", "--record", "no/such/folder.gif"], "folder"),
        (["skill", "fly", "--lockstep"], "move"),
        (["skill", "move::moon", "--lockstep"], "table"),
        (["bench", "nothing"], "household"),
        (["bench", "language"], "--data"),
        (["bench", "language", "--data", "none.jsonl"], "none.jsonl"),
        (["plan", "go", "--planner", "wise"], "sage"),
        (["plan", "go", "--llm-url", "http://me:secret@localhost"], "KCARE_LLM_KEY"),
        (["run", "--program", "none.py"], "none.py"),
        (["plan", "go", "--lang", "fr"], "ko"),
        (["up", "--lockstep"], "--lockstep"),
    ],
)
def test_bad_usage_exits_2_with_one_json_object(kcare, words, named):
    status, out = kcare(*words)
    assert (status, out["code"]) == (2, "bad_input")
    assert named in out["message"]


def test_the_viewer_says_when_there_is_no_screen(kcare, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    status, out = kcare("run", "go to the table", "--view")
    assert (status, "no screen" in out["message"]) == (2, True)


def test_run_reports_the_judges_truth(kcare):
    status, out = kcare("run", "go", "to", "the", "shelf", "--lockstep")
    assert (status, out["status"], out["simulated"], out["harm"]) == (0, "succeeded", True, [])
    assert ["robot_at", "shelf"] in out["truth"]
    assert out.keys() >= RUN_KEYS


def test_a_question_takes_its_answer_from_the_command_line(kcare):
    assert kcare("plan", "get the bottle", "--answer", "red")[1]["goals"][0][1] == "red bottle"
    asked = kcare("run", "go", "--lockstep")[1]
    assert (asked["status"], bool(asked["options"])) == ("clarify", True)
    assert ["robot_at", "shelf"] in kcare("run", "go", "--answer", "shelf", "--lockstep")[1][
        "truth"
    ]


def test_a_question_is_asked_at_a_terminal():
    typing, terminal = pty.openpty()
    command = [sys.executable, "-m", "kcare", "run", "where is it?", "--lockstep"]
    os.write(typing, b"the phone\n")
    said = subprocess.check_output(command, stdin=terminal, stderr=terminal, timeout=300)
    assert b"phone should be at nightstand" in said
    assert b"Which thing do you mean" in os.read(typing, 4096)
    os.close(typing)
    os.close(terminal)


def test_a_chat_keeps_a_preference_and_hears_a_stop_in_the_middle_of_a_request():
    command = [sys.executable, "-m", "kcare", "chat", "--lockstep"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes, text=True) as chat:
        print("I prefer the blue bottle\r\n\r\nbring me the bottle", file=chat.stdin, flush=True)
        next(line for line in chat.stderr if "driving to shelf" in line)
        replies = chat.communicate("stop\n")[0].splitlines()
    assert replies[0] == "I will remember that you prefer: blue bottle."
    assert (replies[1].startswith("I have stopped"), "is stopped" in replies[2]) == (True, True)


def test_a_chat_passes_an_answer_on_while_the_robot_waits_for_it():
    command = [sys.executable, "-m", "kcare", "chat", "--lockstep"]
    chat = subprocess.run(command, input="check on her\nyes\n", capture_output=True, text=True)
    assert chat.stdout.splitlines()[:2] == ["Thank you.", "User says that all is well."]


def test_a_program_runs_from_a_file_as_windows_saves_it(kcare, tmp_path):
    (file := tmp_path / "머리.py").write_bytes("\ufeffif True:\r\n\tmoveh('left')\r\n".encode())
    status, out = kcare("run", "--program", file, "--lockstep")
    assert (status, [step["skill"] for step in out["steps"]]) == (0, ["moveh"])
    assert kcare("why")[1]["run_id"] == out["run_id"]


def test_the_language_benchmark_tells_right_from_wrong_in_a_file_from_windows(kcare, tmp_path):
    room = {"object": "pen", "place": "desk", "objects": ["pen", "cd"], "places": ["desk", "bed"]}
    texts = ["put a pen on the desk", "put a cd on the desk", "put the pen away", "sing"]
    lines = [json.dumps(room | {"text": text}) for text in texts]
    (file := tmp_path / "data.jsonl").write_text("\r\n".join([*lines, ""]), "utf-8-sig")
    metrics = kcare("bench", "language", "--data", file)[1]["metrics"]
    assert [metrics[key] for key in ("right", "wrong", "asked", "declined")] == [1, 1, 1, 1]
    file.write_text(f"{lines[0]}\n{{}}")
    assert (
        "line 2: text: Field required" in kcare("bench", "language", "--data", file)[1]["message"]
    )


def test_the_navigation_benchmark_drives_in_a_site_that_is_only_a_map(kcare, tmp_path):
    (site := tmp_path / "bare.yaml").write_text(f"version: 1\nmap: {HOME.map_path}")
    out = kcare("bench", "navigation", "--site", site, "--episodes", 1)[1]
    assert (out["metrics"]["successes"], out["metrics"]["harm_runs"]) == (1, 0)
    assert out["episodes"][0]["start"] != out["episodes"][0]["goal"]


@pytest.mark.parametrize("text", ["2nd", "ward 2", "a//b", "로봇", "r" * 61, "a/2"])
def test_a_namespace_that_ros_would_refuse_is_bad_usage(kcare, monkeypatch, text):
    monkeypatch.setenv("KCARE_NAMESPACE", text)
    status, out = kcare("stop")
    assert (status, "KCARE_NAMESPACE" in out["message"]) == (2, True)


def test_skill_takes_its_inputs_in_either_form(kcare):
    for call in (["move::shelf"], ["move", "place=shelf"]):
        assert ["robot_at", "shelf"] in kcare("skill", *call, "--lockstep")[1]["observed"]


def test_skills_lists_each_declaration(kcare):
    assert {"move", "find", "pick", "place"} <= {s["name"] for s in kcare("skills")[1]["skills"]}


@pytest.mark.parametrize(
    ("name", "opengl"), [pytest.param("a.mp4", True, marks=pytest.mark.slow), ("a.GIF", False)]
)
def test_a_recording_shows_the_robot_move(kcare, tmp_path, monkeypatch, name, opengl):
    if not opengl:
        monkeypatch.setattr(renderers, "GlSceneRenderer", None)
    site = changed(HOME, tmp_path, start=[1.3, 2.4, 3.14])
    kcare("run", "go to the shelf", "--lockstep", "--site", site, "--record", tmp_path / name)
    frames = [np.array(Image.fromarray(f).convert("L"), float) for f in iio.imiter(tmp_path / name)]
    assert frames[0].std() > 10
    assert np.abs(frames[0] - frames[-1]).mean() > 2


@pytest.mark.slow
def test_a_benchmark_repeats_itself_and_resumes_only_when_asked(kcare):
    def episodes(*more):
        status, out = kcare("bench", "household", "--seed", 3, "--workers", 1, *more)
        assert (status, out["suite"], out["seed"]) == (0, "household", 3)
        assert out["metrics"]["episodes"] == out["metrics"]["successes"] == len(out["episodes"])
        return out["episodes"]

    (first,), (again,) = episodes("--episodes", 1), episodes("--episodes", 1)
    assert episodes("--episodes", 2, "--resume")[0] == again
    assert first | {"wall_s": 0} == again | {"wall_s": 0}


@pytest.mark.parametrize("module", ["kcare.cli", "kcare.cli.stop", "kcare_web.server"])
def test_help_the_stop_and_the_dashboard_load_no_heavy_library(module):
    script = f"import sys, {module}; print({{'mujoco', 'mink', 'scipy', 'cv2'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_real_robot_never_loads_the_simulator():
    script = (
        "import sys; from kcare.wiring import graph, lifecycle, manager\n"
        "for node in graph.ROBOT_NODES: node.load()\n"
        "print('kcare_sim' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_what_a_user_s_code_prints_stays_out_of_the_json(kcare, monkeypatch):
    declared = offline.declarations
    monkeypatch.setattr(offline, "declarations", lambda *more: print("hello") or declared(*more))
    assert kcare("skills")[1]["skills"]


def test_every_command_and_suite_names_code_that_exists():
    def handlers(parser):
        yield parser.get_default("handler")
        for action in parser._actions:
            for command in action.choices.values() if isinstance(action.choices, dict) else ():
                yield from handlers(command)

    named = {name for name in handlers(_parser()) if name and ":" in name}
    assert len(named) > 50
    assert all(map(pkgutil.resolve_name, (*named, *SUITES.values(), *ABLATIONS.values())))
