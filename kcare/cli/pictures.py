"""The picture that comes with a question, as a file that a person can open."""

import contextlib
import logging

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.comms.messages import Outcome, TaskResult
from robot_agent.trace.reader import find_run
from robot_agent.trace.records import QUESTION_PICTURE

logger = logging.getLogger(__name__)


def picture_file(result: Outcome) -> str:
    """Return the path of the result's picture, or an empty string if there is none.

    It is the trace's copy, or a new file if the agent is on another machine.
    """
    if not (isinstance(result, TaskResult) and result.picture):
        return ""
    with contextlib.suppress(ConfigError, OSError):
        if (file := find_run(result.run_id) / QUESTION_PICTURE).read_bytes() == result.picture:
            return str(file)
    try:
        (file := storage.folder() / QUESTION_PICTURE).write_bytes(result.picture)
    except (ConfigError, OSError) as error:
        logger.error("the question's picture was not saved: %s", error)
        return ""
    return str(file)


def with_picture(result: Outcome) -> str:
    """Return the result's message, followed by the path of its picture if it has one."""
    file = picture_file(result)
    return f"{result.message}\nPicture: {file}" if file else result.message
