"""The Telegram channel. It uses long polling, so the home needs no open port."""

import re
from collections.abc import AsyncIterator
from typing import Any

import httpx

from kcare_jobs.channels.protocol import Message

POLL_S, ANSWER_S, MAX_TEXT = 30, 15, 4096


class Telegram:
    """A chat channel over Telegram's Bot API."""

    def __init__(self, token: str, url: str = "https://api.telegram.org") -> None:
        """Check the token's format. Pass `url` to use a Bot API server of your own."""
        if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
            raise ValueError("token: expected what BotFather gave, such as 123456:ABC-def")
        self._url, self._token, self._next = url.rstrip("/"), token, 0

    async def messages(self) -> AsyncIterator[Message]:
        """Yield the text messages of private chats.

        Groups are ignored, because the robot would take everything said there as a request.
        """
        while True:
            asked = {"offset": self._next, "timeout": POLL_S, "allowed_updates": ["message"]}
            for update in await self._call("getUpdates", asked):
                message = update.get("message", {})
                if "text" in message and message["chat"]["type"] == "private":
                    sender, number = str(message["from"]["id"]), str(message["message_id"])
                    yield Message(sender, number, message["text"], message["date"])
                self._next = update["update_id"] + 1

    async def send(self, address: str, text: str) -> None:
        await self._call("sendMessage", {"chat_id": address, "text": text[:MAX_TEXT]})

    async def _call(self, method: str, body: dict[str, Any]) -> Any:
        """Call an API method. The URL contains the token, so no error may quote it."""
        async with httpx.AsyncClient(timeout=body.get("timeout", 0) + ANSWER_S) as client:
            try:
                response = await client.post(f"{self._url}/bot{self._token}/{method}", json=body)
                reply = response.json()
            except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
                raise OSError(f"{method}: {type(error).__name__}") from None
        if not reply.get("ok"):
            raise OSError(f"{method}: {reply.get('description')}".replace(self._token, "***"))
        return reply["result"]
