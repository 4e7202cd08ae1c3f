"""The `jobs` commands that need only the store."""

import contextlib
from argparse import Namespace
from dataclasses import asdict
from typing import Any, Literal

from pydantic import Field

from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare_core.codes import Code, ConfigError
from kcare_core.config.files import Strict, read_model
from kcare_jobs.client import Jobs
from kcare_jobs.formatting import confirmation_text, describe_status, format_event, local
from kcare_jobs.model import MAX_LISTED, Job, Order, Status

MAX_SHOWN = 60
_NOBODY = "No worker is running. `kcare up` has one, and `kcare jobs work` is one."


class _GraphFile(Strict):
    version: Literal[1]
    jobs: dict[str, Any] = Field(default_factory=dict)


def add(arguments: Namespace, output: Output) -> Report:
    """Store a job, a routine or a graph of jobs."""
    given = {name: getattr(arguments, name, None) for name in Order.model_fields}
    options = {name: value for name, value in given.items() if value is not None}
    options |= {"language": arguments.lang} if arguments.lang else {}
    if bool(arguments.words) == bool(arguments.graph):
        raise ConfigError("give a request as TEXT, or --graph FILE")
    if arguments.graph and (options or arguments.key):
        raise ConfigError("--graph: the file holds each job's options")
    orders = arguments.graph and read_model(arguments.graph.expanduser(), _GraphFile).jobs
    site = setup_of(arguments).settings.site if arguments.site or arguments.config else None
    with Jobs(site=site) as jobs:
        if not arguments.graph:
            job = jobs.add(" ".join(arguments.words), key=arguments.key, **options)
            return _one(job, confirmation_text(job))
        added = jobs.add_graph(orders)
    ids = {name: job.id for name, job in added.items()}
    text = "\n".join(f"{name}: {confirmation_text(job)}" for name, job in added.items())
    return Report(Code.OK, "", {"id": [*ids.values()][-1], "ids": ids}, text)


def list_(arguments: Namespace, output: Output) -> Report:
    with Jobs() as jobs:
        found, robots = jobs.list(ended=arguments.all), jobs.robots()
    full = sum(not job.ended for job in found) == MAX_LISTED
    lines = [*map(format_job, found)] or ["There is no unfinished job."]
    lines += [f"Only the first {MAX_LISTED} are shown."] * full
    present = [robot for robot in robots if robot["state"] != "gone"]
    lines += [f"{r['name']} is {r['state']}. {r['detail']}".strip() for r in present]
    lines += [_NOBODY] * (bool(found) and all(robot["state"] == "lost" for robot in present))
    fields = {"jobs": [job.model_dump(mode="json") for job in found], "robots": robots}
    return Report(Code.OK, "", fields, "\n".join(lines))


def show(arguments: Namespace, output: Output) -> Report:
    with Jobs() as jobs:
        job, events = jobs.show(arguments.id), jobs.events(arguments.id)
    facts = {
        "Job": f"{job.id}: {job.text}",
        "State": describe_status(job),
        "Schedule": job.schedule,
        "Deadline": job.deadline and local(job.deadline, job.zone),
        "Otherwise": "; ".join(job.otherwise),
        "Verdict": job.verdict,
        "Lesson": job.lesson,
    }
    rows = [*facts.items(), *(("Refused", str(each)) for each in job.refusal)]
    rows += [("Artifact", each.get("path") or f"run {each['id']}") for each in job.artifacts]
    lines = [f"{name:10} {value}" for name, value in rows if value]
    text = "\n".join((*lines, "", *(format_event(event, job.zone) for event in events)))
    return _one(job, text, events=[*map(asdict, events)])


def cancel(arguments: Namespace, output: Output) -> Report:
    with Jobs() as jobs:
        return _one(jobs.cancel(arguments.id))


def retry(arguments: Namespace, output: Output) -> Report:
    with Jobs() as jobs:
        return _one(jobs.retry(arguments.id))


def answer(arguments: Namespace, output: Output) -> Report:
    with Jobs() as jobs:
        return _one(jobs.answer(arguments.id, " ".join(arguments.words)))


def watch(arguments: Namespace, output: Output) -> Report:
    """Print one job's events until it ends or asks, or those of all jobs until Ctrl-C."""
    with Jobs() as jobs:
        with contextlib.suppress(*[KeyboardInterrupt] * (not arguments.id)):
            for event in jobs.watch(arguments.id):
                output.reply(format_event(event))
        if not arguments.id:
            return Report(Code.OK, "")
        job = jobs.show(arguments.id)
    failed = job.code if job.code is not Code.OK else Code.PRECONDITION
    code = Code.OK if job.status is Status.SUCCEEDED else failed if job.ended else Code.CLARIFY
    return Report(code, describe_status(job), job.model_dump(mode="json"))


def import_(arguments: Namespace, output: Output) -> Report:
    """Add the jobs of a PhyAgentOS workspace."""
    with Jobs() as jobs:
        added = jobs.import_workspace(arguments.folder)
    text = "\n".join((*map(format_job, added), message := f"New jobs: {len(added)}."))
    return Report(Code.OK, message, {"jobs": [job.model_dump(mode="json") for job in added]}, text)


def export_(arguments: Namespace, output: Output) -> Report:
    """Write the jobs as a PhyAgentOS workspace."""
    with Jobs() as jobs:
        files = [*map(str, jobs.export_workspace(arguments.folder))]
    return Report(Code.OK, "", {"files": files}, "\n".join(files))


def format_job(job: Job) -> str:
    """Return a job's id, shortened text and state as one line."""
    text = " ".join(job.text.split())
    text = text if len(text) <= MAX_SHOWN else f"{text[: MAX_SHOWN - 1]}…"
    return f"{job.id:5}  {text}: {' '.join(describe_status(job).split())}"


def _one(job: Job, text: str = "", **more: Any) -> Report:
    """Return the Report of one job. Its JSON keys are the job's, including `status`."""
    return Report(Code.OK, "", job.model_dump(mode="json") | more, text or format_job(job).strip())
