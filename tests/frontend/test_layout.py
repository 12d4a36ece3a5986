"""Every page fits its screen, and can be used by keyboard and by touch."""

import re

import pytest

from browsing import assert_accessible, expect, unfold, wait_for_figures

PAGES = ["/", "/add", "/published", "/corpora/gum", "/corpora/gum/pair", "/corpora/gum/word?word=good&study=gum"]
PAGES += ["/corpora/gum/pair?a=man&b=woman&study=gum&by=genre"]
PAGES += [
    f"/studies/gum{page}"
    for page in ("", "/pairs", "/derivations", "/frames?relation=ANT&frame=X+and+Y", "/groups", "/export", "/settings")
]
PAGES += ["/studies/gum/compare?with=coca-published", "/studies/gum/groups/pairs?by=genre&group=news&relation=ANT"]
PAGES += ["/studies/gum/constructions/pairs?relation=ANT&construction=coordinated"]


def test_every_page_is_accessible_and_fits(page, site):
    for path in PAGES:
        page.set_viewport_size({"width": 390, "height": 900})
        assert page.goto(site + path).status == 200
        unfold(page)
        for width in (390, 1440):
            page.set_viewport_size({"width": width, "height": 900})
            assert_accessible(page)
            assert all(figure.bounding_box()["height"] > 100 for figure in page.locator(".canvas").all())


CUT_OFF = """() => [...document.querySelectorAll(".canvas")].flatMap((canvas) => {
    const frame = canvas.getBoundingClientRect();
    const isOutside = ({ left, right, top, bottom }) =>
        left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 1 || bottom > frame.bottom + 1;
    const cut = [...canvas.querySelectorAll(".main-svg text")].filter((text) => text.textContent)
        .filter((text) => isOutside(text.getBoundingClientRect())).map((text) => text.textContent);
    if (canvas.scrollWidth > canvas.clientWidth || frame.right > innerWidth) cut.push("too wide");
    if (canvas.querySelector(".nsewdrag").getBoundingClientRect().width < frame.width / 2) cut.push("squeezed");
    return cut.map((what) => `${canvas.ariaLabel}: ${what}`);
})"""
WITH_FIGURES = [f"/studies/gum{page}" for page in ("", "/constructions", "/groups", "/compare?with=coca-published")]
WITH_FIGURES += ["/corpora/gum/pair?a=man&b=woman&by=genre"]
MAIN_COLUMNS = {
    "/studies/gum": "Closer",
    "/studies/gum/pairs": "G²",
    "/studies/gum/pairs?sort=distance": "Distance",
    "/studies/gum/derivations": "Significant too",
    "/studies/gum/constructions/pairs": "Sentences",
    "/studies/gum/groups": "Strength",
    "/studies/gum/groups/pairs?by=genre&group=news": "With both",
}


def test_at_390_pixels_every_figure_fits_with_its_labels_and_a_table_shows_its_main_column(page, site):
    page.set_viewport_size({"width": 390, "height": 900})
    for path in dict.fromkeys([*WITH_FIGURES, *MAIN_COLUMNS]):
        page.goto(site + path)
        if path in MAIN_COLUMNS:
            box = page.locator("thead th").filter(has_text=MAIN_COLUMNS[path]).first.bounding_box()
            assert box["x"] + box["width"] <= 390 - 13, path  # the page's margin
        if path in WITH_FIGURES:
            unfold(page)
            wait_for_figures(page)
            assert page.locator(".canvas").count() and page.evaluate(CUT_OFF) == []


def test_the_keyboard_reaches_every_control(page, site):
    page.goto(f"{site}/corpora/gum/pair?a=good&b=bad&study=gum")
    wait_for_figures(page)
    unfold(page)
    every = "[...document.querySelectorAll('a[href], button, select, input:not([type=hidden])')]"
    controls = every + ".filter((one) => !one.closest('.canvas'))"
    page.evaluate("addEventListener('focusin', (event) => (event.target.dataset.reached = ''))")
    for _ in range(page.evaluate(f"{controls}.length") + 20):
        page.keyboard.press("Tab")
    assert page.evaluate(f"{controls}.filter((one) => !('reached' in one.dataset)).map((one) => one.outerHTML)") == []


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    yield page
    page.close()


def swipe(page, x, y, dx=0, dy=0):
    session, steps = page.context.new_cdp_session(page), 8
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for step in range(1, steps + 1):
        point = {"x": x + dx * step / steps, "y": y + dy * step / steps}
        session.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
    page.wait_for_timeout(150)  # a finger that rests before it lifts leaves no momentum
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(600)  # until the scrolling has ended


def test_on_a_phone_a_swipe_scrolls_and_a_tap_opens_a_pair(phone, site):
    phone.goto(f"{site}/studies/gum")
    unfold(phone)
    wait_for_figures(phone)

    def point_of(name):
        point = phone.get_by_role("group", name=name).locator(".scatterlayer .trace").nth(2).locator(".point").nth(40)
        point.evaluate("(point) => point.scrollIntoView({ block: 'center', inline: 'center' })")
        phone.wait_for_timeout(300)  # touches land where the page was last painted
        box = point.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    x, y = point_of("Figure 1")
    before = phone.evaluate("scrollY")
    swipe(phone, x, y, dy=-120)
    assert phone.evaluate("scrollY") > before + 60
    swipe(phone, *point_of("Figure 1"), dx=-90)
    assert phone.url == f"{site}/studies/gum"
    phone.touchscreen.tap(*point_of("Figure 1"))
    expect(phone).to_have_url(re.compile("/corpora/gum/pair"))


def test_on_a_phone_every_tab_is_in_sight_and_names_stay_beside_their_scores(phone, site):
    phone.goto(f"{site}/studies/gum/pairs")
    for tab in phone.locator(".tabs a").all():
        expect(tab).to_be_in_viewport(ratio=1)
    table = phone.get_by_role("group", name="Pairs", exact=True)
    table.evaluate("(table) => { table.scrollLeft = 9999; table.scrollIntoView(); }")
    expect(table.get_by_role("rowheader").first).to_be_in_viewport(ratio=0.95)
    expect(table.locator("tbody tr").first.get_by_role("cell").last).to_be_in_viewport(ratio=0.95)
