"""The command `kcare bench`."""

import pkgutil
from argparse import Namespace

from kcare.cli.output import Output, Report
from kcare.cli.progress import progress_bar
from kcare.cli.settings import setup_of
from kcare_core.codes import Code, ConfigError
from kcare_core.config.setup import Setup
from kcare_core.text.names import choices
from kcare_lab.bench.provenance import provenance
from kcare_lab.bench.runner import Record, Suite, run_suite

SUITES = {
    "household": "kcare_lab.bench.household:HouseholdSuite",
    "things": "kcare_lab.bench.things.suite:ThingsSuite",
    "recordings": "kcare_lab.bench.recordings:RecordingsSuite",
    "lidar": "kcare_lab.bench.lidar.suite:LidarSuite",
    "routes": "kcare_lab.bench.routes:RoutesSuite",
    "localization": "kcare_lab.bench.localization:LocalizationSuite",
    "house": "kcare_lab.bench.house.suite:HouseSuite",
    "day": "kcare_lab.bench.day.suite:DaySuite",
    "costs": "kcare_lab.bench.costs:CostsSuite",
    "safety": "kcare_lab.bench.safety.suite:SafetySuite",
    "resident": "kcare_lab.bench.resident.suite:ResidentSuite",
    "hand-overs": "kcare_lab.bench.resident.hand_overs:HandOversSuite",
    "care": "kcare_lab.bench.care.suite:CareSuite",
    "disturbance": "kcare_lab.bench.disturbance.suite:DisturbanceSuite",
    "reaction": "kcare_lab.bench.disturbance.live:ReactionSuite",
    "latency": "kcare_lab.bench.latency.suite:LatencySuite",
    "recovery": "kcare_lab.bench.recovery.suite:RecoverySuite",
    "navigation": "kcare_lab.bench.navigation:NavigationSuite",
    "graph": "kcare_lab.bench.graph:GraphSuite",
    "web": "kcare_lab.bench.web.suite:WebSuite",
    "jobs": "kcare_lab.bench.jobs:JobsSuite",
    "policies": "kcare_lab.bench.policies.suite:PoliciesSuite",
    "new-home": "kcare_lab.bench.new_home.suite:NewHomeSuite",
    "soak": "kcare_lab.bench.soak.week:SoakSuite",
    "endurance": "kcare_lab.bench.soak.endurance:EnduranceSuite",
}
ABLATIONS = {
    "recovery": "kcare_lab.bench.recovery.suite:RecoveryAblations",
    "policies": "kcare_lab.bench.policies.suite:PolicyAblations",
}
Results = tuple[list[Record], dict[str, float], str]


def bench(arguments: Namespace, output: Output) -> Report:
    """Run the named suite, and report its metrics and the episodes that had problems."""
    name = arguments.suite
    if name not in (names := [*SUITES, "language"]):
        raise ConfigError(f"unknown suite '{name}'; valid choices: {choices(names)}")
    if (name in ("language", "recordings", "lidar")) != bool(arguments.data):
        raise ConfigError("only `language`, `recordings` and `lidar` take --data, and they need it")
    if arguments.house and name != "house":
        raise ConfigError("only the suite `house` takes --house")
    if arguments.people and name != "day":
        raise ConfigError("only the suite `day` takes --people")
    if arguments.ablations and name not in ABLATIONS:
        raise ConfigError(f"only these suites take --ablations: {choices(ABLATIONS)}")
    setup, origin = setup_of(arguments), provenance(arguments)
    records, metrics, note = (
        _language(arguments, setup) if name == "language" else _simulated(arguments, setup, output)
    )
    problems = [record for record in records if record.get("problem")]
    for record in problems:
        output.tell(f"Episode {record['index']}: {record['problem']}")
    width = max(map(len, metrics))
    text = "\n".join(f"{key:{width}}  {value:g}" for key, value in metrics.items())
    scripted = any(record.get("scripted") for record in records)
    fields = {"suite": name, "seed": setup.settings.seed, "metrics": metrics, "episodes": records}
    fields |= origin
    note += "No --llm-url was given, so a scripted server stood in for the model." * scripted
    return Report(Code.OK, note, fields, f"{text}\n{note}".strip())


def _simulated(arguments: Namespace, setup: Setup, output: Output) -> Results:
    setup.check()
    name = arguments.suite
    kind = (ABLATIONS if arguments.ablations else SUITES)[name]
    suite: Suite = pkgutil.resolve_name(kind)(setup.resolved())
    if arguments.objects and not suite.takes_objects:
        raise ConfigError(f"the suite `{name}` takes no --objects")
    suite.objects, suite.data, suite.house = arguments.objects, arguments.data, arguments.house
    suite.people = arguments.people
    suite.prepare(arguments.resume, arguments.workers, output.tell)
    with progress_bar(name) as advance:
        records = run_suite(
            name + "-ablations" * arguments.ablations,
            suite,
            arguments.episodes,
            arguments.workers,
            arguments.resume,
            advance,
        )
    return records, suite.metrics(records), suite.conclusion(records)


def _language(arguments: Namespace, setup: Setup) -> Results:
    from kcare_lab.bench import language
    from robot_agent.planner import PlanningService

    rows = language.read_rows(arguments.data)[: arguments.episodes]
    planning_service, records = PlanningService(setup.settings), []
    with progress_bar("language") as advance:
        for index, row in enumerate(rows):
            records.append(language.judge(index, row, planning_service))
            advance(len(records), len(rows))
    return records, language.metrics(rows, records), ""
