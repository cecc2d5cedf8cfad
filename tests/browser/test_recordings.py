"""The recorded explorers, on the site's pages and slides."""

import re

import pytest
from playwright.sync_api import expect

from helpers.language import read_language
from helpers.paths import course_folder
from helpers.reservoir import Experiment
from tests.browser.player_driver import Player
from tests.browser.site_checks import in_both_browsers, turn_to
from tests.tries.claims import NUMBER, Printed, try_lists
from wordspace.handout.editions import edition
from wordspace.site.blocks import has_controls
from wordspace.site.slides import MEETINGS

LESSONS = sorted(course_folder("notebooks").glob("[0-9]*.ipynb"))
# By its claim, a line's numbers that are no reading of the picture at the line's end.
NOT_SHOWN = {
    # The reader counts or works them out.
    **dict.fromkeys(["among_nouns", "the_shadow_misleads", "signature"], "count"),
    "right_form": "some total",
    "a_name": "names",
    "fewer_negatives": "rise",
    "opening": "n",
    "one_step": "low high",
    # They are of other settings.
    **dict.fromkeys(["not_yet", "sorted_by_column", "step_is_the_gap"], "more"),
    "relative_clauses": "before",
    "from_chance_to_nouns": "first",
    "backwards": "low short",
    "most_sentences": "share",
    "start_mark": "some heads total",
    "parting": "first last low",
    "fewer_examples": "few",
}


def press(player, more):
    player.button(f"+{more}").click()


def seek(player, frame):
    scrub = player.root.locator(".scrub")
    scrub.fill(str(player.root.locator(".wordspace-map").evaluate(FRAME, frame)))


def find(player, word):
    player.root.locator(".search").fill(word)
    player.root.locator(".search").press("Enter")


FRAME = "(root, end) => root.wordMap.scene.names.findIndex(name => name.endsWith(` ${end}`))"
# What a line asks for beside setting the controls that its claim names.
FURTHER = {
    "among_nouns": lambda player, word, **_: find(player, word),
    "step_is_the_gap": lambda player, more, **_: [press(player, more) for _ in "12"],
    "not_yet": lambda player, more, **_: press(player, more),
    "sorted_by_column": lambda player, more, **_: press(player, more),
    "from_chance_to_nouns": lambda player, first, then: [seek(player, c) for c in (first, then)],
    "the_shadow_misleads": lambda player, cycle, **_: seek(player, cycle),
    "agreement": lambda player, other, **_: player.set("text", other),
    "no_offset": lambda player, same, **_: [player.set(name, same) for name in "ab"],
    "noisy": lambda player: [player.set("system", s) for s in player.controls["system"]["stops"]],
    "parting": lambda player, later, **_: seek(player, later),
    "clue_comes_late": lambda player, other, **_: player.set("text", other),
    "another_word": lambda player, **_: seek(player, 12),
}


def follow(player, line, claim):
    """Do what a line says. Return the numbers in it that are not to be seen."""
    fields, name = claim.fields(line), claim.test.__name__
    if re.match(r"(Press )?\**Reset", line):
        player.button("Reset").click()
    counted = "more" in fields  # There, the box's number is the outcome.
    settings = {key: fields[key] for key in fields if key in player.controls and not counted}
    for key, text in settings.items():
        player.set(key, text)
    if name in FURTHER:
        FURTHER[name](player, **fields)
    assert not "".join(player.status.locator("b").all_inner_texts()), line
    if is_trainer := player.button("Start").count():
        player.train()
    shown = f"{player.shown()} {player.reads('number') if counted else ''}"
    seen = [Printed(found[0]) for found in NUMBER.finditer(shown.replace("−", "-"))]
    missing = {}
    for key in fields.keys() - settings.keys() - set(NOT_SHOWN.get(name, "").split()):
        if NUMBER.fullmatch(fields[key]):
            printed = Printed(fields[key])
            margin = max(0.501 * printed.step, 0.04 * printed * is_trainer)
            scale = [1, 100] if f"{fields[key]}%" in line else [1]
            if not any(abs(each * by - printed) <= margin for each in seen for by in scale):
                missing[name, key] = f"{printed:g} is not in: {shown}"
    return missing


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
@pytest.mark.parametrize("place", ["page", "slide"])
def test_every_try_step_can_be_done_and_shows_the_texts_numbers(visit, path, place):
    cells, missing = edition()[path.name].cells, {}
    if place == "page":
        page = visit(path.stem)
        assert page.locator(".recorded").count() == sum(map(has_controls, cells))
    for tries in try_lists(path):
        cell = cells[tries.cell]
        selector = f'[data-cell="recordings/{path.stem}/{cell.id}"]'
        if place == "slide":
            if "slideshow" not in cell.metadata:
                continue
            decks = [deck for deck in MEETINGS if path.name[:2] in MEETINGS[deck].numbers.split()]
            page = visit(f"slides/{decks[-1]}")
            turn_to(page, selector)
        player = Player(page.locator(selector))
        for line, claim in tries.lines:
            missing |= follow(player, line, claim)
    assert not missing, "\n".join(f"{key} {said}" for key, said in missing.items())


