"""Files that an attempt leaves on its worker's machine."""

import contextlib
import logging

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_jobs.model import StoredJob

logger = logging.getLogger(__name__)

MAX_KEPT = 2000


def keep(
    job: StoredJob, name: str, content: bytes, robot: str, days: float | None = None
) -> tuple[dict[str, str], ...]:
    """Save an artifact, prune old ones, and return a tuple of its record.

    The tuple is empty if the file cannot be written, because the verdict matters more.
    """
    try:
        folder = storage.folder("jobs", "artifacts")
        (path := folder / f"{job.created:.0f}-{job.id}-{job.attempts}-{name}").write_bytes(content)
    except (OSError, ConfigError) as error:
        logger.error("job %d: %s is not kept: %s", job.id, name, error)
        return ()
    with contextlib.suppress(OSError):  # Another worker may be doing the same.
        for old in sorted(folder.iterdir(), key=lambda each: each.stat().st_mtime)[:-MAX_KEPT]:
            old.unlink()
        storage.expire(folder, days)
    return ({"kind": path.suffix[1:], "robot": robot, "path": str(path)},)
