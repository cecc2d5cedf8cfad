"""A recording on a page or a slide: the explorer's controls, and its opening picture."""

import json
from html import escape
from typing import Any

from helpers.plots.interactive_map import map_assets

MAX_LETTERS = 70  # The width of a box.


def markup(recording: dict[str, Any], root: str, link: str = "") -> str:
    """`root` leads from the page to the top of the site. `link` stands by the status."""
    opening, first = recording["opening"], recording["takes"][0]["shows"]
    parts = [_control(each, now) for each, now in zip(recording["controls"], first, strict=True)]
    parts += [_button("press", name) for name in recording["buttons"]]
    if recording["is_trainer"]:
        progress = '<progress value="1" aria-label="Training"></progress>'
        parts += [_button("start", "Start"), _button("stop", "Stop"), progress]
    parts.append(_button("reset", "Reset"))
    if opening["map"]:
        picture = f'<div class="view"></div>{map_assets("globalThis.mountMap = mount;")}'
    else:
        picture = (
            f'<img class="view" alt="{escape(recording["alt"])}" src="{opening.get("picture", "")}"'
            f' aria-description="{escape(opening.get("lettering", ""))}">'
        )
    data = {key: recording[key] for key in ("controls", "takes")}
    data["folder"] = f"{root}{recording['folder']}/"
    cell = escape(f"{recording['folder']}/{recording['cell']}")
    return (
        f'<div class="recorded wordspace-explorer" data-cell="{cell}"'
        f' data-recording="{escape(json.dumps(data))}">'
        f'<form autocomplete="off">{" ".join(parts)}</form>'
        f'<div class="line"><p role="status">{_one_line(opening["status"])}</p>{link}</div>'
        f"{picture}</div>"
    )


def _control(control: dict[str, Any], now: str) -> str:
    label, stops = escape(control["label"]), control["stops"]
    named = f'aria-label="{label}"{" disabled" * (len(stops) == 1)}'
    options = "".join(
        f"<option{' selected' * (stop == now)}>{_one_line(stop)}</option>" for stop in stops
    )
    letters = min(max(map(len, stops)), MAX_LETTERS)
    match control["kind"]:
        case "slider":
            field = (
                f'<input type="range" {named} max="{len(stops) - 1}" value="{stops.index(now)}">'
                f' <output style="min-width:{letters}ch">{escape(now)}</output>'
            )
        case "menu":
            field = f"<select {named}>{options}</select>"
        case kind:
            field = f'<input {named} size="{letters}" value="{escape(now)}">'
            if kind == "lines":
                rows = now.count("\n") + 1
                field = f'<textarea {named} rows="{rows}">{_one_line(now)}</textarea>'
            if len(stops) > 1:
                field += (
                    f'<select class="entries" aria-label="Recorded entries of “{label}”">{options}'
                    "<option disabled>Others need the notebook</option></select>"
                )
    return f'<span class="control {control["kind"]}">{label} {field}</span>'


def _button(kind: str, name: str) -> str:
    return f'<button type="button" class="{kind}">{escape(name)}</button>'


def _one_line(text: str) -> str:
    """As HTML. Sphinx may indent the lines of a block."""
    return escape(text).replace("\n", "&#10;")
