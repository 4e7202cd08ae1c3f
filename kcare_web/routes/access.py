"""The FastAPI dependencies that authenticate a caller, and check its role and its rate."""

import math
import time
from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.security import APIKeyCookie, HTTPAuthorizationCredentials, HTTPBearer
from limits import RateLimitItem, parse
from starlette.requests import HTTPConnection

from kcare_web.app_state import AppState
from kcare_web.auth.accounts import ROLES, Role, Session, digest_of

COOKIE, UNKNOWN = "kcare_session", "an unknown device"
READS, COMMANDS, SIGN_INS = parse("1200/minute"), parse("120/minute"), parse("30/minute")
"""The rate limits. READS and COMMANDS are for each device, and SIGN_INS for each address."""


async def _app_state(connection: HTTPConnection) -> AppState:
    return connection.app.state.app_state


AppStateDep = Annotated[AppState, Depends(_app_state)]


async def _token(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
    cookie: Annotated[str | None, Depends(APIKeyCookie(name=COOKIE, auto_error=False))],
) -> str:
    return bearer.credentials if bearer else cookie or ""


async def _anyone(app_state: AppStateDep, token: Annotated[str, Depends(_token)]) -> Session:
    if not (session := app_state.accounts.session(digest_of(token))):
        problem = "sign in with a link from `kcare account NAME`"
        raise HTTPException(401, problem, {"WWW-Authenticate": "Bearer"})
    app_state.control.renew(session)
    return session


Anyone = Annotated[Session, Depends(_anyone)]
"""A signed-in caller of any role, with no rate limit."""


async def _emergency_caller(
    app_state: AppStateDep, connection: HTTPConnection, token: Annotated[str, Depends(_token)]
) -> Session:
    if token and not app_state.accounts.session(digest_of(token)) and app_state.accounts.lost:
        throttle(
            app_state, COMMANDS, address := connection.client.host if connection.client else ""
        )
        return Session(UNKNOWN, "viewer", address)
    return await _anyone(app_state, token)


EmergencyCaller = Annotated[Session, Depends(_emergency_caller)]
"""Like Anyone, for a stop or a call for help. While the accounts are lost, any token will do."""


def throttle(app_state: AppState, rate: RateLimitItem, who: str) -> None:
    """Count a call by `who`, and raise HTTP 429 if it exceeds `rate`."""
    if not app_state.limiter.hit(rate, who):
        wait_s = math.ceil(app_state.limiter.get_window_stats(rate, who).reset_time - time.time())
        raise HTTPException(429, f"more than {rate}", {"Retry-After": str(max(wait_s, 1))})


def admit(app_state: AppState, session: Session, role: Role) -> Session:
    """Return the session if it has at least `role` and is within its rate. Raises 403 or 429."""
    if ROLES.index(session.role) < ROLES.index(role):
        raise HTTPException(403, f"that needs the role {role}, and yours is {session.role}")
    throttle(app_state, READS if role == "viewer" else COMMANDS, session.digest)
    return session


async def _viewer(app_state: AppStateDep, session: Anyone) -> Session:
    return admit(app_state, session, "viewer")


async def _operator(app_state: AppStateDep, session: Anyone) -> Session:
    return admit(app_state, session, "operator")


async def _admin(app_state: AppStateDep, session: Anyone) -> Session:
    return admit(app_state, session, "admin")


Viewer = Annotated[Session, Depends(_viewer)]
Operator = Annotated[Session, Depends(_operator)]
Admin = Annotated[Session, Depends(_admin)]
