"""The alerts node, with the recipients of both `alerts.yaml` and `jobs.yaml`."""

from collections.abc import Iterator

from kcare_alerts.config import AlertsConfig, config_file, load_config
from kcare_alerts.dispatcher import Dispatcher
from kcare_alerts.recipients import Directory, Recipient, apprise_sender
from kcare_alerts.replies import check_inbox
from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.comms.bus import Bus
from kcare_core.config.files import read_model
from kcare_core.config.setup import Setup
from kcare_core.text.names import fold
from kcare_jobs import config as jobs
from kcare_jobs.channels.protocol import channel_named


def dispatcher(bus: Bus, setup: Setup) -> Dispatcher:
    """Build the alerts node.

    In lockstep, and in a simulation without `simulated_alerts`, it tells nobody and stores nothing.
    """
    settings = setup.settings
    if not bus.scope or (settings.simulated and not settings.simulated_alerts):
        return Dispatcher(bus, setup, Directory, None)
    return Dispatcher(
        bus, setup, read_directory, storage.alerts_file(bus.scope, settings.simulated)
    )


def read_directory() -> Directory:
    """Return the recipients and settings for alerts. It never raises.

    A file or an address that cannot be used is left out, and named among the problems.
    """
    config, theirs, problems = AlertsConfig(version=1), jobs.JobsConfig(version=1), []
    try:
        config = load_config()
    except ConfigError as error:
        problems.append(str(error))
    try:
        theirs = (
            read_model(file, jobs.JobsConfig) if (file := jobs.config_file()).exists() else theirs
        )
    except ConfigError as error:
        problems.append(str(error))
    recipients: dict[str, Recipient] = {}
    for field, person, rank, address in _addresses(config, theirs):
        try:
            recipient = _recipient(person, rank, jobs.expand_secret(address, field), theirs)
            recipients.setdefault(recipient.address, recipient)
        except (ConfigError, ValueError) as error:
            problems.append(str(error) if str(error).startswith(field) else f"{field}: {error}")
    urls = {"inbox": "", "watcher": ""}
    for key in (key for key in urls if getattr(config, key)):
        field = f"{config_file()}: {key}"
        try:
            url = jobs.expand_secret(getattr(config, key), field)
            (check_inbox if key == "inbox" else _check_watcher)(url)
            urls[key] = url
        except (ConfigError, ValueError) as error:
            problems.append(str(error) if str(error).startswith(field) else f"{field}: {error}")
    return Directory(config.model_copy(update=urls), (*recipients.values(),), tuple(problems))


def require_directory() -> None:
    """Raise ConfigError for any fault in `alerts.yaml`, before a robot is left running."""
    if own := [each for each in read_directory().problems if each.startswith(str(config_file()))]:
        raise ConfigError("\n".join(own))


def _addresses(
    config: AlertsConfig, theirs: jobs.JobsConfig
) -> Iterator[tuple[str, str, int, str]]:
    """Yield each address's field, person, rank and text. Those of `jobs.yaml` are told at once."""
    for rank, (person, addresses) in enumerate(config.people.items()):
        for number, address in enumerate(addresses, 1):
            yield f"{config_file()}: people.{person}: address {number}", person, rank, address
    for number, url in enumerate(theirs.notify, 1):
        yield f"{jobs.config_file()}: notify: URL {number}", "", 0, url
    for name, channel in theirs.channels.items():
        for sender in channel.senders:
            yield f"{jobs.config_file()}: channels.{name}", "", 0, f"{name}:{sender}"


def _recipient(person: str, rank: int, address: str, theirs: jobs.JobsConfig) -> Recipient:
    if "://" in address:
        return Recipient(person, rank, address, apprise_sender(address))
    service, _, sender = (part.strip() for part in address.partition(":"))
    name = next((each for each in theirs.channels if fold(each) == fold(service)), "")
    if not (name and sender in theirs.channels[name].senders):
        raise ValueError("expected an Apprise URL, or a sender of jobs.yaml such as telegram:123")
    channel = channel_named(name, theirs.channels[name].options)

    async def send(title: str, body: str) -> None:
        await channel.send(sender, f"{title}\n{body}")

    return Recipient(person, rank, f"{name}:{sender}", send, chat=True)


def _check_watcher(url: str) -> None:
    if not url.startswith(("https://", "http://")):
        raise ValueError("expected a URL that starts with https://")
