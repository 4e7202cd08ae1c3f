"""The command line's argument parser."""

import argparse
import importlib.metadata
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from kcare.cli.values import between, integer_between, text_of, url
from kcare_core.codes import ConfigError
from kcare_core.text.names import LANGUAGES

MAX_SEED, MAX_PRIORITY = 2**31 - 1, 99
MAX_EPISODES, MAX_WORKERS = 100_000, 256

_PLAN_KEYS = {"goals": [], "steps": [], "options": [], "llm_calls": 0}
_JUDGE_KEYS = {"simulated": False, "truth": [], "harm": []}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ConfigError(f"{message} (see `{self.prog} --help`)")


def parse(words: list[str]) -> argparse.Namespace:
    """Parse a command line. Raises ConfigError.

    In the result, `handler` names the command's function, and `blank` holds the defaults of its
    JSON keys.
    """
    defaults = argparse.Namespace(
        site=None, robot=None, seed=None, lockstep=False, sim=False, lang="", config=None
    )
    parser = _parser()
    if "_ARGCOMPLETE" in os.environ:  # The shell asks for completions.
        import argcomplete

        argcomplete.autocomplete(parser)
    arguments, rest = parser.parse_known_args(words, defaults)
    # argparse stops collecting words at the first option between them.
    if hasattr(arguments, "words") and not any(word.startswith("--") for word in rest):
        arguments.words += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if getattr(arguments, "audio", None):
        if arguments.words or arguments.program:
            parser.error("--audio is the request, so give no TEXT and no --program")
    elif hasattr(arguments, "program") and not (arguments.words or arguments.program):
        parser.error("give a request as TEXT, or --program FILE")
    return arguments


def _handler(name: str) -> str:
    """Return `module:function` for a command. A module with no package is one of `kcare.cli`."""
    return name if "." in name else f"kcare.cli.{name}"


