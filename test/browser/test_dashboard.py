"""The dashboard, as a carer uses it."""

import signal

import pytest
from playwright.sync_api import expect

from kcare_core.config.site import load_site
from support.lockstep import few

TAG = "<img src=x onerror=alert(1)>"


def ask(page, text):
    page.get_by_label("What shall the robot do?").fill(text)
    page.keyboard.press("Enter")


def test_an_admin_draws_a_private_room_on_the_map_and_removes_it(home):
    page, live = home.open("installer", "admin"), home.live
    page.get_by_role("link", name="Home").click()
    page.select_option("#lesson", "private")
    page.fill("#lesson-name", "침실")
    page.locator("#map").scroll_into_view_if_needed()
    for corner in ((6.0, 0.1), (7.9, 0.1), (7.9, 0.4), (6.0, 0.4)):
        at = page.evaluate(
            "([x, y]) => new DOMPoint(x, -y).matrixTransform(map.getScreenCTM()).toJSON()", corner
        )
        page.mouse.click(at["x"], at["y"])
    expect(page.locator("#map circle.sketch")).to_have_count(4)
    home.audit(page, "desktop-home")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#lesson-result")).to_contain_text("private room 침실")
    expect(page.locator("#map .private")).to_have_count(1)
    room = load_site(live.last["manager/state"].site).rooms["침실"]
    assert (room.private, room.corners[1]) == (True, pytest.approx((7.9, 0.1), abs=0.03))
    page.select_option("#lesson", "remove")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#lesson-result")).to_have_text("Removed rooms.침실.")
    expect(page.locator("#map .private")).to_have_count(0)


def test_only_one_drives_and_closing_the_tab_stops_the_base(home):
    first, second, live = home.open("first", size="phone"), home.open("second"), home.live
    for page in (first, second):
        page.get_by_role("link", name="Drive").click()
    home.audit(first, "phone-drive")
    first.locator("#pad [data-key=ArrowLeft]").hover()
    first.mouse.down()
    live.until_driving()
    first.mouse.up()
    live.wait(live.at_rest)
    expect(second.locator("#holder")).to_have_text("first has control")
    expect(second.locator("#pad [data-key=ArrowRight]")).to_be_disabled()
    second.evaluate(
        """async () => {
            const { tell } = await import("/static/js/stream.js");
            const { state } = await import("/static/js/store.js");
            tell({ linear: 0, angular: 1, sent: state.pulse.sent });
        }"""
    )
    expect(second.locator("#notice")).to_contain_text("first has control")
    assert live.at_rest()
    second.dblclick("#take-over")
    expect(first.locator("#holder")).to_have_text("second has control")
    second.locator("#pad [data-key=ArrowRight]").focus()
    second.keyboard.down("ArrowRight")
    live.until_driving()
    second.close()
    live.wait(lambda: not any(each.resource == "base" for each in live.safety.authorities))
    live.wait(live.at_rest)
    if first.locator("#take-over").is_visible():
        first.dblclick("#take-over")
        expect(first.locator("#give-up")).to_be_visible()


def test_a_viewer_stops_the_robot_in_mid_motion_and_a_carer_releases_it(home):
    page, phone = home.open("carer"), home.open("visitor", "viewer", "phone")
    ask(page, "go to the counter")
    home.live.until_driving()
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(phone.get_by_role("button", name="STOP", exact=True)).to_be_in_viewport(ratio=1)
    phone.click("#stop")
    home.live.wait(lambda: home.live.safety.stopped and home.live.at_rest())
    expect(page.locator("#status")).to_have_text("Stopped")
    expect(page.locator("#outcome")).to_have_text("Someone asked it to stop.")
    expect(phone.get_by_role("button", name="Release the stop")).to_be_disabled()
    phone.evaluate("scrollTo(0, 0)")
    home.audit(phone, "phone-stopped")
    page.get_by_role("button", name="Release the stop").press("Enter")
    home.live.wait(lambda: not home.live.safety.stopped)
    expect(phone.locator("#stopped")).to_be_hidden()
    assert home.live.at_rest()


