"""Teaching from the slides, by keyboard, at 1280 × 720."""

import pytest
from playwright.sync_api import expect

from helpers.language import read_language
from helpers.reservoir import Experiment
from tests.browser.site_checks import PROSE, UNRENDERED, in_both_browsers, turn_to
from wordspace.site.slides import MEETINGS

# A figure's lettering is 12 points at 100 pixels to the inch, so it is 20 px at a scale of 1.2.
FAULTS = """async () => {
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);  // Maps draw themselves.
    const slide = Reveal.getCurrentSlide(), faults = [];
    const boxes = [slide, ...slide.querySelectorAll(".output, pre, pre code, .formula")];
    const over = box =>
        Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth);
    if (boxes.some(box => box.clientWidth && over(box) > 8)) faults.push("is cut off");
    for (const { width, height, naturalWidth, naturalHeight } of slide.querySelectorAll("img")) {
        const scale = Math.min(width / naturalWidth, height / naturalHeight);
        if (scale < 1.195) faults.push(`has a picture at a scale of ${scale.toFixed(2)}`);
    }
    if ([...slide.querySelectorAll(".plane")].some(plane => plane.clientHeight < 300))
        faults.push("leaves no room for its map");
    const written = [...slide.querySelectorAll("*")].filter(part => part.checkVisibility() &&
        [...part.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim()));
    const small = written.find(part => parseFloat(getComputedStyle(part).fontSize) < 19.9);
    if (small) faults.push(`has small text: ${small.textContent}`);
    return faults.map(fault => `“${slide.querySelector("h1, h2").innerText}” ${fault}`);
}"""
PLACE = "Reveal.getIndices().h"


def at_the_sliders(page):
    turn_to(page, "[aria-label=η]")
    explorer = page.locator(".present .recorded")
    expect(explorer.locator(".plane")).to_contain_text("Component 1")
    return explorer


def speakers_view(page):
    """Presses S, and returns the frame with the speaker's current slide."""
    with page.context.expect_page() as opened:
        page.keyboard.press("s")
    return opened.value.frame_locator("#current-slide iframe")


@pytest.mark.parametrize("name", MEETINGS)
def test_every_slide_fits_and_can_be_read_from_the_back(visit, name):
    page = visit(f"slides/{name}")
    page.wait_for_function("Reveal.isReady()")
    count, faults = page.evaluate("Reveal.getTotalSlides()"), page.evaluate(FAULTS)
    expect(page.locator(".present h1")).to_have_text(MEETINGS[name].question)
    assert page.locator(".present li").count() >= 1
    assert count >= 10 and page.locator("aside.notes").count() == count - 2
    assert not UNRENDERED.findall(page.evaluate(PROSE))
    for _ in range(count - 1):
        page.keyboard.press("Space")
        faults += page.evaluate(FAULTS)
    expect(page.locator(".present h2")).to_have_text("What we learnt")
    assert page.locator(".present li").count() == len(MEETINGS[name].numbers.split())
    assert not faults, "\n".join(faults)


def test_a_slide_with_controls_is_accessible(visit, audit):
    page = visit("slides/unit-2")
    at_the_sliders(page)
    assert not audit(page)


@in_both_browsers
def test_the_keys_turn_the_page_after_a_click(visit):
    page = visit("slides/unit-2")
    keys = {".plane": "ArrowRight", "form input": "Space", ".reset": "Space", ".play": "PageDown"}
    for control, key in (keys | {".scrub": "ArrowRight", ".search": "Space"}).items():
        explorer = at_the_sliders(page)
        place = page.evaluate(PLACE)
        explorer.locator(control).first.click()
        page.keyboard.press(key)
        assert page.evaluate(PLACE) == place + 1, control


def test_a_control_keeps_the_keys_while_one_types_or_tabs(visit):
    page = visit("slides/unit-2")
    explorer = at_the_sliders(page)
    place = page.evaluate(PLACE)
    explorer.get_by_label("n", exact=True).click()
    for key in ("Tab", "ArrowLeft"):
        page.keyboard.press(key)
    expect(explorer.locator("> form output").nth(1)).to_have_text("49")
    explorer.locator(".search").click()
    for key in ("d", "g", "ArrowLeft", "o", "Enter"):
        page.keyboard.press(key)
    expect(explorer.locator(".nearest")).to_contain_text("Nearest to dog")
    assert page.evaluate(PLACE) == place
    page.keyboard.press("ArrowRight")
    assert page.evaluate(PLACE) == place + 1


def test_a_click_in_an_explorers_box_gives_it_the_arrows(visit):
    page = visit("slides/embeddings-2")
    turn_to(page, ".box")
    place = page.evaluate(PLACE)
    page.locator(".present .box input").first.click()
    for key in "ArrowLeft", "PageDown":
        page.keyboard.press(key)
    assert page.evaluate(PLACE) == place + 1