def _parser() -> _Parser:
    common = _common()
    parser = _Parser(
        "kcare",
        description="Plan and carry out requests on an assistive mobile manipulator.",
        epilog='Try: kcare run "bring me the cup from the table"',
        parents=[common],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=importlib.metadata.version("kcare"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, handler: str, summary: str, **blank: Any) -> argparse.ArgumentParser:
        made = commands.add_parser(
            name, help=summary, description=summary, parents=[common], allow_abbrev=False
        )
        made.set_defaults(handler=_handler(handler), blank=blank)
        return made

    run = command(
        "run",
        "work:run",
        "Carry out a request on the running robot, or bring up the simulator for it.",
        **_PLAN_KEYS,
        **_JUDGE_KEYS,
        run_id="",
    )
    up = command("up", "work:up", "Start the simulated robot and stay up until Ctrl-C.")
    plan = command("plan", "offline:plan", "Understand and plan; nothing moves.", **_PLAN_KEYS)
    skill = command("skill", "work:skill", "Run one skill.", **_JUDGE_KEYS, observed=[], data={})
    chat = command("chat", "chat:chat", "Talk with the robot, a line at a time.")
    why = command("why", "why:why", "Explain a run, from its trace.", root_cause="", chain=[])
    why.add_argument("run", metavar="RUN", nargs="?", default="", help="default: the latest")
    command("skills", "offline:skills", "List the skills.")
    command("pause", "control:pause", "Bring the running goal to rest until `kcare resume`.")
    command("resume", "control:resume", "Go on with a paused goal.")
    command("cancel", "control:cancel", "End the running goal.")
    update = command("update", "control:update", "Give the running goal a new request or inputs.")
    command("rollback", "control:rollback", "Go back to the running program's last version.")
    command("stop", "stop:stop", "Stop the robot until `kcare reset`.")
    command("reset", "stop:reset", "Release a stop.")
    command("release", "stop:release", "Open the gripper, stopped or not. Hold the load first.")
    alerts = command("alerts", "alerts:alerts", "List the calls for help that are open.", alerts=[])
    alerts.add_argument("--test", action="store_true", help="send a test to every recipient")
    acknowledge = command("acknowledge", "alerts:acknowledge", "Close a call for help.")
    acknowledge.add_argument(
        "id",
        metavar="N",
        nargs="?",
        type=integer_between(1, MAX_SEED),
        default=0,
        help="default: all",
    )
    acknowledge.add_argument("--by", metavar="NAME", default="", help="who will see to it")
    _add_medicine_commands(_group(command("medicine", "", "Doses, and labels."), common))
    bench = command("bench", "kcare_lab.commands.bench:bench", "Run a benchmark, offline.")
    _add_service_commands(command)
    _add_data_commands(command)
    _add_installing_commands(command)
    _add_site_commands(_group(command("site", "", "Teach the robot its home."), common))
    _add_job_commands(_group(command("jobs", "", "Queue work, and follow it."), common))
    _add_policy_commands(_group(command("policy", "", "Train, serve and check policies."), common))
    models = _group(command("models", "", "Manage the models."), common)
    models("fetch", "models:fetch", "Download the models, and prepare them.", model="", folder="")
    run.add_argument("--audio", metavar="FILE", type=Path, help="the request, spoken")
    _add_front_options(up)
    plan.add_argument("words", metavar="TEXT", nargs="+", help="the request")
    for asking in (run, update):
        asking.add_argument("words", metavar="TEXT", nargs="*", help="the request")
        asking.add_argument("--program", metavar="FILE", type=text_of, help="Python to run")
    for planning in (run, plan, up, chat, bench):
        _add_model_options(planning)
    for asking in (run, plan):
        asking.add_argument(
            "--answer", metavar="TEXT", action="append", default=[], help="to the next question"
        )
    skill.add_argument("words", metavar="NAME[::INPUTS] [KEY=VALUE]", nargs="+")
    for goal in (run, skill):
        goal.add_argument(
            "--priority",
            metavar="N",
            type=integer_between(0, MAX_PRIORITY),
            default=0,
            help="takes over from a lower one",
        )
    for moving in (run, up, skill, chat):
        moving.add_argument("--record", metavar="FILE", type=Path, help="save a .mp4 or a .gif")
        moving.add_argument("--view", action="store_true", help="open the MuJoCo viewer")
        moving.add_argument(
            "--mode", type=str.lower, choices=("normal", "cautious", "shadow", "tour")
        )
        moving.add_argument("--simulator", type=str.lower, choices=("mujoco", "gazebo"))
        moving.add_argument(
            "--sim-time",
            dest="use_sim_time",
            action=argparse.BooleanOptionalAction,
            help="on /clock, which waits for a busy machine (default, except for `up`)",
        )
        moving.add_argument(
            "--sim-speed", metavar="X", type=between(0.05, 1), help="0.05 to 1, for a slow machine"
        )
    bench.add_argument("suite", metavar="SUITE", type=str.lower, help="such as household")
    bench.add_argument("--episodes", metavar="N", type=integer_between(1, MAX_EPISODES))
    bench.add_argument(
        "--workers",
        metavar="N",
        type=integer_between(1, MAX_WORKERS),
        help="default: one for each core",
    )
    bench.add_argument(
        "--data", metavar="PATH", type=Path, help="what `language`, `recordings` or `lidar` reads"
    )
    bench.add_argument(
        "--objects",
        metavar="FOLDER",
        type=Path,
        help="scans, for `things`, `house`, `day` and `disturbance`",
    )
    bench.add_argument("--house", metavar="PATH", type=Path, help="a furnished house, in MJCF")
    bench.add_argument("--people", metavar="DIR", type=Path, help="figures in MJCF, for `day`")
    bench.add_argument(
        "--ablations", action="store_true", help="for `recovery` and `policies`: more variants"
    )
    bench.add_argument("--resume", action="store_true", help="keep the episodes already run")
    return parser


def _add_service_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    command("status", "doctor:status", "Show what the robot is doing, in a few lines.")
    doctor = command("doctor", "doctor:doctor", "Find out why a robot does not work.", findings=[])
    _add_model_options(doctor)
    _add_model_options(command("mcp", "mcp:serve", "Serve the robot's tools over MCP, on stdio."))
    command(
        "accounts", "kcare_web.commands:accounts", "List the dashboard's accounts.", accounts=[]
    )
    account = command(
        "account", "kcare_web.commands:account", "Print a sign-in link for an account."
    )
    account.add_argument("name", metavar="NAME", help="it is made if it is new")
    change = account.add_mutually_exclusive_group().add_argument
    roles = ("viewer", "operator", "admin")
    change("--role", type=str.lower, choices=roles, help="default: its own, or else operator")
    change("--remove", action="store_true", help="remove it, and sign its devices out")
    init = command("init", "scaffold:init", "Write a starting site and config.", files=[])
    init.add_argument("folder", metavar="FOLDER", nargs="?", type=Path, default=Path())
    schema = command("schema", "scaffold:schema", "Print a file's JSON Schema, for an editor.")
    schema.add_argument("kind", type=str.lower, choices=("site", "robot"))
    completion = command("completion", "scaffold:completion", "Print the shell's completion.")
    completion.add_argument("shell", type=str.lower, choices=("bash", "zsh", "fish"))


def _add_data_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    backup = command("backup", "data:backup", "Save all stored data in a zip file.")
    restore = command("restore", "data:restore", "Bring stored data back from a backup.")
    restore.add_argument("--replace", action="store_true", help="put what is there now aside")
    report = command("report", "data:report", "Zip logs and traces, without secrets or images.")
    for each in (backup, restore, report):
        each.add_argument("file", metavar="FILE", type=Path)
    add = command("forget", "data:forget", "Erase a person's or a period's data.").add_argument
    add(
        "--person", metavar="NAME", default="", help="of the site, or an account or a chat's sender"
    )
    add("--since", metavar="TIME", default="", help="2027-03-01, or '2027-03-01 18:30'")
    add("--until", metavar="TIME", default="", help="the first moment that is kept")
    add("--yes", action="store_true", help="without it, nothing is erased")


def _add_installing_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    summary = "Show each plan and safety verdict of a robot that sends nothing."
    add = command("shadow", "commissioning:shadow", summary, verdicts=[]).add_argument
    add("words", metavar="TEXT", nargs="*", help="a request")
    add("--bag", metavar="FILE", type=Path, help="an MCAP recording, in place of a running robot")
    command(
        "commission", "commissioning:commission", "Measure the drivers, for the monitor's margins."
    )
    add = command("calibrate", "commissioning:calibrate", "Find the cameras' mounts.").add_argument
    add("--print", metavar="FILE", type=Path, help="only write the board, as a PDF")
    add("--square", metavar="MM", type=between(20, 200), default=70.0, help="default: 70, for A3")
    add = command("wait", "commissioning:wait", "Wait until every driver publishes.").add_argument
    add("--timeout-s", metavar="N", type=between(0, 86_400), default=300.0, help="default: 300")


def _add_medicine_commands(command: Callable[..., Callable[..., object]]) -> None:
    for verb, summary in (
        ("list", "Show what may be brought now, and the last doses."),
        ("allow", "Overrule the rules for one dose, in the next hour."),
        ("given", "Record a dose that was given by hand."),
        ("resume", "Have medicines brought again, after words of self-harm."),
    ):
        add = command(verb, f"medicine:{'list_' if verb == 'list' else verb}", summary)
        if verb in ("allow", "given"):
            add("words", metavar="NAME", nargs="+")
        if verb != "list":
            add("--by", metavar="CARER", required=True, help="it goes on the record")
            add("--reason", metavar="TEXT", required=verb == "allow", default="")
    add = command("labels", "medicine:labels", "Write a page of labels to print.", labels=[])
    add("file", metavar="FILE", type=Path, help="such as labels.html")


def _add_site_commands(command: Callable[..., Callable[..., object]]) -> None:
    summary = "Let the robot map the home, and find its furniture."
    add = command("explore", "mapping:explore", summary, area_m2=0.0, finds=[], picture="")
    add("--led", action="store_true", help="you drive, and it looks around wherever it stands")
    summary = "List what the tour found, or add one find to the site."
    add = command("confirm", "mapping:confirm", summary, finds=[], picture="")
    add("words", metavar="NUMBER [NAME] | done", nargs="*", help="default name: the proposed one")
    kinds = ("surface", "seat", "bin", "drawer", "furniture")
    add("--kind", type=str.lower, choices=kinds, help="default: what the name says")
    summary = "Make a map while someone drives the robot."
    add = command("map", "mapping:make_map", summary, area_m2=0.0, loop_closures=0)
    add("file", metavar="FILE", type=Path, help="the map to write, such as map.yaml")
    add("--bag", metavar="FILE", type=Path, help="an MCAP recording, in place of the drivers")
    add("--resume", action="store_true", help="go on with a map that was begun before")
    add = command("new", "site:new", "Start a site file.")
    add("file", metavar="FILE", type=Path)
    add(
        "--map",
        metavar="FILE",
        type=Path,
        help="from `site map` or Nav2; a tour needs none",
    )
    summary = "Draw a site, and list what cannot be reached, told apart or simulated."
    add = command("check", "site:check", summary, problems=[], picture="")
    add("file", metavar="FILE", nargs="?", help="a site (default: that of --site)")
    add("--picture", metavar="FILE", type=Path, help="default: cache/site.png in KCARE_HOME")
    add = command("teach", "site:teach", "Measure what the robot faces, or draw on the map.")
    shown = ("surface", "drawer", "travel", "bin", "furniture", "object", "person", "dock")
    add("kind", type=str.lower, choices=(*shown, "room", "private", "keep-out"))
    add("words", metavar="NAME", nargs="*")
    add("--corners", metavar="'X,Y X,Y X,Y'", help="of a room, a private room or a keep-out zone")
    add("--play", metavar="M", type=float, help="how far furniture may be pushed (default: 0.1)")
    add("--mass", metavar="KG", type=float, help="of an object (default: 0.2)")
    add("--spills", action="store_true", default=None, help="the object is open at the top")
    add = command("remove", "site:remove", "Take something out of the site file.")
    add("words", metavar="NAME", nargs="+")
    add = command("locate", "site:locate", "Tell a lost robot where it is.")
    add("words", metavar="dock|X,Y,HEADING", nargs="+", help="in metres and degrees")
    command("reload", "site:reload", "Have the robot read its site and robot file again.")


def _group(
    parent: argparse.ArgumentParser, common: argparse.ArgumentParser
) -> Callable[..., Callable[..., object]]:
    """Return a function that adds a subcommand to `parent` and returns its `add_argument`."""
    commands = parent.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, handler: str, summary: str, **blank: Any) -> Callable[..., object]:
        made = commands.add_parser(
            name, help=summary, description=summary, parents=[common], allow_abbrev=False
        )
        made.set_defaults(handler=_handler(handler), blank=blank)
        return made.add_argument

    return command


