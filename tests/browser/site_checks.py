"""What the tests of the site's pages and of its decks share."""

import re

import pytest

from tests.browser.driver import BROWSERS

PROSE = """() => {
    const text = document.querySelector("[role=main]").cloneNode(true);
    for (const part of text.querySelectorAll("pre, code, script, style, .output")) part.remove();
    return text.textContent;
}"""
UNRENDERED = re.compile(r".{0,30}(?:\$|\\[a-z]{2,}|\*\*).{0,30}")
in_both_browsers = pytest.mark.parametrize("site_browser", BROWSERS, indirect=True)


def turn_to(page, selector):
    """Go to the first slide that has such an element."""
    page.wait_for_function("Reveal.isReady()")
    script = "wanted => Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector(wanted)))"
    page.evaluate(script, selector)
