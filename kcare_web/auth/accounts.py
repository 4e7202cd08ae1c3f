"""Accounts. Nobody has a password: a link that works once signs a device in."""

import contextlib
import hashlib
import secrets
import time
import unicodedata
from dataclasses import dataclass
from typing import Literal, get_args

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.exc import DBAPIError

from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.text.names import choices, fold
from kcare_web.auth.database import open_tables

Role = Literal["viewer", "operator", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)
"""The roles in rising order. Each may do all that those before it may."""
LINK_S, SESSION_S = 24 * 3600, 90 * 24 * 3600
MAX_NAME, MAX_ACCOUNTS = 60, 200
REOPEN_S = 10.0
FIRST_ADMIN = "admin"


@dataclass(frozen=True)
class Account:
    """An account's name and role."""

    name: str
    role: Role


@dataclass(frozen=True)
class Session(Account):
    """One signed-in device."""

    digest: str


class Accounts:
    """The store of accounts, sign-in links and sessions."""

    def __init__(self, serving: bool = False) -> None:
        """Open the database. Raises ConfigError.

        With `serving`, a file that cannot be written to is replaced by a copy in memory, so that
        devices stay signed in.
        """
        self._known: dict[str, Session] = {}
        self._open(serving)

    def _open(self, or_copy: bool) -> None:
        self._engine, tables = open_tables("accounts", "secrets", or_copy=or_copy)
        (self._accounts, self._secrets), self._opened = tables, time.monotonic()
        people, kept = self._accounts.c, self._secrets.c
        self._owner = select(people.name, people.role).where(
            people.key == kept.account,
            *(kept[column] == bindparam(column) for column in ("digest", "kind")),
            kept.expires > bindparam("now"),
        )

    def close(self) -> None:
        self._engine.dispose()

    def all(self) -> list[Account]:
        people = self._accounts.c
        with self._engine.connect() as connection:
            rows = connection.execute(select(people.name, people.role).order_by(people.key))
            return [Account(*row) for row in rows]

    def invite(self, name: str, role: Role | None = None) -> tuple[Account, str]:
        """Create or update an account, and return it with the secret of a new sign-in link.

        With no `role`, an account keeps its own, and a new one is an operator. Raises Failure.
        """
        name, known = " ".join(unicodedata.normalize("NFC", name).split()), self.all()
        if not (fold(name).strip(".") and len(name) <= MAX_NAME and name.isprintable()):
            raise Failure(Code.BAD_INPUT, f"a name has 1 to {MAX_NAME} printable characters")
        old = next((each for each in known if fold(each.name) == fold(name)), None)
        if not old and len(known) >= MAX_ACCOUNTS:
            raise Failure(Code.PRECONDITION, f"there are {MAX_ACCOUNTS} accounts; remove one")
        account = Account(old.name if old else name, role or (old.role if old else "operator"))
        table, key = self._accounts, fold(name)
        change = table.update().where(table.c.key == key) if old else table.insert()
        with self._engine.begin() as connection:
            connection.execute(change.values(key=key, **vars(account)))
            return account, self._issue(connection, "link", key, LINK_S)

    def first_link(self) -> str:
        """Return the secret of a new admin link, or an empty string once an admin has signed in."""
        people = self._accounts.c
        admins = select(people.key).where(people.role == "admin", people.signed_in.is_not(None))
        with self._engine.connect() as connection:
            if connection.execute(admins).first():
                return ""
        return self.invite(FIRST_ADMIN, "admin")[1]

    def remove(self, name: str) -> None:
        """Remove an account, and sign its devices out. Raises Failure."""
        table, kept, key = self._accounts, self._secrets, fold(name)
        with self._engine.begin() as connection:
            connection.execute(kept.delete().where(kept.c.account == key))
            if connection.execute(table.delete().where(table.c.key == key)).rowcount:
                return
        names = choices(each.name for each in self.all())
        raise Failure(Code.BAD_INPUT, f"unknown account '{name[:80]}'; valid choices: {names}")

    def sign_in(self, link: str) -> str:
        """Use up a link, and return a session token, or "" if it is unknown, used or too old."""
        if not (account := self._find(digest := digest_of(link), "link")):
            return ""
        table, kept, key = self._accounts, self._secrets, fold(account.name)
        with self._engine.begin() as connection:
            if not connection.execute(kept.delete().where(kept.c.digest == digest)).rowcount:
                return ""
            connection.execute(
                table.update().where(table.c.key == key).values(signed_in=time.time())
            )
            return self._issue(connection, "session", key, SESSION_S)

    def session(self, digest: str) -> Session | None:
        """Return the session whose token has this digest, or None.

        A copy in memory gives way to the file once that works again, as the file may have changed.
        """
        if not self._engine.url.database and time.monotonic() - self._opened > REOPEN_S:
            self._opened = time.monotonic()
            with contextlib.suppress(ConfigError):
                self._open(or_copy=False)
        try:
            account = self._find(digest, "session")
        except DBAPIError:  # A damaged file must not take away the stop button.
            return self._known.get(digest)
        if account:
            self._known[digest] = Session(account.name, account.role, digest)
        else:
            self._known.pop(digest, None)
        return self._known.get(digest)

    @property
    def lost(self) -> bool:
        """Whether the file is so damaged that a device which is signed in may not be known."""
        try:
            self._find("", "session")
            return not self._engine.url.database and not self.all()
        except DBAPIError:
            return True

    def sign_out(self, session: Session) -> None:
        kept = self._secrets
        self._known.pop(session.digest, None)
        with self._engine.begin() as connection:
            connection.execute(kept.delete().where(kept.c.digest == session.digest))

    def _find(self, digest: str, kind: str) -> Account | None:
        wanted = {"digest": digest, "kind": kind, "now": time.time()}
        with self._engine.connect() as connection:
            row = connection.execute(self._owner, wanted).first()
        return Account(*row) if row else None

    def _issue(self, connection: Connection, kind: str, key: str, lasts_s: float) -> str:
        secret, kept, now = secrets.token_urlsafe(24), self._secrets, time.time()
        connection.execute(kept.delete().where(kept.c.expires < now))
        values = {"digest": digest_of(secret), "kind": kind, "account": key}
        connection.execute(kept.insert().values(**values, expires=now + lasts_s))
        return secret


def digest_of(secret: str) -> str:
    """Return a secret's SHA-256. Only this is stored, so a copy of the database signs nobody in."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