def _add_policy_commands(command: Callable[..., Callable[..., object]]) -> None:
    named = {"metavar": "POLICY", "help": "its name, or the path of its card"}
    command("list", "policy:list_", "List the policies, each with its record.", policies=[])
    command("show", "policy:show", "Show a policy's card, record and versions.")("policy", **named)
    add = command(
        "check", "policy:check", "Check a policy's contracts and its server.", findings=[]
    )
    add("policy", **named)
    train = command(
        "train",
        "kcare_lab.commands.training:train",
        "Record demonstrations, and train `learned` on them.",
    )
    train(
        "--demonstrations",
        metavar="N",
        type=integer_between(0, 400),
        help="0 uses its memory alone",
    )
    evolve = command(
        "evolve", "kcare_lab.commands.training:evolve", "Practise, and keep the changes that win."
    )
    evolve(
        "--trials",
        metavar="N",
        type=integer_between(1, 1000),
        help="for each policy and each change",
    )
    for add in (train, evolve):
        add(
            "--workers",
            metavar="N",
            type=integer_between(1, MAX_WORKERS),
            help="default: one for each core",
        )
    add = command("rollback", "policy:rollback", "Go back to an earlier version of a policy.")
    add("policy", **named)
    add("--to", metavar="N", type=integer_between(0, MAX_SEED), help="default: the one before")
    add = command("serve", "policy:serve", "Serve a policy by the OpenPI protocol, until Ctrl-C.")
    add("policy", nargs="?", default="learned", **named)
    add("--host", metavar="ADDRESS", default="127.0.0.1", help="any other needs KCARE_POLICY_KEY")
    add("--port", metavar="N", type=integer_between(0, 65535), default=8000, help="default: 8000")
    for name, verb in (("import", "Read a policy's memory from"), ("export", "Write it as")):
        add = command(name, f"policy:{name}_", f"{verb} a LeRobot dataset.")
        add("policy", **named)
        add("folder", metavar="FOLDER", type=Path)


