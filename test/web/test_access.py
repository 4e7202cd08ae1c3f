"""Who may call what, from where, how often and with how much."""

import contextlib
import sqlite3
import ssl

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kcare_core import storage
from kcare_core.codes import ConfigError, Failure
from kcare_core.config.setup import Settings
from kcare_web.address import listen, self_signed
from kcare_web.auth import accounts
from kcare_web.auth.accounts import ROLES, Accounts

WALK = {
    "GET /state": ("viewer", None),
    "GET /world": ("viewer", None),
    "GET /map": ("viewer", None),
    "GET /skills": ("viewer", None),
    "GET /cameras/{camera}": ("viewer", None),
    "GET /runs": ("viewer", None),
    "GET /runs/{run_id}": ("viewer", None),
    "GET /runs/{run_id}/frames/{name}": ("viewer", None),
    "GET /work/{id}": ("viewer", None),
    "GET /session": ("viewer", None),
    "POST /stop": ("viewer", None),
    "POST /requests": ("operator", {"text": "where is the cup?"}),
    "POST /answers": ("operator", {"run_id": "x", "text": "yes"}),
    "POST /skills": ("operator", {"name": "mobile_pose"}),
    "POST /pause": ("operator", None),
    "POST /resume": ("operator", None),
    "POST /cancel": ("operator", None),
    "POST /reset": ("operator", None),
    "POST /release": ("operator", None),
    "POST /acknowledge": ("operator", {"id": 1}),
    "POST /nudge": ("operator", {"name": "cup"}),
    "POST /speech": ("operator", None),
    "POST /control": ("operator", {}),
    "DELETE /control": ("operator", None),
    "POST /site/lessons": ("admin", {"kind": "dock"}),
    "POST /site/zones": (
        "admin",
        {"kind": "room", "name": "x", "corners": [[0, 0], [1, 0], [0, 1]]},
    ),
    "POST /site/removals": ("admin", {"name": "nothing"}),
    "GET /site/tour": ("viewer", None),
    "POST /site/tour": ("admin", {}),
    "POST /site/tour/end": ("operator", None),
    "POST /site/finds": ("admin", {"finds": []}),
    "POST /site/pose": ("operator", {}),
    "GET /jobs": ("viewer", None),
    "POST /jobs": ("operator", {"text": "bring me the cup"}),
    "GET /jobs/events": ("viewer", None),
    "GET /jobs/{id}": ("viewer", None),
    "POST /jobs/{id}/cancel": ("operator", None),
    "POST /jobs/{id}/retry": ("operator", None),
    "POST /jobs/{id}/answer": ("operator", {"text": "retry"}),
    "GET /accounts": ("admin", None),
    "POST /accounts": ("admin", {"name": "guest", "role": "viewer"}),
    "DELETE /accounts": ("admin", None),
    "GET /log": ("admin", None),
    "POST /medicine": ("admin", {"verb": "list"}),
    "DELETE /session": ("viewer", None),
}


def test_every_route_for_each_role_and_for_no_sign_in(served):
    paths = served.client().get("openapi.json").json()["paths"]
    routes = {f"{verb.upper()} {path[4:]}" for path, verbs in paths.items() for verb in verbs}
    assert routes == {*WALK, "POST /session", "POST /hooks/{sender}", "POST /acknowledgements"}
    for rank, role in enumerate((None, *ROLES), -1):
        client = served.person(role) if role else served.client()
        for route, (least, body) in WALK.items():
            verb, path = route.format(camera="head", run_id="x", name="x", id=1).split()
            status = client.request(verb, path, json=body, params={"name": "guest"}).status_code
            wanted = 401 if not role else 403 if rank < ROLES.index(least) else None
            assert status == wanted if wanted else status not in (401, 403), (role, route)
            assert status < 500, (role, route)
        assert client.get("state").status_code == 401
        with pytest.raises(InvalidStatus):
            served.stream(client)


