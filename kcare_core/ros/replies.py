"""Replies to a client that the server has yet to discover.

Fast DDS waits 0.1 s for that, which a loaded machine can miss. rclpy then drops the reply, and
only warns.
"""

import asyncio
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from rclpy.exceptions import InvalidHandle

from kcare_core.ros.loop import RCLError

RETRY_S, TRIES = 0.4, 10
GONE = (RCLError, InvalidHandle)
"""The errors that mean that the client or the server has gone."""


@contextmanager
def resending(send: Callable[[], None], tries: int = TRIES) -> Iterator[None]:
    """Call `send` later, up to `tries` times, if rclpy drops the reply that the block sends."""
    with warnings.catch_warnings(record=True) as caught, suppress(*GONE):
        warnings.simplefilter("always", RuntimeWarning)
        yield
    if tries and any("failed to send response" in str(each.message) for each in caught):
        asyncio.get_running_loop().call_later(RETRY_S, partial(reply, send, tries - 1))


def reply(send: Callable[[], None], tries: int = TRIES) -> None:
    """Send a reply, and send it again later if rclpy drops it."""
    with resending(send, tries):
        send()
