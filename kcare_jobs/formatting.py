"""Human-readable text for jobs, schedules and events."""

from datetime import datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim

from kcare_jobs.model import Event, Job


def local(stamp: float, zone: str) -> str:
    """Format a Unix time in `zone`, or in this machine's zone if that is empty."""
    return f"{datetime.fromtimestamp(stamp, ZoneInfo(zone) if zone else None):%a %Y-%m-%d %H:%M}"


def describe_schedule(schedule: str) -> str:
    """Describe a schedule of `;`-separated cron lines in English."""
    lines = (CronSim(line, datetime.now()).explain() for line in schedule.split(";"))
    return ", and ".join(line[0].lower() + line[1:] for line in lines)


def describe_status(job: Job) -> str:
    """Describe what a job is waiting for, where it is running or how it ended."""
    due = f"{local(job.due or 0, job.zone)} ({job.zone})"
    waits = {
        "robot": f"waits for {job.robot or job.target or 'a robot'}",
        "jobs": f"waits for job {', '.join(map(str, job.after))}",
        "time": f"waits until {due}",
        "schedule": f"runs next on {due}",
        "answer": f"asks: {job.question} [{' | '.join(job.options)}]",
        "parts": "is done in parts",
    }
    if job.ended:
        return f"{job.status.value}. {job.message}"
    return waits.get(job.waits_for, f"{job.status.value} on {job.robot}")


def confirmation_text(job: Job) -> str:
    """Return the confirmation of a newly added job.

    It repeats what was parsed from the request, so that a misreading shows at once.
    """
    fallbacks = "".join(f" Otherwise: {text}." for text in job.otherwise)
    asks = " If that fails, a person is asked." * job.escalate
    state = f"has ended as {describe_status(job)}" if job.ended else f"{describe_status(job)}."
    if job.schedule:
        state = f"{state} It runs {describe_schedule(job.schedule)}."
    return f"{'Routine' if job.schedule else 'Job'} {job.id} ({job.text}) {state}{fallbacks}{asks}"


def format_event(event: Event, zone: str = "") -> str:
    """Format an event as one log line."""
    return f"{local(event.stamp, zone)}  job {event.job} {event.status}  {event.text}".rstrip()
