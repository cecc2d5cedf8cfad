"""The controls of an explorer."""

from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Integral, Real
from typing import Any

import ipywidgets as widgets
from traitlets import TraitError

from helpers.errors import WordspaceError

MAX_NAMED = 20  # Values in a message.


def _look(label: str, width: int = 290) -> dict[str, Any]:
    layout = widgets.Layout(width=f"{width}px", max_width="100%", margin="2px 10px 2px 0")
    return {"description": label, "style": {"description_width": "initial"}, "layout": layout}


def slider(
    label: str, values: Sequence[Any], value: Any, *, only: bool = False
) -> widgets.SelectionSlider:
    """A slider over a list or range. Its value changes on release, but explorers follow the drag.

    A starting `value` that is not among the `values` joins them, unless `only` these can work.
    """
    values = list(values)
    if value not in values:
        values = _joined(label, values, value, only)
    options = [(f"{v:g}" if isinstance(v, float) else str(v), v) for v in values]
    return widgets.SelectionSlider(
        options=options, value=values[values.index(value)], continuous_update=False, **_look(label)
    )


def _joined(label: str, values: list[Any], value: Any, only: bool) -> list[Any]:
    """The values with one more, in its place."""
    if only or not all(isinstance(v, Real) for v in values):
        raise _not_offered(label, values, value)
    whole = all(isinstance(v, Integral) for v in values)
    if not (isinstance(value, Real) and isfinite(value)) or (whole and value % 1):
        raise WordspaceError(f"“{label}” takes a {'whole ' * whole}number, not {value!r}.")
    return sorted(
        [*values, int(float(value)) if whole else value], reverse=values[:1] > values[-1:]
    )


def _not_offered(label: str, values: list[Any], value: Any) -> WordspaceError:
    names = [str(v) for v in values]
    offered = ", ".join(names if len(names) <= MAX_NAMED else [*names[:3], "…", names[-1]])
    return WordspaceError(f"“{label}” takes one of {offered}, not {value!r}.")


def choice(
    label: str, values: Sequence[Any] | Mapping[str, Any], value: Any = None
) -> widgets.Dropdown:
    """A menu, at its first entry unless `value` names another."""
    options = list(values.items() if isinstance(values, Mapping) else values)
    menu = widgets.Dropdown(options=options, **_look(label))
    if value is not None:
        try:
            menu.value = value
        except TraitError:
            offered = values.values() if isinstance(values, Mapping) else values
            raise _not_offered(label, list(offered), value) from None
    return menu


def text_box(label: str, value: str, width: int = 200) -> widgets.Text:
    """A box that acts on Enter, or on leaving it."""
    return widgets.Text(value, continuous_update=False, **_look(label, width))


def position(control: widgets.ValueWidget) -> tuple[str, Any]:
    """The trait that the browser changes, and its value."""
    trait = "index" if control.has_trait("index") else "value"
    return trait, control.get_state(trait)[trait]


def stops(control: widgets.ValueWidget) -> list[tuple[str, Any]]:
    """The label and the value at each position of a slider or menu. Other controls have none."""
    if not control.has_trait("options"):
        return []
    options = control.options.items() if isinstance(control.options, Mapping) else control.options
    pairs = all(isinstance(option, tuple | list) and len(option) == 2 for option in options)
    return [(str(option[0]), option[1]) if pairs else (str(option), option) for option in options]


def readout(control: widgets.ValueWidget) -> str:
    """A setting as the reader sees it."""
    _, index = position(control)
    if not (control.has_trait("options") and isinstance(index, int)):
        return str(control.value)
    # A slider's `label` is empty until it has left its first place.
    option = list(control.options)[index]
    return str(option[0] if isinstance(option, tuple | list) else option)