@in_both_browsers
def test_the_speakers_view_and_the_audience_move_together(visit):
    page, experiment = visit("slides/unit-2"), Experiment(read_language(), seed=0)
    audience = at_the_sliders(page)
    audience.get_by_label("k", exact=True).press("Home")
    speaker = speakers_view(page).locator(".present .recorded")
    expect(speaker.locator("> .line p")).to_have_text(str(experiment.run(k=12)))
    speaker.get_by_label("η", exact=True).press("Home")
    expect(audience.locator("> .line p")).to_have_text(str(experiment.run(k=12, eta=0.0001)))
    speaker.locator(".search").fill("dog")
    speaker.locator(".search").press("Enter")
    expect(audience.locator(".nearest")).to_contain_text("Nearest to dog")
    neighbour = speaker.locator(".nearest button").first
    word = neighbour.inner_text().split()[0]
    # Headless Firefox may leave a new window inactive, and no key presses a button there.
    neighbour.dispatch_event("click")
    expect(audience.locator(".nearest")).to_contain_text(f"Nearest to {word} ")
    speaker.get_by_role("button", name="Reset").dispatch_event("click")
    expect(audience.locator("> .line p")).to_have_text(str(experiment.run()))
    expect(audience.locator(".search")).to_have_value("")


def test_a_hand_on_the_speakers_map_moves_the_audiences(visit):
    page = visit("slides/unit-2")
    audience = at_the_sliders(page)
    with page.context.expect_page() as opened:
        page.keyboard.press("s")
    speaker = opened.value.frame_locator("#current-slide iframe").locator(".present .recorded")
    speaker.locator(".search").fill("dog")
    speaker.locator(".search").press("Enter")
    expect(audience.locator(".nearest")).to_contain_text("Nearest to dog")

    plane, mouse = speaker.locator(".plane"), opened.value.mouse
    plane.click(position={"x": 5, "y": 5})
    expect(audience.locator(".nearest")).to_contain_text("Click a word")
    look = "root => root.wordMap.look"
    before = speaker.locator(".wordspace-map").evaluate(look)
    box = plane.bounding_box()
    mouse.move(box["x"] + 100, box["y"] + 100)
    mouse.down()
    mouse.move(box["x"] + 160, box["y"] + 130, steps=3)
    mouse.up()
    after = speaker.locator(".wordspace-map").evaluate(look)
    assert after["centre"] != before["centre"]
    page.wait_for_function(
        "x => document.querySelector('.present .wordspace-map').wordMap.look.centre[0] === x",
        arg=after["centre"][0],
    )


def test_tab_never_reaches_another_slide(visit):
    page = visit("slides/lecture")
    at_the_sliders(page)
    for turn in ("PageDown", "PageDown", "PageUp", "PageUp"):
        page.keyboard.press(turn)
        for key in ["Tab"] * 3 + ["Shift+Tab"] * 6:
            page.keyboard.press(key)
            assert not page.locator("section:not(.present) :focus").count()
    for key in ("PageDown", "PageUp", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(".present").get_by_label("n", exact=True)).to_be_focused()


def test_the_decks_commands_work_after_a_click_on_a_slider(visit):
    page = visit("slides/unit-2")
    slider = at_the_sliders(page).get_by_label("k", exact=True)
    place = page.evaluate(PLACE)
    outcomes = {"b": "Reveal.isPaused()", "Escape": "Reveal.isOverview()"}
    for key, outcome in outcomes.items():
        slider.click()
        page.keyboard.press(key)
        assert page.evaluate(outcome), key
        page.keyboard.press(key)
    slider.click()
    page.keyboard.press("Shift+Space")
    assert page.evaluate(PLACE) == place - 1
    page.keyboard.press("Space")
    slider.click()
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    slider.click()
    speakers_view(page)


def test_a_slide_can_be_chosen_in_the_overview(visit):
    page = visit("slides/unit-2")
    at_the_sliders(page)
    place = page.evaluate(PLACE)
    page.keyboard.press("Escape")
    page.locator(".slides > .future").first.click()
    assert page.evaluate(f"[{PLACE}, Reveal.isOverview()]") == [place + 1, False]


def test_the_speakers_view_drives_an_audience_that_was_reloaded(visit):
    page = visit("slides/unit-2")
    audience = at_the_sliders(page)
    audience.get_by_label("η", exact=True).press("Home")
    speaker = speakers_view(page).locator(".present .recorded")
    expect(speaker.locator("> form output")).to_have_text(["60", "50", "0.0001"])
    page.reload()
    expect(audience.locator("> form output")).to_have_text(["60", "50", "0.0001"])
    speaker.get_by_label("k", exact=True).press("Home")
    expect(audience.locator("> form output")).to_have_text(["60", "12", "0.0001"])


def test_a_link_leaves_the_speakers_view_in_place(visit):
    page = visit("slides/lecture")
    turn_to(page, ".output a")
    place, speaker = page.evaluate(PLACE), speakers_view(page)
    with page.context.expect_page() as opened:
        speaker.locator(".present .output a").click()
    expect(opened.value.locator("article")).to_be_visible()
    speaker.locator("body").press("PageDown")
    page.wait_for_function(f"{PLACE} === {place + 1}")
