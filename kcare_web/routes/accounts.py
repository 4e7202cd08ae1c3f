"""The routes for signing in, taking control, managing accounts and reading the log."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import BaseModel

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Outcome
from kcare_core.text.names import fold
from kcare_web.auth.accounts import SESSION_S, Account, Role, digest_of
from kcare_web.auth.audit_log import Work
from kcare_web.auth.control import device_of
from kcare_web.auth.invitation import link_to, qr_picture
from kcare_web.routes.access import COOKIE, SIGN_INS, Admin, AppStateDep, Operator, Viewer, throttle
from kcare_web.routes.schemas import MAX_ID, RequestBody, Text

router = APIRouter(tags=["people"])


class SignInBody(RequestBody):
    """A request to sign a device in."""

    link: Text
    """The sign-in link, or only what follows its `#link=`."""


class ControlClaim(RequestBody):
    """A request for control of the robot."""

    take_over: bool = False


class Invitee(RequestBody):
    """The account to make a sign-in link for."""

    name: Text
    role: Role


class Me(BaseModel):
    """The caller's account and device."""

    name: str
    role: Role
    device: str


class SignedIn(Me):
    """A new session, with its token."""

    token: str
    """The token for `Authorization: Bearer`. A browser has it as a cookie."""


class Invitation(BaseModel):
    """An account's sign-in link, and the link's QR code as a data URL."""

    name: str
    role: Role
    link: str
    qr: str


@router.post("/session")
async def sign_in(
    body: SignInBody, app_state: AppStateDep, request: Request, response: Response
) -> SignedIn:
    """Trade a sign-in link for a session."""
    throttle(app_state, SIGN_INS, request.client.host if request.client else "")
    token = app_state.accounts.sign_in(body.link.strip().rpartition("#link=")[2])
    if not (who := app_state.accounts.session(digest_of(token))):
        raise HTTPException(401, "that link has been used, or is over a day old")
    secure = request.url.scheme == "https"
    response.set_cookie(COOKIE, token, SESSION_S, secure=secure, httponly=True, samesite="strict")
    app_state.command_runner.note(who.name, "sign_in", device_of(who), Outcome())
    return SignedIn(name=who.name, role=who.role, device=device_of(who), token=token)


@router.get("/session")
async def me(who: Viewer) -> Me:
    """Return the caller's name, role and device."""
    return Me(name=who.name, role=who.role, device=device_of(who))


@router.delete("/session", status_code=204)
async def sign_out(app_state: AppStateDep, who: Viewer, response: Response) -> None:
    app_state.control.give_up(who)
    app_state.accounts.sign_out(who)
    response.delete_cookie(COOKIE)


@router.post("/control", status_code=204)
async def take_control(body: ControlClaim, app_state: AppStateDep, who: Operator) -> None:
    """Take control of the robot. Taking it from someone else needs `take_over`.

    A command takes control by itself if nobody has it.
    """
    app_state.control.take(who, body.take_over)
    app_state.command_runner.note(
        who.name, "take_over" if body.take_over else "take_control", "", Outcome()
    )


@router.delete("/control", status_code=204)
async def give_up_control(app_state: AppStateDep, who: Operator) -> None:
    app_state.control.give_up(who)


@router.get("/accounts")
async def accounts(app_state: AppStateDep, _: Admin) -> list[Account]:
    """List the accounts and their roles."""
    return app_state.accounts.all()


@router.post("/accounts")
async def invite(body: Invitee, app_state: AppStateDep, who: Admin, request: Request) -> Invitation:
    """Make an account or change its role, and give a link that signs one device in."""
    if fold(body.name) == fold(who.name) and body.role != who.role:
        raise Failure(Code.REFUSED, "another admin must change your own role")
    account, secret = app_state.accounts.invite(body.name, body.role)
    app_state.command_runner.note(who.name, "invite", f"{account.name}: {account.role}", Outcome())
    link = link_to(request.app.state.url, secret)
    return Invitation(name=account.name, role=account.role, link=link, qr=qr_picture(link))


@router.delete("/accounts", status_code=204)
async def remove(name: Annotated[Text, Query()], app_state: AppStateDep, who: Admin) -> None:
    """Remove an account, and sign its devices out."""
    if fold(name) == fold(who.name):
        raise Failure(Code.REFUSED, "another admin must remove your own account")
    app_state.accounts.remove(name)
    app_state.command_runner.note(who.name, "remove", name, Outcome())


@router.get("/log")
async def log(
    app_state: AppStateDep,
    _: Admin,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    before: Annotated[int, Query(ge=1, le=MAX_ID)] = MAX_ID,
) -> list[Work]:
    """List who asked for what, the newest first."""
    return await app_state.log.newest(limit, before)
