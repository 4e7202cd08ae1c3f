"""The alerts node's periodic requests to outside servers: the inbox and the uptime watcher."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import NoReturn

from kcare_alerts.replies import answered_by_mail

logger = logging.getLogger(__name__)

INBOX_S, PING_S, PING_TIMEOUT_S = 10.0, 60.0, 10.0


async def read_inbox(
    url: Callable[[], str], tokens: Callable[[], Sequence[str]], answer: Callable[[str], None]
) -> NoReturn:
    """Poll the inbox for ever, and call `answer` with each token that has been replied to.

    The inbox is opened only while an alert that was mailed is open.
    """
    while True:
        await asyncio.sleep(INBOX_S)
        if url() and (awaited := tokens()):
            try:
                answered = await asyncio.to_thread(answered_by_mail, url(), awaited)
            except Exception as error:  # Anyone can send mail that breaks the parser.
                logger.warning("the inbox cannot be read: %s", type(error).__name__)
            else:
                for token in answered:
                    answer(token)


async def ping_watcher(url: Callable[[], str], healthy: Callable[[], bool]) -> NoReturn:
    """Fetch the watcher's URL every PING_S for as long as the robot is healthy.

    A watcher that misses the pings tells someone that the robot is down.
    """
    while True:
        if not (url() and healthy()):
            await asyncio.sleep(PING_S / 12)
            continue
        import httpx

        try:
            async with httpx.AsyncClient(timeout=PING_TIMEOUT_S) as client:
                (await client.get(url())).raise_for_status()
        except (httpx.HTTPError, httpx.InvalidURL) as error:  # Its text has the secret URL.
            logger.warning("the watcher was not reached: %s", type(error).__name__)
        await asyncio.sleep(PING_S)
