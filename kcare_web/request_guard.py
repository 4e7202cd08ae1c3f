"""The checks that every request passes first: its host, its origin and its size."""

import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES, MAX_SPEECH_BYTES = 32_000, 6_000_000
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class RequestGuard:
    """ASGI middleware that refuses foreign or oversized requests, and adds security headers."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._hosts = hosts
        self._usual = RequestBodyLimitMiddleware(app, MAX_BODY_BYTES)
        self._speech = RequestBodyLimitMiddleware(app, MAX_SPEECH_BYTES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app: ASGIApp = self._speech if scope.get("path") == "/api/speech" else self._usual
        if scope["type"] != "lifespan" and (problem := self._objection(scope)):
            app = JSONResponse({"code": "refused", "message": problem}, 403)
        await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str:
        """Return why the request's host or origin is refused, or an empty string.

        A foreign host is the sign of DNS rebinding, where a page points its own name at this
        address.
        """
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if re.sub(r":\d+$", "", host).strip("[]") not in self._hosts:
            return "Host: this server does not answer to that name"
        own = f"{scope['scheme'].replace('ws', 'http')}://{host}"
        if headers.get("origin", own).lower() != own:
            return "Origin: only the dashboard's own pages may call"
        return ""
