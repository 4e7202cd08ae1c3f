"""A tour, from its button to the robot's first request."""

import pytest
from playwright.sync_api import expect

from kcare_core.config.site import load_site

pytestmark = pytest.mark.slow


def test_an_admin_leads_a_tour_from_a_phone_and_confirms_what_it_found(new_home):
    page, live = new_home.open("installer", "admin", "phone"), new_home.live
    page.get_by_role("link", name="Home").click()
    page.get_by_role("button", name="I will drive").click()
    expect(page.locator("#tour-result")).to_have_text("Drive on.")
    page.get_by_role("button", name="End the tour").click()
    expect(page.locator("#tour-result")).to_contain_text("m² of floor")
    table = page.locator("#finds-list li", has_text="0.7").first
    table.locator("[type=text]").fill("식탁")
    new_home.audit(page, "phone-finds")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#tour-result")).to_contain_text("ready for requests")
    assert load_site(live.last["manager/state"].site).places["식탁"].find
    live.wait(lambda: live.safety.mode == "normal")
    assert live.ask("go to the 식탁").success