def _add_job_commands(command: Callable[..., Callable[..., object]]) -> None:
    number = integer_between(1, MAX_SEED)
    add = command("add", "jobs:add", "Store a job or a routine. No robot need be running.", id=None)
    add("words", metavar="TEXT", nargs="*", help='such as "every day at 8, bring me the pills"')
    add("--graph", metavar="FILE", type=Path, help="several jobs that need one another")
    add("--priority", metavar="N", help="0 to 99, or low, normal or high")
    add("--after", metavar="ID", type=number, action="append", help="a job that must succeed first")
    add("--at", metavar="TIME", help="the earliest start: 18:30, 'in 10 minutes'")
    add("--every", metavar="TIME", help="'day at 8', '30 minutes' or a line of cron")
    add("--deadline", metavar="TIME", help="the latest start")
    add("--retries", metavar="N", type=int)
    add("--timeout-s", metavar="N", type=float, help="for one attempt (default: 3000)")
    add("--otherwise", metavar="TEXT", action="append", help="a request to try if it fails")
    add("--escalate", action="store_true", default=None, help="ask a person if all else fails")
    add("--notify", metavar="WHEN", help="never, failure (the default) or always")
    add("--target", metavar="NAME", help="default: the nearest robot that can do it")
    add("--key", help="a second `add` with this key adds nothing")
    add = command("list", "jobs:list_", "List the unfinished jobs.", jobs=[])
    add("--all", action="store_true", help="and the newest that have ended")
    command("show", "jobs:show", "Show a job and its history.")("id", metavar="ID", type=number)
    command("cancel", "jobs:cancel", "End a job or a routine.")("id", metavar="ID", type=number)
    command("retry", "jobs:retry", "Try a job again.")("id", metavar="ID", type=number)
    add = command("answer", "jobs:answer", "Answer a job's question.")
    add("id", metavar="ID", type=number)
    add("words", metavar="TEXT", nargs="+")
    add = command("watch", "jobs:watch", "Follow one job to its end, or all until Ctrl-C.")
    add("id", metavar="ID", type=number, nargs="?")
    add = command("work", "worker:work", "Work on the queue, with a robot or a simulator.", jobs=[])
    add("target", metavar="TARGET", nargs="?", help="from jobs.yaml (default: as for `kcare run`)")
    add("--drain", action="store_true", help="end when nothing is left to do")
    for name, verb in (("import", "Read"), ("export", "Write")):
        add = command(name, f"jobs:{name}_", f"{verb} a PhyAgentOS workspace.")
        add("folder", metavar="FOLDER", type=Path, nargs="?", default=Path())