@in_both_browsers
def test_the_sliders_show_what_training_gives(visit):
    page, experiment = visit("03-self-organization"), Experiment(read_language(), seed=0)
    player = Player(page.locator(".recorded").last)
    expect(player.status).to_have_text(str(experiment.run()))
    for name, text in {"k": "35", "n": "80", "eta": "0.01"}.items():
        player.set(name, text)
    expect(player.status).to_have_text(str(experiment.run(80, 35, 0.01)))
    player.field("n").press("End")
    expect(player.status).to_contain_text("no more was recorded")
    assert player.reads("n") == "80"
    player.button("Reset").click()
    player.field("n").press("Home")
    expect(player.status).to_contain_text(f"{experiment.run(25, 22)} k stays")
    player.field("eta").press("End")
    expect(player.status).to_contain_text(re.compile("diverged.*“n” and “k” changed too"))
    player.button("Reset").click()
    expect(player.root.locator("output")).to_have_text(["60", "50", "0.001"])
    expect(page.get_by_text("recorded when this site was built").last).to_be_visible()


def test_the_map_follows_a_drag_and_only_what_is_passed_is_loaded(visit):
    page = visit("03-self-organization")
    player, loaded = Player(page.locator(".recorded").last), []
    player.settle()
    page.on("request", lambda request: loaded.append(request.url))
    player.field("k").hover()
    box = player.field("k").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + 5, steps=5)
    expect(player.status).to_contain_text("syntagmaticity 1.12")
    page.mouse.up()
    assert 2 <= len(loaded) <= 6 and player.root.locator(".wordspace-sliding").count()


def test_a_drag_that_changes_another_control_says_so_to_its_end(visit):
    page = visit("03-self-organization")
    player = Player(page.locator(".recorded").last)
    player.set("k", "48")
    player.field("eta").hover()
    box = player.field("eta").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 5, steps=8)
    page.mouse.up()
    expect(player.status).to_contain_text(re.compile("diverged at η = 1.*“k” changed too"))


def test_a_button_that_was_not_recorded_says_so(visit):
    player = Player(visit("03-self-organization").locator(".recorded").first)
    for _ in range(3):
        player.button("+500").click()
    expect(player.status).to_contain_text("From here, +500 was not recorded")
    assert player.reads("number") == "1001"


@in_both_browsers
def test_a_box_offers_its_entries_and_says_that_others_need_the_notebook(visit):
    player = Player(visit("00-tour").locator(".recorded").last)
    player.set("a", "<b>zebra")
    expect(player.status).to_contain_text(re.compile("took.*“<b>zebra” needs the notebook"))
    assert player.reads("a") == "see"
    player.set("a", " GOOD ")
    expect(player.status).to_contain_text("good is to saw as take")
    player.root.get_by_label("Recorded entries of “as c”").select_option("woman")
    expect(player.status).to_contain_text(re.compile("man is to king as woman.*changed too"))


def test_a_trainer_stops_and_goes_on(visit):
    page = visit("14-word2vec")
    page.clock.install()
    player = Player(page.locator(".recorded").last)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    player.set("k", "1")
    expect(player.status).to_contain_text("Not trained yet")
    player.button("Start").press("Enter")
    expect(player.status).to_contain_text("Correlation")
    page.keyboard.press("Enter")  # Stop has taken the focus.
    page.clock.resume()
    assert 0 < float(player.root.locator("progress").get_attribute("value")) < 0.2
    player.train()
    expect(player.button("Stop")).to_be_disabled()
