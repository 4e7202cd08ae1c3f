"""Teaching and privacy, over HTTP."""

import httpx

from kcare_core import storage
from kcare_core.config.site import load_site
from support.lockstep import HOME, changed

ZONE = {"kind": "keep-out", "name": "stairs", "corners": [[1, 1], [2, 1], [2, 2]]}


def test_another_machine_gets_a_picture_only_if_the_site_names_the_dashboard(serve, tmp_path):
    served = serve(site=(site := changed(HOME, tmp_path)))
    far = served.person("viewer", "Anna", transport=httpx.HTTPTransport(local_address="127.0.0.2"))
    admin, log = served.person("admin"), storage.folder("logs") / "views.log"
    for path in ("cameras/head", "runs/x/frames/1.jpg"):
        for refusal in (far.get(path), admin.get(path, headers={"X-Forwarded-For": "x"})):
            assert (refusal.status_code, "privacy.images_to" in refusal.text) == (409, True)
    assert not log.exists()
    changed(HOME, tmp_path, privacy={"images_to": ["dashboard"]})
    assert admin.post("site/zones", json=ZONE, params={"wait": 600}).status_code == 200
    assert [*admin.get("map").json()["keep_out"]] == [*load_site(site).keep_out] == ["stairs"]
    for client in (far, admin):
        assert client.get("cameras/head").headers["Content-Type"] == "image/jpeg"
    assert [line.split("'")[1] for line in log.read_text().splitlines()] == ["Anna", "admin"]
