"""The `account` and `accounts` commands. Whoever can write to KCARE_HOME is an admin."""

import contextlib
from argparse import Namespace
from dataclasses import asdict

from kcare.cli.output import Output, Report
from kcare.wiring.connection import run_on_graph
from kcare.wiring.launcher import claimed_scopes
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import ANSWER_TIMEOUT_S, Bus, next_on
from kcare_core.config.setup import FIRST_WEB_PORT
from kcare_web.auth.accounts import FIRST_ADMIN, Accounts
from kcare_web.auth.invitation import in_terminal, link_to

DISCOVERY_S = 1.0


def accounts(arguments: Namespace, output: Output) -> Report:
    """List the accounts and their roles."""
    with contextlib.closing(Accounts()) as store:
        found = store.all()
    text = "\n".join(f"{each.role:9} {each.name}" for each in found) or "There is no account."
    return Report(Code.OK, "", {"accounts": [*map(asdict, found)]}, text)


def account(arguments: Namespace, output: Output) -> Report:
    """Print a sign-in link for an account, which is made if it is new, or remove the account."""
    with contextlib.closing(Accounts()) as store:
        if arguments.remove:
            store.remove(arguments.name)
            return Report(Code.OK, "The account is removed, and its devices are signed out.")
        made, secret = store.invite(arguments.name, arguments.role)
    if not (url := run_on_graph(dashboard_url)):
        url = f"http://127.0.0.1:{FIRST_WEB_PORT}"
        output.tell("No dashboard is running, so the link has the default address.")
    link = link_to(url, secret)
    return Report(Code.OK, "", asdict(made) | {"link": link}, in_terminal(made.name, link))


async def dashboard_url(bus: Bus) -> str:
    """Return the running dashboard's URL, or an empty string if none is running."""
    patience_s = ANSWER_TIMEOUT_S if bus.scope in claimed_scopes() else DISCOVERY_S
    try:
        return (await next_on(bus, ports.heartbeat("web"), patience_s)).detail
    except Failure:
        return ""


def greeting(url: str) -> str:
    """Return the text that announces the dashboard, with a link until an admin has signed in."""
    with contextlib.closing(Accounts()) as store:
        secret = store.first_link()
    more = in_terminal(FIRST_ADMIN, link_to(url, secret)) if secret else ""
    return f"The dashboard is at {url}\n{more or '`kcare account NAME` signs in another device.'}"