@pytest.mark.parametrize(
    ("verb", "goal", "place"),
    few(
        [
            ("pick up", ("holding", "blue bottle"), "gripper"),
            ("bring me", ("delivered", "blue bottle", "user"), "user"),
        ]
    ),
)
def test_a_bottle_is_asked_for_chosen_and_fetched(home, verb, goal, place):
    """Each case needs the bottle on its shelf, so make runs them apart."""
    page = home.open("carer", "admin")
    ask(page, f"{verb} the bottle")
    expect(page.locator("#question")).to_contain_text("Which")
    expect(page.locator("figure.scene img")).to_be_visible()
    home.audit(page, "question")
    page.get_by_role("button", name="blue bottle").click()
    expect(page.locator("#steps .running")).to_contain_text("Pick up: blue bottle")
    expect(page.locator("figure.head .mark", has_text="blue bottle")).to_be_visible()
    home.photograph(page, "working")
    expect(page.locator("#outcome")).not_to_be_empty()
    assert page.get_attribute("#outcome", "data-tone") == "good", page.inner_text("#outcome")
    truth, harm = home.live.verdict()
    assert (goal in truth, harm) == (True, [])
    expect(page.locator("#beliefs tr", has_text="blue bottle")).to_contain_text(place)
    home.audit(page, "done")
    page.get_by_role("link", name="History").click()
    page.locator("#runs button").first.click()
    expect(page.locator("#story .tree").first).to_contain_text("pick")
    page.wait_for_function("() => document.querySelector('.keyframes img')?.naturalWidth")
    home.audit(page, "history")


def test_markup_stays_text_and_every_tab_is_accessible(home):
    page = home.open(TAG, "admin")
    expect(page.locator("#beliefs")).to_contain_text(home.markup)
    ask(page, f"<b>fly</b> {TAG}")
    expect(page.locator("#instruction")).to_contain_text(f"<b>fly</b> {TAG}")
    expect(page.locator("#outcome")).to_contain_text("<b>fly</b>")  # Until then a skill is `busy`.
    page.get_by_role("link", name="Skills").click()
    page.select_option("#skill", "mobile_pose")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#skill-result")).to_have_attribute("data-tone", "good")
    page.select_option("#skill", "pick")
    expect(page.locator("#skill-fields")).to_contain_text(home.markup)
    home.audit(page, "skills")
    page.get_by_role("link", name="History").click()
    page.locator("#runs button", has_text="<b>fly</b>").click()
    expect(page.locator("#story h2")).to_contain_text(TAG)
    page.get_by_role("link", name="People").click()
    page.locator("#accounts li", has_text=TAG).get_by_text("Pair a device").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    expect(page.locator("#log")).to_contain_text("<b>fly</b>")
    home.audit(page, "people")
    page.get_by_role("link", name="Health").click()
    expect(page.locator("#nodes li", has_text="safety_monitor")).to_contain_text("Active")
    home.audit(page, "health")
    assert not page.locator("main b, img[src=x]").count()


def test_a_carer_sets_a_routine_answers_a_job_and_cancels_it(home):
    page = home.open("planner", size="phone")
    page.get_by_role("link", name="Jobs").click()
    for text in ("Every day at eight, bring the pill box", f"fly {TAG}", "sing, or else ask me"):
        page.get_by_label("Add a job or a routine").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator("#job")).to_be_empty()
    expect(page.locator("#open-jobs li", has_text="pill box")).to_contain_text("Routine")
    expect(page.locator("#ended-jobs li", has_text=TAG)).to_contain_text("Refused")
    expect(page.locator(".asks").first).to_be_visible()
    home.audit(page, "phone-jobs")
    page.set_viewport_size({"width": 1280, "height": 900})
    home.audit(page, "jobs")
    page.get_by_role("button", name="It is done").click()
    expect(page.locator("#ended-jobs li", has_text="sing")).to_contain_text("planner says")
    page.locator("#open-jobs li", has_text="pill box").get_by_role("button").dblclick()
    expect(page.locator("#ended-jobs li", has_text="pill box")).to_contain_text("Cancelled")


def test_a_call_for_help_in_korean_and_a_lost_connection(home):
    page = home.open("간병인", size="phone", locale="ko-KR", color_scheme="dark")
    page.fill("#request", "도와주세요")
    page.keyboard.press("Enter")
    expect(page.locator("#alerts")).to_contain_text("도와주세요")
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    home.audit(page, "phone-korean")
    page.locator("#alerts button").click()
    expect(page.locator("#alerts")).to_be_empty()
    page.click("#reset")
    expect(page.locator("#stopped")).to_be_hidden()
    page.select_option("#language", "vi")
    (server := home.live.process("web")).send_signal(signal.SIGSTOP)
    try:
        expect(page.locator("#offline")).to_contain_text("kết nối")
        expect(page.locator("#request")).to_be_disabled()
        expect(page.locator("figure:not(.old)")).to_have_count(0)
        home.audit(page, "phone-lost")
    finally:
        server.kill()
    expect(page.locator("#offline")).to_be_hidden()