def _add_front_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("dashboard, network, voice and jobs").add_argument
    add("--no-dashboard", dest="dashboard", action="store_false", default=None)
    add("--web-host", metavar="ADDRESS", help="0.0.0.0 serves the home network, by HTTPS")
    add(
        "--web-port",
        metavar="N",
        type=integer_between(0, 65535),
        help="default: the first free from 8642",
    )
    add("--web-certificate", metavar="FILE", help="a PEM file with a certificate and its key")
    add("--peers", metavar="HOSTS", help="other computers that may reach the robot over ROS")
    add("--voice", action="store_true", default=None, help="listen and speak")
    add("--no-jobs", dest="jobs", action="store_false", default=None, help="leave the queue alone")


def _common() -> _Parser:
    """Return the parser of the options that are accepted both before and after the command."""
    common = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    add = common.add_argument_group("common options").add_argument
    add("--json", action="store_true", help="print one JSON object; progress goes to stderr")
    add("--config", metavar="FILE", type=Path, help="a parameter file, as `kcare init` writes")
    add("--site", help="a bundled site or a site file (default: home)")
    add("--robot", help="a bundled robot or a robot file (default: kaair)")
    add(
        "--seed",
        metavar="N",
        type=integer_between(0, MAX_SEED),
        help="varies the simulation (default: 0)",
    )
    add("--lockstep", action="store_true", help="one process on a virtual clock, without ROS")
    add("--sim", action="store_true", help="a simulator, even if a real robot is configured")
    add(
        "--world",
        "--sim-truth",
        dest="sim_truth",
        metavar="FILE",
        help="what the simulator has, and the robot is not told",
    )
    add("--policies", metavar="LIST", help="route picks among these, as in planner,servo,learned")
    add("--policy-store", metavar="FILE", help="their memory (default: under KCARE_HOME)")
    add("--lang", type=str.lower, choices=LANGUAGES, help="default: that of the request")
    return common


def _add_model_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("language model").add_argument
    add("--planner", type=str.lower, help="sage (the default), react or program")
    add("--llm-url", metavar="URL", type=url, help="an OpenAI-compatible server")
    add("--llm-model", metavar="NAME", help="the model's name there")
    add("--llm-sees", action="store_true", default=None, help="send it camera frames")
    add(
        "--llm-context",
        metavar="N",
        type=integer_between(2048, 2**20),
        help="in tokens (default: 4096)",
    )
    add("--llm-tools", metavar="FILE", help="outside MCP tools that it may consult")
    add(
        "--llm-timeout-s",
        metavar="N",
        type=integer_between(1, 900),
        help="for one plan (default: 60)",
    )