def test_a_foreign_host_or_origin_and_a_large_body_are_refused(served):
    operator = served.person("operator")
    for header in (
        {"Host": "rebound.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert operator.post("stop", headers=header).status_code == 403
    with pytest.raises(InvalidStatus):
        served.stream(operator, origin="http://other.example")
    assert operator.post("requests", json={"text": "a" * 40_000}).status_code == 413
    assert operator.post("requests", content=iter([b" " * 20_000] * 2)).status_code == 413
    assert operator.post("requests", json={"text": "a" * 2001}).status_code == 422
    assert not operator.get("state").json()["safety"]["stopped"]
    assert operator.post("stop", headers={"Origin": served.url}).status_code == 200
    assert "default-src 'self'" in operator.get(served.url).headers["Content-Security-Policy"]


def test_commands_are_limited_in_rate_and_a_stop_never_is(served):
    operator = served.person("operator")
    refused = next(r for _ in range(500) if (r := operator.delete("control")).status_code != 204)
    assert (refused.status_code, "Retry-After" in refused.headers) == (429, True)
    assert {operator.post("stop").status_code for _ in range(150)} == {200}
    assert operator.post("requests", json={"text": "help me"}).json()["code"] == "alert"


def test_a_link_works_once_and_removing_an_account_ends_its_stream(served):
    admin = served.person("admin")
    link = admin.post("accounts", json={"name": " 간병인 ", "role": "operator"}).json()["link"]
    carer = served.client()
    signed = carer.post("session", json={"link": link + "\r\n"})
    assert (signed.json()["name"], "HttpOnly" in signed.headers["Set-Cookie"]) == ("간병인", True)
    assert served.client().post("session", json={"link": link}).status_code == 401
    assert carer.get("session").json()["role"] == "operator"
    token = signed.json()["token"]
    assert not any(token.encode() in f.read_bytes() for f in storage.folder("web").iterdir())
    carer.headers["Authorization"] = f"Bearer {token}"
    stream = served.stream(carer)
    assert admin.delete("accounts", params={"name": "Admin"}).json()["code"] == "refused"
    assert admin.delete("accounts", params={"name": "간병인"}).status_code == 204
    with pytest.raises(ConnectionClosed, match="signed out"):
        stream.next("nothing")


def test_a_first_link_is_given_until_an_admin_signs_in_and_lasts_a_day(monkeypatch):
    store = Accounts()
    with monkeypatch.context() as patch:
        patch.setattr(accounts, "LINK_S", -1)
        assert not store.sign_in(store.first_link())
    assert store.sign_in(store.first_link())
    assert not store.first_link()
    for name in ("", " ", "a\x00b", "x" * 61):
        with pytest.raises(Failure, match="printable"):
            store.invite(name)


def test_https_with_a_certificate_that_is_kept(serve):
    file = self_signed(["127.0.0.1"])
    made = file.read_bytes()
    assert (self_signed(["127.0.0.1"]).read_bytes(), file.stat().st_mode & 0o77) == (made, 0)
    served, trust = serve(web_certificate=str(file)), ssl.create_default_context(cafile=file)
    trust.verify_flags = ssl.VERIFY_DEFAULT
    assert served.url.startswith("https://127.0.0.1:")
    link = served.app_state.accounts.first_link()
    signed = served.client(verify=trust).post("session", json={"link": link})
    assert "Secure" in signed.headers["Set-Cookie"]
    with pytest.raises(httpx.TransportError):
        served.client().get(served.url.replace("https", "http"))


def test_a_taken_port_and_a_bad_certificate_are_named(tmp_path):
    with listen(Settings()).listener as first:
        assert first.getsockname()[0] == "127.0.0.1"
        with pytest.raises(ConfigError, match="web_port"):
            listen(Settings(web_port=first.getsockname()[1]))
    with pytest.raises(ConfigError, match="web_certificate"):
        listen(Settings(web_certificate=str(tmp_path / "none.pem")))


@pytest.mark.parametrize("lost", [False, True])
def test_a_device_that_lost_accounts_do_not_know_may_only_stop_and_call(served, lost):
    client = served.client()
    client.headers["Authorization"] = "Bearer from-before"
    with contextlib.closing(sqlite3.connect(storage.folder("web") / "people.sqlite")) as other:
        other.execute("DROP TABLE secrets" if lost else "SELECT 1")
    said = [client.post("requests", json={"text": text}) for text in ("go to the table", "help")]
    statuses = [each.status_code for each in (*said, client.post("stop"), client.get("state"))]
    assert statuses == ([403, 409, 200, 401] if lost else [401] * 4)
