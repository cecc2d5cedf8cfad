"""The website's pages, opened from their folder with the network off."""

import re
from urllib.parse import urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.site_checks import PROSE, UNRENDERED, in_both_browsers
from wordspace.handout.editions import edition
from wordspace.site.blocks import page_name

PAGES = [*map(page_name, edition()), "index", "reference", "decks"]
# A wide table may scroll sideways. Nothing else may be cut off.
CUT_OFF = """() => [...document.querySelectorAll(
    "article :is(.formula, pre, .nearest, .output:not(:has(table)))")]
    .filter(box => box.scrollWidth > box.clientWidth + 1 ||
        box.matches(".nearest") && box.scrollHeight > box.clientHeight + 1)
    .map(box => box.textContent.slice(0, 80))"""
SMALLEST_LABEL = """() => Math.min(99, ...[...document.querySelectorAll(".plane text")]
    .map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a || 99))"""
LABELS_ON_CHOOSING = """async (root, row) => {
    root.wordMap.choose(row);
    await new Promise(requestAnimationFrame);
    return [...root.querySelectorAll(".label")].map(label => label.textContent);
}"""
# axe passes over MathML.
INK_CONTRASTS = """() => {
    const canvas = document.createElement("canvas").getContext("2d");
    const luminance = colour => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(byte => byte / 255)
            .map(part => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const paper = luminance(getComputedStyle(document.body).backgroundColor);
    return [...document.querySelectorAll("[mathcolor]")]
        .map(part => luminance(getComputedStyle(part).color))
        .map(ink => Math.max(ink / paper, paper / ink));
}"""


def search(page, words):
    page.get_by_placeholder("Search", exact=True).fill(words)
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    return page.locator("#search-results li a")


