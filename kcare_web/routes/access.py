"""The dependencies by which a route says whom it serves, and how often."""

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
"""For each device, and the last for each address."""


async def _desk(connection: HTTPConnection) -> AppState:
    return connection.app.state.desk


AppStateDep = Annotated[AppState, Depends(_desk)]


async def _token(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
    cookie: Annotated[str | None, Depends(APIKeyCookie(name=COOKIE, auto_error=False))],
) -> str:
    return bearer.credentials if bearer else cookie or ""


async def _anyone(desk: AppStateDep, token: Annotated[str, Depends(_token)]) -> Session:
    if not (session := desk.accounts.session(digest_of(token))):
        problem = "sign in with a link from `kcare account NAME`"
        raise HTTPException(401, problem, {"WWW-Authenticate": "Bearer"})
    desk.control.renew(session)
    return session


Anyone = Annotated[Session, Depends(_anyone)]
"""Signed in, at any rate."""


async def _in_need(
    desk: AppStateDep, connection: HTTPConnection, token: Annotated[str, Depends(_token)]
) -> Session:
    if token and not desk.accounts.session(digest_of(token)) and desk.accounts.lost:
        throttle(desk, COMMANDS, address := connection.client.host if connection.client else "")
        return Session(UNKNOWN, "viewer", address)
    return await _anyone(desk, token)


InNeed = Annotated[Session, Depends(_in_need)]
"""The same, for a stop or a call for help. While the accounts are lost, any token will do."""


def throttle(desk: AppState, rate: RateLimitItem, who: str) -> None:
    if not desk.limiter.hit(rate, who):
        wait_s = math.ceil(desk.limiter.get_window_stats(rate, who).reset_time - time.time())
        raise HTTPException(429, f"more than {rate}", {"Retry-After": str(max(wait_s, 1))})


def admit(desk: AppState, session: Session, role: Role) -> Session:
    if ROLES.index(session.role) < ROLES.index(role):
        raise HTTPException(403, f"that needs the role {role}, and yours is {session.role}")
    throttle(desk, READS if role == "viewer" else COMMANDS, session.digest)
    return session


async def _viewer(desk: AppStateDep, session: Anyone) -> Session:
    return admit(desk, session, "viewer")


async def _operator(desk: AppStateDep, session: Anyone) -> Session:
    return admit(desk, session, "operator")


async def _admin(desk: AppStateDep, session: Anyone) -> Session:
    return admit(desk, session, "admin")


Viewer = Annotated[Session, Depends(_viewer)]
Operator = Annotated[Session, Depends(_operator)]
Admin = Annotated[Session, Depends(_admin)]
