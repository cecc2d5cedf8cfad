"""Sphinx's settings, for the pages and for the slides."""

from pathlib import Path
from typing import Any

from docutils.nodes import SkipNode, math_block

from wordspace.site.formulas import mathml
from wordspace.site.search import add_excerpts

project = html_title = "Wordspace"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.githubpages", "sphinx_revealjs"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = myst_all_links_external = True
default_role = "code"
smartquotes = False
suppress_warnings = ["toc.not_included"]  # The decks have no table of contents.
autodoc_member_order = "bysource"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_math_renderer = "mathml"
html_static_path = revealjs_static_path = ["static"]
html_css_files = ["course.css", "page.css"]
html_js_files = [(name, {"defer": "defer"}) for name in ("page.js", "recordings.js")]
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-high-contrast-dark"
html_theme_options = {
    "light_css_variables": {"darkest-ink": "0", "lightest-ink": "0.53"},
    "dark_css_variables": {"darkest-ink": "0.72", "lightest-ink": "1"},
}
html_show_search_summary = False  # search.js writes the excerpts.
html_search_scorer = str(Path(__file__).with_name("scorer.js"))

revealjs_html_theme = "revealjs-simple"  # The other forbids zooming.
revealjs_style_theme = "white"
revealjs_css_files = ["course.css", "deck.css"]
revealjs_js_files = [
    (name, {"defer": "defer"}) for name in ("deck.js", "recordings.js", "speaker.js")
]
revealjs_script_conf = {
    "width": 1280,
    "height": 720,
    "margin": 0,
    "display": "flex",
    "center": False,
    "hash": True,
    "transition": "none",
    "slideNumber": "c",
}
revealjs_script_plugins = [{"src": "revealjs/plugin/notes/notes.js", "name": "RevealNotes"}]


def _mathml(writer: Any, node: Any) -> None:
    writer.body.append(mathml(node.astext(), display=isinstance(node, math_block)))
    raise SkipNode


def _not_ours(app: Any, kind: str, name: str, member: Any, skip: bool, options: Any) -> bool:
    return skip or str(getattr(member, "__module__", "")).startswith("matplotlib")


def setup(app: Any) -> None:
    """Sphinx calls this, to let the settings act as an extension."""
    app.connect("autodoc-skip-member", _not_ours)
    app.connect("html-page-context", add_excerpts)
    app.add_html_math_renderer("mathml", (_mathml, None), (_mathml, None))
