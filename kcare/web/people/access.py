"""The dependencies by which a route says whom it serves, and how often."""

import math
import time
from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.security import APIKeyCookie, HTTPAuthorizationCredentials, HTTPBearer
from limits import RateLimitItem, parse
from starlette.requests import HTTPConnection

from kcare.web.desk import Desk
from kcare.web.people.accounts import ROLES, Role, Session, digest_of

COOKIE = "kcare_session"
READS, COMMANDS, SIGN_INS = parse("1200/minute"), parse("120/minute"), parse("30/minute")
"""For each device, and the last for each address."""


async def _desk(connection: HTTPConnection) -> Desk:
    return connection.app.state.desk


TheDesk = Annotated[Desk, Depends(_desk)]


async def _anyone(
    desk: TheDesk,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
    cookie: Annotated[str | None, Depends(APIKeyCookie(name=COOKIE, auto_error=False))],
) -> Session:
    token = bearer.credentials if bearer else cookie or ""
    if not (session := desk.accounts.session(digest_of(token))):
        problem = "sign in with a link from `kcare account NAME`"
        raise HTTPException(401, problem, {"WWW-Authenticate": "Bearer"})
    desk.control.renew(session)
    return session


Anyone = Annotated[Session, Depends(_anyone)]
"""Signed in, at any rate. It is for what stops the robot."""


def throttle(desk: Desk, rate: RateLimitItem, who: str) -> None:
    if not desk.limiter.hit(rate, who):
        wait_s = math.ceil(desk.limiter.get_window_stats(rate, who).reset_time - time.time())
        raise HTTPException(429, f"more than {rate}", {"Retry-After": str(max(wait_s, 1))})


def admit(desk: Desk, session: Session, role: Role) -> Session:
    if ROLES.index(session.role) < ROLES.index(role):
        raise HTTPException(403, f"that needs the role {role}, and yours is {session.role}")
    throttle(desk, READS if role == "viewer" else COMMANDS, session.digest)
    return session


async def _viewer(desk: TheDesk, session: Anyone) -> Session:
    return admit(desk, session, "viewer")


async def _operator(desk: TheDesk, session: Anyone) -> Session:
    return admit(desk, session, "operator")


async def _admin(desk: TheDesk, session: Anyone) -> Session:
    return admit(desk, session, "admin")


Viewer = Annotated[Session, Depends(_viewer)]
Operator = Annotated[Session, Depends(_operator)]
Admin = Annotated[Session, Depends(_admin)]
