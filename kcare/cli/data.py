"""The `backup`, `restore`, `forget` and `report` commands."""

import math
from argparse import Namespace
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare.wiring.real import real_files
from kcare_core import storage
from kcare_core.codes import Code, ConfigError
from kcare_core.text.names import choices, fold
from kcare_jobs.config import load_config


def backup(arguments: Namespace, output: Output) -> Report:
    """Save the stored data, and the site and robot files, in a zip file."""
    from kcare.data.backup import back_up
    from kcare.data.own_files import own_files

    settings = setup_of(arguments).settings
    named = {key: getattr(settings, key) for key in ("site", "robot")}
    given = {key: value for key, value in named.items() if key in settings.model_fields_set}
    own, problems = own_files(**(named | real_files() | given))
    try:
        job_store = load_config().store
    except ConfigError as error:
        job_store, problems = "", [*problems, str(error)]
    count, more = back_up(storage.folder(), file := arguments.file.expanduser(), own, job_store)
    lines = [f"Saved {count} files in {file}. It holds secrets and images."]
    lines += [f"Warning: {problem}." for problem in problems + more]
    return Report(
        Code.OK, " ".join(lines), {"files": count, "problems": problems + more}, "\n".join(lines)
    )


def restore(arguments: Namespace, output: Output) -> Report:
    """Bring stored data back from a backup."""
    from kcare.data import backup

    home = storage.folder()
    count, aside = backup.restore(home, arguments.file.expanduser(), arguments.replace)
    on_server = (home / backup.SERVER_DUMP).exists()
    sentences = [
        f"Restored {count} files.",
        backup.restore_server(home, load_config().store, aside) if on_server else "",
        f"What they replaced is in {aside}." * bool(aside),
        f"The site's own files are in {home / 'site'}." * (home / "site").exists(),
        "It knows of no job since the backup: read `kcare jobs list` first.",
    ]
    fields = {"files": count, "replaced": aside and str(aside)}
    return Report(Code.OK, " ".join(filter(None, sentences)), fields)


def forget(arguments: Namespace, output: Output) -> Report:
    """Erase a person's or a period's data. Without `--yes`, only count it."""
    from kcare.data.erasure import Eraser, Subject

    site, said = setup_of(arguments).site, fold(arguments.person)
    if not (said or arguments.since or arguments.until):
        raise ConfigError("say what to forget, with --person, --since or --until")
    called = ((name, *person.aliases) for name, person in site.people.items())
    names = [name for each in called if said in map(fold, each) for name in each]
    since = _moment("--since", arguments.since, site.time_zone, -math.inf)
    until = _moment("--until", arguments.until, site.time_zone, math.inf)
    if since >= until:
        raise ConfigError("--since must come before --until, which is not itself included")
    subject = Subject(tuple(names or [said] * bool(said)), since, until)
    (eraser := Eraser(storage.folder(), subject, arguments.yes)).run(load_config().store)
    erased, kept = +eraser.erased, +eraser.kept
    lines = [
        f"{'Erased' if arguments.yes else 'With --yes, this erases'}: {_counted(erased)}.",
        *[f"Kept: {_counted(kept)}."] * bool(kept),
    ]
    fields = {"done": arguments.yes, "erased": dict(erased), "kept": dict(kept)}
    return Report(Code.OK, " ".join(lines), fields, "\n".join(lines))


def _moment(option: str, text: str, zone: str | None, otherwise: float) -> float:
    if not text:
        return otherwise
    try:
        moment = datetime.fromisoformat(text.strip())
        return (
            moment.replace(tzinfo=ZoneInfo(zone)) if zone and not moment.tzinfo else moment
        ).timestamp()
    except (ValueError, OverflowError):
        wanted = "expected a date such as 2027-03-01, or 2027-03-01 18:30"
        raise ConfigError(f"{option}: {wanted}; got '{text[:40]}'") from None


def _counted(counts: Counter[str]) -> str:
    return choices(f"{what} ({count})" for what, count in counts.items()) if counts else "nothing"


def report(arguments: Namespace, output: Output) -> Report:
    """Write a zip file of logs and traces for a bug report."""
    from kcare.data.report import write_report

    file = arguments.file.expanduser()
    names = write_report(storage.folder(), setup_of(arguments).settings, file)
    message = f"Wrote {file}. Its traces and its site say what was asked and who lives there."
    return Report(Code.OK, f"{message} Read it before you send it.", {"files": names})
