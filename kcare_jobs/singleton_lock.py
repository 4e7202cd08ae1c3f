"""File locks that give a role to one process at a time under a KCARE_HOME."""

import contextlib
import fcntl
from collections.abc import Iterator
from urllib.parse import quote

from kcare_core import storage
from kcare_core.codes import ConfigError


@contextlib.contextmanager
def exclusive_role(role: str) -> Iterator[None]:
    """Hold the lock for `role`, or raise ConfigError if another process holds it.

    The lock ends with its process, so a new worker need not wait out a dead one's lease.
    """
    try:
        path = storage.folder("jobs", "roles") / quote(role, safe="")[-200:]
        file = path.open("r" if path.exists() else "a")  # The disk may have become read-only.
    except OSError as error:
        raise ConfigError(f"KCARE_HOME: {error}") from error
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ConfigError(f"another process is the {role} already") from None
        yield
