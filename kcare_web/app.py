"""The application: the API under /api, and the dashboard's files."""

import importlib.metadata
from collections.abc import Collection
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from sqlalchemy.exc import DBAPIError
from starlette.exceptions import HTTPException

from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.config.files import explain
from kcare_core.text.names import unicode
from kcare_web.app_state import AppState
from kcare_web.request_guard import RequestGuard
from kcare_web.routes import accounts, commands, home, jobs, state, stream, tour
from kcare_web.routes.schemas import CONFLICT, STATUS, ErrorBody

_CODES = {401: Code.REFUSED, 403: Code.REFUSED, 429: Code.BUSY}
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorBody, "description": "Refused, or not achieved"},
    503: {"model": ErrorBody, "description": "A node or the job store did not answer"},
}


def make_app(app_state: AppState, url: str, hosts: Collection[str]) -> FastAPI:
    """Return the FastAPI application, which answers only to the names in `hosts`."""
    app = FastAPI(
        title="kcare",
        version=importlib.metadata.version("kcare"),
        description="Live events and drive commands go over the WebSocket at /api/events.",
        openapi_url="/api/openapi.json",
        # FastAPI's own pages load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        lifespan=lambda _: app_state.lifespan(),
    )
    app.state.app_state, app.state.url = app_state, url
    for routes in (commands, state, home, tour, jobs, accounts, stream):
        app.include_router(routes.router, prefix="/api", responses=_PROBLEMS)
    for kind in (Failure, ConfigError, DBAPIError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _problem)
    files = StaticFiles(packages=[("kcare_web", "static")])
    app.mount("/static", files)

    @app.get("/", include_in_schema=False)
    async def page(request: Request) -> Any:
        return await files.get_response("index.html", request.scope)

    app.add_middleware(RequestGuard, hosts=hosts)
    return app


async def _problem(_: Request, error: Exception) -> JSONResponse:
    headers, code, status, message = None, Code.PRECONDITION, CONFLICT, str(error)
    if isinstance(error, Failure):
        code, status = error.code, STATUS.get(error.code, CONFLICT)
    elif isinstance(error, DBAPIError):
        code, status, message = Code.STORE_UNAVAILABLE, 503, f"the accounts: {error.orig}"
    elif isinstance(error, HTTPException):
        headers, status, message = error.headers, error.status_code, error.detail
        code = _CODES.get(status, Code.BAD_INPUT)
    elif isinstance(error, RequestValidationError):
        code, status, message = Code.BAD_INPUT, 422, "; ".join(map(explain, error.errors()[:3]))
    return JSONResponse({"code": code.value, "message": unicode(message)}, status, headers)