def test_github_takes_it(site):
    sizes = [path.stat().st_size for path in site.rglob("*")]
    recorded = sum(path.stat().st_size for path in site.glob("recordings/*/*"))
    assert max(sizes) < 100e6 and sum(sizes) - recorded < 200e6 and recorded < 50e6


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_on_a_phone(visit, site, name):
    page = visit(name, width=390, theme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not page.locator("article img:not([alt]), article [data-map]").count()
    assert not UNRENDERED.findall(page.evaluate(PROSE)) or name == "reference"
    assert not page.evaluate(CUT_OFF)
    assert page.evaluate(SMALLEST_LABEL) >= 12
    for link in page.eval_on_selector_all("article a", "all => all.map(a => a.href)"):
        if link.startswith("file:"):
            assert (site / url2pathname(urlsplit(link).path)).is_file()
    for theme in ("dark", "light"):
        page.evaluate("theme => { document.body.dataset.theme = theme }", theme)
        assert min(page.evaluate(INK_CONTRASTS), default=21) >= 4.5


# axe takes seconds for a page, so it gets one of each kind.
@pytest.mark.parametrize(
    "name, width, theme",
    [
        ("index", 390, "dark"),
        ("decks", 1280, "light"),
        ("reference", 1280, "dark"),
        ("03-self-organization", 1280, "light"),
        ("09-rivals", 390, "dark"),
        ("assignments/counts", 390, "light"),
    ],
)
def test_axe_finds_no_fault(visit, audit, name, width, theme):
    faults = audit(visit(name, width, theme))
    assert not faults, "\n".join(faults)


def test_a_page_opens_by_giving_its_notebook(visit):
    page = visit("00-tour")
    notice = page.locator(".notice").first
    expect(notice.get_by_role("link", name="Open in Colab")).to_be_visible()
    link = notice.get_by_role("link", name="Download it").evaluate("link => link.href")
    assert nbformat.read(url2pathname(urlsplit(link).path), 4) == edition()["00-tour.ipynb"]
    assert "still picture:" not in page.locator("article").inner_text()


def test_a_still_picture_can_be_enlarged_on_a_phone(visit):
    page = visit("14-word2vec", width=390)
    picture, button = page.locator(".still img").first, page.locator(".enlarge").first
    scale = "picture => picture.width / picture.naturalWidth"
    picture.click()
    assert picture.evaluate(scale) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    button.press("Enter")
    assert picture.evaluate(scale) < 0.5
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(button).to_be_hidden()


@pytest.mark.parametrize("width", [340, 390])
def test_an_analogy_names_its_answer_whichever_word_is_chosen_on_a_phone(visit, width):
    analogy = visit("07-analogies", width).locator(".wordspace-map:has(.answer)").first
    words = analogy.evaluate("root => root.wordMap.scene.words")
    assert len(words) > 10
    for row, word in enumerate(words):
        labels = analogy.evaluate(LABELS_ON_CHOOSING, row)
        assert any(label.startswith("answer: ") for label in labels), word
        assert {word, f"answer: {word}"} & set(labels)


def test_search_lists_each_page_once_with_an_excerpt(visit):
    page = visit("index")
    found = search(page, "cosine similarity").evaluate_all("all => all.map(a => a.pathname)")
    assert len(found) == len(set(found)) > 5
    expect(page.locator(".search-summary")).to_contain_text(f"found {len(found)} ")
    expect(page.locator("#search-results li p").first).to_contain_text("cosine similarity")


@pytest.mark.parametrize(
    "words, first", [("RNN", "02-"), ("neighbor", "04-"), ("install", "index"), ("svd", "(09|14)-")]
)
def test_search_takes_a_readers_own_words(visit, words, first):
    assert re.match(first, search(visit("index"), words).first.get_attribute("href"))


def test_search_finds_a_function(visit):
    found = search(visit("index"), "load_vectors")
    assert "reference.html#helpers.systems.load_vectors" in found.first.get_attribute("href")


@pytest.mark.parametrize("words", ["perplexity", "Skipgram", "analogies", "surprisal", "PMI"])
def test_search_puts_first_the_cell_that_teaches_a_term(visit, words):
    page = visit("index")
    search(page, words).first.click()
    page.wait_for_selector(":target", state="attached")
    cell = page.locator(":target").locator("xpath=preceding::*[starts-with(@id, 'cell-id=')][1]")
    cells = edition()[page.url.rpartition("/")[2].partition(".html")[0] + ".ipynb"].cells
    (found,) = (each for each in cells if f"cell-id={each.id}" == cell.get_attribute("id"))
    assert words.lower()[:4] in " ".join(found.metadata.glossary).lower()


@in_both_browsers
def test_a_map_is_unharmed_after_a_search(visit):
    page = visit("04-word-maps")
    living = page.locator(".wordspace-map").first
    expect(living.locator(".label").first).to_be_visible()
    size, labels = living.bounding_box()["height"], living.locator(".label").all_text_contents()
    search(page, "word vectors").and_(page.locator("[href^='04-']")).first.click()
    page.wait_for_function("window.CSS.highlights.get('searched')?.size > 5")
    expect(living.locator(".label")).to_have_text(labels)
    assert living.bounding_box()["height"] == pytest.approx(size, abs=1)


def test_a_glossary_term_leads_to_the_cell_that_teaches_it(visit):
    page = visit("glossary")
    page.locator("p", has_text=re.compile("^perplexity:")).locator("a").first.click()
    page.wait_for_selector(":target", state="attached")
    following = page.locator("xpath=//*[starts-with(@id, 'cell-id=')] | //article//strong")
    marks = following.evaluate_all(
        "all => all.map(e => e.matches(':target') || e.id || e.innerText)"
    )
    cell = " ".join(marks[marks.index(True) + 1 :]).partition("cell-id=")[0]
    assert "perplexity" in cell.lower()


@in_both_browsers
def test_a_map_plays_and_finds_a_word_with_no_kernel(visit):
    living = visit("04-word-maps").locator(".wordspace-map:has(.play:visible)").last
    expect(living.locator(".moment")).not_to_be_empty()
    last = living.locator(".moment").inner_text()
    living.locator(".play").click()
    expect(living.locator(".moment")).not_to_have_text(last)
    expect(living.locator(".moment")).to_have_text(last)
    living.locator(".search").fill("dog")
    living.locator(".search").press("Enter")
    expect(living.locator(".nearest")).to_contain_text("cat")
